//! From a building to a map of its free space.

use super::{building::Building, options::MapOptions};
use crate::{
    base::{file_error::Problem, scalar::Text},
    freespace::{Cells, Enclosure, Rooms, Sketch, Spaces, faces, roadmap},
    map::Map,
    planner::Place,
};

/// A refusal repeats at most this many notes.
const MOST_NOTES: usize = 8;

/// `progress` is told each stage's name, and the share of it that is done.
pub fn map_of(
    building: &Building,
    options: &MapOptions,
    notes: &mut Vec<String>,
    progress: &dyn Fn(&'static str, f64),
) -> Result<Map, Problem> {
    let radius = options.radius();
    let space = Enclosure {
        obstacles: &building.world,
        bounds: building.space(radius),
    };
    let [x, y, z]: [f64; 3] = space.bounds.size().into();
    let size = format!("{x:.1} x {y:.1} x {z:.1} m");
    let cells = Cells::measure(&space, radius, &|share| {
        progress("Measuring the space", share)
    });
    let cells = cells.ok_or_else(|| {
        Problem::whole(format!(
            "it spans {size}, which is over the limit for a robot of {radius} m; \
             give --bounds, or --scale if it is not in metres"
        ))
    })?;
    if cells.coarseness > 1.0 {
        notes.push(format!(
            "it is so large that cells of {:.2} m were used; the narrowest gaps may be missed",
            cells.finest()
        ));
    }
    progress("Finding the rooms", 0.0);
    let spaces = Spaces::find(&cells);
    let is_kept = match options.seed_point {
        Some(point) if !space.bounds.contains(point) => {
            let [low, high] =
                [space.bounds.min, space.bounds.max].map(|corner| Place::Position(corner.into()));
            return Err(Problem::whole(format!(
                "--seed-point is outside the space of the map, which is from {low} to {high}"
            )));
        }
        Some(point) => {
            let cell = cells.seen_from(point, &space);
            let cell = cell.ok_or_else(|| {
                Problem::whole(format!(
                    "a robot of {radius} m does not fit at --seed-point"
                ))
            })?;
            keep_only(&spaces, spaces.of(cell), notes)
        }
        None => keep_rooms(building, &space, &cells, &spaces, notes),
    };
    let mut rooms = Rooms::find(&cells, |cell| is_kept[spaces.of(cell)]);
    drop(spaces);
    if rooms.is_empty() {
        // What was skipped is often the cause.
        let refusal = format!("a robot of {radius} m fits nowhere in its {size}");
        let causes = notes.iter().take(MOST_NOTES);
        return Err(Problem::whole(
            causes.fold(refusal, |all, note| format!("{all}; {note}")),
        ));
    }
    if let Some(level) = options.water_level {
        rooms.cut_at(&cells, level);
    }
    progress("Finding the surfaces", 0.0);
    let mut sketch = Sketch {
        surfaces: faces(&cells, &rooms, &building.world, space.bounds),
        environment: options.environment.clone(),
        water_level: options.water_level,
        ..roadmap(&cells, &rooms, &space, &[], &|share| {
            progress("Linking the nodes", share)
        })
    };
    sketch.mend(0);
    let mut map = sketch.into_map(None);
    if !building.missing.is_empty() {
        let gaps: Vec<_> = building
            .missing
            .iter()
            .map(|gap| Text(gap).to_string())
            .collect();
        map.metadata = Some(format!("{{\"missing\": [{}]}}", gaps.join(", ")).into());
    }
    Ok(map)
}

/// Whether to keep each space.
fn keep_only(spaces: &Spaces, seeded: usize, notes: &mut Vec<String>) -> Vec<bool> {
    let others = spaces.volumes.len() - 1;
    if others > 0 {
        notes.push(format!(
            "dropped {others} separate space(s) that --seed-point does not reach"
        ));
    }
    (0..spaces.volumes.len())
        .map(|space| space == seeded)
        .collect()
}

/// Whether to keep each space: all but small pockets, and the outdoors of a closed building.
fn keep_rooms(
    building: &Building,
    space: &Enclosure,
    cells: &Cells,
    spaces: &Spaces,
    notes: &mut Vec<String>,
) -> Vec<bool> {
    let outdoors = outdoors_to_drop(building, space, cells, spaces, notes);
    let indoors = || (0..outdoors.len()).filter(|&space| !outdoors[space]);
    let largest = indoors()
        .map(|space| spaces.volumes[space])
        .fold(0.0, f64::max);
    let smallest = Rooms::smallest(cells.radius).min(largest);
    let pockets = indoors()
        .filter(|&space| spaces.volumes[space] < smallest)
        .count();
    if pockets > 0 {
        notes.push(format!(
            "dropped {pockets} separate space(s) too small to be a room"
        ));
    }
    (0..outdoors.len())
        .map(|space| !outdoors[space] && spaces.volumes[space] >= smallest)
        .collect()
}

/// Whether each space is outside a building that mostly cannot be entered. An open site keeps them all.
fn outdoors_to_drop(
    building: &Building,
    space: &Enclosure,
    cells: &Cells,
    spaces: &Spaces,
    notes: &mut Vec<String>,
) -> Vec<bool> {
    let count = spaces.volumes.len();
    let Some(extent) = building.extent else {
        return vec![false; count];
    };
    let mut footprint = extent.square;
    footprint.min.z = space.bounds.min.z;
    footprint.max.z = space.bounds.max.z;
    let footprint = building.shell.unwrap_or(footprint);
    let mut is_outdoors = vec![false; count];
    let mut volume_within_walls = vec![0.0; count];
    for cell in 0..cells.len() {
        let point = cells.point(cell);
        if !footprint.contains(point) {
            is_outdoors[spaces.of(cell)] = true;
        } else if extent.walls.contains(point) {
            volume_within_walls[spaces.of(cell)] += cells.volume(cell);
        }
    }
    let volumes = |outdoors: bool| {
        let all = volume_within_walls.iter().zip(&is_outdoors);
        all.filter(move |&(_, &is_outdoors)| is_outdoors == outdoors)
            .map(|(&volume, _)| volume)
    };
    if volumes(false).sum::<f64>() > volumes(true).sum() {
        return is_outdoors;
    }
    if volumes(false).any(|volume| volume >= Rooms::smallest(cells.radius)) {
        notes.push(
            "kept both the open site and the closed rooms in it; --seed-point would keep only one"
                .to_owned(),
        );
    }
    vec![false; count]
}
