//! Which of a building's free space its map covers.

use super::{
    building::Building,
    options::{MapOptions, Unknown},
};
use crate::{
    base::file_error::Problem,
    freespace::{Cells, Enclosure, Interior, Rooms, Spaces},
    world::{Shell, Surroundings},
};

/// About so many cells of a space tell whether it is truly inside a shell.
const JUDGED_CELLS: usize = 200;
/// In a shell, a separate space with less than this share of the largest is the hollow of some solid.
const HOLLOW_SHARE: f64 = 0.001;

/// The building as a shell, if what lies round it is rock.
pub struct Setting<'a> {
    pub shell: Option<Shell<'a>>,
    /// It may be a shell or an open site, which matters only if it has a way out.
    is_unclear: bool,
}

impl<'a> Setting<'a> {
    pub fn of(
        building: &'a Building,
        options: &MapOptions,
        notes: &mut Vec<String>,
    ) -> Setting<'a> {
        let radius = options.radius();
        let shell = Shell::new(&building.world, radius);
        let surroundings = match (&shell, options.outside, options.seed_point) {
            (None, ..) | (_, Some(Unknown::Free), _) => Surroundings::Air,
            (_, Some(Unknown::Blocked), _) => Surroundings::Rock { has_mouths: false },
            _ if building.has_surroundings => Surroundings::Air,
            (Some(shell), _, Some(seed)) if !shell.holds(seed) => Surroundings::Air,
            (Some(shell), ..) => shell.surroundings(building.space(radius).max.z),
        };
        if surroundings == (Surroundings::Rock { has_mouths: true }) {
            notes.push(
                "it is a shell with no ground round it, so the map ends at its openings; --outside free would go on"
                    .to_owned(),
            );
        }
        Setting {
            shell: shell.filter(|_| matches!(surroundings, Surroundings::Rock { .. })),
            is_unclear: surroundings == Surroundings::Unclear,
        }
    }

    /// Refuses rooms that reach round the outside, unless that is known to be open.
    pub fn check(&self, building: &Building, cells: &Cells, rooms: &Rooms) -> Result<(), Problem> {
        let Some(extent) = building.extent.filter(|_| self.is_unclear) else {
            return Ok(());
        };
        let is_outdoors = |cell: usize| {
            let mut point = cells.point(cell);
            point.z = extent.square.middle().z;
            !extent.square.contains(point)
        };
        if rooms.cells().any(is_outdoors) {
            return Err(Problem::whole(
                "it has an inside that opens to the outside, and no ground shows whether that is rock or open; \
                 give --outside blocked to map the inside alone, or --outside free to map both",
            ));
        }
        Ok(())
    }

    /// Whether to keep each space: all but small pockets, and the outdoors of a closed building.
    pub fn keep_rooms(
        &self,
        building: &Building,
        space: &Enclosure,
        cells: &Cells,
        spaces: &Spaces,
        notes: &mut Vec<String>,
    ) -> Vec<bool> {
        let outdoors = match &self.shell {
            Some(shell) => pockets_in_rock(shell, cells, spaces),
            None => outdoors_to_drop(building, space, cells, spaces, notes),
        };
        let indoors = || (0..outdoors.len()).filter(|&space| !outdoors[space]);
        let volumes = || indoors().map(|space| spaces.volumes[space]);
        let largest = volumes().fold(0.0, f64::max);
        let hollow = self.shell.as_ref().map_or(0.0, |_| HOLLOW_SHARE * largest);
        let smallest = Rooms::smallest(cells.radius).max(hollow).min(largest);
        let is_pocket = |volume: &f64| *volume > 0.0 && *volume < smallest;
        let pockets = volumes().filter(is_pocket).count();
        if pockets > 0 {
            notes.push(format!(
                "dropped {pockets} separate space(s) too small to be a room"
            ));
        }
        (0..outdoors.len())
            .map(|space| !outdoors[space] && spaces.volumes[space] >= smallest)
            .collect()
    }
}

/// Whether to keep each space.
pub fn keep_only(spaces: &Spaces, seeded: usize, notes: &mut Vec<String>) -> Vec<bool> {
    let all = 0..spaces.volumes.len();
    let is_other = |&space: &usize| space != seeded && spaces.volumes[space] > 0.0;
    let others = all.clone().filter(is_other).count();
    if others > 0 {
        notes.push(format!(
            "dropped {others} separate space(s) that --seed-point does not reach"
        ));
    }
    all.map(|space| space == seeded).collect()
}

/// Whether each space only lies between the parts of a shell, as in the fork of two galleries.
fn pockets_in_rock(shell: &Shell, cells: &Cells, spaces: &Spaces) -> Vec<bool> {
    let mut members = vec![Vec::new(); spaces.volumes.len()];
    for cell in 0..cells.len() {
        members[spaces.of(cell)].push(cell as u32);
    }
    let is_pocket = |members: Vec<u32>| {
        let judged = members.iter().step_by(members.len() / JUDGED_CELLS + 1);
        shell.is_leaky(judged.map(|&cell| cells.point(cell as usize)))
    };
    members.into_iter().map(is_pocket).collect()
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
    let footprint = building.plan_box.unwrap_or(footprint);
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
