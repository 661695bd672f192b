//! Frames: the newest transforms of `/tf` and `/tf_static`, and places given in them.

use super::{NAME, convert, node::Node};
use crate::{
    failure::{Code, Failure},
    geometry::{Pose, all_sane},
    planner::Place,
    spelling::quoted,
};
use r2r::{hover_nav::msg, std_msgs::msg::Header, tf2_msgs::msg::TFMessage};
use rustc_hash::FxHashMap;

const MOST_FRAMES: usize = 10_000;
/// A longer chain is taken to be a loop.
const DEEPEST: usize = 100;

fn bare(frame: &str) -> &str {
    frame.trim_start_matches('/')
}

#[derive(Default)]
pub struct Frames {
    /// Each frame's parent, and its pose there.
    parents: FxHashMap<String, (String, Pose)>,
    /// The odometry's two frames.
    pub odom: String,
    pub body: String,
    /// The last transform that was passed on, so that an unchanged one does not undo `~/set_pose`.
    applied: Option<Pose>,
}

impl Frames {
    pub fn hear(&mut self, message: &TFMessage) {
        for link in &message.transforms {
            let (child, translation) = (bare(&link.child_frame_id), convert::vector(&link.transform.translation));
            if let Some(rotation) = convert::rotation(&link.transform.rotation)
                && all_sane(&translation)
                && (self.parents.len() < MOST_FRAMES || self.parents.contains_key(child))
            {
                self.parents.insert(
                    child.to_owned(),
                    (bare(&link.header.frame_id).to_owned(), Pose::from_parts(translation.into(), rotation)),
                );
            }
        }
    }

    /// The frame and its ancestors, each with the frame's pose in it.
    fn ancestors<'a>(&'a self, frame: &'a str) -> impl Iterator<Item = (&'a str, Pose)> {
        let parent = |&(frame, pose): &(&str, Pose)| {
            self.parents.get(frame).map(|(parent, step)| (parent.as_str(), step * pose))
        };
        std::iter::successors(Some((bare(frame), Pose::identity())), parent).take(DEEPEST)
    }

    /// The pose of `frame` in `target`.
    fn lookup(&self, target: &str, frame: &str) -> Option<Pose> {
        self.ancestors(frame).find_map(|(ancestor, pose)| {
            Some(self.ancestors(target).find(|&(other, _)| other == ancestor)?.1.inverse() * pose)
        })
    }
}

impl Node {
    pub fn map_frame(&self) -> &str {
        self.navigator.planner().map_or("map", |planner| planner.map().frame())
    }

    pub fn map_header(&self) -> Header {
        Header { stamp: self.clock.stamp(), frame_id: self.map_frame().to_owned() }
    }

    /// Passes on the transform from the map to the odometry, if `/tf` has a new one or the navigator has none.
    pub fn follow_tf(&mut self) {
        let Some(transform) = self.frames.lookup(self.map_frame(), &self.frames.odom) else { return };
        // MAVROS calls its own frame `map`, so a shared name must not overrule what the user has said.
        let is_one_name = bare(self.map_frame()) == bare(&self.frames.odom);
        let is_new = self.frames.applied.replace(transform) != Some(transform) && !is_one_name;
        if is_new || !self.navigator.is_placed() {
            if is_one_name {
                let name = quoted(self.map_frame());
                r2r::log_info!(NAME, "the odometry's frame is also named {name}, so its origin is taken for the map's");
            }
            self.navigator.set_transform(transform);
        }
    }

    /// The pose of `frame` on the map. An empty name is the map's own.
    pub fn frame_on_map(&self, frame: &str) -> Result<Pose, Failure> {
        let frames = &self.frames;
        let through = |anchor: &str| frames.lookup(anchor, frame).filter(|_| !anchor.is_empty());
        if frame.is_empty() || bare(frame) == bare(self.map_frame()) {
            Ok(Pose::identity())
        } else if let Some(pose) = through(&frames.odom) {
            Ok(self.navigator.transform()? * pose)
        } else if let Some(pose) = through(&frames.body) {
            Ok(self.navigator.pose(self.clock.now)? * pose)
        } else {
            let unknown = || {
                Code::NoTransform.because(format!(
                    "nothing joins the frame {} to {}",
                    quoted(frame),
                    quoted(self.map_frame())
                ))
            };
            through(self.map_frame()).ok_or_else(unknown)
        }
    }

    /// None for a place that is unset.
    pub fn place(&self, place: &msg::Place) -> Result<Option<Place>, Failure> {
        if *place == msg::Place::default() {
            Ok(None)
        } else if place.name.is_empty() {
            Ok(Some(Place::Position((self.frame_on_map(&place.frame_id)? * convert::point(&place.position)).into())))
        } else if place.position == Default::default() {
            Ok(Some(Place::Name(place.name.clone())))
        } else {
            Err(Code::InvalidRequest.because("a place is a name or a position, and this is both"))
        }
    }

    pub fn goal_place(&self, place: &msg::Place) -> Result<Place, Failure> {
        self.place(place)?
            .ok_or_else(|| Code::InvalidRequest.because("the goal is unset; to mean the origin, give its frame_id"))
    }
}
