//! The modes: the names of the activities.

use super::{
    activity::{Activity, ActivityKind},
    interface::Movement,
};
use crate::base::{
    failure::{Failure, invalid},
    spelling::{quoted, suggestion},
};
use std::str::FromStr;
use strum::IntoEnumIterator;

/// What the navigator is doing, by name. It parses from the names that `set_mode` takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Mode(ActivityKind);

impl Mode {
    /// The robot is not flown.
    pub const IDLE: Mode = Mode(ActivityKind::Idle);
    /// It holds still.
    pub const HOVER: Mode = Mode(ActivityKind::Hover);
    /// It keeps moving, by the Great Wanderer.
    pub const WANDER: Mode = Mode(ActivityKind::Wander);
    /// It maps the space by touch.
    pub const EXPLORE: Mode = Mode(ActivityKind::Explore);
    /// It feels about until only one pose on the map fits, and then hovers.
    pub const LOCALIZE: Mode = Mode(ActivityKind::Localize);
    /// It flies to a goal. Only starting a goal enters this mode.
    pub const NAVIGATE: Mode = Mode(ActivityKind::Navigate);

    /// It measures how the vehicle answers its commands, and then hovers.
    pub const CALIBRATE: Mode = Mode(ActivityKind::Calibrate);
    /// It runs a mission. Only starting one enters this mode.
    pub const MISSION: Mode = Mode(ActivityKind::Mission);

    /// Such as `hover`.
    pub fn name(self) -> &'static str {
        self.0.into()
    }

    pub(super) fn of(activity: &Activity) -> Mode {
        Mode(activity.into())
    }

    /// Those that can be asked for by name.
    pub(crate) fn settable() -> impl Iterator<Item = Mode> {
        Activity::iter().map(|activity| Mode::of(&activity))
    }

    /// How it moves the robot. An error for a mode that cannot be set by name.
    pub(crate) fn movement(self) -> Result<Movement, Failure> {
        Ok(self.start()?.behavior().movement())
    }

    pub(super) fn start(self) -> Result<Activity, Failure> {
        let activity = Activity::iter().find(|activity| Mode::of(activity) == self);
        activity.ok_or_else(|| refusal(self.name()))
    }
}

impl From<Mode> for &'static str {
    fn from(mode: Mode) -> &'static str {
        mode.name()
    }
}

impl FromStr for Mode {
    type Err = Failure;

    fn from_str(word: &str) -> Result<Mode, Failure> {
        let mode = Mode::settable().find(|mode| mode.name().eq_ignore_ascii_case(word.trim()));
        mode.ok_or_else(|| refusal(word))
    }
}

fn refusal(word: &str) -> Failure {
    let mut names: Vec<_> = Mode::settable().map(Mode::name).collect();
    let hint = suggestion(word, names.iter().copied());
    let last = names.pop().unwrap_or_default();
    let others = names.join(", ");
    invalid(format!(
        "the mode is {others} or {last}, not {}{hint}",
        quoted(word)
    ))
}
