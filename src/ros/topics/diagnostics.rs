//! `/diagnostics`: what is wrong, in words that say how to mend it.

use super::command::CommandOutput;
use crate::{
    behavior::Mode,
    navigator::{Navigator, Status},
    ros::{
        convert,
        process::{Fallible, NAME, sent},
    },
    runtime::Clock,
    vehicle::Fault,
};
use r2r::{
    Publisher, QosProfile,
    diagnostic_msgs::msg::{DiagnosticArray, DiagnosticStatus, KeyValue},
};
use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

const WARN: u8 = DiagnosticStatus::WARN as u8;
const ERROR: u8 = DiagnosticStatus::ERROR as u8;
/// Discovery takes a moment, so nothing is logged this soon after start-up.
const QUIET_START: Duration = Duration::from_secs(3);

/// A check that keeps changing its finding is logged no more often than this.
const LOG_PERIOD: Duration = Duration::from_secs(5);

/// What a check says, if it is failing.
fn finding(is_failing: bool, level: u8, message: &str) -> Option<DiagnosticStatus> {
    is_failing.then(|| DiagnosticStatus {
        level,
        message: message.to_owned(),
        ..Default::default()
    })
}

fn finding_of(fault: Fault) -> DiagnosticStatus {
    let is_mild = fault.is_mild() || fault == Fault::Disabled;
    let advice = match fault {
        Fault::NotPlaced | Fault::Lost => "; a new transform from map to odom on /tf places it too",
        _ => "",
    };
    DiagnosticStatus {
        level: if is_mild { WARN } else { ERROR },
        message: fault.headline() + advice,
        values: vec![KeyValue {
            key: "fault".to_owned(),
            value: fault.name().to_owned(),
        }],
        ..Default::default()
    }
}

/// The check that reports a fault.
fn check_of(fault: Fault) -> &'static str {
    match fault {
        Fault::BadOdometry(_)
        | Fault::UncertainOdometry
        | Fault::FrozenPosition(_)
        | Fault::DriftingPosition
        | Fault::BadTwist => "odometry",
        Fault::NotPlaced | Fault::Lost | Fault::FlappingTransform | Fault::StaleTransform => {
            "transform"
        }
        Fault::Held | Fault::Capsized | Fault::SweptAway => "vehicle",
        Fault::StuckBumper => "contacts",
        Fault::Disabled => "enable",
        Fault::LowBattery | Fault::NotCharging | Fault::BatteryUnheard => "battery",
    }
}

pub struct Diagnostics {
    publisher: Publisher<DiagnosticArray>,
    node_name: String,
    started: Instant,
    /// For each check, the last message that was logged, and when. It is empty once the check has passed.
    logged: HashMap<&'static str, (String, Instant)>,
}

impl Diagnostics {
    pub fn new(ros: &mut r2r::Node) -> Fallible<Diagnostics> {
        Ok(Diagnostics {
            publisher: ros.create_publisher("/diagnostics", QosProfile::default())?,
            node_name: ros.fully_qualified_name()?,
            started: Instant::now(),
            logged: HashMap::new(),
        })
    }

    /// Also logs each finding when it first appears.
    pub fn publish(&mut self, navigator: &Navigator, clock: &Clock, command: &CommandOutput) {
        let status = navigator.status();
        let no_clock = "no clock: use_sim_time is set, but /clock is silent or paused";
        let no_contacts = "the robot stalls, but no contact has ever been seen; check the topics contacts, bump, switches, wrench and imu";
        let no_battery = "no battery is heard, so the robot will not know when to go home; check the topic battery";
        // What each check says when it has no fault to report.
        let checks = [
            ("clock", finding(clock.is_stopped(), ERROR, no_clock)),
            ("odometry", check_odometry(&status)),
            ("transform", check_transform(&status, navigator, clock)),
            ("cmd_vel", check_listener(&status, command)),
            (
                "contacts",
                finding(status.lacks_contacts(), WARN, no_contacts),
            ),
            (
                "battery",
                finding(status.battery.is_none(), WARN, no_battery),
            ),
            ("enable", None),
            ("vehicle", None),
        ];
        let mut messages = Vec::new();
        for (check, otherwise) in checks {
            let fault = status
                .faults
                .iter()
                .find(|&&fault| check_of(fault) == check);
            let finding = fault.copied().map(finding_of).or(otherwise);
            self.log(check, finding.as_ref());
            messages.push(self.message(check, finding));
        }
        sent(self.publisher.publish(&DiagnosticArray {
            header: convert::header(clock, ""),
            status: messages,
        }));
    }

    fn message(&self, check: &str, finding: Option<DiagnosticStatus>) -> DiagnosticStatus {
        let passed = || DiagnosticStatus {
            level: DiagnosticStatus::OK as u8,
            message: "OK".to_owned(),
            ..Default::default()
        };
        DiagnosticStatus {
            name: format!("{}: {check}", self.node_name),
            hardware_id: self.node_name.clone(),
            ..finding.unwrap_or_else(passed)
        }
    }

    fn log(&mut self, check: &'static str, finding: Option<&DiagnosticStatus>) {
        let Some(DiagnosticStatus { message, .. }) = finding else {
            self.logged
                .entry(check)
                .and_modify(|(last, _)| last.clear());
            return;
        };
        let is_news = self
            .logged
            .get(check)
            .is_none_or(|(last, time)| last != message && time.elapsed() > LOG_PERIOD);
        if is_news && self.started.elapsed() > QUIET_START {
            r2r::log_warn!(NAME, "{message}");
            self.logged.insert(check, (message.clone(), Instant::now()));
        }
    }
}

fn check_odometry(status: &Status) -> Option<DiagnosticStatus> {
    let message = if let Some(deviation) = status.large_deviation {
        format!("the odometry's covariance gives its position a deviation of {deviation:.1} m")
    } else {
        format!(
            "hovering until told otherwise, because {}",
            status.interruption.as_ref()?
        )
    };
    finding(true, WARN, &message)
}

fn check_transform(
    status: &Status,
    navigator: &Navigator,
    clock: &Clock,
) -> Option<DiagnosticStatus> {
    let late = "the transform from map to odom is late on /tf";
    match navigator.localizer().transform(clock.now()) {
        // The activity does not need it yet.
        Err(fault) => Some(DiagnosticStatus {
            level: WARN,
            ..finding_of(fault)
        }),
        Ok(_) => finding(status.is_transform_late, WARN, late),
    }
}

fn check_listener(status: &Status, command: &CommandOutput) -> Option<DiagnosticStatus> {
    let level = if status.mode == Mode::IDLE {
        WARN
    } else {
        ERROR
    };
    let kind = command.message_type();
    let unheard = format!(
        "nobody is listening to cmd_vel as {kind}; check the topic's name and the parameter cmd_vel_stamped"
    );
    finding(!command.has_listener(), level, &unheard)
}
