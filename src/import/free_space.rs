//! From a building to a map of its free space.

use super::{
    building::Building,
    options::MapOptions,
    selection::{Setting, keep_only},
};
use crate::{
    base::{file_error::Problem, geometry::Point, parallel, scalar::Text},
    freespace::{
        Cells, Enclosure, Gaps, Interior, Rooms, Sketch, Spaces, faces, number_rooms, roadmap,
    },
    map::Map,
    planner::Place,
};
use itertools::Itertools;

/// Told each stage's name, and the share of it that is done.
pub type Progress<'a> = &'a (dyn Fn(&'static str, f64) + Sync);

/// A refusal repeats at most this many notes.
const MOST_NOTES: usize = 8;

pub fn map_of(
    building: &Building,
    options: &MapOptions,
    notes: &mut Vec<String>,
    progress: Progress,
) -> Result<Map, Problem> {
    if building.lacks_collisions {
        let refusal = "none of its models has a <collision>, so there is nothing to map; \
            copy each <visual> as a <collision>, or import the mesh itself";
        return Err(refusal_with_notes(refusal.to_owned(), notes));
    }
    let radius = options.radius();
    let setting = Setting::of(building, options, notes);
    let space = Enclosure {
        obstacles: &building.world,
        bounds: building.space(radius),
        interior: setting.shell.as_ref().map(|shell| shell as &dyn Interior),
    };
    let cells = measure(&space, radius, notes, progress)?;
    progress("Finding the rooms", 0.0);
    let seed = options.seed_point;
    let seed = seed
        .map(|point| seed_cell(point, &space, &cells))
        .transpose()?;
    let spaces = Spaces::find(&cells);
    let is_kept = match seed {
        Some(cell) => keep_only(&spaces, spaces.of(cell), notes),
        None => setting.keep_rooms(building, &space, &cells, &spaces, notes),
    };
    let mut rooms = Rooms::find(&cells, |cell| is_kept[spaces.of(cell)]);
    drop(spaces);
    if rooms.is_empty() {
        let refusal = format!(
            "a robot of {radius} m fits nowhere in its {}",
            size_of(&space)
        );
        return Err(refusal_with_notes(refusal, notes));
    }
    setting.check(building, &cells, &rooms)?;
    if let Some(level) = options.water_level {
        rooms.cut_at(&cells, level);
    }
    let triangles = building.world.triangles_within(space.bounds);
    let (graph, [surfaces, cramped_surfaces]) = parallel::join(
        cells.len(),
        || {
            roadmap(&cells, &rooms, &space, &[], &|share| {
                progress("Linking the nodes", share)
            })
        },
        || faces(&cells, &rooms, &building.world, &triangles, space.bounds),
    );
    let mut sketch = Sketch {
        surfaces,
        cramped_surfaces,
        environment: options.environment.clone(),
        water_level: options.water_level,
        ..graph
    };
    sketch.mend(0);
    let start = seed.and_then(|cell| sketch.nearest_node(cells.point(cell), rooms.of(cell)));
    number_rooms(&mut sketch, start);
    let mut map = sketch.into_map(None);
    if !building.missing.is_empty() {
        let gaps = building.missing.iter().map(|gap| Text(gap)).join(", ");
        map.metadata = Some(format!("{{\"missing\": [{gaps}]}}").into());
    }
    Ok(map)
}

fn size_of(space: &Enclosure) -> String {
    let [x, y, z]: [f64; 3] = space.bounds.size().into();
    format!("{x:.1} x {y:.1} x {z:.1} m")
}

fn measure(
    space: &Enclosure,
    radius: f64,
    notes: &mut Vec<String>,
    progress: Progress,
) -> Result<Cells, Problem> {
    let cells = Cells::measure(space, radius, Gaps::All, &|share| {
        progress("Measuring the space", share)
    });
    let cells = cells.ok_or_else(|| {
        Problem::whole(format!(
            "it spans {}, which is over the limit for a robot of {radius} m; \
             give --bounds, or --scale if it is not in metres",
            size_of(space)
        ))
    })?;
    if cells.coarseness > 1.0 {
        notes.push(format!(
            "it is so large that cells of {:.2} m were used; the narrowest gaps may be missed",
            cells.finest()
        ));
    }
    Ok(cells)
}

fn seed_cell(point: Point, space: &Enclosure, cells: &Cells) -> Result<usize, Problem> {
    if !space.bounds.contains(point) {
        let [low, high] =
            [space.bounds.min, space.bounds.max].map(|corner| Place::Position(corner.into()));
        return Err(Problem::whole(format!(
            "--seed-point is outside the space of the map, which is from {low} to {high}"
        )));
    } else if !space.holds(point) {
        return Err(Problem::whole(
            "--seed-point is outside the building, and --outside is blocked",
        ));
    }
    let radius = cells.radius;
    let cell = cells.seen_from(point, space);
    cell.ok_or_else(|| {
        Problem::whole(format!(
            "a robot of {radius} m does not fit at --seed-point"
        ))
    })
}

/// What was skipped is often the cause.
fn refusal_with_notes(refusal: String, notes: &[String]) -> Problem {
    let causes = notes.iter().take(MOST_NOTES);
    Problem::whole(causes.fold(refusal, |all, note| format!("{all}; {note}")))
}
