//! A world's saved `<state>`. Gazebo Classic places models by it, and today's Gazebo does not.

use super::frames::{FrameId, SdfFrames, read_pose};
use crate::{
    base::{
        file_error::FileError,
        geometry::Pose,
        spelling::{listed, quoted},
    },
    import::{source::Source, xml::Element},
};

/// A saved pose differs if it is further off than this, in metres or in radians.
const SAME: f64 = 0.01;

struct Saved {
    /// The model that it is, or whose link it is.
    model: String,
    frame: FrameId,
    in_world: Pose,
}

/// Moves the frames if the state `is_used`. Gives a note of which was done, where that matters.
pub fn apply_state(
    source: &Source,
    world: &Element,
    frames: &mut SdfFrames,
    is_used: bool,
) -> Result<Option<String>, FileError> {
    let mut saved = Vec::new();
    for state in world.all("state") {
        collect(source, state, "", frames, &mut saved)?;
    }
    let mut moved = Vec::new();
    for saved in &saved {
        let offset = frames.pose_in(saved.frame, SdfFrames::WORLD)?.inverse() * saved.in_world;
        if offset.translation.vector.norm() > SAME || offset.rotation.angle() > SAME {
            moved.push(quoted(&saved.model));
        }
    }
    moved.dedup();
    if is_used {
        for saved in saved {
            frames.pin(saved.frame, saved.in_world);
        }
    }
    let names = listed(&moved);
    Ok(match (moved.is_empty(), is_used) {
        (true, _) => None,
        (false, true) => Some(format!(
            "placed these by the saved <state>, as Gazebo Classic does: {names}"
        )),
        (false, false) => Some(format!(
            "ignored the saved <state>, as Gazebo does; --use-state would move these, as Gazebo Classic does: {names}"
        )),
    })
}

fn collect(
    source: &Source,
    owner: &Element,
    prefix: &str,
    frames: &SdfFrames,
    saved: &mut Vec<Saved>,
) -> Result<(), FileError> {
    for child in owner.all("link").chain(owner.all("model")) {
        let name = format!("{prefix}{}", child.attribute("name").unwrap_or_default());
        if let Some((frame, pose)) = frames.find(&name).zip(child.child("pose")) {
            let in_world = read_pose(pose).map_err(|problem| source.error(problem))?;
            let model = match name.rsplit_once("::") {
                Some((model, _)) if child.tag == "link" => model.to_owned(),
                _ => name.clone(),
            };
            saved.push(Saved {
                model,
                frame,
                in_world,
            });
        }
        collect(source, child, &format!("{name}::"), frames, saved)?;
    }
    Ok(())
}
