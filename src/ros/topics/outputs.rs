//! What the node publishes for people and other programs to watch.

use super::{markers, pose_output::PoseOutput};
use crate::{
    base::geometry::Point,
    behavior::Mode,
    map::Map,
    navigator::Navigator,
    planner::Planner,
    ros::{
        convert,
        process::{Fallible, latched, sent},
    },
    runtime::{Clock, Pool},
    vehicle::Fault,
    wanderer::WandererState,
};
use r2r::{
    Publisher, QosProfile,
    hover_nav::msg,
    nav_msgs::msg::Path,
    std_msgs::{self, msg::Header},
    visualization_msgs::msg::MarkerArray,
};
use std::sync::Arc;

/// All robots share it, whatever their namespaces.
pub const PEERS_TOPIC: &str = "/hover_nav/peers";

/// What makes a status worth sending before it is due.
#[derive(PartialEq)]
struct Headline {
    mode: Mode,
    wanderer: WandererState,
    collisions: u64,
    fault: Option<Fault>,
}

pub struct Outputs {
    status: Publisher<msg::Status>,
    exploration: Publisher<msg::Exploration>,
    steps: Publisher<msg::StepOutcome>,
    pose: PoseOutput,
    plan: Publisher<Path>,
    markers: Publisher<MarkerArray>,
    /// None for a robot with no name.
    peers: Option<Publisher<std_msgs::msg::String>>,
    drawing: Pool,
    last_headline: Option<Headline>,
    drawn_revision: u64,
}

impl Outputs {
    pub fn new(ros: &mut r2r::Node, is_named: bool) -> Fallible<Outputs> {
        // Best effort, since a late message is worth less than the next.
        let peers = is_named.then(|| ros.create_publisher(PEERS_TOPIC, QosProfile::sensor_data()));
        Ok(Outputs {
            status: ros.create_publisher("~/status", QosProfile::default())?,
            exploration: ros.create_publisher("~/exploration", latched())?,
            steps: ros.create_publisher("~/mission_steps", QosProfile::default())?,
            pose: PoseOutput::new(ros)?,
            plan: ros.create_publisher("plan", latched())?,
            markers: ros.create_publisher("~/markers", latched())?,
            peers: peers.transpose()?,
            drawing: Pool::start("drawing", 1)?,
            last_headline: None,
            drawn_revision: 0,
        })
    }

    /// If it `is_due`, or the state has changed, so that no state goes unseen.
    pub fn publish_status(&mut self, is_due: bool, navigator: &Navigator, clock: &Clock) {
        let status = navigator.status();
        let headline = Some(Headline {
            mode: status.mode,
            wanderer: status.wanderer,
            collisions: status.counts.bumps + status.counts.stalls,
            fault: status.fault(),
        });
        if headline == self.last_headline && !is_due {
            return;
        }
        self.last_headline = headline;
        let header = convert::header(clock, navigator.localizer().frames().map());
        sent(self.status.publish(&msg::Status {
            header: header.clone(),
            mode: status.mode.name().to_owned(),
            wanderer_state: status.wanderer.name().to_owned(),
            probabilities: status.probabilities.chances().into(),
            bumps: status.counts.bumps,
            stalls: status.counts.stalls,
            map_revision: status.map_revision,
            trim: status.trim.z,
            closed: navigator.map().closed(),
            fault: status.fault().map(Fault::headline).unwrap_or_default(),
            explored_volume: status.explored_volume,
            open_ends: status.frontiers as u32,
            exploration_complete: status.is_exploration_complete,
        }));
        if is_due && status.mode == Mode::EXPLORE {
            sent(self.exploration.publish(&msg::Exploration {
                header: header.clone(),
                stage: status.exploration.stage.to_owned(),
                share_done: status.exploration.share_done,
                ruled_out_width: status.exploration.ruled_out_width.unwrap_or(0.0),
            }));
        }
        self.pose.publish(navigator, clock);
        if status.map_revision != self.drawn_revision && self.drawing.load() == 0 {
            self.drawn_revision = status.map_revision;
            self.draw_map(navigator.planner().ok().map(Planner::shared_map), header);
        }
    }

    pub fn publish_broadcast(&self, data: String) {
        if let Some(peers) = &self.peers {
            sent(peers.publish(&std_msgs::msg::String { data }));
        }
    }

    pub fn publish_step(&self, step: &msg::StepOutcome) {
        sent(self.steps.publish(step));
    }

    pub fn publish_route(&self, line: Vec<[f64; 3]>, header: Header) {
        let publisher = self.plan.clone();
        self.drawing.run(move || {
            let points = line.into_iter().map(Point::from).collect();
            sent(publisher.publish(&convert::path(header, points)));
        });
    }

    fn draw_map(&self, map: Option<Arc<Map>>, header: Header) {
        let publisher = self.markers.clone();
        self.drawing
            .run(move || sent(publisher.publish(&markers::draw(map.as_deref(), &header))));
    }
}
