//! SDF's `<heightmap>`: an image whose shades are heights.

use super::fault::SdfFault;
use crate::{
    base::{
        file_error::FileError,
        geometry::{Point, Vector},
    },
    import::{mesh::MOST_TRIANGLES, source::read_image, xml::Element},
    world::Solid,
};
use std::path::Path;

const LARGEST_IMAGE: usize = 128 << 20;
/// The earth reaches this far below the lowest point, m.
const DEPTH: f64 = 0.1;

pub fn solids(shape: &Element, path: &Path) -> Result<Vec<Solid>, SdfFault> {
    let size = Vector::from(shape.child("size").map_or(Ok([1.0; 3]), Element::exactly)?);
    let middle = Point::from(shape.child("pos").map_or(Ok([0.0; 3]), Element::exactly)?);
    let image = read_image(path, LARGEST_IMAGE)?.into_luma16();
    let (columns, rows) = image.dimensions();
    if 2 * image.len() > MOST_TRIANGLES {
        let cause = format!("it is over the limit of {MOST_TRIANGLES} triangles");
        return Err(FileError::whole(path, cause).into());
    }
    // The brightest pixel is at the full height, and the first row is to the north.
    let brightest = f64::from(image.iter().copied().max().unwrap_or(0).max(1));
    let point = |column: u32, row: u32| {
        let east = f64::from(column) / f64::from(columns - 1) - 0.5;
        let north = 0.5 - f64::from(row) / f64::from(rows - 1);
        let up = f64::from(image[(column, row)][0]) / brightest;
        middle + Vector::new(east, north, up).component_mul(&size)
    };
    let mut solids = Vec::new();
    for row in 1..rows {
        for column in 1..columns {
            let north_west = point(column - 1, row - 1);
            let south_east = point(column, row);
            let tops = [
                [north_west, point(column - 1, row), south_east],
                [north_west, south_east, point(column, row - 1)],
            ];
            solids.extend(tops.map(|top| Solid::Ground {
                top,
                bottom: middle.z - DEPTH,
            }));
        }
    }
    Ok(solids)
}
