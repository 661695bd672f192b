//! Runs the navigator's own slow work.

use super::{executor::Callback, pool::Pool, process::Fallible};
use crate::navigator::{Done, Job, Navigator};

pub struct JobRunner {
    routing: Pool,
    mapping: Pool,
    /// The next job for the routing thread. A newer one replaces it.
    urgent: Option<Job>,
    on_done: Callback<Done>,
}

impl JobRunner {
    pub fn new(on_done: Callback<Done>) -> Fallible<JobRunner> {
        Ok(JobRunner {
            routing: Pool::start("routing", 1)?,
            mapping: Pool::start("mapping", 1)?,
            urgent: None,
            on_done,
        })
    }

    pub fn collect(&mut self, navigator: &mut Navigator) {
        while let Some(job) = navigator.poll_job() {
            if job.is_urgent() {
                self.urgent = Some(job);
            } else {
                self.start(job, &self.mapping);
            }
        }
        if let Some(job) = self.urgent.take_if(|_| self.routing.load() == 0) {
            self.start(job, &self.routing);
        }
    }

    fn start(&self, job: Job, pool: &Pool) {
        let on_done = self.on_done.clone();
        pool.run(move || on_done(job.run()));
    }
}
