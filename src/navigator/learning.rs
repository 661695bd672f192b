//! The learned map: keeping the survey, exploring, and turning what was learned into the map in use.

use super::{Event, Job, Mode, Navigator, Placement, piloting::Intent};
use crate::{
    explorer::{Explorer, Wish},
    failure::Failure,
    flight::Senses,
    freespace::{CrumbId, Snapshot, Survey},
    map::Map,
    params::Params,
    planner::Planner,
};
use std::sync::Arc;

#[derive(Debug)]
pub struct Learning {
    /// Rises when a map is loaded. Work for an earlier one is thrown away.
    pub era: u64,
    /// The map that was loaded, which learning adds to.
    base: Option<Arc<Map>>,
    /// The odometry has jumped, so more learning would spoil what there is until the robot is placed again.
    pub is_lost: bool,
    /// None until learning first begins.
    survey: Option<Survey>,
    explorer: Explorer,
    /// The survey, or the learned map, is being made off the control path.
    is_busy: bool,
    /// How many crumbs the map in use was made from.
    mapped: usize,
    has_said_finished: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Exploration {
    /// Cubic metres.
    pub volume: f64,
    pub open_ends: usize,
    pub is_complete: bool,
}

/// The map to save: the one in use, or all that has been learned by now.
pub enum Saving {
    Loaded(Arc<Map>),
    Learned(Box<Snapshot>),
}

impl Saving {
    /// Slow: keep it off the control path.
    pub fn map(self) -> Arc<Map> {
        match self {
            Saving::Loaded(map) => map,
            Saving::Learned(snapshot) => Arc::new(snapshot.into_map()),
        }
    }
}

impl Learning {
    pub fn new(era: u64, base: Option<Arc<Map>>, params: &Params) -> Learning {
        Learning {
            era,
            base,
            is_lost: false,
            survey: None,
            explorer: Explorer::new(params),
            is_busy: false,
            mapped: 0,
            has_said_finished: false,
        }
    }

    pub fn has_begun(&self) -> bool {
        self.survey.as_ref().is_some_and(Survey::has_begun)
    }

    pub fn lose_place(&mut self) {
        self.is_lost = self.has_begun();
    }

    pub fn status(&self) -> Exploration {
        let volume = self.survey.as_ref().map_or(0.0, Survey::volume);
        Exploration { volume, open_ends: self.explorer.open_ends(), is_complete: self.explorer.is_finished() }
    }

    /// The robot is about to move unseen.
    pub fn lift(&mut self) {
        self.survey.iter_mut().for_each(Survey::lift);
    }

    #[cfg(test)]
    pub fn crumbs(&self) -> usize {
        self.survey.as_ref().map_or(0, |survey| survey.trail.tracks.crumbs.len())
    }

    pub fn restart(&mut self) {
        self.explorer.restart();
    }
}

impl Navigator {
    /// Forgets all that was learned.
    pub(super) fn begin_learning(&mut self, base: Option<Arc<Map>>) {
        let fresh = Learning::new(self.learning.era + 1, base, &self.params);
        let old = std::mem::replace(&mut self.learning, fresh);
        self.discard(old);
    }

    /// Adds this tick to the survey, if the mode or the parameters ask for that.
    pub(super) fn learn(&mut self, senses: &Senses) {
        let is_wanted = self.knows_its_place() && (self.params.learn_map || self.mode == Mode::Explore);
        let learning = &mut self.learning;
        match &mut learning.survey {
            Some(survey) if is_wanted => survey.observe(senses.position, &senses.touches),
            Some(survey) => survey.lift(),
            None if is_wanted && !std::mem::replace(&mut learning.is_busy, true) => {
                let base = learning.base.clone();
                self.jobs.push_back(Job::Survey { era: learning.era, base, params: self.params.clone() });
            }
            None => {}
        }
    }

    pub(super) fn explore(&mut self, senses: &Senses) -> Intent {
        let learning = &mut self.learning;
        let Some(survey) = learning.survey.as_mut().filter(|survey| survey.has_begun()) else { return Intent::Hold };
        let wish = learning.explorer.step(senses, survey);
        if learning.explorer.is_finished() && !std::mem::replace(&mut learning.has_said_finished, true) {
            let why = if survey.is_full() {
                "the learned map is as large as it may be"
            } else {
                "nothing is left to explore"
            };
            self.events.push_back(Event::Notice(format!("{why}; {} m3 were visited", survey.volume())));
        }
        if !matches!(wish, Wish::Wander) {
            self.wanderer.restart();
        }
        match wish {
            Wish::Fly(setpoint) => Intent::Fly(setpoint),
            Wish::Wander => Intent::Wander,
            Wish::Hold => Intent::Hold,
            Wish::Plan(job) => {
                self.ticket += 1;
                self.jobs.push_back(Job::Travel { ticket: self.ticket, job });
                Intent::Hold
            }
        }
    }

    /// Asks for the learned map to be made again, if it has grown. Not during a goal, which would
    /// have to be planned again each time.
    pub fn refresh_map(&mut self) {
        if self.mission.is_none() {
            self.request_map();
        }
    }

    /// Returns whether a newer map is on its way.
    pub(super) fn request_map(&mut self) -> bool {
        let learning = &mut self.learning;
        let Some(survey) = learning.survey.as_ref().filter(|survey| survey.has_begun()) else { return false };
        if !learning.is_busy && survey.trail.tracks.crumbs.len() > learning.mapped {
            (learning.is_busy, learning.mapped) = (true, survey.trail.tracks.crumbs.len());
            self.jobs.push_back(Job::Map {
                era: learning.era,
                snapshot: Box::new(survey.snapshot()),
                params: self.params.clone(),
            });
        }
        learning.is_busy
    }

    pub fn snapshot(&self) -> Result<Saving, Failure> {
        match self.learning.survey.as_ref().filter(|survey| survey.has_begun()) {
            Some(survey) => Ok(Saving::Learned(Box::new(survey.snapshot()))),
            None => Ok(Saving::Loaded(self.chart.planner()?.shared_map())),
        }
    }

    pub(super) fn take_survey(&mut self, survey: Survey) {
        (self.learning.survey, self.learning.is_busy) = (Some(survey), false);
    }

    pub(super) fn take_path(&mut self, path: Option<Vec<CrumbId>>) {
        if let Some(survey) = &self.learning.survey {
            self.learning.explorer.take_path(path, survey, self.last_tick.unwrap_or_default());
        }
    }

    pub(super) fn take_learned_map(&mut self, planner: Planner) {
        self.learning.is_busy = false;
        if !self.is_placed() {
            self.placement = Placement::Assumed;
        }
        self.change_map(planner, true);
    }
}
