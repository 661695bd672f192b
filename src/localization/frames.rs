//! The named frames around the robot, and the transforms between them.

use super::frame_tree::{FrameTree, bare};
use crate::{
    base::geometry::{Pose, Seconds},
    vehicle::VelocityFrame,
};

/// The map's frame while there is no map to name it.
const DEFAULT_MAP_FRAME: &str = "map";

#[derive(Debug, Default)]
pub struct Frames {
    tree: FrameTree,
    map: Option<String>,
    odom: String,
    /// The frame whose pose the odometry gives. It may be a sensor's.
    child: String,
    /// The frame at the robot's centre, with x forward and z up.
    base: String,
}

impl Frames {
    pub fn new(base: String) -> Frames {
        Frames {
            base,
            ..Frames::default()
        }
    }

    pub fn tree_mut(&mut self) -> &mut FrameTree {
        &mut self.tree
    }

    pub fn map(&self) -> &str {
        self.map.as_deref().unwrap_or(DEFAULT_MAP_FRAME)
    }

    /// Returns whether the map's frame had another name.
    pub fn name_map(&mut self, name: &str) -> bool {
        self.map
            .replace(name.to_owned())
            .is_some_and(|previous| previous != name)
    }

    pub fn has_odometry_names(&self, odom: &str, child: &str) -> bool {
        self.odom == odom && self.child == child
    }

    pub fn name_odometry(&mut self, odom: String, child: String) {
        self.odom = odom;
        self.child = child;
    }

    /// The name of the odometry's frame, or of the body's.
    pub fn name(&self, frame: VelocityFrame) -> &str {
        match frame {
            VelocityFrame::World => &self.odom,
            VelocityFrame::Body if self.mount().is_some() => &self.base,
            VelocityFrame::Body => &self.child,
        }
    }

    /// The body's pose in the odometry's child frame, if that is another frame and `/tf` joins them.
    pub fn mount(&self) -> Option<Pose> {
        if bare(&self.child) == bare(&self.base) {
            None
        } else {
            self.tree.lookup(&self.child, &self.base)
        }
    }

    /// MAVROS calls the odometry's frame `map`.
    pub fn is_odom_named_map(&self) -> bool {
        bare(self.map()) == bare(&self.odom)
    }

    pub fn map_from_odom(&self) -> Option<Pose> {
        self.tree.lookup(self.map(), &self.odom)
    }

    /// Whether the map and the odometry each have a name of their own.
    pub fn are_two(&self) -> bool {
        !self.odom.is_empty() && !self.is_odom_named_map()
    }

    /// Whether `/tf` gives the odometry's frame a parent.
    pub fn has_odom_parent(&self) -> bool {
        self.tree.has_parent(&self.odom)
    }

    /// See [`FrameTree::last_heard`].
    pub fn map_from_odom_heard(&self) -> Option<Seconds> {
        self.tree.last_heard(self.map(), &self.odom)
    }

    /// What `frame` is fixed to, and its pose there.
    pub fn locate(&self, frame: &str) -> Option<(Anchor, Pose)> {
        if bare(frame) == bare(self.map()) {
            return Some((Anchor::Map, Pose::identity()));
        }
        let on = |anchor, name: &str| Some((anchor, self.tree.lookup(name, frame)?));
        let body = self.name(VelocityFrame::Body);
        // The odometry is fresher than the link that `/tf` may also have from its frame to the body.
        let on_body =
            on(Anchor::Body, body).filter(|_| !self.tree.passes_through(body, frame, &self.odom));
        on_body
            .or_else(|| on(Anchor::Odom, &self.odom))
            .or_else(|| on(Anchor::Map, self.map()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    Map,
    Odom,
    Body,
}
