//! SDF's frames. Each model, link, joint and frame has a pose in another, which it may name.

use crate::{
    base::{
        file_error::{FileError, Problem},
        geometry::Pose,
        spelling::quoted,
    },
    import::xml::{Element, is_true},
};
use nalgebra::{Quaternion, UnitQuaternion};
use rustc_hash::FxHashMap;
use std::{path::Path, rc::Rc};

/// The longest chain of frames, each given in the next.
const LONGEST_CHAIN: usize = 1000;

pub type FrameId = usize;

/// The names of a world or a model. Those of a nested model are `model::name` from outside it.
#[derive(Clone)]
pub struct Scope {
    pub prefix: String,
    /// The world's or the model's own.
    pub frame: FrameId,
    pub file: Rc<Path>,
}

enum Parent {
    Known(FrameId),
    /// It may be declared further on. This is the error if it never is.
    Named(String, FileError),
}

struct Frame {
    pose: Pose,
    parent: Parent,
}

impl Frame {
    fn in_world(pose: Pose) -> Frame {
        let parent = Parent::Known(SdfFrames::WORLD);
        Frame { pose, parent }
    }
}

pub struct SdfFrames {
    frames: Vec<Frame>,
    names: FxHashMap<String, FrameId>,
    /// Models whose pose is not their own, but that of a frame inside them.
    placements: Vec<(FrameId, Parent)>,
}

impl SdfFrames {
    pub const WORLD: FrameId = 0;

    pub fn new() -> SdfFrames {
        SdfFrames {
            frames: vec![Frame::in_world(Pose::identity())],
            names: FxHashMap::default(),
            placements: Vec::new(),
        }
    }

    /// Adds the frame of `owner`, by its `<pose>`. `base` is what that is relative to if it names nothing.
    pub fn add(
        &mut self,
        scope: &Scope,
        owner: &Element,
        base: FrameId,
    ) -> Result<FrameId, Problem> {
        let pose = owner.child("pose");
        // Before SDF 1.7, `relative_to` was `frame`.
        let named = pose.and_then(|pose| pose.attribute("relative_to").or(pose.attribute("frame")));
        let implied = match owner.tag.as_str() {
            "frame" => owner.attribute("attached_to"),
            "joint" => owner.child_text("child"),
            _ => None,
        };
        self.frames.push(Frame {
            pose: pose.map_or(Ok(Pose::identity()), read_pose)?,
            parent: named
                .or(implied)
                .map_or(Parent::Known(base), |name| parent_named(scope, owner, name)),
        });
        Ok(self.frames.len() - 1)
    }

    pub fn name(&mut self, scope: &Scope, name: &str, frame: FrameId) {
        let full = format!("{}{name}", scope.prefix);
        self.names
            .entry(format!("{full}::__model__"))
            .or_insert(frame);
        self.names.entry(full).or_insert(frame);
    }

    pub fn find(&self, full_name: &str) -> Option<FrameId> {
        self.names.get(full_name).copied()
    }

    /// The pose of the model of `scope` is that of its frame `name`. `owner` says so.
    pub fn place_by(&mut self, scope: &Scope, owner: &Element, name: &str) {
        let placement = parent_named(scope, owner, name);
        self.placements.push((scope.frame, placement));
    }

    pub fn pin(&mut self, frame: FrameId, in_world: Pose) {
        self.frames[frame] = Frame::in_world(in_world);
    }

    /// The pose of every frame's model becomes its own, the innermost first. Call it once all are added.
    pub fn settle_placements(&mut self) -> Result<(), FileError> {
        while let Some((model, placement)) = self.placements.pop() {
            let inside = self.pose_in(self.resolve(&placement)?, model)?;
            self.frames[model].pose *= inside.inverse();
        }
        Ok(())
    }

    fn resolve(&self, parent: &Parent) -> Result<FrameId, FileError> {
        match parent {
            Parent::Known(frame) => Ok(*frame),
            Parent::Named(name, unknown) => self.find(name).ok_or_else(|| unknown.clone()),
        }
    }

    /// `outer` is the world, or a model that holds `frame`.
    pub fn pose_in(&self, mut frame: FrameId, outer: FrameId) -> Result<Pose, FileError> {
        let mut pose = Pose::identity();
        let mut blame = None;
        for _ in 0..LONGEST_CHAIN {
            if frame == outer || frame == SdfFrames::WORLD {
                return Ok(pose);
            }
            let Frame { pose: own, parent } = &self.frames[frame];
            if let Parent::Named(_, place) = parent {
                blame = Some(place);
            }
            pose = own * pose;
            frame = self.resolve(parent)?;
        }
        let mut circle = blame
            .cloned()
            .unwrap_or_else(|| FileError::whole(Path::new(""), ""));
        circle.problems[0].message = "the poses are relative to one another in a circle".to_owned();
        Err(circle)
    }
}

fn parent_named(scope: &Scope, owner: &Element, name: &str) -> Parent {
    if matches!(name, "world" | "__model__") {
        return Parent::Known(scope.frame);
    }
    let unknown = owner.problem(format!(
        "the pose is relative to the unknown frame {}",
        quoted(name)
    ));
    Parent::Named(
        format!("{}{name}", scope.prefix),
        FileError::new(&scope.file, vec![unknown]),
    )
}

pub fn read_pose(pose: &Element) -> Result<Pose, Problem> {
    let angle = |value: f64| {
        if is_true(pose.attribute("degrees")) {
            value.to_radians()
        } else {
            value
        }
    };
    match (&pose.numbers()?[..], pose.attribute("rotation_format")) {
        ([], _) => Ok(Pose::identity()),
        (&[x, y, z, i, j, k, w], Some("quat_xyzw")) => {
            let rotation = UnitQuaternion::try_new(Quaternion::new(w, i, j, k), 1e-9);
            let rotation = rotation.ok_or_else(|| pose.problem("<pose> has a zero quaternion"))?;
            Ok(Pose::from_parts([x, y, z].into(), rotation))
        }
        (&[x, y, z, roll, pitch, yaw], None | Some("euler_rpy")) => {
            let rotation = UnitQuaternion::from_euler_angles(angle(roll), angle(pitch), angle(yaw));
            Ok(Pose::from_parts([x, y, z].into(), rotation))
        }
        (values, _) => Err(pose.problem(format!(
            "<pose> takes 6 numbers, or 7 as quat_xyzw, not {}; Gazebo refuses it too",
            values.len()
        ))),
    }
}
