//! What a mission does when its way is closed, blocked or out of reach.

use super::{Mission, Phase};
use crate::{
    failure::{Code, Failure},
    flight::{Collision, Senses},
    follower::Follower,
    geometry::{Vector, tangents},
    map::Way,
    navigator::{
        Event,
        chart::{Chart, closure_of},
        course::{Edge, Ground},
    },
    planner::Place,
};
use std::collections::VecDeque;

/// How far to back off, and to step aside, in robot radii.
const BACK_OFF: f64 = 2.0;
const SIDESTEP: f64 = 1.0;

impl Mission {
    /// After a change of closures. Closed ahead: plan again. Underfoot: back out. Behind: carry on.
    pub fn check_course(&mut self, chart: &Chart) {
        let (Some(course), Ok(planner), Phase::Flying | Phase::BackingOff(_)) =
            (&self.course, chart.planner(), &self.phase)
        else {
            return;
        };
        let options = &self.goal.options;
        if let Ground::On(edge) = course.follower.tag_ahead(0.0)
            && !planner.allows(&[edge.behind, edge.ahead], options)
            && planner.allows(&[edge.behind; 2], options)
        {
            self.retreat(edge);
        } else if !course.is_open(planner, options) {
            self.enter(Phase::Unplanned);
        }
    }

    fn retreat(&mut self, edge: Edge) {
        let Some(course) = &self.course else { return };
        let map = course.map();
        // Past the middle of a one-way pipe, there is no going back.
        if map.pipe(edge.behind).is_some_and(|pipe| pipe.one_way) {
            return self.enter(Phase::Unplanned);
        }
        let back =
            Follower::along(self.handling, self.params.corner_cut, course.follower.here(), course.way_back(edge));
        self.enter(Phase::Retreating(back));
    }

    pub(super) fn get_lost(&mut self, mut failure: Failure) {
        let (lost_for, allowed) = (self.clock - *self.lost_since.get_or_insert(self.clock), self.params.wander_time);
        if lost_for < allowed {
            return self.enter(Phase::Lost);
        } else if allowed > 0.0 {
            failure.message += &format!(", even after wandering for {allowed} s");
        }
        self.fail(failure);
    }

    /// Whether the last retry was near here, and so has failed.
    pub(super) fn has_retried(&self, senses: &Senses) -> bool {
        self.retried_at
            .is_some_and(|before| (before - senses.position).norm() < 2.0 * BACK_OFF * self.params.robot_radius)
    }

    /// Backs off, to try again a little to the side.
    pub(super) fn retry(&mut self, senses: &Senses, collision: Collision, forward: Vector) {
        let (Some(course), radius) = (&mut self.course, self.params.robot_radius) else { return };
        // Away from what was hit, or to the left if it was hit squarely.
        let away = forward * collision.direction.dot(&forward) - collision.direction;
        let aside = away.try_normalize(0.1).unwrap_or(tangents(forward).0);
        let target = course.follower.retry(BACK_OFF * radius, aside * SIDESTEP * radius);
        self.retried_at = Some(senses.position);
        self.enter(Phase::BackingOff(target));
    }

    /// Closes what is in the way for a time, and goes back to plan again.
    pub(super) fn give_up_way(&mut self, senses: &Senses, chart: &mut Chart, events: &mut VecDeque<Event>) {
        let Some(course) = &self.course else { return };
        let here = Place::Position(senses.position.into());
        // What the robot's nose is on: a shut door stops its centre short of the pipe.
        let [underfoot, nose] = [0.0, self.params.robot_radius].map(|ahead| course.follower.tag_ahead(ahead));
        let (edge, way) = match (underfoot, nose) {
            (Ground::On(edge), Ground::On(next)) if edge.ahead == next.behind && matches!(next.way, Way::Pipe(_)) => {
                (edge, next.way)
            }
            (Ground::On(edge), _) => (edge, edge.way),
            (Ground::Joining, _) => {
                return self.get_lost(Code::Blocked.because(format!("the way to the graph is blocked at {here}")));
            }
            (Ground::Leaving, _) => {
                return self
                    .fail(Code::Blocked.because(format!("the way from the graph to the goal is blocked at {here}")));
            }
        };
        let name = course.map().describe(way);
        chart.close_until(closure_of(course.map(), way), senses.now + self.params.closure_time);
        events.push_back(Event::Notice(format!("{name} is blocked; closed for {} s", self.params.closure_time)));
        self.shut.push(name);
        if self.shut.len() as u64 > self.params.max_replans {
            self.fail(Code::Blocked.because(format!("gave up after finding {} ways blocked", self.shut.len())));
        } else {
            self.retreat(edge);
        }
    }
}
