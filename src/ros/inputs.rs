//! The topics that the node hears.

use super::{Fallible, NAME, convert, node::Node, wiring::Wiring};
use crate::{
    failure::{Code, Failure},
    geometry::yaw_of,
    navigator::{Contact, Goal, Mode, Odometry},
    planner::Place,
};
use r2r::{
    QosProfile,
    geometry_msgs::msg::{PoseStamped, WrenchStamped},
    nav_msgs,
    ros_gz_interfaces::msg::Contacts,
    std_msgs::msg::Bool,
    tf2_msgs::msg::TFMessage,
};

pub fn wire(wiring: &mut Wiring) -> Fallible<()> {
    // Best effort hears any publisher. Of odometry only the newest matters; of contacts, every one.
    let sensor = |depth| QosProfile::sensor_data().keep_last(depth);
    let hear_tf = |node: &mut Node, message: TFMessage| node.frames.hear(&message);
    wiring.hear("/tf", sensor(100), hear_tf)?;
    wiring.hear("/tf_static", QosProfile::default().keep_last(100).transient_local(), hear_tf)?;
    wiring.hear("odom", sensor(1), Node::hear_odometry)?;
    wiring.hear("contacts", sensor(200), Node::hear_contacts)?;
    wiring.hear("bump", sensor(200), |node, bump: Bool| node.feel(&Contact::Bump(bump.data)))?;
    wiring.hear("wrench", sensor(200), |node, message: WrenchStamped| {
        node.feel(&Contact::Force(convert::vector(&message.wrench.force)))
    })?;
    wiring.hear("enable", sensor(1), |node, enable: Bool| node.navigator.handle_enable(node.clock.now, enable.data))?;
    wiring.hear("goal_pose", QosProfile::default(), |node, message| {
        if let Err(failure) = node.go_to_pose(&message) {
            r2r::log_warn!(NAME, "goal_pose is ignored: {}", convert::refusal(&failure).1);
        }
    })
}

impl Node {
    fn hear_odometry(&mut self, message: nav_msgs::msg::Odometry) {
        let odometry = Odometry {
            stamp: convert::seconds(&message.header.stamp),
            position: convert::point(&message.pose.pose.position),
            orientation: convert::quaternion(&message.pose.pose.orientation),
            velocity: convert::vector(&message.twist.twist.linear),
        };
        // Without a clock its age could not be told.
        if !self.clock.is_stopped {
            self.navigator.handle_odometry(self.clock.now, &odometry);
        }
        (self.frames.odom, self.frames.body) = (message.header.frame_id, message.child_frame_id);
    }

    fn hear_contacts(&mut self, message: Contacts) {
        for contact in &message.contacts {
            let points = contact.positions.iter().map(|position| convert::vector(position).into()).collect();
            self.feel(&Contact::Points(points, contact.normals.iter().map(convert::vector).collect()));
        }
    }

    fn feel(&mut self, contact: &Contact) {
        self.navigator.handle_contact(self.clock.now, contact);
    }

    fn go_to_pose(&mut self, message: &PoseStamped) -> Result<(), Failure> {
        let now = self.clock.now;
        if self.navigator.status(now).mode == Mode::Idle {
            return Err(Code::InvalidRequest.because("the mode is idle"));
        }
        let frame = self.frame_on_map(&message.header.frame_id)?;
        let mut position = frame * convert::point(&message.pose.position);
        if self.params.goal_pose_keeps_height {
            position.z = self.navigator.pose(now)?.translation.z;
        }
        let final_yaw = convert::yaw(&message.pose.orientation).map(|yaw| yaw + yaw_of(&frame));
        self.navigator
            .start_goal(now, Goal { final_yaw, ..Goal::new(Place::Position(position.into()), &self.params) })
            .map(drop)
    }
}
