//! The list of behaviours.
//!
//! To add one, write its file or folder, declare it in `mod.rs`, and give it a line here. The variant's name, in
//! snake case, becomes a mode that every program can set.

use super::interface::Behavior;

/// Declares [`Activity`], and the way from each variant to its [`Behavior`].
macro_rules! activities {
    ($($(#[$attribute:meta])* $name:ident($behavior:ty),)*) => {
        /// The one running behaviour.
        #[derive(Debug, strum::EnumDiscriminants, strum::EnumIter)]
        #[strum_discriminants(name(ActivityKind), derive(strum::IntoStaticStr, serde::Serialize, serde::Deserialize))]
        #[strum_discriminants(strum(serialize_all = "snake_case"), serde(rename_all = "snake_case"))]
        pub enum Activity {
            $($(#[$attribute])* $name(Box<$behavior>),)*
        }

        impl Activity {
            pub fn behavior(&self) -> &dyn Behavior {
                match self {
                    $(Activity::$name(behavior) => &**behavior,)*
                }
            }

            pub fn behavior_mut(&mut self) -> &mut dyn Behavior {
                match self {
                    $(Activity::$name(behavior) => &mut **behavior,)*
                }
            }
        }
    };
}

activities! {
    Idle(super::idle::Idle),
    Hover(super::hover::Hover),
    Wander(super::wander::Wander),
    Explore(super::explore::Explore),
    Localize(super::localize::Localize),
    Calibrate(super::calibrate::Calibrate),
    // These need a mission or a goal, so they cannot be set by name.
    #[strum(disabled)]
    Mission(super::mission::MissionRun),
    #[strum(disabled)]
    Navigate(super::navigate::Navigate),
}
