//! Decides when a robot with no route is to touch something: whenever its doubt is worth settling.

use super::{errand::Errand, picker::Picker};
use crate::{base::geometry::Seconds, behavior::context::Context, vehicle::Setpoint};

/// An error stays in a map or a report, so the robot allows itself only this share of the doubt that it would on a route.
const CARE: f64 = 0.9;
/// The robot thinks of touching something this often, s, and waits longer after feeling for a surface that it does not know.
const LOOKING_PERIOD: Seconds = 0.5;
const BLIND_PERIOD: Seconds = 20.0;

/// What the robot may fly to.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    KnownSurfaces,
    /// Those, or else whatever lies in the right direction.
    Anything,
}

#[derive(Debug, Default)]
pub struct RoamingToucher {
    errand: Option<Errand>,
    picker: Picker,
    next_look: Option<Seconds>,
}

impl RoamingToucher {
    pub fn is_busy(&self) -> bool {
        self.errand.is_some()
    }

    /// Begins an errand, if one is needed.
    pub fn consider(&mut self, reach: Reach, context: &Context) {
        if self.errand.is_none() {
            self.errand = self.look_for_errand(reach, context);
        }
    }

    /// None with no errand, and on the tick on which one ends.
    pub fn step(&mut self, context: &Context) -> Option<Setpoint> {
        let setpoint = self.errand.as_mut()?.step(context.state, context.limits);
        if setpoint.is_none() {
            self.errand = None;
        }
        setpoint
    }

    fn look_for_errand(&mut self, reach: Reach, context: &Context) -> Option<Errand> {
        let Context { state, .. } = *context;
        if self.next_look.is_some_and(|next| state.now < next) {
            return None;
        }
        self.next_look = Some(state.now + LOOKING_PERIOD);
        let doubt = context.doubt_to_settle()?;
        self.picker.review(&doubt);
        let mut unsettled = doubt
            .principal_axes()
            .into_iter()
            .filter(|&axis| doubt.along(axis) > CARE * doubt.least_worth_settling());
        let known = |axis| {
            Some((
                self.picker.nearest(state.position, axis, &doubt, context)?,
                axis,
            ))
        };
        let (aim, axis) = unsettled.clone().find_map(known).or_else(|| {
            let axis = unsettled.next().filter(|_| reach == Reach::Anything)?;
            self.next_look = Some(state.now + BLIND_PERIOD);
            Some((self.picker.blind(axis, context)?, axis))
        })?;
        Some(self.picker.send(aim, axis, &doubt, context).one_way())
    }
}
