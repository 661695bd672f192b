//! Changing the mode, the map and what is closed on it.

use super::{Fault, Mode, Navigator, Placement};
use crate::{
    failure::{Code, Failure},
    planner::{Closure, Planner},
};

impl Navigator {
    /// Ends a running goal. `navigate` is entered only by starting one.
    pub fn set_mode(&mut self, mode: Mode) -> Result<(), Failure> {
        self.check_placed_for(mode)?;
        self.end_goal(Err(Code::Preempted.because(format!("the mode was set to {}", mode.name()))));
        if mode != self.mode {
            self.start_afresh();
        }
        (self.mode, self.upset) = (mode, None);
        Ok(())
    }

    /// `planner` comes from [`prepare`](super::prepare). It replaces what was learned too.
    pub fn set_map(&mut self, planner: Planner) {
        let is_new_frame = self.chart.planner().is_ok_and(|old| old.map().frame() != planner.map().frame());
        self.begin_learning(Some(planner.shared_map()));
        self.change_map(planner, false);
        if self.placement == Placement::Assumed || is_new_frame {
            self.placement = Placement::Unknown;
            self.end_goal(Err(Fault::NoTransform.into()));
        }
    }

    /// A course means nothing on another map, so a running goal is planned again.
    pub(super) fn change_map(&mut self, planner: Planner, has_grown: bool) {
        let old = self.chart.replace(planner, has_grown);
        self.discard(old);
        if let Some((_, mission)) = &mut self.mission {
            self.ticket += 1;
            mission.start_over();
            // It holds the old map too.
            let course = mission.course.take();
            self.discard(course);
        }
    }

    pub fn set_closed(&mut self, closures: &[Closure], closed: bool) -> Result<(), Failure> {
        self.chart.set_closed(closures, closed)?;
        if let Some((_, mission)) = &mut self.mission {
            mission.check_course(&self.chart);
        }
        Ok(())
    }
}
