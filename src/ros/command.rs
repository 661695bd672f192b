//! `cmd_vel`.

use super::{Fallible, convert::vector_message, sent, wiring::Wiring};
use crate::{navigator::Command, params::Params};
use r2r::{
    Publisher, QosProfile,
    geometry_msgs::msg::{Twist, TwistStamped, Vector3},
    std_msgs::msg::Header,
};
use std::{
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

#[derive(Clone)]
enum Topic {
    Plain(Publisher<Twist>),
    Stamped(Publisher<TwistStamped>),
}

/// Any thread may use it to stop the robot for good.
#[derive(Clone)]
pub struct CommandOutput {
    /// With the last header, for the final zero.
    topic: Arc<Mutex<(Topic, Header)>>,
    is_stopped: Arc<AtomicBool>,
}

impl CommandOutput {
    pub fn new(wiring: &mut Wiring, params: &Params) -> Fallible<CommandOutput> {
        let topic = if params.cmd_vel_stamped {
            Topic::Stamped(wiring.publisher("cmd_vel", QosProfile::default())?)
        } else {
            Topic::Plain(wiring.publisher("cmd_vel", QosProfile::default())?)
        };
        Ok(CommandOutput { topic: Arc::new(Mutex::new((topic, Header::default()))), is_stopped: Arc::default() })
    }

    /// The lock is never held while publishing, so a panic there cannot keep the zero from being sent.
    fn topic(&self, header: Option<Header>) -> (Topic, Header) {
        let mut topic = self.topic.lock().unwrap_or_else(PoisonError::into_inner);
        topic.1 = header.unwrap_or_else(|| topic.1.clone());
        topic.clone()
    }

    fn publish(&self, command: Command, header: Option<Header>) {
        let twist = Twist {
            linear: vector_message(command.velocity),
            angular: Vector3 { z: command.yaw_rate, ..Default::default() },
        };
        sent(match self.topic(header) {
            (Topic::Plain(publisher), _) => publisher.publish(&twist),
            (Topic::Stamped(publisher), header) => publisher.publish(&TwistStamped { header, twist }),
        });
    }

    pub fn send(&self, command: Command, header: Header) {
        self.publish(if self.is_stopped() { Command::default() } else { command }, Some(header));
    }

    pub fn has_listener(&self) -> bool {
        let count = match self.topic(None).0 {
            Topic::Plain(publisher) => publisher.get_inter_process_subscription_count(),
            Topic::Stamped(publisher) => publisher.get_inter_process_subscription_count(),
        };
        count.is_ok_and(|count| count > 0)
    }

    /// Sends zero, again in case a command was on its way out, and waits for it to be delivered.
    pub fn stop(&self) {
        self.is_stopped.store(true, Ordering::SeqCst);
        for _ in 0..3 {
            self.publish(Command::default(), None);
            std::thread::sleep(Duration::from_millis(70));
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::SeqCst)
    }
}
