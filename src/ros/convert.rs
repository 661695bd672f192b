//! Messages to the core's types, and back.

use crate::{
    base::{
        failure::{Failure, invalid},
        geometry::{Point, Pose, Seconds, Vector, all_sane, heading, level_pose},
    },
    map::{Map, NodeId},
    planner::{Closure, Route},
    runtime::Clock,
};
use nalgebra::{Quaternion, UnitQuaternion};
use r2r::{
    builtin_interfaces::msg::Time,
    geometry_msgs::msg as geometry,
    hover_nav::{msg, msg::Link},
    nav_msgs::msg::Path,
    std_msgs::msg::Header,
};

/// A shorter quaternion is taken to be unset.
const LEAST_QUATERNION: f64 = 1e-6;
/// In metres: two points this near are one, and a shorter level step has no heading.
const SAME_POINT: f64 = 1e-6;
const LEAST_LEVEL_STEP: f64 = 1e-3;

pub fn seconds(time: &Time) -> Seconds {
    f64::from(time.sec) + f64::from(time.nanosec) * 1e-9
}

pub fn header(clock: &Clock, frame: &str) -> Header {
    Header {
        stamp: r2r::Clock::to_builtin_time(&clock.stamp()),
        frame_id: frame.to_owned(),
    }
}

pub fn point(p: &geometry::Point) -> Point {
    Point::new(p.x, p.y, p.z)
}

pub fn vector(v: &geometry::Vector3) -> Vector {
    Vector::new(v.x, v.y, v.z)
}

pub fn quaternion(q: &geometry::Quaternion) -> Quaternion<f64> {
    Quaternion::new(q.w, q.x, q.y, q.z)
}

/// None for a quaternion that is zero or not finite.
pub fn rotation(q: &geometry::Quaternion) -> Option<UnitQuaternion<f64>> {
    UnitQuaternion::try_new(quaternion(q), LEAST_QUATERNION)
        .filter(|_| quaternion(q).norm().is_finite())
}

/// None for a transform that is not finite, or has no rotation.
pub fn transform(t: &geometry::Transform) -> Option<Pose> {
    let translation = Some(vector(&t.translation)).filter(all_sane)?;
    Some(Pose::from_parts(translation.into(), rotation(&t.rotation)?))
}

pub fn yaw(q: &geometry::Quaternion) -> Result<f64, Failure> {
    let unset = || invalid("the orientation is zero or not finite");
    Ok(heading(rotation(q).ok_or_else(unset)? * Vector::x()))
}

pub fn point_message(p: Point) -> geometry::Point {
    geometry::Point {
        x: p.x,
        y: p.y,
        z: p.z,
    }
}

pub fn vector_message(v: Vector) -> geometry::Vector3 {
    geometry::Vector3 {
        x: v.x,
        y: v.y,
        z: v.z,
    }
}

pub fn pose_message(pose: Pose) -> geometry::Pose {
    let q = pose.rotation;
    geometry::Pose {
        position: point_message(pose.translation.vector.into()),
        orientation: geometry::Quaternion {
            x: q.i,
            y: q.j,
            z: q.k,
            w: q.w,
        },
    }
}

/// No point twice in a row. Each faces the next, and keeps its heading where the way is vertical.
pub fn path(header: Header, mut points: Vec<Point>) -> Path {
    points.dedup_by(|a, b| (*a - *b).norm() < SAME_POINT);
    let turns: Vec<_> = points
        .windows(2)
        .map(|pair| {
            Some(pair[1] - pair[0])
                .filter(|step| step.xy().norm() > LEAST_LEVEL_STEP)
                .map(heading)
        })
        .collect();
    let mut yaw = turns.iter().flatten().next().copied().unwrap_or(0.0);
    let poses = points.iter().enumerate().map(|(index, &point)| {
        yaw = turns.get(index).copied().flatten().unwrap_or(yaw);
        geometry::PoseStamped {
            header: header.clone(),
            pose: pose_message(level_pose(point, yaw)),
        }
    });
    Path {
        poses: poses.collect(),
        header,
    }
}

pub fn route(map: &Map, header: &Header, route: &Route) -> msg::Route {
    let names = |nodes: &[NodeId]| {
        nodes
            .iter()
            .map(|&node| map.name(node).to_owned())
            .collect()
    };
    msg::Route {
        cost: route.cost,
        length: route.length,
        score: route.score,
        regions: route
            .regions
            .iter()
            .map(|&region| map.region_name(region).to_owned())
            .collect(),
        pipes: names(&route.pipes),
        nodes: names(&route.nodes),
        path: path(
            header.clone(),
            route.nodes.iter().map(|&node| map.point(node)).collect(),
        ),
    }
}

pub fn closures(names: &[String], links: &[Link]) -> Vec<Closure> {
    names
        .iter()
        .cloned()
        .map(Closure::Name)
        .chain(
            links
                .iter()
                .map(|link| Closure::Link(link.a.clone(), link.b.clone())),
        )
        .collect()
}

/// A reply's `error_code` and `error_msg`.
pub fn verdict<T>(outcome: &Result<T, Failure>) -> (u16, String) {
    outcome.as_ref().err().map(refusal).unwrap_or_default()
}

pub fn refusal(failure: &Failure) -> (u16, String) {
    (failure.error as u16, text(failure))
}

/// r2r would panic on a NUL.
pub fn text(failure: &Failure) -> String {
    failure.message.replace('\0', "\\0")
}
