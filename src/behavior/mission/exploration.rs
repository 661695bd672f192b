//! `explore` as a step, which ends when nothing is left.

use super::step::StepRun;
use crate::{
    base::{failure::Failure, geometry::Seconds},
    behavior::{
        context::Context,
        explore::Explore,
        interface::{Action, Behavior, Movement},
        outbox::Outbox,
    },
    mission::StepReport,
};

#[derive(Debug, Default)]
pub struct ExploringStep {
    explore: Explore,
    failure: Option<Failure>,
    trail_nodes: usize,
    share_done: f64,
}

impl Behavior for ExploringStep {
    fn step(&mut self, context: &Context, outbox: &mut Outbox) -> Action {
        if let Some(failure) = &self.failure {
            return Action::End(Err(failure.clone()));
        } else if self.explore.is_complete() {
            return Action::End(Ok(()));
        }
        self.trail_nodes = context.map.progress().trail_nodes;
        if let Some(map) = context.map.touch_map() {
            self.share_done = self.explore.progress(map).share_done;
        }
        self.explore.step(context, outbox)
    }

    fn movement(&self) -> Movement {
        if self.explore.is_complete() {
            Movement::Routed
        } else {
            Movement::Mapping
        }
    }

    fn restart(&mut self) {
        self.explore.restart();
    }
}

impl StepRun for ExploringStep {
    fn give_up(&mut self, failure: Failure, _: Seconds) {
        self.failure = Some(failure);
    }

    fn progress(&self) -> u64 {
        self.trail_nodes as u64
    }

    fn share_done(&self) -> f64 {
        self.share_done
    }

    fn place(&self) -> String {
        "what is left to explore".to_owned()
    }

    fn findings(&self, _: &Result<(), Failure>) -> StepReport {
        StepReport::default()
    }

    fn exploration(&mut self) -> Option<&mut Explore> {
        Some(&mut self.explore)
    }
}
