//! Other formats to a map.

mod nav2;
mod octomap;

use crate::{
    freespace::{Field, MOST_CELLS, Rooms, roadmap},
    geometry::{Point, Vector},
    map::Map,
    store::{Problem, file},
    world::World,
};

/// What the user gave. Each applies to some formats only, and a note says when it does not.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub radius: Option<f64>,
    pub seed_point: Option<Point>,
    /// For nodes that have no z.
    pub height: Option<f64>,
    /// What a speed limit given as a share is a share of, m/s.
    pub full_speed: Option<f64>,
}

impl Settings {
    fn radius(self) -> f64 {
        self.radius.unwrap_or(0.25)
    }

    fn height(self) -> f64 {
        self.height.unwrap_or(1.0)
    }

    fn full_speed(self) -> f64 {
        self.full_speed.unwrap_or(0.5)
    }
}

/// A note for each of `flags` that was given.
fn ignored(flags: [(&str, bool); 2], use_of_them: &str) -> impl Iterator<Item = String> {
    let given = flags.into_iter().filter(|&(_, is_given)| is_given);
    given.map(move |(flag, _)| format!("ignored {flag}, which is for {use_of_them}"))
}

#[derive(Debug)]
pub struct Imported {
    pub map: Map,
    /// What was dropped or guessed.
    pub notes: Vec<String>,
}

/// Told each stage's name, and the share of it that is done.
pub type Progress<'a> = &'a dyn Fn(&'static str, f64);

/// What was skipped is often the cause.
fn refusal_with(message: String, notes: &[String]) -> Problem {
    Problem::whole(notes.iter().take(8).fold(message, |all, note| format!("{all}; {note}")))
}

/// The format is found from the contents.
pub fn import(bytes: Vec<u8>, settings: Settings, progress: Progress) -> Result<Imported, Problem> {
    if bytes.starts_with(b"# Octomap") {
        let (field, notes) = octomap::field(&bytes, settings.radius())?;
        return through_free_space(&field, notes, settings, progress);
    }
    let text = file::decode(bytes)?;
    match text.trim_start().chars().next() {
        Some('<') => {
            let world = World::parse(&text)?;
            let (field, notes) = world_field(&world, settings.radius(), progress)?;
            through_free_space(&field, notes, settings, progress)
        }
        Some('/') => Err(Problem::at(1, "not valid JSON: it starts with a comment, and JSON has none")),
        Some('{' | '[') => nav2::import(&text, settings),
        None => Err(Problem::whole("the file is empty")),
        _ if Map::parse(&text).is_ok() => Err(Problem::whole("this is already a hover_nav map")),
        _ => Err(Problem::whole("this is not a Gazebo SDF world, an OctoMap .bt or a Nav2 route GeoJSON")),
    }
}

/// The finest of `finest` and its multiples by `growth` at which `extent` has few enough cells.
fn cell_size(extent: Vector, finest: f64, growth: f64, radius: f64, notes: &mut Vec<String>) -> Result<f64, Problem> {
    let mut sizes = std::iter::successors(Some(finest), |size| Some(size * growth))
        .take_while(|&size| size <= finest.max(2.0 * radius));
    let size =
        sizes.find(|size| extent.map(|side| side / size + 4.0).product() <= MOST_CELLS as f64).ok_or_else(|| {
            let ([x, y, z], most) = (<[f64; 3]>::from(extent), MOST_CELLS / 1_000_000);
            let limit = format!("{most} million cells as wide as the robot");
            Problem::whole(format!("it spans {x:.0} x {y:.0} x {z:.0} m, which is over the limit of {limit}"))
        })?;
    notes.extend(
        (size > finest)
            .then(|| format!("it is so large that cells of {size:.2} m were used; the narrowest gaps may be missed")),
    );
    Ok(size)
}

/// The geometry's extent counts as walls, so an open world ends there.
fn world_field(world: &World, radius: f64, progress: Progress) -> Result<(Field, Vec<String>), Problem> {
    let mut notes = world.skipped.clone();
    let extent = world
        .extent()
        .ok_or_else(|| refusal_with("the world has no boxes, cylinders or spheres".to_owned(), &notes))?;
    let step = cell_size(extent.max - extent.min, (0.4 * radius).min(0.1), 1.1, radius, &mut notes)?;
    let mut field = Field::blocked(
        extent.min,
        step,
        (extent.max - extent.min).map(|side| (side / step).ceil() as usize + 1).into(),
    );
    let (mut last, count) = (0.0, field.clearance.len());
    for cell in 0..count {
        let point = field.point(cell);
        // It cannot be more than a step clearer than the cell before, which spares looking far.
        let most = (point - extent.min).inf(&(extent.max - point)).min().min(Field::FARTHEST * radius).min(last + step);
        last = if most > 1e-9 { world.clearance(point, most).max(0.0) } else { 0.0 };
        field.clearance[cell] = last as f32;
        progress("Measuring the world", cell as f64 / count as f64);
    }
    Ok((field, notes))
}

fn through_free_space(
    field: &Field,
    mut notes: Vec<String>,
    settings: Settings,
    progress: Progress,
) -> Result<Imported, Problem> {
    let radius = settings.radius();
    let free_cell = |point: Point| {
        let (low, _) = field.locate(point)?;
        let corners = (0..8)
            .map(|bits: usize| low + (0..3).map(|axis| (bits >> axis & 1) * field.strides()[axis]).sum::<usize>());
        corners
            .filter(|&cell| field.clearance[cell] >= field.needed(radius))
            .max_by(|&a, &b| field.clearance[a].total_cmp(&field.clearance[b]))
    };
    let seed = settings.seed_point.map(|point| {
        free_cell(point).ok_or_else(|| Problem::whole(format!("a robot of {radius} m does not fit at --seed-point")))
    });
    progress("Finding the rooms", 0.0);
    let rooms = Rooms::find(field, radius, seed.transpose()?);
    if rooms.cells.is_empty() {
        return Err(refusal_with(format!("a robot of {radius} m fits nowhere in it"), &notes));
    }
    let why = if settings.seed_point.is_some() { "that --seed-point does not reach" } else { "too small to be a room" };
    notes.extend((rooms.dropped > 0).then(|| format!("dropped {} separate space(s) {why}", rooms.dropped)));
    let flags = [("--height", settings.height.is_some()), ("--full-speed", settings.full_speed.is_some())];
    notes.extend(ignored(flags, "route graphs"));
    Ok(Imported { map: roadmap(field, &rooms, radius, |share| progress("Linking the nodes", share)), notes })
}
