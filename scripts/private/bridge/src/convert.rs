//! Messages from one side to the other.

use gz_msgs as gz;
use r2r::{
    builtin_interfaces::msg::Time,
    geometry_msgs::msg::{Point, Quaternion, Twist, Vector3},
    nav_msgs::msg::Odometry,
    ros_gz_interfaces::msg::{Contact, Contacts},
    rosgraph_msgs::msg::Clock,
    sensor_msgs::msg::Imu,
    std_msgs::msg::{Float64, Header},
};

fn time(time: &gz::time::Time) -> Time {
    Time {
        sec: time.sec as i32,
        nanosec: time.nsec as u32,
    }
}

fn header_value(header: &gz::header::Header, key: &str) -> String {
    let entry = header.data.iter().find(|entry| entry.key == key);
    entry
        .and_then(|entry| entry.value.first().cloned())
        .unwrap_or_default()
}

fn header(header: &gz::header::Header) -> Header {
    Header {
        stamp: time(&header.stamp),
        frame_id: header_value(header, "frame_id"),
    }
}

fn vector(v: &gz::vector3d::Vector3d) -> Vector3 {
    Vector3 {
        x: v.x,
        y: v.y,
        z: v.z,
    }
}

pub fn clock(clock: &gz::clock::Clock) -> Clock {
    Clock {
        clock: time(&clock.sim),
    }
}

pub fn odometry(from: &gz::odometry::Odometry) -> Odometry {
    let p = &from.pose.position;
    let q = &from.pose.orientation;
    let mut to = Odometry {
        header: header(&from.header),
        child_frame_id: header_value(&from.header, "child_frame_id"),
        ..Default::default()
    };
    to.pose.pose.position = Point {
        x: p.x,
        y: p.y,
        z: p.z,
    };
    to.pose.pose.orientation = Quaternion {
        x: q.x,
        y: q.y,
        z: q.z,
        w: q.w,
    };
    to.twist.twist = Twist {
        linear: vector(&from.twist.linear),
        angular: vector(&from.twist.angular),
    };
    to
}

pub fn contacts(from: &gz::contacts::Contacts) -> Contacts {
    let contact = |from: &gz::contact::Contact| Contact {
        positions: from.position.iter().map(vector).collect(),
        normals: from.normal.iter().map(vector).collect(),
        depths: from.depth.clone(),
        ..Default::default()
    };
    Contacts {
        header: header(&from.header),
        contacts: from.contact.iter().map(contact).collect(),
    }
}

pub fn imu(from: &gz::imu::IMU) -> Imu {
    Imu {
        header: header(&from.header),
        angular_velocity: vector(&from.angular_velocity),
        linear_acceleration: vector(&from.linear_acceleration),
        ..Default::default()
    }
}

pub fn number(from: &Float64) -> gz::double::Double {
    gz::double::Double {
        data: from.data,
        ..Default::default()
    }
}

pub fn twist(from: &Twist) -> gz::twist::Twist {
    let vector = |v: &Vector3| {
        Some(gz::vector3d::Vector3d {
            x: v.x,
            y: v.y,
            z: v.z,
            ..Default::default()
        })
        .into()
    };
    gz::twist::Twist {
        linear: vector(&from.linear),
        angular: vector(&from.angular),
        ..Default::default()
    }
}
