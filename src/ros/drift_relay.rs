//! The program `drifting_odometry`, which stands between Gazebo and the node.
//!
//! It hears `true_odom` and `true_contacts`, and publishes `odom` and `contacts` as a robot with
//! odometry of the grade `sim.odometry` would.

use super::{
    arguments, convert,
    executor::Executor,
    process::{Fallible, complain, sent},
    replies::Replies,
};
use crate::{base::geometry::Pose, runtime::spawn, sim::Drifter};
use r2r::{Publisher, QosProfile, nav_msgs::msg::Odometry, ros_gz_interfaces::msg::Contacts};
use std::process::ExitCode;

struct Relay {
    drifter: Drifter,
    odometry: Publisher<Odometry>,
    contacts: Publisher<Contacts>,
}

impl Relay {
    fn pass_odometry(&mut self, mut message: Odometry) {
        let Some(rotation) = convert::rotation(&message.pose.pose.orientation) else {
            return;
        };
        let truth = Pose::from_parts(convert::point(&message.pose.pose.position).into(), rotation);
        let (pose, velocity_error) = self
            .drifter
            .measure(convert::seconds(&message.header.stamp), truth);
        message.pose.pose = convert::pose_message(pose);
        let linear = &mut message.twist.twist.linear;
        *linear = convert::vector_message(convert::vector(linear) + velocity_error);
        sent(self.odometry.publish(&message));
    }

    fn pass_contacts(&mut self, mut message: Contacts) {
        for position in message
            .contacts
            .iter_mut()
            .flat_map(|contact| &mut contact.positions)
        {
            let Some(point) = self.drifter.touch(convert::vector(position).into()) else {
                return;
            };
            *position = convert::vector_message(point.coords);
        }
        sent(self.contacts.publish(&message));
    }
}

/// Runs until a signal ends it.
pub fn main() -> ExitCode {
    if let Err(error) = run() {
        complain(error);
    }
    ExitCode::FAILURE
}

fn run() -> Fallible<()> {
    let mut ros = r2r::Node::create(r2r::Context::create()?, "drifting_odometry", "")?;
    let mut relay = Relay {
        drifter: Drifter::new(&arguments::read(&ros.fully_qualified_name()?)?),
        odometry: ros.create_publisher("odom", QosProfile::default())?,
        contacts: ros.create_publisher("contacts", QosProfile::default())?,
    };
    let (mut executor, tasks) = Executor::new(ros, Replies::start()?);
    executor.subscribe("true_odom", QosProfile::default(), Relay::pass_odometry)?;
    executor.subscribe("true_contacts", QosProfile::default(), Relay::pass_contacts)?;
    spawn("spin", move || executor.spin(|| false))?;
    for task in tasks {
        task(&mut relay);
    }
    Ok(())
}
