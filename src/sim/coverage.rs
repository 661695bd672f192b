//! Judges an inspection by the world's own solids, and by what the body truly touched.

use super::simulation::Simulation;
use crate::{
    base::{
        geometry::{Bounds, Point},
        point_index::{PointIndex, first_in_sight},
    },
    freespace::{Obstacles, samples},
    map::Surface,
    mission::{InspectionReport, StepReport},
};

/// The share of the usual count of samples that is drawn.
const SAMPLED_SHARE: f64 = 0.1;
/// Solids are sampled this far beyond the region, m.
const MARGIN: f64 = 3.0;
/// A sample is of open wall if there is nothing this near in front of it, m.
const IN_FRONT: f64 = 0.02;

/// The share of the walls that face the region that is within the spacing of a true touch from inside it. None if the map lacks that region.
///
/// The map only says where its regions are: a wall is of the region whose node is the nearest that it truly sees.
pub fn true_coverage(
    simulation: &Simulation,
    step: &StepReport,
    inspection: &InspectionReport,
) -> Option<f64> {
    let world = &simulation.world;
    let map = simulation.navigator.planner().ok()?.map();
    let region = map.region_named(&inspection.region).ok()?;
    let around =
        Bounds::around(map.region(region).nodes().map(|node| map.point(node)))?.grown(MARGIN);
    let region_in_sight = |point: Point| {
        let seen = first_in_sight(map.inner_nodes_near(point), |node| {
            world.is_clear([point, node], IN_FRONT / 4.0)
        });
        map.region_of(seen?)
    };
    let faces_region = |sample: &Surface| {
        let point = sample.middle + sample.normal * IN_FRONT;
        let is_open = around.contains(point) && world.clearance(point, IN_FRONT) > IN_FRONT / 2.0;
        is_open && region_in_sight(point) == Some(region)
    };
    let during = step.began..=step.began + step.seconds;
    let contacts = simulation
        .record
        .contacts
        .iter()
        .filter(|contact| during.contains(&contact.time))
        .filter(|contact| region_in_sight(contact.centre).is_none_or(|own| own == region));
    let touched: PointIndex<()> = contacts.map(|contact| (contact.point, ())).collect();
    let triangles = world.triangles_within(around);
    let walls: Vec<_> = samples(&triangles, SAMPLED_SHARE)
        .filter(faces_region)
        .collect();
    let covered = walls
        .iter()
        .filter(|wall| touched.has_any(wall.middle, inspection.spacing));
    Some(covered.count() as f64 / walls.len().max(1) as f64)
}
