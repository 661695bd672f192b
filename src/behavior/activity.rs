//! What the robot is doing.
//!
//! To add a behaviour, write a file like `wander.rs`, declare it in `mod.rs`, and give it a variant
//! here. The variant's name, in snake case, becomes a mode that every program can set.

use super::{
    calibrate::Calibrate,
    context::Context,
    explore::Explore,
    go_to_goal::GoToGoal,
    hover::Hover,
    idle::Idle,
    interface::{Behavior, Movement},
    localize::Localize,
    mission_run::MissionRun,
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
    Calibrate(Calibrate),
    // These need a goal or a mission, so they cannot be set by name.
    #[strum(disabled)]
    Mission(MissionRun),
    #[strum(disabled)]
    Navigate(GoToGoal),
}

impl Activity {
    /// Runs the behaviour for one tick. A goal or a mission that ends leaves the robot hovering.
    pub fn tick(&mut self, context: &mut Context) -> Setpoint {
        let setpoint = self.behavior_mut().step(context);
        let outcome = match self {
            Activity::Navigate(goal) => goal.outcome(),
            Activity::Mission(mission) => mission.outcome(),
            _ => None,
        };
        if let Some(outcome) = outcome {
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

    /// The flight to a place that is under way, be it a goal or part of a larger task.
    pub fn flight(&self) -> Option<&GoToGoal> {
        match self {
            Activity::Navigate(goal) => Some(goal),
            Activity::Mission(mission) => mission.flight(),
            Activity::Explore(explore) => explore.guard.flight(),
            _ => None,
        }
    }

    pub fn flight_mut(&mut self) -> Option<&mut GoToGoal> {
        match self {
            Activity::Navigate(goal) => Some(goal),
            Activity::Mission(mission) => mission.flight_mut(),
            Activity::Explore(explore) => explore.guard.flight_mut(),
            _ => None,
        }
    }

    /// Does nothing unless a goal or a mission is running, so each ends exactly once.
    pub fn end_goal(&mut self, outcome: Result<(), Failure>, outbox: &mut Outbox) {
        if self.flight().is_some() {
            outbox.report(Event::Route(Vec::new()));
        }
        match self {
            Activity::Navigate(goal) => outbox.report(goal.ending(outcome)),
            Activity::Mission(mission) => mission.end(outcome, outbox),
            _ => return,
        }
        *self = Activity::Hover(Hover::new(self.hold()));
    }

    /// The map in use has been replaced, or has grown.
    pub fn change_map(&mut self, outbox: &mut Outbox) {
        if let Some(flight) = self.flight_mut() {
            outbox.discard(flight.change_map());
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
