//! SDF's poses, which may be relative to one another.

use super::xml::{DEEPEST, Read, numbers, problem};
use crate::base::{geometry::Pose, spelling::quoted};
use nalgebra::{Quaternion, UnitQuaternion};
use roxmltree::Node;
use rustc_hash::FxHashMap;

/// The models, links and frames of a world or a model, by name.
pub type Scope<'a> = FxHashMap<&'a str, Node<'a, 'a>>;

fn pose_value(pose: Node) -> Read<Pose> {
    let scale = if matches!(pose.attribute("degrees"), Some("true" | "1")) {
        1_f64.to_radians()
    } else {
        1.0
    };
    let (at, rotation) = match (&numbers(pose)?[..], pose.attribute("rotation_format")) {
        ([], _) => return Ok(Pose::identity()),
        (&[x, y, z, i, j, k, w], Some("quat_xyzw")) => (
            [x, y, z],
            UnitQuaternion::try_new(Quaternion::new(w, i, j, k), 1e-9),
        ),
        (&[x, y, z, roll, pitch, yaw], None | Some("euler_rpy")) => (
            [x, y, z],
            Some(UnitQuaternion::from_euler_angles(
                roll * scale,
                pitch * scale,
                yaw * scale,
            )),
        ),
        (values, _) => {
            return Err(problem(
                pose,
                format!(
                    "<pose> takes 6 numbers, or 7 as quat_xyzw, not {}",
                    values.len()
                ),
            ));
        }
    };
    Ok(Pose::from_parts(
        at.into(),
        rotation.ok_or_else(|| problem(pose, "<pose> has a zero quaternion".to_owned()))?,
    ))
}

pub fn scope_of<'a>(owner: Node<'a, 'a>) -> Scope<'a> {
    let frames = owner
        .children()
        .filter(|child| ["model", "link", "frame"].contains(&child.tag_name().name()));
    frames
        .filter_map(|child| Some((child.attribute("name")?, child)))
        .collect()
}

/// The pose of `node` in the world or model that owns `scope`. `parent` is that of the element that holds it.
pub fn pose_in(scope: &Scope, node: Node, parent: Pose) -> Read<Pose> {
    let mut pose = Pose::identity();
    let mut current = node;
    let mut base = parent;
    for _ in 0..DEEPEST {
        let element = current.children().find(|child| child.has_tag_name("pose"));
        pose = element.map_or(Ok(Pose::identity()), pose_value)? * pose;
        let named = element
            .and_then(|element| element.attribute("relative_to"))
            .filter(|name| !name.is_empty());
        match named.or(current.attribute("attached_to")) {
            None | Some("") => return Ok(base * pose),
            Some("world" | "__model__") => return Ok(pose),
            Some(name) => {
                current = *scope.get(name).ok_or_else(|| {
                    problem(
                        current,
                        format!("the pose is relative to the unknown frame {}", quoted(name)),
                    )
                })?
            }
        }
        base = Pose::identity();
    }
    Err(problem(
        node,
        "the poses are relative to one another in a circle".to_owned(),
    ))
}
