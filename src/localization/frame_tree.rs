//! The newest transform between each frame and its parent, as `/tf` gives them.

use crate::base::geometry::{Pose, Seconds};
use rustc_hash::FxHashMap;

const MOST_FRAMES: usize = 10_000;
/// A longer chain is taken to be a loop.
const DEEPEST: usize = 100;

/// A leading slash is no part of a frame's name.
pub fn bare(frame: &str) -> &str {
    frame.trim_start_matches('/')
}

/// One message of `/tf` or `/tf_static`.
pub struct TransformLink<'a> {
    pub parent: &'a str,
    pub child: &'a str,
    /// The child's, in the parent.
    pub pose: Pose,
    pub is_static: bool,
}

#[derive(Debug)]
struct Parent {
    name: String,
    pose: Pose,
    /// When the link last came, if it is one that is repeated.
    heard: Option<Seconds>,
}

#[derive(Debug, Default)]
pub struct FrameTree {
    parents: FxHashMap<String, Parent>,
}

impl FrameTree {
    pub fn insert(&mut self, now: Seconds, link: &TransformLink) {
        let child = bare(link.child);
        let is_known = self.parents.contains_key(child);
        if is_known || self.parents.len() < MOST_FRAMES {
            let heard = (is_known && !link.is_static).then_some(now);
            self.parents.insert(
                child.to_owned(),
                Parent {
                    name: bare(link.parent).to_owned(),
                    pose: link.pose,
                    heard,
                },
            );
        }
    }

    pub fn has_parent(&self, frame: &str) -> bool {
        self.parents.contains_key(bare(frame))
    }

    /// The pose of `frame` in `target`. An empty name is no frame.
    pub fn lookup(&self, target: &str, frame: &str) -> Option<Pose> {
        let meeting = self.meeting(target, frame)?;
        let pose_of = |frame| {
            self.links_up(frame, meeting)
                .fold(Pose::identity(), |pose, link| link.pose * pose)
        };
        Some(pose_of(target).inverse() * pose_of(frame))
    }

    /// When the stalest link between two frames came. None if none of them is repeated.
    pub fn last_heard(&self, a: &str, b: &str) -> Option<Seconds> {
        let meeting = self.meeting(a, b)?;
        let links = self.links_up(a, meeting).chain(self.links_up(b, meeting));
        links.filter_map(|link| link.heard).reduce(f64::min)
    }

    /// Whether the chain from `a` to `b` includes the frame `other`.
    pub fn passes_through(&self, a: &str, b: &str, other: &str) -> bool {
        let Some(meeting) = self.meeting(a, b) else {
            return false;
        };
        let parents = self.links_up(a, meeting).chain(self.links_up(b, meeting));
        parents
            .map(|link| link.name.as_str())
            .chain([bare(a), bare(b)])
            .any(|name| name == bare(other))
    }

    /// The nearest ancestor that two frames share. Either may be that ancestor.
    fn meeting<'a>(&'a self, a: &'a str, b: &'a str) -> Option<&'a str> {
        if a.is_empty() || b.is_empty() {
            return None;
        }
        self.lineage(b)
            .find(|&ancestor| self.lineage(a).any(|other| other == ancestor))
    }

    fn lineage<'a>(&'a self, frame: &'a str) -> impl Iterator<Item = &'a str> {
        let parent = |&frame: &&str| Some(self.parents.get(frame)?.name.as_str());
        std::iter::successors(Some(bare(frame)), parent).take(DEEPEST)
    }

    fn links_up<'a>(
        &'a self,
        frame: &'a str,
        ancestor: &'a str,
    ) -> impl Iterator<Item = &'a Parent> {
        let below = self
            .lineage(frame)
            .take_while(move |&frame| frame != ancestor);
        below.filter_map(|frame| self.parents.get(frame))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn link<'a>(parent: &'a str, child: &'a str, x: f64) -> TransformLink<'a> {
        TransformLink {
            parent,
            child,
            pose: Pose::translation(x, 0.0, 0.0),
            is_static: false,
        }
    }

    #[test]
    fn frames_are_joined_through_their_ancestors_and_a_loop_ends() {
        let mut tree = FrameTree::default();
        for link in [
            link("/world", "map", 1.0),
            link("world", "/odom", 3.0),
            link("a", "b", 0.0),
            link("b", "a", 0.0),
        ] {
            tree.insert(0.0, &link);
        }
        assert_eq!(
            tree.lookup("map", "odom"),
            Some(Pose::translation(2.0, 0.0, 0.0))
        );
        assert_eq!(tree.lookup("map", "a"), None);
    }

    #[test]
    fn only_a_link_that_is_repeated_has_an_age() {
        let mut tree = FrameTree::default();
        tree.insert(1.0, &link("map", "odom", 0.0));
        assert_eq!(tree.last_heard("map", "odom"), None);
        tree.insert(2.0, &link("map", "odom", 0.0));
        assert_eq!(tree.last_heard("map", "odom"), Some(2.0));
    }
}
