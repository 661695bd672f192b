//! `explore`: do as the explorer wishes.

use super::{
    context::Context,
    explorer::{ExplorationProgress, Wish},
    interface::{Behavior, Movement},
    outbox::{PlanningJob, RequestId},
    position_hold::PositionHold,
    touching::{Errand, Picker},
};
use crate::{base::geometry::Seconds, mapping::TouchMap, vehicle::Setpoint};

/// An error stays in the map, so the robot allows itself only this share of the doubt that it would on a route.
const MAPPING_CARE: f64 = 0.9;
/// The robot thinks of touching something this often, s, and waits longer after feeling for a surface that it does not know.
const LOOKING_PERIOD: Seconds = 0.5;
const BLIND_PERIOD: Seconds = 20.0;
/// It says how it is getting on this often, s.
const REPORTING_PERIOD: Seconds = 300.0;

#[derive(Debug, Default)]
pub struct Explore {
    hold: PositionHold,
    /// The path along the trail that is being planned.
    awaited: Option<RequestId>,
    errand: Option<Errand>,
    picker: Picker,
    next_look: Option<Seconds>,
    next_report: Option<Seconds>,
}

impl Explore {
    pub fn awaits(&self, request: RequestId) -> bool {
        self.awaited == Some(request)
    }

    fn look_for_errand(&mut self, context: &Context) -> Option<Errand> {
        let Context { state, .. } = *context;
        if self.next_look.is_some_and(|next| state.now < next)
            || !context.explorer.may_be_interrupted()
        {
            return None;
        }
        self.next_look = Some(state.now + LOOKING_PERIOD);
        let doubt = context.doubt_to_settle()?;
        self.picker.review(&doubt);
        let mut unsettled = doubt
            .principal_axes()
            .into_iter()
            .filter(|&axis| doubt.along(axis) > MAPPING_CARE * doubt.least_worth_settling());
        let known = |axis| {
            Some((
                self.picker.nearest(state.position, axis, &doubt, context)?,
                axis,
            ))
        };
        let (aim, axis) = unsettled.clone().find_map(known).or_else(|| {
            let axis = unsettled.next()?;
            self.next_look = Some(state.now + BLIND_PERIOD);
            Some((self.picker.blind(axis, context)?, axis))
        })?;
        Some(self.picker.send(aim, axis, &doubt, context).one_way())
    }

    /// None unless the robot is touching on purpose.
    fn touch(&mut self, context: &mut Context) -> Option<Setpoint> {
        if self.errand.is_none() {
            self.errand = self.look_for_errand(context);
        }
        let setpoint = self.errand.as_mut()?.step(context.state, context.limits);
        if setpoint.is_none() {
            self.errand = None;
            context.explorer.restart();
        }
        setpoint
    }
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
        if let Some(setpoint) = self.touch(context) {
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
        Movement::Mapping
    }

    fn restart(&mut self) {
        *self = Explore::default();
    }

    fn hold(&self) -> PositionHold {
        self.hold
    }
}
