//! The topics that the node hears.

use super::{
    clock::Clock, convert, pose_output::is_from_hover_nav, process::NAME, requests::pose_goal,
};
use crate::{
    base::{
        failure::{ErrorCode, Failure},
        geometry::{Seconds, level_pose},
    },
    contact::Contact,
    localization::TransformLink,
    navigator::Navigator,
    vehicle::Odometry,
};
use r2r::{
    geometry_msgs::msg::{PoseStamped, PoseWithCovarianceStamped, WrenchStamped},
    nav_msgs,
    ros_gz_interfaces::msg::Contacts,
    sensor_msgs::msg::BatteryState,
    tf2_msgs::msg::TFMessage,
};
use std::sync::Once;

/// Where the variances of x, y and z are in a pose's 6 by 6 covariance.
const POSITION_VARIANCES: [usize; 3] = [0, 7, 14];
const YAW_VARIANCE: usize = 35;

pub fn odometry(message: nav_msgs::msg::Odometry, clock: &Clock, navigator: &mut Navigator) {
    let odometry = Odometry {
        stamp: convert::seconds(&message.header.stamp),
        position: convert::point(&message.pose.pose.position).into(),
        orientation: convert::quaternion(&message.pose.pose.orientation)
            .coords
            .into(),
        velocity: convert::vector(&message.twist.twist.linear).into(),
        angular_velocity: convert::vector(&message.twist.twist.angular).into(),
        position_variance: POSITION_VARIANCES.map(|index| message.pose.covariance[index]),
    };
    navigator.name_frames(message.header.frame_id, message.child_frame_id);
    // Without a clock its age could not be told.
    if !clock.is_stopped() {
        navigator.handle_odometry(clock.now(), &odometry);
    }
}

pub fn transforms(message: &TFMessage, is_static: bool, now: Seconds, navigator: &mut Navigator) {
    let foreign = message
        .transforms
        .iter()
        .filter(|link| is_static || !is_from_hover_nav(link));
    let links = foreign.filter_map(|link| {
        Some(TransformLink {
            parent: &link.header.frame_id,
            child: &link.child_frame_id,
            pose: convert::transform(&link.transform)?,
            is_static,
        })
    });
    navigator.handle_transforms(now, links);
}

pub fn contacts(message: &Contacts, now: Seconds, navigator: &mut Navigator) {
    let arrays = |vectors: &[_]| {
        vectors
            .iter()
            .map(|vector| convert::vector(vector).into())
            .collect()
    };
    for contact in &message.contacts {
        let points = Contact::WorldPoints {
            points: arrays(&contact.positions),
            normals: arrays(&contact.normals),
        };
        navigator.handle_contact_in(now, &points, &message.header.frame_id);
    }
}

pub fn wrench(message: &WrenchStamped, now: Seconds, navigator: &mut Navigator) {
    let force = convert::vector(&message.wrench.force);
    navigator.handle_contact_in(now, &Contact::Force(force.into()), &message.header.frame_id);
}

/// A driver leaves what it does not measure as NaN.
pub fn battery(message: &BatteryState, now: Seconds, navigator: &mut Navigator) {
    static WARNING: Once = Once::new();
    let charge = if message.percentage.is_nan() {
        message.charge / message.capacity
    } else {
        message.percentage
    };
    if let Err(failure) = navigator.handle_battery(now, charge.into()) {
        WARNING.call_once(|| r2r::log_warn!(NAME, "a message on battery is ignored: {failure}"));
    }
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

/// RViz's pose estimate.
pub fn initial_pose(message: &PoseWithCovarianceStamped, navigator: &mut Navigator) {
    if let Err(failure) = place_roughly(message, navigator) {
        r2r::log_warn!(
            NAME,
            "initialpose is ignored: {}",
            convert::refusal(&failure).1
        );
    }
}

fn place_roughly(
    message: &PoseWithCovarianceStamped,
    navigator: &mut Navigator,
) -> Result<(), Failure> {
    let pose = &message.pose.pose;
    let no_yaw = || ErrorCode::InvalidRequest.because("the orientation is zero or not finite");
    let yaw = convert::yaw(&pose.orientation).ok_or_else(no_yaw)?;
    let on_map = navigator.frame_on_map(&message.header.frame_id)?
        * level_pose(convert::point(&pose.position), yaw);
    let [x, y, _] = POSITION_VARIANCES;
    navigator.set_level_pose(
        on_map,
        [x, y, YAW_VARIANCE].map(|index| message.pose.covariance[index]),
    )
}
