//! What the robot is doing.
//!
//! To add a behaviour, write a file like `wander.rs`, declare it in `mod.rs`, and give it a variant
//! here. The variant's name, in snake case, becomes a mode that every program can set.

use super::{
    context::Context,
    explore::Explore,
    go_to_goal::GoToGoal,
    hover::Hover,
    idle::Idle,
    interface::{Behavior, Movement},
    localize::Localize,
    outbox::{Event, Outbox},
    position_hold::PositionHold,
    wander::Wander,
};
use crate::{base::failure::Failure, vehicle::Setpoint};

/// Declares [`Activity`], and the way from each variant to its [`Behavior`].
macro_rules! activities {
    ($($(#[$attribute:meta])* $name:ident($behavior:ty),)*) => {
        /// The one running behaviour.
        #[derive(Debug, strum::EnumDiscriminants, strum::EnumIter)]
        #[strum_discriminants(name(ActivityKind), derive(strum::IntoStaticStr))]
        #[strum_discriminants(strum(serialize_all = "snake_case"))]
        #[expect(clippy::large_enum_variant, reason = "a navigator has only one")]
        pub enum Activity {
            $($(#[$attribute])* $name($behavior),)*
        }

        impl Activity {
            fn behavior(&self) -> &dyn Behavior {
                match self {
                    $(Activity::$name(behavior) => behavior,)*
                }
            }

            fn behavior_mut(&mut self) -> &mut dyn Behavior {
                match self {
                    $(Activity::$name(behavior) => behavior,)*
                }
            }
        }
    };
}

activities! {
    Idle(Idle),
    Hover(Hover),
    Wander(Wander),
    Explore(Explore),
    Localize(Localize),
    // It needs a goal, so it cannot be set by name.
    #[strum(disabled)]
    Navigate(GoToGoal),
}

impl Activity {
    /// Runs the behaviour for one tick. A goal that ends leaves the robot hovering.
    pub fn tick(&mut self, context: &mut Context) -> Setpoint {
        let setpoint = self.behavior_mut().step(context);
        if let Some(outcome) = self.goal().and_then(GoToGoal::outcome) {
            self.end_goal(outcome, context.outbox);
        }
        setpoint
    }

    pub fn movement(&self) -> Movement {
        self.behavior().movement()
    }

    pub fn hold(&self) -> PositionHold {
        self.behavior().hold()
    }

    pub fn restart(&mut self) {
        self.behavior_mut().restart();
    }

    pub fn goal(&self) -> Option<&GoToGoal> {
        match self {
            Activity::Navigate(goal) => Some(goal),
            _ => None,
        }
    }

    /// Does nothing unless a goal is running, so each goal ends exactly once.
    pub fn end_goal(&mut self, outcome: Result<(), Failure>, outbox: &mut Outbox) {
        if let Activity::Navigate(goal) = self {
            outbox.report(Event::Route(Vec::new()));
            outbox.report(goal.ending(outcome));
            *self = Activity::Hover(Hover::new(goal.hold()));
        }
    }

    /// The map in use has been replaced, or has grown.
    pub fn change_map(&mut self, outbox: &mut Outbox) {
        if let Activity::Navigate(goal) = self {
            outbox.discard(goal.change_map());
        }
    }

    /// Why the robot was stopped in `hover`, if nobody asked for that.
    pub fn interruption(&self) -> Option<&Failure> {
        match self {
            Activity::Hover(hover) => hover.interruption(),
            _ => None,
        }
    }
}
