//! OctoMap's `.bt`: a text header, then the tree depth first, two bits for each child.

use super::free_space::{CELL_RADII, cell_size};
use crate::{
    base::{
        file_error::Problem,
        geometry::{Point, Vector},
        scalar::number,
    },
    freespace::DistanceField,
};

const DEPTH: u32 = 16;
const FREE: u16 = 1;
const HAS_CHILDREN: u16 = 3;

/// The resolution in metres, and the tree.
fn header(bytes: &[u8]) -> Result<(f64, &[u8]), Problem> {
    if !bytes.starts_with(b"# Octomap OcTree binary file") {
        return Err(Problem::whole(
            "this OctoMap is not a .bt; convert it with OctoMap's convert_octree",
        ));
    }
    let mut resolution = None;
    let mut used = 0;
    for (line, row) in bytes.split_inclusive(|&byte| byte == b'\n').zip(1..100) {
        used += line.len();
        match String::from_utf8_lossy(line)
            .split_whitespace()
            .collect::<Vec<_>>()[..]
        {
            ["res", value] => {
                resolution = Some(
                    number(value)
                        .ok()
                        .filter(|&value| value >= 1e-4)
                        .ok_or(Problem::at(row, "res is not a length of 0.1 mm or more"))?,
                )
            }
            ["data"] => {
                return Ok((
                    resolution.ok_or(Problem::at(row, "the header has no res"))?,
                    &bytes[used..],
                ));
            }
            _ => {}
        }
    }
    Err(Problem::whole("the header has no data line"))
}

/// Calls `visit` with the low corner and the side, in the tree's finest cells, of each free cube.
fn walk(
    data: &mut &[u8],
    corner: [u32; 3],
    level: u32,
    visit: &mut impl FnMut([u32; 3], u32),
) -> Result<(), Problem> {
    let (pair, rest) = data
        .split_first_chunk()
        .ok_or_else(|| Problem::whole("the tree is cut short"))?;
    let children = u16::from_le_bytes(*pair);
    let side = 1
        << level
            .checked_sub(1)
            .ok_or_else(|| Problem::whole("the tree is more than 16 levels deep"))?;
    *data = rest;
    for child in 0..8 {
        let corner = [0, 1, 2].map(|axis| corner[axis] + (child >> axis & 1) * side);
        match children >> (2 * child) & 3 {
            FREE => visit(corner, side),
            HAS_CHILDREN => walk(data, corner, level - 1, visit)?,
            _ => {}
        }
    }
    Ok(())
}

/// Unknown space is as solid as occupied space.
pub fn field(bytes: &[u8], radius: f64) -> Result<(DistanceField, Vec<String>), Problem> {
    let (resolution, tree) = header(bytes)?;
    let mut notes = Vec::new();
    let mut low = [u32::MAX; 3];
    let mut high = [0; 3];
    walk(&mut { tree }, [0; 3], DEPTH, &mut |corner, side| {
        low = [0, 1, 2].map(|axis| low[axis].min(corner[axis]));
        high = [0, 1, 2].map(|axis| high[axis].max(corner[axis] + side));
    })?;
    if high == [0; 3] {
        return Err(Problem::whole(
            "the scan has no space that is known to be free",
        ));
    }
    // Cells much finer than the robot only cost time, so several may be taken as one.
    let finest = resolution
        * (CELL_RADII * radius / resolution)
            .log2()
            .floor()
            .max(0.0)
            .exp2();
    let step = cell_size(
        Vector::from_fn(|axis, _| f64::from(high[axis] - low[axis]) * resolution),
        finest,
        2.0,
        radius,
        &mut notes,
    )?;
    let merged = ((step / resolution).round() as u32).min(1 << DEPTH);
    let first = low.map(|key| key / merged);
    let origin = Point::from(
        first.map(|cell| (f64::from(cell) - 0.5) * step - f64::from(1 << (DEPTH - 1)) * resolution),
    );
    let mut field = DistanceField::blocked(
        origin,
        step,
        [0, 1, 2].map(|axis| (high[axis].div_ceil(merged) - first[axis]) as usize + 2),
    );
    let strides = field.strides();
    let mut filled = vec![0_u64; field.clearance.len()];
    walk(&mut { tree }, [0; 3], DEPTH, &mut |corner, side| {
        let count = (side / merged).max(1) as usize;
        let base: usize = (0..3)
            .map(|axis| (corner[axis] / merged - first[axis] + 1) as usize * strides[axis])
            .sum();
        for index in 0..count.pow(3) {
            filled[base
                + index % count
                + index / count % count * strides[1]
                + index / (count * count) * strides[2]] += u64::from(side.min(merged)).pow(3);
        }
    })?;
    for (cell, filled) in field.clearance.iter_mut().zip(filled) {
        *cell = f32::from(filled == u64::from(merged).pow(3));
    }
    field.measure_from_cubes(DistanceField::FARTHEST * radius);
    Ok((field, notes))
}
