//! What a mission needs of each kind of step.

use crate::{
    base::{failure::Failure, geometry::Seconds},
    behavior::{explore::Explore, interface::Behavior},
    mission::StepReport,
};

pub trait StepRun: Behavior + std::fmt::Debug + Send {
    /// Fails what it is working on now.
    fn give_up(&mut self, failure: Failure, now: Seconds);

    /// A count that rises as it gets on.
    fn progress(&self) -> u64;

    fn share_done(&self) -> f64;

    /// The place that is being flown to, or the region that is being inspected.
    fn place(&self) -> String;

    /// The part of its report that is particular to its kind.
    fn findings(&self, outcome: &Result<(), Failure>) -> StepReport;

    fn exploration(&mut self) -> Option<&mut Explore> {
        None
    }
}
