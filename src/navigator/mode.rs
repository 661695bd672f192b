//! The modes, and their names.

use crate::{
    failure::{Code, Failure},
    spelling::{quoted, suggestion},
};
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Idle,
    Hover,
    Wander,
    Explore,
    Navigate,
}

impl Mode {
    pub fn name(self) -> &'static str {
        ["idle", "hover", "wander", "explore", "navigate"][self as usize]
    }
}

/// The modes that can be asked for by name.
impl FromStr for Mode {
    type Err = Failure;

    fn from_str(word: &str) -> Result<Mode, Failure> {
        let modes = [Mode::Idle, Mode::Hover, Mode::Wander, Mode::Explore];
        modes.into_iter().find(|mode| mode.name().eq_ignore_ascii_case(word.trim())).ok_or_else(|| {
            let hint = suggestion(word, modes.map(Mode::name));
            Code::InvalidRequest
                .because(format!("the mode is idle, hover, wander or explore, not {}{hint}", quoted(word)))
        })
    }
}
