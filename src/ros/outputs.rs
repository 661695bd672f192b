//! What the node publishes for people and other programs to watch.

use super::{
    Fallible, NAME, convert, markers,
    node::Node,
    sent,
    wiring::{Wiring, latched},
};
use crate::{navigator::Event, planner::Planner};
use r2r::{
    Publisher, QosProfile, geometry_msgs::msg::PoseStamped, hover_nav::msg::Status, nav_msgs::msg::Path,
    visualization_msgs::msg::MarkerArray,
};

pub struct Outputs {
    status: Publisher<Status>,
    pose: Publisher<PoseStamped>,
    plan: Publisher<Path>,
    markers: Publisher<MarkerArray>,
    pub preview: Publisher<Path>,
    /// The mode, the wanderer's state and the collisions in the last status.
    told: (&'static str, &'static str, u64),
    drawn_revision: u64,
}

impl Outputs {
    pub fn new(wiring: &mut Wiring) -> Fallible<Outputs> {
        Ok(Outputs {
            status: wiring.publisher("~/status", QosProfile::default())?,
            pose: wiring.publisher("~/pose", QosProfile::default())?,
            plan: wiring.publisher("plan", latched())?,
            markers: wiring.publisher("~/markers", latched())?,
            preview: wiring.publisher("~/preview", latched())?,
            told: ("", "", 0),
            drawn_revision: 0,
        })
    }
}

impl Node {
    /// If it `is_due`, or the state has changed, so that no state goes unseen.
    pub fn publish_status(&mut self, is_due: bool) {
        let status = self.navigator.status(self.clock.now);
        let (mode, state, counts) = (status.mode.name(), status.wanderer.name(), status.counts);
        let told = (mode, state, counts.bumps + counts.stalls);
        if std::mem::replace(&mut self.outputs.told, told) == told && !is_due {
            return;
        }
        sent(self.outputs.status.publish(&Status {
            header: self.map_header(),
            mode: mode.to_owned(),
            wanderer_state: state.to_owned(),
            probabilities: status.odds.0.into(),
            bumps: counts.bumps,
            stalls: counts.stalls,
            map_revision: status.map_revision,
            trim: status.trim,
            closed: self.navigator.closed(),
            fault: status.fault.map(|fault| fault.to_string()).unwrap_or_default(),
            explored_volume: status.exploration.volume,
            open_ends: status.exploration.open_ends as u32,
            exploration_complete: status.exploration.is_complete,
        }));
        if let Ok(pose) = self.navigator.pose(self.clock.now) {
            sent(
                self.outputs
                    .pose
                    .publish(&PoseStamped { header: self.map_header(), pose: convert::pose_message(pose) }),
            );
        }
        if status.map_revision != self.outputs.drawn_revision && self.workers.drawing.load() == 0 {
            self.outputs.drawn_revision = status.map_revision;
            let (planner, header, publisher) =
                (self.navigator.planner().cloned(), self.map_header(), self.outputs.markers.clone());
            self.workers
                .drawing
                .run(move || sent(publisher.publish(&markers::draw(planner.as_ref().ok().map(Planner::map), &header))));
        }
    }

    pub fn report_events(&mut self) {
        while let Some(event) = self.navigator.poll_event() {
            match event {
                Event::GoalEnded { id, outcome, replans } => {
                    let (code, message) = convert::verdict(&outcome);
                    r2r::log_info!(NAME, "{}", if code == 0 { "the goal was reached" } else { &message });
                    self.action.end(id, &outcome, replans);
                }
                Event::Route(line) => {
                    let (header, publisher) = (self.map_header(), self.outputs.plan.clone());
                    self.workers.drawing.run(move || sent(publisher.publish(&convert::path(header, line))));
                }
                Event::Notice(text) => r2r::log_info!(NAME, "{text}"),
                Event::Collision(_) => {}
            }
        }
    }
}
