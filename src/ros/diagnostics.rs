//! `/diagnostics`: what is wrong, in words that say how to mend it.

use super::{
    clock::Clock,
    command::CommandOutput,
    process::{Fallible, NAME, sent},
};
use crate::{
    behavior::Mode,
    navigator::{Navigator, Status},
    vehicle::Fault,
};
use r2r::{
    Publisher, QosProfile,
    diagnostic_msgs::msg::{DiagnosticArray, DiagnosticStatus},
};
use std::time::{Duration, Instant};

const WARN: u8 = DiagnosticStatus::WARN as u8;
const ERROR: u8 = DiagnosticStatus::ERROR as u8;
/// Discovery takes a moment, so nothing is logged this soon after start-up.
const QUIET_START: Duration = Duration::from_secs(3);

/// A failing check's level and message.
type Finding = Option<(u8, String)>;

fn finding(is_failing: bool, level: u8, message: &str) -> Finding {
    is_failing.then(|| (level, message.to_owned()))
}

pub struct Diagnostics {
    publisher: Publisher<DiagnosticArray>,
    node_name: String,
    started: Instant,
    /// The findings that the log already has.
    logged: Vec<String>,
}

impl Diagnostics {
    pub fn new(ros: &mut r2r::Node) -> Fallible<Diagnostics> {
        Ok(Diagnostics {
            publisher: ros.create_publisher("/diagnostics", QosProfile::default())?,
            node_name: ros.fully_qualified_name()?,
            started: Instant::now(),
            logged: Vec::new(),
        })
    }

    /// Also logs each finding when it first appears.
    pub fn publish(&mut self, navigator: &Navigator, clock: &Clock, command: &CommandOutput) {
        let status = navigator.status();
        let no_clock = "no clock: use_sim_time is set, but /clock is silent or paused";
        let no_contacts = "the robot stalls, but no contact has ever been seen; check the topics contacts, bump and wrench";
        let disabled = status.fault.filter(|&fault| fault == Fault::Disabled);
        let checks = [
            ("clock", finding(clock.is_stopped(), ERROR, no_clock)),
            ("odometry", check_odometry(&status)),
            ("transform", check_transform(&status, navigator)),
            ("cmd_vel", check_listener(&status, command)),
            (
                "contacts",
                finding(status.lacks_contacts(), WARN, no_contacts),
            ),
            ("enable", disabled.map(|fault| (WARN, fault.to_string()))),
        ];
        self.log(
            checks
                .iter()
                .filter_map(|(_, finding)| Some(finding.as_ref()?.1.clone()))
                .collect(),
        );
        let status = checks
            .into_iter()
            .map(|(check, finding)| self.message(check, finding))
            .collect();
        sent(self.publisher.publish(&DiagnosticArray {
            header: clock.header(""),
            status,
        }));
    }

    fn message(&self, check: &str, finding: Finding) -> DiagnosticStatus {
        let (level, message) = finding.unwrap_or((DiagnosticStatus::OK as u8, "OK".to_owned()));
        DiagnosticStatus {
            level,
            name: format!("{}: {check}", self.node_name),
            message,
            hardware_id: self.node_name.clone(),
            values: Vec::new(),
        }
    }

    fn log(&mut self, findings: Vec<String>) {
        if self.started.elapsed() > QUIET_START {
            for finding in findings
                .iter()
                .filter(|finding| !self.logged.contains(finding))
            {
                r2r::log_warn!(NAME, "{finding}");
            }
            self.logged = findings;
        }
    }
}

fn check_odometry(status: &Status) -> Finding {
    if let Some(fault @ (Fault::Odometry(_) | Fault::StuckOdometry)) = status.fault {
        return Some((ERROR, fault.to_string()));
    }
    let flat = "the odometry has no height: z stays 0 while the robot is told to climb";
    finding(status.lacks_height, WARN, flat).or_else(|| {
        let cause = status.interruption.as_ref()?;
        Some((
            WARN,
            format!(
                "hovering until told otherwise, because {cause}; check the robot's place on the map"
            ),
        ))
    })
}

fn check_transform(status: &Status, navigator: &Navigator) -> Finding {
    let fault = navigator.localizer().transform().err()?;
    let level = if status.fault == Some(fault) {
        ERROR
    } else {
        WARN
    };
    Some((level, fault.to_string()))
}

fn check_listener(status: &Status, command: &CommandOutput) -> Finding {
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
