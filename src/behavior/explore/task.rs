//! The things that the explorer may be doing.

use super::{
    comb::Comb,
    door_survey::DoorSurvey,
    frontiers::{Frontier, Stage},
    probe::Probe,
    seeker::Seeker,
    travel::Travel,
};
use crate::{
    base::{
        geometry::{Seconds, Vector},
        job::Pending,
    },
    behavior::threading::Threading,
    mapping::TrailNodeId,
};

#[derive(Debug)]
pub enum ExplorerTask {
    Choosing,
    Seeking(Seeker),
    Probing {
        node: TrailNodeId,
        frontier: Frontier,
        probe: Probe,
    },
    /// One lane of a wall that may have a manhole.
    Combing(Box<Comb>),
    Travelling(Travel),
    /// Through an opening on the trail, whose rim has stopped the robot.
    Threading(Box<Threading>),
    Shortcut(Probe),
    Measuring(Box<DoorSurvey>),
    /// For a path to the frontiers of this stage.
    Waiting(Stage, Pending<Option<Vec<TrailNodeId>>>),
    /// Until this time.
    Wandering(Seconds),
    Finished,
}

impl ExplorerTask {
    /// Whether the robot may leave it for a moment.
    pub fn may_be_interrupted(&self) -> bool {
        let is_under_way = matches!(
            self,
            ExplorerTask::Probing { .. }
                | ExplorerTask::Combing(_)
                | ExplorerTask::Shortcut(_)
                | ExplorerTask::Travelling(_)
                | ExplorerTask::Wandering(_)
        );
        is_under_way && !self.is_in_opening()
    }

    /// Whether the robot is going through an opening, or measuring one.
    pub fn is_in_opening(&self) -> bool {
        match self {
            ExplorerTask::Probing { probe, .. } | ExplorerTask::Shortcut(probe) => {
                probe.is_entering()
            }
            ExplorerTask::Combing(comb) => comb.is_entering(),
            task => matches!(
                task,
                ExplorerTask::Measuring(_) | ExplorerTask::Threading(_)
            ),
        }
    }

    /// Whether a long body must keep a narrow end ahead, however wide the openings have been so far.
    pub fn needs_narrow_end(&self) -> bool {
        match self {
            ExplorerTask::Probing { probe, .. } => probe.is_entering(),
            task => matches!(task, ExplorerTask::Combing(_)),
        }
    }

    /// The way into the wall that the robot feels, or through the opening that it is in.
    pub fn wall(&self) -> Option<Vector> {
        match self {
            ExplorerTask::Probing { probe, .. } => probe.wall(),
            ExplorerTask::Combing(comb) => Some(comb.normal()),
            ExplorerTask::Measuring(survey) => Some(survey.normal()),
            _ => None,
        }
    }
}
