//! The topics that the node hears.

use super::{Fallible, Incoming, NAME, convert, node::Node, waiting};
use crate::{
    failure::{Code, Failure},
    geometry::yaw_of,
    navigator::{Contact, Goal, Mode, Odometry},
    planner::Place,
};
use r2r::{
    QosProfile, WrappedTypesupport,
    geometry_msgs::msg::{PoseStamped, WrenchStamped},
    nav_msgs,
    ros_gz_interfaces::msg::Contacts,
    std_msgs::msg::Bool,
    tf2_msgs::msg::TFMessage,
};

pub struct Inputs {
    odom: Incoming<nav_msgs::msg::Odometry>,
    contacts: Incoming<Contacts>,
    bump: Incoming<Bool>,
    wrench: Incoming<WrenchStamped>,
    enable: Incoming<Bool>,
    goal_pose: Incoming<PoseStamped>,
    tf: [Incoming<TFMessage>; 2],
}

fn hear<T: WrappedTypesupport + Send + 'static>(
    ros: &mut r2r::Node,
    topic: &str,
    qos: QosProfile,
) -> Fallible<Incoming<T>> {
    Ok(Box::pin(ros.subscribe(topic, qos)?))
}

impl Inputs {
    pub fn new(ros: &mut r2r::Node) -> Fallible<Inputs> {
        // Best effort hears any publisher. Of odometry only the newest matters; of contacts, every one.
        let sensor = |depth| QosProfile::sensor_data().keep_last(depth);
        Ok(Inputs {
            odom: hear(ros, "odom", sensor(1))?,
            contacts: hear(ros, "contacts", sensor(200))?,
            bump: hear(ros, "bump", sensor(200))?,
            wrench: hear(ros, "wrench", sensor(200))?,
            enable: hear(ros, "enable", sensor(1))?,
            goal_pose: hear(ros, "goal_pose", QosProfile::default())?,
            tf: [
                hear(ros, "/tf", sensor(100))?,
                hear(ros, "/tf_static", QosProfile::default().keep_last(100).transient_local())?,
            ],
        })
    }
}

impl Node {
    pub fn hear_inputs(&mut self) {
        let now = self.clock.now;
        while let Some(message) = self.inputs.tf.iter_mut().find_map(waiting) {
            self.frames.hear(&message);
        }
        while let Some(message) = waiting(&mut self.inputs.odom) {
            let (pose, stamp) = (&message.pose.pose, convert::seconds(&message.header.stamp));
            let (position, orientation) = (convert::point(&pose.position), convert::quaternion(&pose.orientation));
            // Without a clock its age could not be told.
            if !self.clock.is_stopped {
                self.navigator.handle_odometry(
                    now,
                    &Odometry { stamp, position, orientation, velocity: convert::vector(&message.twist.twist.linear) },
                );
            }
            (self.frames.odom, self.frames.body) = (message.header.frame_id, message.child_frame_id);
        }
        while let Some(message) = waiting(&mut self.inputs.contacts) {
            for contact in &message.contacts {
                let points = contact.positions.iter().map(|position| convert::vector(position).into()).collect();
                self.navigator.handle_contact(
                    now,
                    &Contact::Points(points, contact.normals.iter().map(convert::vector).collect()),
                );
            }
        }
        while let Some(message) = waiting(&mut self.inputs.bump) {
            self.navigator.handle_contact(now, &Contact::Bump(message.data));
        }
        while let Some(message) = waiting(&mut self.inputs.wrench) {
            self.navigator.handle_contact(now, &Contact::Force(convert::vector(&message.wrench.force)));
        }
        while let Some(message) = waiting(&mut self.inputs.enable) {
            self.navigator.handle_enable(now, message.data);
        }
        while let Some(message) = waiting(&mut self.inputs.goal_pose) {
            if let Err(failure) = self.go_to_pose(&message) {
                r2r::log_warn!(NAME, "goal_pose is ignored: {}", convert::verdict::<()>(&Err(failure)).1);
            }
        }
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
