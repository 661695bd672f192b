//! The one vehicle that is flown: its messages become the navigator's inputs, and commands become its setpoints.

use super::{
    control::{Control, ControlWatch},
    firmware::Firmware,
    frames::from_ned,
    measurements::{self, ImuSample},
    resets::{Continuity, Estimate, Splicer},
    streams::Streams,
};
use crate::{base::geometry::Seconds, contact::Contact, control::Command, navigator::Input};
use mavlink::{
    Message,
    dialects::common::{ATTITUDE_DATA, MavMessage},
};

#[derive(Debug)]
pub struct Vehicle {
    pub firmware: Firmware,
    pub streams: Streams,
    watch: ControlWatch,
    splicer: Splicer,
    attitude: Option<ATTITUDE_DATA>,
    knows_charge: bool,
    /// What has come since these were last taken.
    inputs: Vec<Input>,
    imu: Vec<ImuSample>,
    pub notices: Vec<String>,
}

impl Vehicle {
    pub fn new(firmware: Firmware, baud: Option<u32>, now: Seconds) -> Vehicle {
        Vehicle {
            firmware,
            streams: Streams::new(firmware, baud, now),
            watch: ControlWatch::new(firmware, now),
            splicer: Splicer::default(),
            attitude: None,
            knows_charge: false,
            inputs: Vec::new(),
            imu: Vec::new(),
            notices: Vec::new(),
        }
    }

    /// Only measurements are read. Nothing that comes over MAVLink is an order.
    pub fn hear(&mut self, now: Seconds, message: MavMessage) {
        self.streams.count(message.message_id());
        let is_px4 = self.firmware == Firmware::Px4;
        match message {
            MavMessage::HEARTBEAT(heartbeat) => self.watch.hear_heartbeat(now, &heartbeat),
            MavMessage::EXTENDED_SYS_STATE(state) => {
                self.watch.hear_landed_state(state.landed_state)
            }
            MavMessage::ODOMETRY(odometry) if is_px4 => {
                self.follow(now, measurements::from_odometry(&odometry));
            }
            MavMessage::ATTITUDE(attitude) => self.attitude = Some(attitude),
            MavMessage::LOCAL_POSITION_NED(position) if !is_px4 => {
                let pair = |attitude| measurements::from_position(&position, attitude);
                self.follow(now, self.attitude.as_ref().and_then(pair));
            }
            MavMessage::HIGHRES_IMU(imu) if is_px4 && imu.id == 0 => {
                self.imu.push(measurements::from_highres_imu(&imu));
            }
            MavMessage::RAW_IMU(imu) if !is_px4 && imu.id == 0 => {
                self.imu.push(measurements::from_raw_imu(&imu));
            }
            MavMessage::BATTERY_STATUS(battery) => {
                let reading = measurements::from_battery(&battery);
                self.knows_charge |= reading.charge >= 0.0;
                self.inputs.push(Input::Battery(reading));
            }
            _ => {}
        }
    }

    fn follow(&mut self, now: Seconds, estimate: Option<Estimate>) {
        match estimate.map_or(Continuity::Useless, |estimate| self.splicer.follow(estimate)) {
            Continuity::Useless => return,
            Continuity::Smooth => {}
            Continuity::Spliced(step, turn) => self.notices.push(format!(
                "the autopilot's estimate was reset by {step:.2} m and {turn:.2} rad, which is allowed for"
            )),
            Continuity::Broken => {
                self.imu.clear();
                self.inputs.push(Input::OdometryRestart);
            }
        }
        if let Some(odometry) = self.splicer.odometry() {
            self.watch
                .hear_height(now, odometry.position[2], odometry.velocity[2]);
            self.inputs.push(Input::Odometry(odometry));
        }
    }

    pub fn control(&self, now: Seconds) -> Control {
        self.watch.control(now)
    }

    pub fn take_inputs(&mut self) -> Vec<Input> {
        let samples = std::mem::take(&mut self.imu);
        if !samples.is_empty() {
            self.inputs
                .push(Input::Contact(Contact::Imu(samples), String::new()));
        }
        std::mem::take(&mut self.inputs)
    }

    /// What to send for `command`, in MAVLink's frames: the velocity, and then the yaw rate. None is to send nothing.
    pub fn setpoint(&self, command: Option<Command>) -> Option<[f64; 4]> {
        // With the link lost, a zero may still get through.
        let command = command.filter(|_| self.watch.last_known() == Control::Navigator);
        // PX4 enters offboard mode only while setpoints stream.
        let command = command.or((self.firmware == Firmware::Px4).then(Command::default))?;
        let velocity = self.splicer.in_own_frame(command.velocity.into());
        let [north, east, down] = from_ned(velocity.x, velocity.y, velocity.z).into();
        Some([north, east, down, -command.yaw_rate])
    }

    /// What must be mended before flight.
    pub fn faults(&self) -> Vec<String> {
        let mut faults: Vec<_> = self.streams.faults().collect();
        if !self.knows_charge {
            faults.push("no battery says how much charge it has left: set its capacity".to_owned());
        }
        faults
    }
}
