//! Threads for slow work, so that it never delays a command. Each kind of work has its own, so that
//! the robot never waits behind a client.

use super::threads::{call_probe, spawn};
use std::io;
use std::sync::{
    Arc, Mutex, PoisonError,
    atomic::{AtomicUsize, Ordering},
    mpsc::{Receiver, Sender, channel},
};

type Piece = Box<dyn FnOnce() + Send>;

pub struct Pool {
    queue: Sender<Piece>,
    unfinished: Arc<AtomicUsize>,
}

impl Pool {
    pub fn start(name: &str, threads: usize) -> io::Result<Pool> {
        let (queue, pieces) = channel::<Piece>();
        let pieces = Arc::new(Mutex::new(pieces));
        let unfinished = Arc::new(AtomicUsize::new(0));
        for _ in 0..threads {
            let pieces = pieces.clone();
            let unfinished = unfinished.clone();
            let next = move || pieces.lock().unwrap_or_else(PoisonError::into_inner).recv();
            spawn(name, move || {
                while let Ok(piece) = next() {
                    call_probe();
                    piece();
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

    /// Until all that was given to a pool of one thread is done.
    pub fn wait(&self) {
        let _ = self.ask(|| ()).recv();
    }

    /// The result of `work` will come through the channel.
    pub fn ask<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Receiver<T> {
        let (sender, result) = channel();
        self.run(move || _ = sender.send(work()));
        result
    }

    pub fn run(&self, work: impl FnOnce() + Send + 'static) {
        self.unfinished.fetch_add(1, Ordering::SeqCst);
        // The threads last as long as the pool.
        let _ = self.queue.send(Box::new(work));
    }
}
