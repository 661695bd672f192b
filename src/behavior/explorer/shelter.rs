//! Tells the inside of a building from the open air around it.
//!
//! A robot that is far outside all the walls and roofs that it knows *sounds*: it flies straight up. If
//! it meets no roof within its tether, its whole excursion was *outdoors*, and has no frontiers.

use super::frontiers::Frontiers;
use crate::{
    base::{
        geometry::{Point, Vector, turned},
        point_index::PointIndex,
    },
    behavior::tether::Tether,
    mapping::{FLOOR_Z, TouchMap, TrailNodeId},
    vehicle::VehicleState,
};

/// The robot sounds when it is this far outside the known walls and roofs, which is more than a room.
const SOUNDING_DISTANCE: f64 = 6.0;
/// A place outside them is outdoors too, if it is this near one that is, with no known surface between.
const ADJOINING: f64 = 2.5;
const OUTDOOR_SPACING: f64 = 0.5;
/// The probes from a trail node may reach this much further along the tether.
const PROBING_MARGIN: f64 = 3.0;

#[derive(Debug, Default)]
pub struct Shelter {
    tether: Tether,
    /// The lowest and highest corners, on the building's axes, of the box round the start and all walls and roofs felt.
    corners: Option<[Vector; 2]>,
    /// The trail nodes that were flown since the robot last left that box.
    excursion: Vec<TrailNodeId>,
    /// The trail nodes before this one have been seen.
    next_node: Option<u32>,
    outdoors: PointIndex<()>,
    is_strayed: bool,
    should_sound: bool,
}

impl Shelter {
    /// Whether the robot is at the end of its tether.
    pub fn is_strayed(&self) -> bool {
        self.is_strayed
    }

    pub fn should_sound(&self) -> bool {
        self.should_sound
    }

    /// Follows the robot on its tether, which is `max_stray` metres long.
    pub fn track(&mut self, state: &VehicleState, map: &TouchMap, max_stray: f64) {
        let lane_spacing = map.lane_spacing();
        let is_known_place = !state.touches.is_empty()
            || map.trail().is_near_given_map(state.position, lane_spacing);
        self.tether.update(state.position, is_known_place);
        let pull = self
            .tether
            .pull(state.position, max_stray, PROBING_MARGIN * lane_spacing);
        self.is_strayed = pull.is_some();
    }

    /// Bars the trail nodes that prove to be outdoors. The building's axes must be known by now.
    pub fn bar_outdoors(
        &mut self,
        state: &VehicleState,
        map: &TouchMap,
        frontiers: &mut Frontiers,
    ) {
        let position = state.position;
        // The ground goes on outdoors, so it is no shelter.
        let is_sheltered = state.touches.iter().any(|touch| touch.z > -FLOOR_Z);
        if is_sheltered || self.corners.is_none() {
            self.extend_to(position, map);
        }
        let outside = self.distance_outside(position, map);
        self.note_excursion(outside > 0.0 || self.is_strayed, map);
        let is_outdoors = self.is_strayed || outside > 0.0 && self.adjoins_outdoors(position, map);
        if is_outdoors {
            for node in self.excursion.drain(..) {
                frontiers.bar(node);
                let spacing = OUTDOOR_SPACING * map.lane_spacing();
                self.outdoors
                    .insert_apart(map.graph().point(node), spacing, ());
            }
        }
        self.should_sound = !is_outdoors && outside > SOUNDING_DISTANCE * map.lane_spacing();
    }

    /// There is a wall or a roof at `position`.
    pub fn extend_to(&mut self, position: Point, map: &TouchMap) {
        let point = on_building_axes(position, map);
        let [low, high] = self.corners.unwrap_or([point; 2]);
        self.corners = Some([low.inf(&point), high.sup(&point)]);
        self.should_sound = false;
    }

    fn distance_outside(&self, position: Point, map: &TouchMap) -> f64 {
        let point = on_building_axes(position, map);
        self.corners.map_or(0.0, |[low, high]| {
            (point - point.sup(&low).inf(&high)).norm()
        })
    }

    fn note_excursion(&mut self, is_outside: bool, map: &TouchMap) {
        let count = map.graph().node_count() as u32;
        let first_new = self.next_node.replace(count).unwrap_or(count);
        if !is_outside {
            return self.excursion.clear();
        }
        self.excursion.extend((first_new..count).map(TrailNodeId));
        if self.excursion.last() != Some(&map.current_node()) {
            self.excursion.push(map.current_node());
        }
    }

    fn adjoins_outdoors(&self, position: Point, map: &TouchMap) -> bool {
        let mut near = self
            .outdoors
            .within(position, ADJOINING * map.lane_spacing());
        near.any(|(outdoors, ())| !map.surfaces().separate(position, outdoors))
    }
}

fn on_building_axes(position: Point, map: &TouchMap) -> Vector {
    turned(
        position.coords,
        -map.surfaces().manhattan_yaw().unwrap_or(0.0),
    )
}
