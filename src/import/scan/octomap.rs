//! OctoMap's files: a text header, and then the tree, depth first.
//!
//! A `.bt` has two bits for each child. An `.ot` has, for each node, its log-odds, any other data of
//! its kind, and a bit for each child that follows.

use crate::{
    base::{
        file_error::Problem,
        geometry::{Bounds, Point, Vector},
        scalar::number,
        spelling::quoted,
    },
    import::{
        building::Contents,
        options::{ReadOptions, Unknown},
        voxels::{Occupancy, Voxels},
    },
};

const DEPTH: u32 = 16;
/// The codes of a `.bt`'s children.
const FREE: u16 = 1;
const OCCUPIED: u16 = 2;
const HAS_CHILDREN: u16 = 3;
const MOST_HEADER_LINES: usize = 100;
/// In metres.
const FINEST_RESOLUTION: f64 = 1e-4;

#[derive(Clone, Copy)]
enum Encoding {
    Binary,
    /// With this many bytes after each node's log-odds.
    Full(usize),
}

#[derive(Clone, Copy)]
struct Tree<'a> {
    resolution: f64,
    encoding: Encoding,
    /// What is still to be read.
    data: &'a [u8],
}

pub fn read_octomap(bytes: &[u8], options: &ReadOptions) -> Result<Contents, Problem> {
    let tree = read_header(bytes)?;
    let unknown_is_free = options.unknown == Some(Unknown::Free);
    let mut known: Option<Bounds> = None;
    tree.visit(&mut |cube, occupancy| {
        if occupancy == Occupancy::Free || occupancy == Occupancy::Occupied && unknown_is_free {
            let so_far = known.unwrap_or(cube);
            known = Bounds::around([so_far.min, so_far.max, cube.min, cube.max]);
        }
    })?;
    let known = known.ok_or_else(|| {
        Problem::whole("the scan has no space that is known to be free; give --unknown free to fly round what it saw")
    })?;
    let mut notes = Vec::new();
    let mut voxels = Voxels::around(
        options.bounds.unwrap_or(known),
        tree.resolution,
        !unknown_is_free,
        &mut notes,
    )?;
    // A voxel that is larger than the tree's is free only if all of it is.
    voxels.fill(known, false);
    tree.visit(&mut |cube, occupancy| {
        if occupancy.is_blocked(unknown_is_free) {
            voxels.fill(cube, true);
        }
    })?;
    // Trees of only occupied voxels are often of one wall, or of walls with no floor.
    let known = Some(known).filter(|_| !unknown_is_free);
    Ok(Contents {
        solids: voxels.into_solids(),
        known,
        notes,
        ..Contents::default()
    })
}

fn read_header(bytes: &[u8]) -> Result<Tree<'_>, Problem> {
    let is_binary = bytes.starts_with(b"# Octomap OcTree binary file");
    let mut encoding = Some(Encoding::Binary).filter(|_| is_binary);
    let mut resolution = None;
    let mut used = 0;
    for (line, row) in bytes
        .split_inclusive(|&byte| byte == b'\n')
        .zip(1..MOST_HEADER_LINES)
    {
        used += line.len();
        match String::from_utf8_lossy(line)
            .split_whitespace()
            .collect::<Vec<_>>()[..]
        {
            ["id", _] if is_binary => {}
            ["id", "OcTree" | "OcTreeStamped"] => encoding = Some(Encoding::Full(0)),
            ["id", "ColorOcTree"] => encoding = Some(Encoding::Full(3)),
            ["id", other] => {
                let cause = format!(
                    "a tree of the kind {} is not read; save it as a .bt",
                    quoted(other)
                );
                return Err(Problem::at(row, cause));
            }
            ["res", value] => {
                let value = number(value)
                    .ok()
                    .filter(|&value| value >= FINEST_RESOLUTION);
                resolution =
                    Some(value.ok_or(Problem::at(row, "res is not a length of 0.1 mm or more"))?);
            }
            ["size", "0"] => return Err(Problem::whole("the scan is empty")),
            ["data"] => {
                return Ok(Tree {
                    resolution: resolution.ok_or(Problem::at(row, "the header has no res"))?,
                    encoding: encoding.ok_or(Problem::at(row, "the header has no id"))?,
                    data: &bytes[used..],
                });
            }
            _ => {}
        }
    }
    Err(Problem::whole("the header has no data line"))
}

type Visitor<'a> = &'a mut dyn FnMut(Bounds, Occupancy);

impl Tree<'_> {
    /// Tells `visit` of cubes that between them fill the whole tree.
    fn visit(mut self, visit: Visitor) -> Result<(), Problem> {
        let half_side = self.resolution * f64::from(1 << (DEPTH - 1));
        let root = Bounds::cube(Point::origin(), half_side);
        self.read_node(root, 0, visit)
    }

    fn take<const N: usize>(&mut self) -> Result<[u8; N], Problem> {
        let (first, rest) = self
            .data
            .split_first_chunk()
            .ok_or_else(|| Problem::whole("the tree is cut short"))?;
        self.data = rest;
        Ok(*first)
    }

    fn read_node(&mut self, cube: Bounds, depth: u32, visit: Visitor) -> Result<(), Problem> {
        let codes: [u16; 8] = match self.encoding {
            Encoding::Binary => {
                let children = u16::from_le_bytes(self.take()?);
                std::array::from_fn(|child| children >> (2 * child) & 3)
            }
            Encoding::Full(extra) => {
                let log_odds = f32::from_le_bytes(self.take()?);
                self.data = self.data.get(extra..).unwrap_or_default();
                let [children] = self.take()?;
                if children == 0 {
                    let occupancy = if log_odds < 0.0 {
                        Occupancy::Free
                    } else {
                        Occupancy::Occupied
                    };
                    visit(cube, occupancy);
                    return Ok(());
                }
                std::array::from_fn(|child| u16::from(children >> child & 1) * HAS_CHILDREN)
            }
        };
        if depth == DEPTH {
            return Err(Problem::whole(format!(
                "the tree is more than {DEPTH} levels deep"
            )));
        }
        let half = cube.size() / 2.0;
        for (child, code) in codes.into_iter().enumerate() {
            let min = cube.min + Vector::from_fn(|axis, _| half[axis] * (child >> axis & 1) as f64);
            let part = Bounds::new(min, min + half);
            match code {
                FREE => visit(part, Occupancy::Free),
                OCCUPIED => visit(part, Occupancy::Occupied),
                HAS_CHILDREN => self.read_node(part, depth + 1, visit)?,
                _ => visit(part, Occupancy::Unknown),
            }
        }
        Ok(())
    }
}
