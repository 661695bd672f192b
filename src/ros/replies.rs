//! The thread that sends replies.
//!
//! A new client's call can arrive before its reader has been discovered. Fast DDS then blocks for
//! 0.1 s and drops the reply, so replies are sent off the control path, and tried again.

use super::process::{Fallible, NAME};
use crate::runtime::{call_probe, spawn};
use r2r::{ServiceRequest, WrappedServiceTypeSupport};
use std::{
    collections::VecDeque,
    sync::{
        mpsc,
        mpsc::{Receiver, RecvTimeoutError, SyncSender},
    },
    time::{Duration, Instant},
};

const MOST_QUEUED: usize = 1024;
const RETRY_PERIOD: Duration = Duration::from_millis(250);
const PATIENCE: Duration = Duration::from_secs(5);
/// A blocked reply holds a lock that spinning needs. This pause after it lets the odometry in.
const BREATH: Duration = Duration::from_millis(20);

struct Reply {
    service: &'static str,
    attempt: Box<dyn Fn() -> r2r::Result<()> + Send>,
}

#[derive(Clone)]
pub struct Replies(SyncSender<Reply>);

/// A call that has yet to be answered.
pub struct Call<S: WrappedServiceTypeSupport> {
    service: &'static str,
    incoming: ServiceRequest<S>,
    replies: Replies,
}

impl<S: WrappedServiceTypeSupport + 'static> Call<S> {
    pub fn request(&self) -> &S::Request {
        &self.incoming.message
    }

    pub fn reply(self, response: S::Response)
    where
        S::Response: Send,
    {
        self.reply_then(response, || {});
    }

    /// Calls `on_sent` on the replying thread, once the reply has left.
    pub fn reply_then(self, response: S::Response, on_sent: impl Fn() + Send + 'static)
    where
        S::Response: Send,
    {
        let Call {
            service,
            mut incoming,
            replies,
        } = self;
        incoming.message = Default::default();
        let attempt = Box::new(move || {
            incoming
                .clone()
                .respond(response.clone())
                .inspect(|()| on_sent())
        });
        if replies.0.try_send(Reply { service, attempt }).is_err() {
            r2r::log_warn!(
                NAME,
                "dropped a reply of {service}: {MOST_QUEUED} others are waiting"
            );
        }
    }
}

impl Replies {
    pub fn start() -> Fallible<Replies> {
        let (sender, queue) = mpsc::sync_channel(MOST_QUEUED);
        spawn("replying", move || deliver(&queue))?;
        Ok(Replies(sender))
    }

    pub fn call<S: WrappedServiceTypeSupport>(
        &self,
        service: &'static str,
        incoming: ServiceRequest<S>,
    ) -> Call<S> {
        Call {
            service,
            incoming,
            replies: self.clone(),
        }
    }

    /// Waits a second at most for the replies so far to be tried.
    pub fn flush(&self) {
        let (reached, end) = mpsc::channel();
        let attempt = Box::new(move || {
            let _ = reached.send(());
            Ok(())
        });
        let _ = self.0.try_send(Reply {
            service: "",
            attempt,
        });
        let _ = end.recv_timeout(Duration::from_secs(1));
    }
}

fn deliver(queue: &Receiver<Reply>) {
    // Each with the time to give it up.
    let mut failed: VecDeque<(Reply, Instant)> = VecDeque::new();
    let mut next_retry = Instant::now();
    loop {
        let now = Instant::now();
        let (reply, deadline) = match (next_retry <= now).then(|| failed.pop_front()).flatten() {
            Some(again) => again,
            None => match queue.recv_timeout(if failed.is_empty() {
                Duration::MAX
            } else {
                next_retry - now
            }) {
                Ok(reply) => (reply, Instant::now() + PATIENCE),
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => return,
            },
        };
        call_probe();
        if now > deadline {
            r2r::log_warn!(
                NAME,
                "gave up a reply of {}: its client cannot be reached",
                reply.service
            );
        } else if (reply.attempt)().is_err() {
            failed.push_back((reply, deadline));
            next_retry = Instant::now() + RETRY_PERIOD;
            std::thread::sleep(BREATH);
        }
    }
}
