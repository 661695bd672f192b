//! Work that is too slow for a tick. It runs on any thread, and its result is picked up on a later tick.

use super::geometry::Seconds;
use serde::{Deserialize, Serialize};
use std::{
    collections::VecDeque,
    fmt,
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
};

/// A job that is expected to take no longer than this can be run between two ticks, s.
const BRIEF: Seconds = 0.01;

/// Puts a result where it is awaited.
type Delivery = Box<dyn FnOnce() + Send>;

/// Counts the jobs of one navigator.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct JobId(u64);

/// Work that may take too long for a tick. It can be sent to another thread.
pub struct Job {
    /// None if nothing waits for it.
    id: Option<JobId>,
    duration: Seconds,
    work: Box<dyn FnOnce() -> Option<Delivery> + Send>,
}

/// The result of a [`Job`], for [`Navigator::handle_done`](crate::Navigator::handle_done).
///
/// Only its number is serialized, since running the job again gives the rest.
#[derive(Clone, Serialize, Deserialize)]
pub struct Done {
    id: Option<JobId>,
    #[serde(skip)]
    delivery: Arc<Mutex<Option<Delivery>>>,
}

impl Job {
    /// Whether it is brief. Such a job should not have to queue behind the others.
    pub fn is_urgent(&self) -> bool {
        self.duration <= BRIEF
    }

    /// Does the work.
    pub fn run(self) -> Done {
        Done {
            id: self.id,
            delivery: Arc::new(Mutex::new((self.work)())),
        }
    }

    pub(crate) fn id(&self) -> Option<JobId> {
        self.id
    }

    /// How long it may take on a small computer. It follows from the job's size, and from no clock.
    pub(crate) fn duration(&self) -> Seconds {
        self.duration
    }
}

impl Done {
    pub(crate) fn id(&self) -> Option<JobId> {
        self.id
    }

    pub(crate) fn deliver(self) {
        if let Some(delivery) = lock(&self.delivery).take() {
            delivery();
        }
    }
}

impl fmt::Debug for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Job").field(&self.id).finish()
    }
}

impl fmt::Debug for Done {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Done").field(&self.id).finish()
    }
}

/// A result that is on its way. Dropping this cancels the job.
#[derive(Debug)]
pub struct Pending<T>(Arc<Mutex<Option<T>>>);

/// Sees a result for as long as it is awaited and has not been taken.
#[derive(Debug)]
pub struct Onlooker<T>(Weak<Mutex<Option<T>>>);

fn lock<T>(slot: &Mutex<T>) -> MutexGuard<'_, T> {
    slot.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<T> Pending<T> {
    /// None until the job is done.
    pub fn take(&self) -> Option<T> {
        lock(&self.0).take()
    }

    pub fn onlooker(&self) -> Onlooker<T> {
        Onlooker(Arc::downgrade(&self.0))
    }
}

impl<T> Onlooker<T> {
    pub fn look<U>(&self, at: impl FnOnce(&mut T) -> U) -> Option<U> {
        let slot = self.0.upgrade()?;
        lock(&slot).as_mut().map(at)
    }
}

/// The result that `awaited` stands for, once it has come. Nothing is awaited then.
pub fn collect<T>(awaited: &mut Option<Pending<T>>) -> Option<T> {
    let result = awaited.as_ref()?.take()?;
    *awaited = None;
    Some(result)
}

/// The jobs that have yet to be run, oldest first.
#[derive(Debug, Default)]
pub struct Jobs {
    queue: VecDeque<Job>,
    last: JobId,
}

impl Jobs {
    /// `duration` is how long `work` may take on a small computer.
    pub fn start<T: Send + 'static>(
        &mut self,
        duration: Seconds,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Pending<T> {
        let pending = Pending(Arc::default());
        let slot = Arc::downgrade(&pending.0);
        let work = move || -> Option<Delivery> {
            let is_awaited = || slot.strong_count() > 0;
            let result = is_awaited().then(work).filter(|_| is_awaited())?;
            Some(Box::new(move || {
                if let Some(slot) = slot.upgrade() {
                    *lock(&slot) = Some(result);
                }
            }))
        };
        self.last.0 += 1;
        self.queue.push_back(Job {
            id: Some(self.last),
            duration,
            work: Box::new(work),
        });
        pending
    }

    /// Has something large dropped off the control path.
    pub fn discard(&mut self, garbage: impl Send + 'static) {
        let work = move || {
            drop(garbage);
            None
        };
        self.queue.push_back(Job {
            id: None,
            duration: Seconds::INFINITY,
            work: Box::new(work),
        });
    }

    pub fn poll(&mut self) -> Option<Job> {
        self.queue.pop_front()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_shows_only_once_it_is_delivered() {
        let mut jobs = Jobs::default();
        let pending = jobs.start(0.0, || 7);
        let done = jobs.poll().unwrap().run();
        assert_eq!(pending.take(), None);
        done.deliver();
        assert_eq!(pending.take(), Some(7));
    }

    #[test]
    fn a_job_that_nothing_awaits_is_not_run() {
        let mut jobs = Jobs::default();
        drop(jobs.start(0.0, || panic!("it was run")));
        assert!(lock(&jobs.poll().unwrap().run().delivery).is_none());
    }
}
