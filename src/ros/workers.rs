//! Threads for slow work, so that it never delays a command.

use super::{Fallible, Task, node::Node, panic_if_asked, spawn};
use std::sync::{
    Arc, Mutex, PoisonError,
    atomic::{AtomicUsize, Ordering},
    mpsc::{Sender, SyncSender, channel},
};

/// It gives what is left to do on the control thread.
type Work = Box<dyn FnOnce() -> Option<Task> + Send>;

/// Each kind of work has threads of its own, so that the robot never waits behind a client.
pub struct Workers {
    pub planning: Pool,
    pub filing: Pool,
    pub drawing: Pool,
    pub routing: Pool,
    pub mapping: Pool,
}

impl Workers {
    pub fn start(control: &SyncSender<Task>) -> Fallible<Workers> {
        Ok(Workers {
            planning: Pool::start("planning", 2, control)?,
            filing: Pool::start("filing", 1, control)?,
            drawing: Pool::start("drawing", 1, control)?,
            routing: Pool::start("routing", 1, control)?,
            mapping: Pool::start("mapping", 1, control)?,
        })
    }
}

pub struct Pool {
    queue: Sender<Work>,
    unfinished: Arc<AtomicUsize>,
}

impl Pool {
    fn start(name: &str, threads: usize, control: &SyncSender<Task>) -> Fallible<Pool> {
        let (queue, work) = channel::<Work>();
        let (work, unfinished) = (Arc::new(Mutex::new(work)), Arc::new(AtomicUsize::new(0)));
        for _ in 0..threads {
            let (work, unfinished, control) = (work.clone(), unfinished.clone(), control.clone());
            let next = move || work.lock().unwrap_or_else(PoisonError::into_inner).recv();
            spawn(name, move || {
                while let Ok(work) = next() {
                    panic_if_asked();
                    let _ = work().map(|task| control.send(task));
                    unfinished.fetch_sub(1, Ordering::SeqCst);
                }
            })?;
        }
        Ok(Pool { queue, unfinished })
    }

    /// How many pieces of work are waiting or under way.
    pub fn load(&self) -> usize {
        self.unfinished.load(Ordering::SeqCst)
    }

    pub fn run(&self, work: impl FnOnce() + Send + 'static) {
        self.push(Box::new(|| {
            work();
            None
        }));
    }

    /// Runs `work`, and then what it returns on the control thread.
    pub fn run_then<S: FnOnce(&mut Node) + Send + 'static>(&self, work: impl FnOnce() -> S + Send + 'static) {
        self.push(Box::new(|| Some(Box::new(work()))));
    }

    fn push(&self, work: Work) {
        self.unfinished.fetch_add(1, Ordering::SeqCst);
        // The threads end only with the process.
        let _ = self.queue.send(work);
    }
}
