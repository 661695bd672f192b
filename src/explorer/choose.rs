//! Which open end to try next.

use super::{Explorer, FAR, Task, TravelJob, Wish, ends::Stage, probe::Probe, travel};
use crate::{
    flight::{Senses, Setpoint},
    freespace::{CrumbId, Survey, Target},
    geometry::{Point, unit},
};

/// In units of the lanes' spacing: how near an end must be to fly straight at it.
const NEAR: f64 = 1.9;
/// What a turn, and a climb, add to the distance of an end. They make the robot fly level lanes.
const TURNING: f64 = 0.35;
const CLIMBING: f64 = 0.8;
/// The most crumbs whose ends are checked on one tick.
const CHECKED: usize = 300;

impl Explorer {
    /// The next task, or what to do on this tick while there is none.
    pub(super) fn choose(&mut self, senses: &Senses, survey: &mut Survey) -> Result<Task, Wish> {
        if survey.is_full() {
            return Ok(Task::Finished);
        } else if self.considered.is_some_and(|considered| (considered as usize) < survey.trail.tracks.crumbs.len()) {
            return Err(Wish::Hold);
        }
        if let Some(at) = self.node_to_call_at(senses.position, survey) {
            return Ok(Task::Shortcut(Probe::new(Target { at, normals: Vec::new() }, self.scale, senses.now)));
        }
        for stage in Stage::ALL {
            // Hubs are found only now, because a doorway shows only once the wall around it is known.
            if stage == Stage::Doorways && !self.hubs.catch_up(survey, &mut self.ends, self.scale) {
                return Err(Wish::Fly(Setpoint::default()));
            }
            if let Some(task) = self.nearby(stage, senses, survey) {
                return Ok(task);
            }
            // Ends go stale as the robot passes them. They are checked a few on each tick.
            let unchecked: Vec<_> = self.ends.crumbs(stage).collect();
            let Some(live) =
                unchecked.iter().take(CHECKED).position(|&crumb| !self.ends.at(crumb, stage, survey).is_empty())
            else {
                if unchecked.len() > CHECKED {
                    return Err(Wish::Fly(Setpoint::default()));
                }
                continue;
            };
            let mut goal = None;
            let spread = survey.trail.tracks.spread(
                &[survey.here],
                FAR * self.scale,
                |_, _| 1.0,
                |crumb, _| {
                    goal = Some(crumb).filter(|&crumb| !self.ends.at(crumb, stage, survey).is_empty());
                    goal.is_none()
                },
            );
            let Some(goal) = goal else {
                self.task = Task::Waiting(stage);
                let is_live = |(index, crumb): (usize, &CrumbId)| {
                    (index > live + CHECKED || !self.ends.at(*crumb, stage, survey).is_empty()).then_some(*crumb)
                };
                let goals = unchecked.iter().enumerate().skip(live).filter_map(is_live).collect();
                return Err(Wish::Plan(TravelJob { tracks: survey.trail.tracks.clone(), from: survey.here, goals }));
            };
            let mut path: Vec<_> = spread.back_from(goal).collect();
            path.reverse();
            return Ok(self.travel(&path, survey, senses.now));
        }
        Ok(Task::Finished)
    }

    /// What is learned joins a given map only at nodes that the robot has flown through.
    fn node_to_call_at(&mut self, position: Point, survey: &Survey) -> Option<Point> {
        let (map, reach) = (survey.base.as_ref()?, NEAR * self.scale);
        let nodes = map.nodes_near(position, reach).take(8).map(|(node, _)| map.point(node));
        nodes
            .filter(|&node| travel::is_clear(position, node, survey))
            .find(|&node| self.called_at.insert_apart(node, reach, ()))
    }

    /// What can be done of `stage` without travelling first.
    fn nearby(&mut self, stage: Stage, senses: &Senses, survey: &Survey) -> Option<Task> {
        let (tracks, scale, mut crumbs) = (&survey.trail.tracks, self.scale, Vec::new());
        // The ends of a crumb that the robot is at are always near, so travelling to one always leads on.
        let is_here = |crumb| (tracks.point(crumb) - senses.position).norm() < 0.6 * scale;
        let spots = [survey.trail.flown(), survey.trail.given()];
        crumbs.extend(
            spots
                .iter()
                .flat_map(|spots| spots.within(senses.position, (NEAR + 0.4) * scale))
                .map(|(_, crumb)| crumb)
                .filter(|crumb| self.ends.open.contains_key(crumb)),
        );
        if stage.is_linking() {
            if let Some(at) = self.hubs.next_shortcut(survey, scale, stage == Stage::Doorways) {
                return Some(Task::Shortcut(Probe::new(Target { at, normals: Vec::new() }, scale, senses.now)));
            }
            crumbs
                .into_iter()
                .filter(|&crumb| is_here(crumb))
                .for_each(|crumb| self.ends.retain(crumb, |end| end.stage != stage));
            return None;
        }
        let mut options = Vec::new();
        for crumb in crumbs {
            for (end, target) in self.ends.at(crumb, stage, survey) {
                let offset = target.at - senses.position;
                let turn = 1.0 - unit(offset).map_or(1.0, |direction| direction.dot(&self.heading));
                if offset.norm() < NEAR * scale || is_here(crumb) {
                    // A climb goes on to the ceiling: a layer flown just short of it would have to be flown again.
                    let climb =
                        if offset.z * self.heading.z > 0.7 * offset.norm() { -0.3 } else { CLIMBING } * offset.z.abs();
                    options.push((offset.norm() + TURNING * scale * turn + climb, crumb, end, target));
                }
            }
        }
        options.sort_by(|a, b| a.0.total_cmp(&b.0));
        let is_open = |to| travel::is_clear(senses.position, to, survey);
        let (_, crumb, end, target) = options
            .into_iter()
            .find(|(_, crumb, end, target)| is_here(*crumb) || is_open(end.from) && is_open(target.at))?;
        Some(Task::Probing(crumb, end, Probe::new(target, scale, senses.now)))
    }
}
