//! `explore`: do as the explorer wishes.

use super::{
    context::Context,
    explorer::{ExplorationProgress, Wish},
    homing::USUAL_HOMES,
    interface::{Behavior, Movement},
    outbox::{PlanningJob, RequestId},
    position_hold::PositionHold,
    recharge::{BatteryGuard, Verdict},
    touching::{Reach, RoamingToucher},
};
use crate::{
    base::{
        failure::{ErrorCode, Failure},
        geometry::Seconds,
    },
    mapping::TouchMap,
    planner::Place,
    vehicle::Setpoint,
};

/// The robot says how it is getting on this often, s.
const REPORTING_PERIOD: Seconds = 300.0;

#[derive(Debug, Default)]
pub struct Explore {
    hold: PositionHold,
    /// The path along the trail that is being planned.
    awaited: Option<RequestId>,
    toucher: RoamingToucher,
    next_report: Option<Seconds>,
    pub guard: BatteryGuard,
    /// Why the battery has ended the exploration, if it has.
    pub failure: Option<Failure>,
}

impl Explore {
    pub fn awaits(&self, request: RequestId) -> bool {
        self.awaited == Some(request)
    }

    /// None unless the robot is touching on purpose.
    fn touch(&mut self, context: &mut Context) -> Option<Setpoint> {
        if context.explorer.may_be_interrupted() {
            self.toucher.consider(Reach::Anything, context);
        }
        let was_busy = self.toucher.is_busy();
        let setpoint = self.toucher.step(context);
        if was_busy && setpoint.is_none() {
            context.explorer.restart();
        }
        setpoint
    }

    /// None unless the robot is going home, or is being charged there.
    fn recharge(&mut self, context: &mut Context) -> Option<Setpoint> {
        let home = home(context)?;
        match self.guard.step(&home, None, context) {
            Verdict::CarryOn => return None,
            Verdict::Fly(setpoint) => return Some(setpoint),
            Verdict::Stranded(failure) => self.failure = Some(failure),
            Verdict::Charged(_) => {
                let has_helped = self.guard.has_helped(context.mapper.node_count() as u64);
                if !has_helped && !context.explorer.is_finished() {
                    let cause = "what is left to explore is too far off for one charge";
                    self.failure = Some(ErrorCode::LowBattery.because(cause));
                }
                self.restart();
                context.explorer.restart();
            }
        }
        Some(Setpoint::default())
    }
}

fn home(context: &Context) -> Option<Place> {
    context.homing.battery.charge()?;
    let is_known = |name: &&str| {
        let is_item = context
            .map
            .planner()
            .is_ok_and(|planner| planner.map().item(name).is_some());
        is_item || context.mapper.has_mark(name)
    };
    let usual = || USUAL_HOMES.into_iter().find(is_known).map(Place::from);
    context.homing.config.home.clone().or_else(usual)
}

fn report(progress: ExplorationProgress, map: &TouchMap) -> String {
    let visited = format!("{} m3 were visited", map.volume());
    let percent = 100.0 * progress.share_done;
    match (progress.stage, progress.ruled_out_width) {
        _ if map.is_full() => format!("the learned map is as large as it may be; {visited}"),
        (_, Some(width)) => format!(
            "nothing is left to explore; {visited}, and no opening {width} m wide and high was missed"
        ),
        (ExplorationProgress::COMPLETE, None) => {
            format!(
                "nothing is left that can be reached; {visited}, and openings may have been missed"
            )
        }
        (stage, None) => {
            format!("exploring ({stage}): {percent:.0}% of what is known is done; {visited}")
        }
    }
}

impl Behavior for Explore {
    fn step(&mut self, context: &mut Context) -> Setpoint {
        if let Some(setpoint) = self.recharge(context).or_else(|| self.touch(context)) {
            self.hold.release();
            return setpoint;
        }
        let Some(touch_map) = context.mapper.touch_map_mut() else {
            return self.hold.step(context);
        };
        let wish =
            context
                .explorer
                .step(context.state, touch_map, context.limits, context.max_stray);
        let now = context.state.now;
        let is_due = now >= *self.next_report.get_or_insert(now + REPORTING_PERIOD);
        if context.explorer.has_just_finished() || is_due && !context.explorer.is_finished() {
            self.next_report = None;
            let progress = context.explorer.progress(touch_map);
            context.outbox.notice(report(progress, touch_map));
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
        match self.guard.flight() {
            Some(_) => Movement::Routed,
            None => Movement::Mapping,
        }
    }

    fn restart(&mut self) {
        if let Some(flight) = self.guard.flight_mut() {
            flight.restart();
        }
        *self = Explore {
            guard: std::mem::take(&mut self.guard),
            failure: self.failure.take(),
            ..Explore::default()
        };
    }

    fn hold(&self) -> PositionHold {
        self.hold
    }
}
