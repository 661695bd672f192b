//! The newest transform between each frame and its parent, as `/tf` gives them.

use crate::base::geometry::Pose;
use rustc_hash::FxHashMap;

const MOST_FRAMES: usize = 10_000;
/// A longer chain is taken to be a loop.
const DEEPEST: usize = 100;

/// A leading slash is no part of a frame's name.
pub fn bare(frame: &str) -> &str {
    frame.trim_start_matches('/')
}

#[derive(Debug, Default)]
pub struct FrameTree {
    /// Each frame's parent, and its pose there.
    parents: FxHashMap<String, (String, Pose)>,
}

impl FrameTree {
    pub fn insert(&mut self, parent: &str, child: &str, pose: Pose) {
        let child = bare(child);
        if self.parents.len() < MOST_FRAMES || self.parents.contains_key(child) {
            self.parents
                .insert(child.to_owned(), (bare(parent).to_owned(), pose));
        }
    }

    /// The pose of `frame` in `target`. An empty name is no frame.
    pub fn lookup(&self, target: &str, frame: &str) -> Option<Pose> {
        if target.is_empty() || frame.is_empty() {
            return None;
        }
        self.ancestors(frame).find_map(|(ancestor, frame_pose)| {
            let (_, target_pose) = self
                .ancestors(target)
                .find(|&(other, _)| other == ancestor)?;
            Some(target_pose.inverse() * frame_pose)
        })
    }

    /// The frame and its ancestors, each with the frame's pose in it.
    fn ancestors<'a>(&'a self, frame: &'a str) -> impl Iterator<Item = (&'a str, Pose)> {
        let parent = |&(frame, pose): &(&str, Pose)| {
            let (parent, step) = self.parents.get(frame)?;
            Some((parent.as_str(), step * pose))
        };
        std::iter::successors(Some((bare(frame), Pose::identity())), parent).take(DEEPEST)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_are_joined_through_their_ancestors_and_a_loop_ends() {
        let mut tree = FrameTree::default();
        tree.insert("/world", "map", Pose::translation(1.0, 0.0, 0.0));
        tree.insert("world", "/odom", Pose::translation(0.0, 2.0, 0.0));
        assert_eq!(
            tree.lookup("map", "odom"),
            Some(Pose::translation(-1.0, 2.0, 0.0))
        );
        tree.insert("a", "b", Pose::identity());
        tree.insert("b", "a", Pose::identity());
        assert_eq!(tree.lookup("map", "a"), None);
    }
}
