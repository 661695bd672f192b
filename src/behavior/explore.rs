//! `explore`: do as the explorer wishes.

use super::{
    context::Context,
    explorer::Wish,
    interface::{Behavior, Movement},
    outbox::{PlanningJob, RequestId},
    position_hold::PositionHold,
};
use crate::vehicle::Setpoint;

#[derive(Debug, Default)]
pub struct Explore {
    hold: PositionHold,
    /// The path along the trail that is being planned.
    awaited: Option<RequestId>,
}

impl Explore {
    pub fn awaits(&self, request: RequestId) -> bool {
        self.awaited == Some(request)
    }
}

impl Behavior for Explore {
    fn step(&mut self, context: &mut Context) -> Setpoint {
        let Some(touch_map) = context.mapper.touch_map_mut() else {
            return self.hold.step(context);
        };
        let wish = context
            .explorer
            .step(context.state, touch_map, context.limits);
        if context.explorer.has_just_finished() {
            let reason = if touch_map.is_full() {
                "the learned map is as large as it may be"
            } else {
                "nothing is left to explore"
            };
            context
                .outbox
                .notice(format!("{reason}; {} m3 were visited", touch_map.volume()));
        }
        if !matches!(wish, Wish::Wander) {
            context.wanderer.restart();
        }
        match wish {
            Wish::Fly(setpoint) => {
                self.hold.release();
                setpoint
            }
            Wish::Wander => {
                self.hold.release();
                context.wander()
            }
            Wish::Plan(job) => {
                self.awaited = Some(context.outbox.request(PlanningJob::Travel(job)));
                self.hold.step(context)
            }
            Wish::Hold => self.hold.step(context),
        }
    }

    fn movement(&self) -> Movement {
        Movement::Mapping
    }

    fn restart(&mut self) {
        *self = Explore::default();
    }

    fn hold(&self) -> PositionHold {
        self.hold
    }
}
