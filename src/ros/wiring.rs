//! The spin thread: each message and call becomes a task for the control thread.

use super::{
    Fallible, NAME, Task,
    node::Node,
    panic_if_asked,
    replies::{Call, Replies},
};
use futures::{FutureExt, StreamExt, stream::BoxStream};
use r2r::{Publisher, QosProfile, WrappedServiceTypeSupport, WrappedTypesupport};
use std::{sync::mpsc::SyncSender, time::Duration};

/// Deep enough that a burst of calls from many clients is never overwritten unanswered.
const CALLS_QUEUED: usize = 1000;

pub fn latched() -> QosProfile {
    QosProfile::default().keep_last(1).transient_local()
}

pub struct Wiring {
    ros: r2r::Node,
    /// With its namespace.
    pub name: String,
    pub replies: Replies,
    incoming: Vec<BoxStream<'static, Task>>,
}

impl Wiring {
    pub fn new() -> Fallible<Wiring> {
        let ros = r2r::Node::create(r2r::Context::create()?, NAME, "")?;
        Ok(Wiring { name: ros.fully_qualified_name()?, ros, replies: Replies::start()?, incoming: Vec::new() })
    }

    pub fn publisher<T: WrappedTypesupport>(&mut self, topic: &str, qos: QosProfile) -> Fallible<Publisher<T>> {
        Ok(self.ros.create_publisher(topic, qos)?)
    }

    pub fn hear<T>(&mut self, topic: &str, qos: QosProfile, handle: fn(&mut Node, T)) -> Fallible<()>
    where
        T: WrappedTypesupport + Send + 'static,
    {
        let task = move |message| -> Task { Box::new(move |node| handle(node, message)) };
        self.incoming.push(self.ros.subscribe(topic, qos)?.map(task).boxed());
        Ok(())
    }

    /// `handle` may reply at once, or pass the call on to a worker.
    pub fn serve<S>(&mut self, name: &'static str, handle: fn(&mut Node, Call<S>)) -> Fallible<()>
    where
        S: WrappedServiceTypeSupport + 'static,
    {
        let replies = self.replies.clone();
        let task = move |request| -> Task {
            panic_if_asked();
            let call = replies.call(name, request);
            Box::new(move |node| {
                panic_if_asked();
                handle(node, call)
            })
        };
        let qos = QosProfile::services_default().keep_last(CALLS_QUEUED);
        self.incoming.push(self.ros.create_service::<S>(name, qos)?.map(task).boxed());
        Ok(())
    }

    /// Until `is_stopped`. Gives ROS back, so that it stays up for the last messages.
    pub fn spin(mut self, control: &SyncSender<Task>, is_stopped: impl Fn() -> bool) -> Wiring {
        while !is_stopped() {
            self.ros.spin_once(Duration::from_millis(200));
            // r2r drops the newest of more than ten, so every stream is drained after each spin.
            for stream in &mut self.incoming {
                while let Some(task) = stream.next().now_or_never().flatten() {
                    let _ = control.send(task);
                }
            }
        }
        self
    }
}
