//! Threads for slow work, so that it never delays a command.

use super::{Fallible, node::Node};
use std::sync::{
    Arc, Mutex, PoisonError,
    atomic::{AtomicUsize, Ordering},
    mpsc::{Sender, channel},
};

/// What is left to do on the control thread.
pub type Sequel = Box<dyn FnOnce(&mut Node) + Send>;
type Work = Box<dyn FnOnce() -> Option<Sequel> + Send>;

pub struct Workers {
    queue: Sender<Work>,
    unfinished: Arc<AtomicUsize>,
}

impl Workers {
    pub fn new(name: &str, threads: usize, sequels: &Sender<Sequel>) -> Fallible<Workers> {
        let (queue, work) = channel::<Work>();
        let (work, unfinished) = (Arc::new(Mutex::new(work)), Arc::new(AtomicUsize::new(0)));
        // Lets a test see what a panic on these threads does.
        let is_doomed = std::env::var("HOVER_NAV_PANIC_IN").is_ok_and(|doomed| doomed == name);
        for _ in 0..threads {
            let (work, unfinished, sequels) = (work.clone(), unfinished.clone(), sequels.clone());
            let next = move || work.lock().unwrap_or_else(PoisonError::into_inner).recv();
            std::thread::Builder::new().name(name.to_owned()).spawn(move || {
                while let Ok(work) = next() {
                    assert!(!is_doomed, "HOVER_NAV_PANIC_IN asked for this");
                    let _ = work().map(|sequel| sequels.send(sequel));
                    unfinished.fetch_sub(1, Ordering::SeqCst);
                }
            })?;
        }
        Ok(Workers { queue, unfinished })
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
