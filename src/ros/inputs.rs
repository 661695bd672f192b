//! The topics that the node hears.

use super::{clock::Clock, convert, process::NAME, requests::pose_goal};
use crate::{base::geometry::Seconds, contact::Contact, navigator::Navigator, vehicle::Odometry};
use r2r::{
    geometry_msgs::msg::{PoseStamped, WrenchStamped},
    nav_msgs,
    ros_gz_interfaces::msg::Contacts,
    tf2_msgs::msg::TFMessage,
};

pub fn odometry(message: nav_msgs::msg::Odometry, clock: &Clock, navigator: &mut Navigator) {
    let odometry = Odometry::new(
        convert::seconds(&message.header.stamp),
        convert::point(&message.pose.pose.position).into(),
        convert::quaternion(&message.pose.pose.orientation)
            .coords
            .into(),
        convert::vector(&message.twist.twist.linear).into(),
    );
    // Without a clock its age could not be told.
    if !clock.is_stopped() {
        navigator.handle_odometry(clock.now(), &odometry);
    }
    navigator.name_frames(message.header.frame_id, message.child_frame_id);
}

pub fn transforms(message: &TFMessage, navigator: &mut Navigator) {
    for link in &message.transforms {
        if let Some(pose) = convert::transform(&link.transform) {
            navigator.handle_transform(&link.header.frame_id, &link.child_frame_id, pose);
        }
    }
    navigator.follow_frames();
}

pub fn contacts(message: &Contacts, now: Seconds, navigator: &mut Navigator) {
    let arrays = |vectors: &[_]| {
        vectors
            .iter()
            .map(|vector| convert::vector(vector).into())
            .collect()
    };
    for contact in &message.contacts {
        navigator.handle_contact(
            now,
            &Contact::WorldPoints {
                points: arrays(&contact.positions),
                normals: arrays(&contact.normals),
            },
        );
    }
}

pub fn wrench(message: &WrenchStamped, now: Seconds, navigator: &mut Navigator) {
    let force = convert::vector(&message.wrench.force);
    navigator.handle_contact(now, &Contact::Force(force.into()));
}

pub fn goal_pose(message: &PoseStamped, keeps_height: bool, navigator: &mut Navigator) {
    let goal = pose_goal(message, keeps_height, navigator);
    if let Err(failure) = goal.and_then(|goal| navigator.start_goal(goal)) {
        r2r::log_warn!(
            NAME,
            "goal_pose is ignored: {}",
            convert::refusal(&failure).1
        );
    }
}
