//! Turns each message, call and finished piece of work into a task for the one thread that owns `S`.

use super::{
    process::Fallible,
    replies::{Call, Replies},
};
use crate::runtime::call_probe;
use futures::{FutureExt, StreamExt, stream::BoxStream};
use r2r::{QosProfile, WrappedServiceTypeSupport, WrappedTypesupport};
use std::{
    sync::{
        Arc,
        mpsc::{Receiver, SyncSender, sync_channel},
    },
    time::Duration,
};

/// Past this many tasks, messages wait in DDS, where a newer odometry replaces an older.
const MOST_TASKS: usize = 64;
/// Deep enough that a burst of calls from many clients is never overwritten unanswered.
const CALLS_QUEUED: usize = 1000;
/// How soon spinning notices that it is to stop.
const SPIN_PATIENCE: Duration = Duration::from_millis(200);

pub type ControlTask<S> = Box<dyn FnOnce(&mut S) + Send>;

/// Hands a value from any thread to the thread that owns the state.
pub type Callback<T> = Arc<dyn Fn(T) + Send + Sync>;

pub struct Executor<S> {
    ros: r2r::Node,
    replies: Replies,
    tasks: SyncSender<ControlTask<S>>,
    incoming: Vec<BoxStream<'static, ControlTask<S>>>,
}

impl<S: 'static> Executor<S> {
    /// Also gives the queue that the tasks come out of.
    pub fn new(ros: r2r::Node, replies: Replies) -> (Executor<S>, Receiver<ControlTask<S>>) {
        let (tasks, queue) = sync_channel(MOST_TASKS);
        (
            Executor {
                ros,
                replies,
                tasks,
                incoming: Vec::new(),
            },
            queue,
        )
    }

    /// For making publishers.
    pub fn ros(&mut self) -> &mut r2r::Node {
        &mut self.ros
    }

    pub fn subscribe<T>(
        &mut self,
        topic: &str,
        qos: QosProfile,
        handle: impl Fn(&mut S, T) + Copy + Send + 'static,
    ) -> Fallible<()>
    where
        T: WrappedTypesupport + Send + 'static,
    {
        let task =
            move |message| -> ControlTask<S> { Box::new(move |state| handle(state, message)) };
        self.incoming
            .push(self.ros.subscribe(topic, qos)?.map(task).boxed());
        Ok(())
    }

    /// A service whose handler replies when it is ready, or passes the call on to a worker.
    pub fn serve<T>(
        &mut self,
        name: &'static str,
        handle: impl Fn(&mut S, Call<T>) + Copy + Send + 'static,
    ) -> Fallible<()>
    where
        T: WrappedServiceTypeSupport + 'static,
    {
        let replies = self.replies.clone();
        let task = move |request| -> ControlTask<S> {
            call_probe();
            let call = replies.call(name, request);
            Box::new(move |state| {
                call_probe();
                handle(state, call)
            })
        };
        let qos = QosProfile::services_default().keep_last(CALLS_QUEUED);
        self.incoming
            .push(self.ros.create_service::<T>(name, qos)?.map(task).boxed());
        Ok(())
    }

    /// A service that is answered at once.
    pub fn answer<T>(
        &mut self,
        name: &'static str,
        answer: fn(&mut S, &T::Request) -> T::Response,
    ) -> Fallible<()>
    where
        T: WrappedServiceTypeSupport<Response: Send> + 'static,
    {
        self.serve(name, move |state, call: Call<T>| {
            let response = answer(state, call.request());
            call.reply(response);
        })
    }

    pub fn callback<T: Send + 'static>(&self, handle: fn(&mut S, T)) -> Callback<T> {
        let tasks = self.tasks.clone();
        Arc::new(move |value| {
            // It fails only once the node is shutting down.
            let _ = tasks.send(Box::new(move |state| handle(state, value)));
        })
    }

    /// Until `is_stopped`. Gives ROS back, so that it stays up for the last messages.
    pub fn spin(mut self, is_stopped: impl Fn() -> bool) -> Executor<S> {
        while !is_stopped() {
            self.ros.spin_once(SPIN_PATIENCE);
            // r2r drops the newest of more than ten, so every stream is drained after each spin.
            for stream in &mut self.incoming {
                while let Some(task) = stream.next().now_or_never().flatten() {
                    let _ = self.tasks.send(task);
                }
            }
        }
        self
    }
}
