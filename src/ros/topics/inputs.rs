//! The topics that the node hears.

use super::pose_output::is_from_hover_nav;
use crate::{
    base::{
        failure::Failure,
        geometry::{Seconds, level_pose, yaw_of},
    },
    contact::Contact,
    navigator::{Input, Navigator, Order, Transform},
    ros::{convert, process::NAME, services::requests::pose_goal},
    runtime::Clock,
    vehicle::{BatteryReading, Odometry},
};
use r2r::{
    geometry_msgs::msg::{PoseStamped, PoseWithCovarianceStamped, WrenchStamped},
    nav_msgs,
    ros_gz_interfaces::msg::Contacts,
    sensor_msgs::msg::{BatteryState, Imu},
    std_msgs::{
        self,
        msg::{Bool, UInt8MultiArray},
    },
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
    let frame = message.header.frame_id;
    if !navigator
        .localizer()
        .frames()
        .has_odometry_names(&frame, &message.child_frame_id)
    {
        let _ = navigator.handle(clock.now(), Input::Frames(frame, message.child_frame_id));
    }
    // Without a clock its age could not be told.
    if !clock.is_stopped() {
        navigator.handle_odometry(clock.now(), &odometry);
    }
}

pub fn tf(mut message: TFMessage, clock: &Clock, navigator: &mut Navigator) {
    message.transforms.retain(|link| !is_from_hover_nav(link));
    transforms(&message, false, clock.now(), navigator);
}

pub fn tf_static(message: TFMessage, clock: &Clock, navigator: &mut Navigator) {
    transforms(&message, true, clock.now(), navigator);
}

fn transforms(message: &TFMessage, is_static: bool, now: Seconds, navigator: &mut Navigator) {
    let links = message.transforms.iter().filter_map(|link| {
        let pose = convert::transform(&link.transform)?;
        Some(Transform {
            parent: link.header.frame_id.clone(),
            child: link.child_frame_id.clone(),
            translation: pose.translation.vector.into(),
            rotation: pose.rotation.coords.into(),
            is_static,
        })
    });
    let transforms: Vec<_> = links.collect();
    if !transforms.is_empty() {
        let _ = navigator.handle(now, Input::Transforms(transforms));
    }
}

pub fn contacts(message: Contacts, clock: &Clock, navigator: &mut Navigator) {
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
        let frame = message.header.frame_id.clone();
        let _ = navigator.handle(clock.now(), Input::Contact(points, frame));
    }
}

pub fn bump(message: Bool, clock: &Clock, navigator: &mut Navigator) {
    navigator.handle_contact(clock.now(), &Contact::Bump(message.data));
}

pub fn wrench(message: WrenchStamped, clock: &Clock, navigator: &mut Navigator) {
    let force = Contact::Force(convert::vector(&message.wrench.force).into());
    let _ = navigator.handle(clock.now(), Input::Contact(force, message.header.frame_id));
}

pub fn switches(message: UInt8MultiArray, clock: &Clock, navigator: &mut Navigator) {
    static WARNING: Once = Once::new();
    let pressed = message.data.iter().map(|&value| value != 0).collect();
    let input = Input::Contact(Contact::Switches(pressed), String::new());
    if let Err(failure) = navigator.handle(clock.now(), input) {
        WARNING.call_once(|| r2r::log_warn!(NAME, "a message on switches is ignored: {failure}"));
    }
}

pub fn imu(message: Imu, clock: &Clock, navigator: &mut Navigator) {
    static WARNING: Once = Once::new();
    let now = clock.now();
    let stamp = Some(convert::seconds(&message.header.stamp)).filter(|&stamp| stamp > 0.0);
    let [ax, ay, az] = convert::vector(&message.linear_acceleration).into();
    let [gx, gy, gz] = convert::vector(&message.angular_velocity).into();
    let samples = Contact::Imu(vec![[stamp.unwrap_or(now), ax, ay, az, gx, gy, gz]]);
    if let Err(failure) = navigator.handle(now, Input::Contact(samples, message.header.frame_id)) {
        WARNING.call_once(|| r2r::log_warn!(NAME, "a message on imu is ignored: {failure}"));
    }
}

/// The share that is left, or NaN if that is unknown. A driver leaves what it does not measure as NaN.
fn charge_left(message: &BatteryState) -> f32 {
    // One that never sets `present` still measures something.
    let is_there = message.present || message.percentage > 0.0 || message.charge > 0.0;
    if !is_there {
        return f32::NAN;
    }
    let share = message.charge / message.capacity;
    // Gazebo's percentage runs to 100.
    let is_out_of_100 = share > 0.0
        && (message.percentage / 100.0 - share).abs() < (message.percentage - share).abs();
    let is_unknown = message.percentage.is_nan() || message.percentage < 0.0 && share > 0.0;
    if share.is_finite() && (is_unknown || is_out_of_100) {
        share
    } else {
        message.percentage
    }
}

pub fn battery(message: BatteryState, clock: &Clock, navigator: &mut Navigator) {
    static WARNING: Once = Once::new();
    let reading = BatteryReading::new(&message.location, charge_left(&message).into());
    if let Err(failure) = navigator.handle(clock.now(), Input::Battery(reading)) {
        WARNING.call_once(|| r2r::log_warn!(NAME, "a message on battery is ignored: {failure}"));
    }
}

pub fn enable(message: Bool, clock: &Clock, navigator: &mut Navigator) {
    navigator.handle_enable(clock.now(), message.data);
}

pub fn peer(message: std_msgs::msg::String, clock: &Clock, navigator: &mut Navigator) {
    let _ = navigator.handle(clock.now(), Input::Peer(message.data));
}

pub fn goal_pose(message: &PoseStamped, navigator: &mut Navigator) {
    let goal = pose_goal(message, navigator);
    if let Err(failure) = goal.and_then(|goal| navigator.start_goal(goal)) {
        r2r::log_warn!(NAME, "goal_pose is ignored: {}", convert::text(&failure));
    }
}

/// RViz's pose estimate.
pub fn initial_pose(message: &PoseWithCovarianceStamped, navigator: &mut Navigator) {
    if let Err(failure) = place_roughly(message, navigator) {
        r2r::log_warn!(NAME, "initialpose is ignored: {}", convert::text(&failure));
    }
}

fn place_roughly(
    message: &PoseWithCovarianceStamped,
    navigator: &mut Navigator,
) -> Result<(), Failure> {
    let pose = &message.pose.pose;
    let yaw = convert::yaw(&pose.orientation)?;
    let on_map = navigator.frame_on_map(&message.header.frame_id)?
        * level_pose(convert::point(&pose.position), yaw);
    let [x, y, _] = POSITION_VARIANCES;
    let variances = [x, y, YAW_VARIANCE].map(|index| message.pose.covariance[index]);
    let level = [on_map.translation.x, on_map.translation.y, yaw_of(&on_map)];
    navigator
        .obey(Order::SetRoughPose(level, variances))
        .map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_drivers_way_of_giving_a_charge_is_understood() {
        let nan = f32::NAN;
        // Whether it is present, its percentage, its charge and its capacity.
        for (present, percentage, charge, capacity, wanted) in [
            (true, 0.5, nan, nan, Some(0.5)),
            (true, 0.5, 0.0, 4.0, Some(0.5)),
            (true, 0.0, nan, nan, Some(0.0)),
            (true, nan, 1.0, 4.0, Some(0.25)),
            (true, 25.0, 1.0, 4.0, Some(0.25)),
            (true, 0.78125, 1.0, 128.0, Some(0.0078125)),
            (true, -0.01, nan, nan, None),
            (false, 0.0, 0.0, 0.0, None),
            (false, 0.5, 0.0, 0.0, Some(0.5)),
        ] {
            let message = BatteryState {
                present,
                percentage,
                charge,
                capacity,
                ..Default::default()
            };
            let known = Some(charge_left(&message)).filter(|&share| share >= 0.0);
            assert_eq!(known, wanted, "{message:?}");
        }
    }
}
