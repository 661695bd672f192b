//! `/diagnostics`: what is wrong with the wiring, in words that say how to mend it.

use super::{Fallible, NAME, node::Node, sent, wiring::Wiring};
use crate::navigator::{Fault, Mode};
use r2r::{
    Publisher, QosProfile,
    diagnostic_msgs::msg::{DiagnosticArray, DiagnosticStatus},
    std_msgs::msg::Header,
};
use std::time::Instant;

const WARN: u8 = DiagnosticStatus::WARN as u8;
const ERROR: u8 = DiagnosticStatus::ERROR as u8;
/// Discovery takes a moment, so nothing is logged this soon after start-up, s.
const QUIET_START: f64 = 3.0;

pub struct Diagnostics {
    publisher: Publisher<DiagnosticArray>,
    node_name: String,
    started: Instant,
    /// The faults that the log already has.
    logged: Vec<String>,
}

impl Diagnostics {
    pub fn new(wiring: &mut Wiring) -> Fallible<Diagnostics> {
        let publisher = wiring.publisher("/diagnostics", QosProfile::default())?;
        Ok(Diagnostics { publisher, node_name: wiring.name.clone(), started: Instant::now(), logged: Vec::new() })
    }
}

impl Node {
    /// Each check's name, with its level and message if it fails.
    fn checks(&self) -> [(&'static str, Option<(u8, String)>); 6] {
        let status = self.navigator.status(self.clock.now);
        let failing = |is_failing: bool, level, message: &str| is_failing.then(|| (level, message.to_owned()));
        let fault =
            |is_meant: fn(&Fault) -> bool, level| status.fault.filter(is_meant).map(|fault| (level, fault.to_string()));
        let kind = if self.params.cmd_vel_stamped { "TwistStamped" } else { "Twist" };
        let unheard = format!(
            "nobody is listening to cmd_vel as {kind}; check the topic's name and the parameter cmd_vel_stamped"
        );
        let flat = "the odometry has no height: z stays 0 while the robot is told to climb";
        let numb = "the robot stalls, but no contact has ever been seen; check the topics contacts, bump and wrench";
        let upset = status.upset.as_ref().map(|cause| {
            (WARN, format!("hovering until told otherwise, because {cause}; check the robot's place on the map"))
        });
        let unplaced = self
            .navigator
            .transform()
            .err()
            .map(|fault| (if status.fault == Some(fault) { ERROR } else { WARN }, fault.to_string()));
        [
            (
                "clock",
                failing(self.clock.is_stopped, ERROR, "no clock: use_sim_time is set, but /clock is silent or paused"),
            ),
            (
                "odometry",
                fault(|fault| matches!(fault, Fault::Odometry(_) | Fault::Runaway), ERROR)
                    .or(failing(status.lacks_height, WARN, flat))
                    .or(upset),
            ),
            ("transform", unplaced),
            (
                "cmd_vel",
                failing(!self.command.has_listener(), if status.mode == Mode::Idle { WARN } else { ERROR }, &unheard),
            ),
            ("contacts", failing(status.lacks_contacts, WARN, numb)),
            ("enable", fault(|fault| *fault == Fault::Disabled, WARN)),
        ]
    }

    /// Also logs each fault when it first appears.
    pub fn publish_diagnostics(&mut self) {
        let checks = self.checks();
        let Diagnostics { publisher, node_name, started, logged } = &mut self.diagnostics;
        let status = checks.map(|(check, outcome)| {
            let (level, message) = outcome.unwrap_or((DiagnosticStatus::OK as u8, "OK".to_owned()));
            DiagnosticStatus {
                level,
                name: format!("{node_name}: {check}"),
                message,
                hardware_id: node_name.clone(),
                values: Vec::new(),
            }
        });
        if started.elapsed().as_secs_f64() > QUIET_START {
            let faults: Vec<_> =
                status.iter().filter(|check| check.level >= WARN).map(|check| check.message.clone()).collect();
            for fault in faults.iter().filter(|fault| !logged.contains(fault)) {
                r2r::log_warn!(NAME, "{fault}");
            }
            *logged = faults;
        }
        let header = Header { stamp: self.clock.stamp(), ..Default::default() };
        sent(publisher.publish(&DiagnosticArray { header, status: status.into() }));
    }
}
