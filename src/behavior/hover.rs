//! `hover`: hold still.

use super::{
    context::Context,
    interface::{Behavior, Movement},
    position_hold::PositionHold,
};
use crate::{base::failure::Failure, vehicle::Setpoint};

#[derive(Debug, Default)]
pub struct Hover {
    hold: PositionHold,
    /// Why the robot was stopped, if nobody asked it to hover.
    interruption: Option<Failure>,
}

impl Hover {
    pub fn new(hold: PositionHold) -> Hover {
        Hover {
            hold,
            interruption: None,
        }
    }

    pub fn interrupted_by(failure: Failure) -> Hover {
        Hover {
            hold: PositionHold::default(),
            interruption: Some(failure),
        }
    }

    pub fn interruption(&self) -> Option<&Failure> {
        self.interruption.as_ref()
    }
}

impl Behavior for Hover {
    fn step(&mut self, context: &mut Context) -> Setpoint {
        self.hold.step(context)
    }

    fn movement(&self) -> Movement {
        Movement::Stationary
    }

    fn restart(&mut self) {
        self.hold.release();
    }

    fn hold(&self) -> PositionHold {
        self.hold
    }
}
