//! Carries the topics of a `ros_gz_bridge` configuration file between Gazebo and ROS, for the five
//! message types that hover_nav needs. Gazebo's topic names are expanded in the node's namespace,
//! as `expand_gz_topic_names` does.

mod convert;

use futures::{FutureExt, StreamExt};
use gz_msgs_common::GzMessage;
use r2r::{QosProfile, WrappedTypesupport};
use std::{error::Error, sync::Mutex, time::Duration};

type Fallible<T> = Result<T, Box<dyn Error>>;

#[derive(serde::Deserialize)]
struct Entry {
    ros_topic_name: String,
    gz_topic_name: String,
    ros_type_name: String,
    direction: String,
}

struct Bridge {
    ros: r2r::Node,
    gz: gz_transport::Node,
}

impl Bridge {
    fn gz_topic(&self, entry: &Entry) -> Fallible<String> {
        let namespace = self.ros.namespace()?;
        let name = &entry.gz_topic_name;
        Ok(if name.starts_with('/') {
            name.clone()
        } else {
            format!("{}/{name}", namespace.trim_end_matches('/'))
        })
    }

    fn forward<G: GzMessage, R: WrappedTypesupport + 'static>(
        &mut self,
        entry: &Entry,
        convert: fn(&G) -> R,
    ) -> Fallible<()> {
        let publisher = Mutex::new(
            self.ros
                .create_publisher::<R>(&entry.ros_topic_name, QosProfile::default())?,
        );
        let topic = self.gz_topic(entry)?;
        let subscribed = self.gz.subscribe(&topic, move |message: G| {
            if let Ok(Err(error)) = publisher
                .lock()
                .map(|publisher| publisher.publish(&convert(&message)))
            {
                eprintln!("could not publish: {error}");
            }
        });
        if subscribed {
            Ok(())
        } else {
            Err(format!("cannot subscribe to {topic}").into())
        }
    }

    /// Gives a function that sends Gazebo all that ROS has received.
    fn backward<R: WrappedTypesupport + 'static, G: GzMessage + 'static>(
        &mut self,
        entry: &Entry,
        convert: fn(&R) -> G,
    ) -> Fallible<Box<dyn FnMut()>> {
        let topic = self.gz_topic(entry)?;
        let mut publisher = self
            .gz
            .advertise(&topic)
            .ok_or(format!("cannot advertise {topic}"))?;
        let mut stream = self
            .ros
            .subscribe::<R>(&entry.ros_topic_name, QosProfile::default())?;
        Ok(Box::new(move || {
            while let Some(Some(command)) = stream.next().now_or_never() {
                if !publisher.publish(&convert(&command)) {
                    eprintln!("could not send a command to Gazebo");
                }
            }
        }))
    }
}

fn main() -> Fallible<()> {
    let ros = r2r::Node::create(r2r::Context::create()?, "ros_gz_bridge", "")?;
    let file: String = ros.get_parameter("config_file")?;
    let entries: Vec<Entry> = serde_yaml::from_str(&std::fs::read_to_string(file)?)?;
    let mut bridge = Bridge {
        ros,
        gz: gz_transport::Node::new().ok_or("cannot make a Gazebo node")?,
    };
    let mut commands = Vec::new();
    for entry in &entries {
        match (entry.direction.as_str(), entry.ros_type_name.as_str()) {
            ("GZ_TO_ROS", "rosgraph_msgs/msg/Clock") => bridge.forward(entry, convert::clock)?,
            ("GZ_TO_ROS", "nav_msgs/msg/Odometry") => bridge.forward(entry, convert::odometry)?,
            ("GZ_TO_ROS", "ros_gz_interfaces/msg/Contacts") => {
                bridge.forward(entry, convert::contacts)?
            }
            ("GZ_TO_ROS", "sensor_msgs/msg/Imu") => bridge.forward(entry, convert::imu)?,
            ("ROS_TO_GZ", "geometry_msgs/msg/Twist") => {
                commands.push(bridge.backward(entry, convert::twist)?)
            }
            ("ROS_TO_GZ", "std_msgs/msg/Float64") => {
                commands.push(bridge.backward(entry, convert::number)?)
            }
            (direction, kind) => return Err(format!("cannot bridge {kind} {direction}").into()),
        }
    }
    loop {
        bridge.ros.spin_once(Duration::from_millis(200));
        for pass_on in &mut commands {
            pass_on();
        }
    }
}
