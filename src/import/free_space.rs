//! From a world or a scan to a distance field, and from that to a map.

use super::settings::{Imported, Progress, Settings, ignored};
use crate::{
    base::{
        file_error::Problem,
        geometry::{Point, Vector},
    },
    freespace::{DistanceField, MOST_CELLS, Rooms, roadmap},
    world::World,
};

/// The side of a cell, in robot radii, and the most that it is for a world, m.
pub const CELL_RADII: f64 = 0.4;
const COARSEST_WORLD_CELL: f64 = 0.1;
/// The factor by which a world's cells grow until there are few enough.
const CELL_GROWTH: f64 = 1.1;
/// The cells that the field's borders and rounding add along each axis.
const BORDER_CELLS: f64 = 4.0;
/// A refusal repeats at most this many notes.
const MOST_NOTES: usize = 8;

/// What was skipped is often the cause.
fn refusal_with(message: String, notes: &[String]) -> Problem {
    Problem::whole(
        notes
            .iter()
            .take(MOST_NOTES)
            .fold(message, |all, note| format!("{all}; {note}")),
    )
}

/// The finest of `finest` and its multiples by `growth` at which `extent` has few enough cells.
pub fn cell_size(
    extent: Vector,
    finest: f64,
    growth: f64,
    radius: f64,
    notes: &mut Vec<String>,
) -> Result<f64, Problem> {
    let mut sizes = std::iter::successors(Some(finest), |size| Some(size * growth))
        .take_while(|&size| size <= finest.max(2.0 * radius));
    let size = sizes
        .find(|size| extent.map(|side| side / size + BORDER_CELLS).product() <= MOST_CELLS as f64)
        .ok_or_else(|| {
            let [x, y, z] = <[f64; 3]>::from(extent);
            let most = MOST_CELLS / 1_000_000;
            let limit = format!("{most} million cells as wide as the robot");
            Problem::whole(format!(
                "it spans {x:.0} x {y:.0} x {z:.0} m, which is over the limit of {limit}"
            ))
        })?;
    notes.extend((size > finest).then(|| {
        format!(
            "it is so large that cells of {size:.2} m were used; the narrowest gaps may be missed"
        )
    }));
    Ok(size)
}

/// The geometry's extent counts as walls, so an open world ends there.
pub fn world_field(
    world: &World,
    radius: f64,
    progress: Progress,
) -> Result<(DistanceField, Vec<String>), Problem> {
    let mut notes = world.skipped.clone();
    let extent = world.extent().ok_or_else(|| {
        refusal_with(
            "the world has no boxes, cylinders or spheres".to_owned(),
            &notes,
        )
    })?;
    let step = cell_size(
        extent.max - extent.min,
        (CELL_RADII * radius).min(COARSEST_WORLD_CELL),
        CELL_GROWTH,
        radius,
        &mut notes,
    )?;
    let mut field = DistanceField::blocked(
        extent.min,
        step,
        (extent.max - extent.min)
            .map(|side| (side / step).ceil() as usize + 1)
            .into(),
    );
    let mut last = 0.0;
    let count = field.clearance.len();
    for cell in 0..count {
        let point = field.point(cell);
        // It cannot be more than a step clearer than the cell before, which spares looking far.
        let most = (point - extent.min)
            .inf(&(extent.max - point))
            .min()
            .min(DistanceField::FARTHEST * radius)
            .min(last + step);
        last = if most > 1e-9 {
            world.clearance(point, most).max(0.0)
        } else {
            0.0
        };
        field.clearance[cell] = last as f32;
        progress("Measuring the world", cell as f64 / count as f64);
    }
    Ok((field, notes))
}

pub fn through_free_space(
    field: &DistanceField,
    mut notes: Vec<String>,
    settings: Settings,
    progress: Progress,
) -> Result<Imported, Problem> {
    let radius = settings.radius();
    let free_cell = |point: Point| {
        let (low, _) = field.locate(point)?;
        let corners = (0..8).map(|bits: usize| {
            low + (0..3)
                .map(|axis| (bits >> axis & 1) * field.strides()[axis])
                .sum::<usize>()
        });
        corners
            .filter(|&cell| field.clearance[cell] >= field.needed(radius))
            .max_by(|&a, &b| field.clearance[a].total_cmp(&field.clearance[b]))
    };
    let seed = settings.seed_point.map(|point| {
        free_cell(point).ok_or_else(|| {
            Problem::whole(format!(
                "a robot of {radius} m does not fit at --seed-point"
            ))
        })
    });
    progress("Finding the rooms", 0.0);
    let rooms = Rooms::find(field, radius, seed.transpose()?);
    if rooms.cells.is_empty() {
        return Err(refusal_with(
            format!("a robot of {radius} m fits nowhere in it"),
            &notes,
        ));
    }
    let why = if settings.seed_point.is_some() {
        "that --seed-point does not reach"
    } else {
        "too small to be a room"
    };
    notes.extend(
        (rooms.dropped > 0).then(|| format!("dropped {} separate space(s) {why}", rooms.dropped)),
    );
    let flags = [
        ("--height", settings.height.is_some()),
        ("--full-speed", settings.full_speed.is_some()),
    ];
    notes.extend(ignored(flags, "route graphs"));
    Ok(Imported {
        map: roadmap(field, &rooms, radius, |share| {
            progress("Linking the nodes", share)
        }),
        notes,
    })
}
