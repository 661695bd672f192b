//! All that a navigator can be told. Every link translates its own messages into these.

use super::config::Config;
use crate::{
    base::{failure::Failure, file_error::FileError, geometry::Pose, job::Done},
    behavior::{Goal, Mode},
    contact::Contact,
    localization::TransformLink,
    map::Map,
    mapping::PreparedMap,
    mission::Mission,
    planner::Closure,
    vehicle::{BatteryReading, Odometry},
};
use nalgebra::{Quaternion, UnitQuaternion};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// One thing for [`Navigator::handle`](crate::Navigator::handle).
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// A bad message stops the robot, and [`fault`](crate::Navigator::fault) says why.
    Odometry(Odometry),
    /// The odometry has started afresh, so what it says next has nothing to do with what it said before.
    OdometryRestart,
    /// The names of the odometry's frame and of its child, for a link that has named frames.
    Frames(String, String),
    /// Where some named frames are in others.
    Transforms(Vec<Transform>),
    /// A touch sensor's reading, with the name of its frame if it has one. Give it after the odometry of the same moment.
    Contact(Contact, String),
    /// A charge of well over 1 is refused.
    Battery(BatteryReading),
    /// The pilot's switch. Once this has come, the robot flies only while it keeps coming with true.
    Enable(bool),
    /// While this is true the robot holds still, because its caller may be about to fall silent.
    HoldStill(bool),
    /// What another robot's [`poll_broadcast`](crate::Navigator::poll_broadcast) gave. One that cannot be used draws a notice.
    Peer(String),
    /// An order that is refused changes nothing.
    Order(Order),
    /// The result of a [`Job`](crate::Job).
    JobDone(Done),
}

/// What the robot's operator can ask for.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Order {
    /// These parameters are given these values, as text: all of them, or none.
    SetParameters(Vec<(String, String)>),
    /// The navigator changes to this map, and forgets what it had learned.
    UseMap(NewMap),
    /// The robot is now at this x, y, z and yaw on the map. With no map yet, this sets the frame of the one to be learned.
    SetPose([f64; 4]),
    /// It is near this x, y and yaw, which have these variances.
    SetRoughPose([f64; 3], [f64; 3]),
    /// Its present place becomes an item of this name, which moves with the map when that is corrected.
    Mark(String),
    /// These may be used again, whether they were closed or were found blocked.
    Reopen(Vec<Closure>),
    /// These are closed until they are reopened, even on another map.
    Close(Vec<Closure>),
    /// The goal or the mission ends, if one is running, and the robot hovers.
    Cancel,
    /// The same, for this reason.
    Abort(Failure),
    /// The mode changes, which ends any goal.
    SetMode(Mode),
    /// The robot plans and flies there. [`Event::GoalEnded`](crate::Event::GoalEnded) says how it went.
    Goal(Goal),
    /// All of it is checked, and then run. [`Event::MissionEnded`](crate::Event::MissionEnded) says how it went.
    Mission(Mission),
    /// The robot hovers in the middle of its mission, or goes on with it.
    Pause(bool),
}

/// Where one named frame is in another.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Transform {
    /// The frame that it is given in.
    pub parent: String,
    /// The frame that it places.
    pub child: String,
    /// In metres.
    pub translation: [f64; 3],
    /// A quaternion, as x, y, z and w.
    pub rotation: [f64; 4],
    /// It never changes, so it never expires.
    pub is_static: bool,
}

impl Transform {
    pub(super) fn link(&self) -> TransformLink<'_> {
        let rotation = UnitQuaternion::from_quaternion(Quaternion::from(self.rotation));
        TransformLink {
            parent: &self.parent,
            child: &self.child,
            pose: Pose::from_parts(self.translation.into(), rotation),
            is_static: self.is_static,
        }
    }
}

/// A map for [`Order::UseMap`], which is made from a [`Map`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "MapText", into = "MapText")]
pub struct NewMap {
    pub(crate) map: Arc<Map>,
    pub(super) prepared: Option<PreparedMap>,
    /// This navigator has just saved it, so it is in the frame that is in use.
    pub(crate) is_own: bool,
}

impl NewMap {
    /// Does the slow part of the order now, on any thread.
    pub(crate) fn prepared_for(self, config: &Config) -> NewMap {
        NewMap {
            prepared: Some(config.map.prepare(self.map.clone())),
            ..self
        }
    }
}

impl<M: Into<Arc<Map>>> From<M> for NewMap {
    fn from(map: M) -> NewMap {
        NewMap {
            map: map.into(),
            prepared: None,
            is_own: false,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct MapText {
    yaml: String,
    is_own: bool,
}

impl From<NewMap> for MapText {
    fn from(new: NewMap) -> MapText {
        MapText {
            yaml: new.map.to_yaml(),
            is_own: new.is_own,
        }
    }
}

impl TryFrom<MapText> for NewMap {
    type Error = FileError;

    fn try_from(text: MapText) -> Result<NewMap, FileError> {
        Ok(NewMap {
            is_own: text.is_own,
            ..Map::parse(&text.yaml)?.into()
        })
    }
}
