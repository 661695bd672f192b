//! `cmd_vel`.

use crate::{
    control::Command,
    ros::{
        convert::vector_message,
        process::{Fallible, sent},
    },
};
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

/// On stopping, zero is sent this many times, this far apart.
const FINAL_ZEROS: usize = 3;
const FINAL_ZERO_PERIOD: Duration = Duration::from_millis(70);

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
    pub fn new(ros: &mut r2r::Node, is_stamped: bool) -> Fallible<CommandOutput> {
        let topic = if is_stamped {
            Topic::Stamped(ros.create_publisher("cmd_vel", QosProfile::default())?)
        } else {
            Topic::Plain(ros.create_publisher("cmd_vel", QosProfile::default())?)
        };
        Ok(CommandOutput {
            topic: Arc::new(Mutex::new((topic, Header::default()))),
            is_stopped: Arc::default(),
        })
    }

    /// The lock is never held while publishing, so a panic there cannot keep the zero from being sent.
    fn topic(&self, header: Option<Header>) -> (Topic, Header) {
        let mut topic = self.topic.lock().unwrap_or_else(PoisonError::into_inner);
        topic.1 = header.unwrap_or_else(|| topic.1.clone());
        topic.clone()
    }

    fn publish(&self, command: Command, header: Option<Header>) {
        let twist = Twist {
            linear: vector_message(command.velocity.into()),
            angular: Vector3 {
                z: command.yaw_rate,
                ..Default::default()
            },
        };
        sent(match self.topic(header) {
            (Topic::Plain(publisher), _) => publisher.publish(&twist),
            (Topic::Stamped(publisher), header) => {
                publisher.publish(&TwistStamped { header, twist })
            }
        });
    }

    pub fn send(&self, command: Command, header: Header) {
        self.publish(
            if self.is_stopped() {
                Command::default()
            } else {
                command
            },
            Some(header),
        );
    }

    pub fn message_type(&self) -> &'static str {
        match self.topic(None).0 {
            Topic::Plain(_) => "Twist",
            Topic::Stamped(_) => "TwistStamped",
        }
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
        for _ in 0..FINAL_ZEROS {
            self.publish(Command::default(), None);
            std::thread::sleep(FINAL_ZERO_PERIOD);
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::SeqCst)
    }
}
