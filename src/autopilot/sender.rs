//! The thread that sends. It keeps the setpoints coming whatever holds the navigator up, and ends with zeros.

use super::connection::{Outlet, Peer};
use crate::runtime::{Beat, spawn};
use mavlink::{
    MavHeader,
    dialects::common::{
        COMMAND_LONG_DATA, HEARTBEAT_DATA, MavAutopilot, MavCmd, MavComponent, MavFrame,
        MavMessage, MavModeFlag, MavState, MavType, PositionTargetTypemask,
        SET_POSITION_TARGET_LOCAL_NED_DATA,
    },
    write_v2_msg,
};
use std::{
    io,
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread::{JoinHandle, sleep},
    time::{Duration, Instant},
};

/// A setpoint is repeated after this long, and as zero once it is this old.
const LONGEST_GAP: Duration = Duration::from_millis(65);
const STALE: Duration = Duration::from_millis(300);
/// On stopping, zero is sent this many times, this far apart.
const FINAL_ZEROS: usize = 3;
const FINAL_ZERO_PERIOD: Duration = Duration::from_millis(30);
/// In seconds.
const HEARTBEAT_PERIOD: f64 = 1.0;
/// Every part of a setpoint is to be ignored but the velocity and the yaw rate.
const VELOCITY_AND_YAW_RATE: u16 = 0x05C7;
const MAVLINK_VERSION: u8 = 3;

/// Where an autopilot is to be found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Address {
    pub peer: Peer,
    pub system: u8,
    pub component: u8,
}

/// All that is ever sent, besides a heartbeat. None of it arms, takes off or changes the mode.
#[derive(Debug)]
pub enum Outgoing {
    Target(Address),
    /// The velocity and the yaw rate, in MAVLink's frames. None stops the stream.
    Setpoint(Option<[f64; 4]>),
    /// A message's id, and the rate at which it is wanted, Hz.
    Request(u32, f64),
}

pub struct Sender {
    queue: Option<mpsc::Sender<Outgoing>>,
    thread: Option<JoinHandle<()>>,
}

struct Transmitter {
    outlet: Outlet,
    target: Address,
    sequence: u8,
    began: Instant,
    /// With when it was given.
    setpoint: Option<([f64; 4], Instant)>,
    last_sent: Instant,
}

impl Sender {
    pub fn start(outlet: Outlet) -> io::Result<Sender> {
        let (queue, outgoing) = mpsc::channel();
        let transmitter = Transmitter {
            outlet,
            target: Address {
                peer: None,
                system: 1,
                component: 1,
            },
            sequence: 0,
            began: Instant::now(),
            setpoint: None,
            last_sent: Instant::now(),
        };
        Ok(Sender {
            queue: Some(queue),
            thread: Some(spawn("sending", move || transmitter.run(&outgoing))?),
        })
    }

    pub fn send(&self, outgoing: Outgoing) {
        if let Some(queue) = &self.queue {
            let _ = queue.send(outgoing);
        }
    }
}

impl Drop for Sender {
    /// Waits for the last zeros, after a panic too.
    fn drop(&mut self) {
        self.queue = None;
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

impl Transmitter {
    fn run(mut self, outgoing: &Receiver<Outgoing>) {
        let mut heartbeat = Beat::every(HEARTBEAT_PERIOD);
        loop {
            match outgoing.recv_timeout(LONGEST_GAP.saturating_sub(self.last_sent.elapsed())) {
                Ok(Outgoing::Target(target)) => self.target = target,
                Ok(Outgoing::Request(id, rate)) => self.request(id, rate),
                Ok(Outgoing::Setpoint(setpoint)) => {
                    self.setpoint = setpoint.map(|setpoint| (setpoint, Instant::now()));
                    self.send_setpoint();
                }
                Err(RecvTimeoutError::Timeout) => self.send_setpoint(),
                Err(RecvTimeoutError::Disconnected) => break,
            }
            if heartbeat.is_due(self.began.elapsed().as_secs_f64()) {
                self.send_heartbeat();
            }
        }
        // With no stream there is nothing to stop, and a zero could cancel a take-off.
        self.setpoint = self.setpoint.map(|(_, given)| ([0.0; 4], given));
        for _ in 0..FINAL_ZEROS {
            self.send_setpoint();
            sleep(FINAL_ZERO_PERIOD);
        }
    }

    fn send_setpoint(&mut self) {
        self.last_sent = Instant::now();
        let Some((setpoint, given)) = self.setpoint else {
            return;
        };
        let is_fresh = given.elapsed() < STALE;
        let [vx, vy, vz, yaw_rate] = setpoint.map(|part| if is_fresh { part as f32 } else { 0.0 });
        let data = SET_POSITION_TARGET_LOCAL_NED_DATA {
            time_boot_ms: self.began.elapsed().as_millis() as u32,
            target_system: self.target.system,
            target_component: self.target.component,
            coordinate_frame: MavFrame::MAV_FRAME_LOCAL_NED,
            type_mask: PositionTargetTypemask::from_bits_retain(VELOCITY_AND_YAW_RATE),
            vx,
            vy,
            vz,
            yaw_rate,
            ..Default::default()
        };
        self.send(&MavMessage::SET_POSITION_TARGET_LOCAL_NED(data));
    }

    fn request(&mut self, id: u32, rate: f64) {
        let microseconds = 1e6 / rate;
        self.send(&MavMessage::COMMAND_LONG(COMMAND_LONG_DATA {
            command: MavCmd::MAV_CMD_SET_MESSAGE_INTERVAL,
            target_system: self.target.system,
            target_component: self.target.component,
            param1: id as f32,
            param2: microseconds as f32,
            ..Default::default()
        }));
    }

    fn send_heartbeat(&mut self) {
        self.send(&MavMessage::HEARTBEAT(HEARTBEAT_DATA {
            mavtype: MavType::MAV_TYPE_ONBOARD_CONTROLLER,
            autopilot: MavAutopilot::MAV_AUTOPILOT_INVALID,
            base_mode: MavModeFlag::empty(),
            custom_mode: 0,
            system_status: MavState::MAV_STATE_ACTIVE,
            mavlink_version: MAVLINK_VERSION,
        }));
    }

    /// As the vehicle's own companion computer. As a ground station it would hide the loss of the real one.
    fn send(&mut self, message: &MavMessage) {
        self.sequence = self.sequence.wrapping_add(1);
        let header = MavHeader {
            system_id: self.target.system.into(),
            component_id: MavComponent::MAV_COMP_ID_ONBOARD_COMPUTER as u8,
            sequence: self.sequence,
        };
        let mut packet = Vec::new();
        if write_v2_msg(&mut packet, header, message).is_ok() {
            self.outlet.send(self.target.peer, &packet);
        }
    }
}
