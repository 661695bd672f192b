//! What a flight writes: answers on the standard output, reports in their file, and on the standard error all that is for a person.

use crate::{
    autopilot::{Link, Vehicle},
    base::{file, geometry::Seconds},
    cli::{
        drive::Answer,
        output::{print, tell, warn},
    },
    navigator::Navigator,
    recording::Remark,
    runtime::Pool,
    vehicle::Fault,
};
use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;
use std::{
    io::{self, IsTerminal},
    path::PathBuf,
    time::Duration,
};

/// With this many lines unread, an answer that has no news is dropped.
const MOST_UNREAD: usize = 100;
/// On exit, the last lines are given this long to be read.
const PATIENCE: Duration = Duration::from_secs(1);

/// All is written on threads, since a reader that falls behind must not hold up the vehicle.
pub struct Console {
    answering: Pool,
    telling: Pool,
    /// It shows only in a terminal.
    status_line: ProgressBar,
    /// A person at a terminal is told the news in words, and is shown only the answers that have a status, or a report that is not saved.
    is_for_person: bool,
    report_file: Option<PathBuf>,
    filing: Pool,
    has_checked: bool,
    /// As these were last told.
    control: String,
    faults: Vec<String>,
}

impl Console {
    pub fn new(report_file: Option<PathBuf>) -> io::Result<Console> {
        let style = ProgressStyle::with_template("{wide_msg}").map_err(io::Error::other)?;
        Ok(Console {
            answering: Pool::start("answering", 1)?,
            telling: Pool::start("telling", 1)?,
            status_line: ProgressBar::new_spinner().with_style(style),
            is_for_person: io::stdout().is_terminal(),
            report_file,
            filing: Pool::start("reporting", 1)?,
            has_checked: false,
            control: String::new(),
            faults: Vec::new(),
        })
    }

    pub fn tell(&self, line: String) {
        let status_line = self.status_line.clone();
        self.telling.run(move || status_line.suspend(|| tell(line)));
    }

    pub fn remark(&self, remark: Remark) {
        self.tell(remark.unwrap_or_else(|warning| format!("warning: {warning}")));
    }

    pub fn show(&mut self, now: Seconds, answer: Answer, link: &Link, navigator: &Navigator) {
        if let Some(vehicle) = link.vehicle() {
            let control = vehicle.control(now).to_string();
            if control != self.control {
                self.tell(format!("{}: {control}", vehicle.firmware));
                self.control = control;
            }
            if link.knows_rates() {
                self.check(link, vehicle, navigator);
            }
            if self.telling.load() == 0 {
                let status_line = self.status_line.clone();
                let status = status(&self.control, &answer, navigator);
                self.telling.run(move || status_line.set_message(status));
            }
        }
        if let Some((path, report)) = self.report_file.clone().zip(answer.report.clone()) {
            self.filing.run(move || {
                let text = serde_json::json!(report).to_string();
                file::replace(&path, text.as_bytes()).unwrap_or_else(warn);
            });
        }
        let news = answer.news();
        let is_wanted = if self.is_for_person {
            answer.status.is_some() || answer.report.is_some() && self.report_file.is_none()
        } else {
            self.answering.load() < MOST_UNREAD || answer.status.is_some() || !news.is_empty()
        };
        news.into_iter().for_each(|line| self.tell(line));
        if is_wanted {
            let line = serde_json::json!(answer);
            // Only a terminal is shared with the status line, and holding that for a full pipe would silence it.
            let status_line = self.is_for_person.then(|| self.status_line.clone());
            let status_line = status_line.unwrap_or_else(ProgressBar::hidden);
            self.answering
                .run(move || _ = status_line.suspend(|| print(line)));
        }
    }

    /// Tells of the streams once, and of what is to be mended whenever that changes.
    fn check(&mut self, link: &Link, vehicle: &Vehicle, navigator: &Navigator) {
        let mut faults = vehicle.faults();
        if let Err(fault @ (Fault::NotPlaced | Fault::Lost)) = navigator.full_pose() {
            faults.push(fault.to_string());
        }
        let is_first = !std::mem::replace(&mut self.has_checked, true);
        if is_first {
            let system = link.system().unwrap_or_default();
            self.tell(format!(
                "{}, with system id {system}, sends:",
                vehicle.firmware
            ));
            vehicle
                .streams
                .rates()
                .for_each(|line| self.tell(format!("  {line}")));
        }
        for fault in faults.iter().filter(|fault| !self.faults.contains(fault)) {
            self.tell(format!("to mend: {fault}"));
        }
        if faults.is_empty() && (is_first || !self.faults.is_empty()) {
            let mode = vehicle.firmware.handover_mode();
            self.tell(format!(
                "ready: it flies while the vehicle is armed, under way and in {mode} mode"
            ));
        }
        self.faults = faults;
    }

    pub fn finish(&self) {
        self.filing.wait();
        let status_line = self.status_line.clone();
        let _ = self.answering.ask(|| ()).recv_timeout(PATIENCE);
        let cleared = self.telling.ask(move || status_line.finish_and_clear());
        let _ = cleared.recv_timeout(PATIENCE);
    }
}

fn status(control: &str, answer: &Answer, navigator: &Navigator) -> String {
    let place = match answer.pose.zip(answer.uncertainty) {
        Some(([x, y, z, _], deviation)) => format!("at {x:.1}, {y:.1}, {z:.1} ± {deviation:.2} m"),
        None => "place unknown".to_owned(),
    };
    let battery = navigator.status().battery;
    let charge = battery.map(|battery| format!("battery {:.0}%", 100.0 * battery.charge));
    let fault = navigator.fault().map(|(name, _)| name.to_owned());
    let parts = [control.to_owned(), answer.mode.to_owned(), place];
    parts.into_iter().chain(charge).chain(fault).join(" | ")
}
