//! Finds one vehicle among all that talk on a connection, and keeps to it.

use super::{
    connection::{Chunk, Connection, Peer},
    control::Control,
    firmware::Firmware,
    sender::{Address, Outgoing, Sender},
    vehicle::Vehicle,
};
use crate::{base::geometry::Seconds, control::Command, navigator::Input};
use mavlink::{
    MavlinkReader,
    dialects::common::{HEARTBEAT_DATA, MavAutopilot, MavMessage},
    error::MessageReadError,
};
use std::{
    collections::{HashMap, VecDeque},
    io,
    sync::mpsc::Receiver,
};

/// So many peers and other vehicles are remembered, so that ever new ones cannot fill the memory.
const MOST_REMEMBERED: usize = 64;
/// A vehicle that streams is silent after this long.
const SILENCE: Seconds = 0.2;
/// A flood is read in parts of this many chunks, so that ticks go on.
const CHUNKS_A_TICK: usize = 2000;

/// Each peer has its own, since a packet may be split between datagrams.
type Decoder = MavlinkReader<VecDeque<u8>>;

pub struct Link {
    chunks: Receiver<Chunk>,
    sender: Sender,
    baud: Option<u32>,
    /// None takes the first vehicle that is heard.
    wanted_system: Option<u8>,
    decoders: HashMap<Peer, Decoder>,
    found: Option<(Address, Vehicle)>,
    /// When that last sent anything.
    heard: Seconds,
    /// Autopilots that are not ours. None of them ever takes its place.
    others: Vec<Address>,
    /// How many times the streams' rates have been measured.
    measurements: u32,
    notices: Vec<String>,
}

/// The whole packets in what `decoder` has been given. Corrupt and unknown ones are passed over.
fn decoded(decoder: &mut Decoder) -> impl Iterator<Item = (mavlink::MavHeader, MavMessage)> {
    std::iter::from_fn(|| {
        loop {
            match decoder.read_any_message() {
                Ok(packet) => return Some(packet),
                Err(MessageReadError::Io(_)) => return None,
                Err(MessageReadError::Parse(_)) => {}
            }
        }
    })
}

impl Link {
    pub fn open(connection: &Connection, wanted_system: Option<u8>) -> io::Result<Link> {
        let (chunks, outlet) = connection.open()?;
        Ok(Link {
            chunks,
            sender: Sender::start(outlet)?,
            baud: connection.baud(),
            wanted_system,
            decoders: HashMap::new(),
            found: None,
            heard: 0.0,
            others: Vec::new(),
            measurements: 0,
            notices: Vec::new(),
        })
    }

    /// All that has come since the last call, and then whether the navigator has control.
    pub fn receive(&mut self, now: Seconds) -> Vec<Input> {
        for (peer, bytes) in Vec::from_iter(self.chunks.try_iter().take(CHUNKS_A_TICK)) {
            if self.decoders.len() > MOST_REMEMBERED {
                self.decoders.clear();
            }
            let new_decoder = || Decoder::new(VecDeque::new());
            let decoder = self.decoders.entry(peer).or_insert_with(new_decoder);
            decoder.get_mut().extend(bytes);
            for (header, message) in Vec::from_iter(decoded(decoder)) {
                // A setpoint has room for no longer an id.
                let Ok(system) = header.system_id.try_into() else {
                    continue;
                };
                let address = Address {
                    peer,
                    system,
                    component: header.component_id,
                };
                self.hear(now, address, message);
            }
        }
        let mut inputs = Vec::new();
        if let Some((_, vehicle)) = &mut self.found {
            inputs = vehicle.take_inputs();
            self.notices.append(&mut vehicle.notices);
            if vehicle.streams.measure(now) {
                self.measurements += 1;
                self.ask_for_streams();
            }
        }
        inputs.push(Input::Enable(self.has_control(now)));
        inputs
    }

    fn hear(&mut self, now: Seconds, address: Address, message: MavMessage) {
        if let MavMessage::HEARTBEAT(heartbeat) = &message {
            self.meet(now, address, heartbeat);
        }
        if let Some((_, vehicle)) = self.found.as_mut().filter(|(ours, _)| *ours == address) {
            self.heard = now;
            vehicle.hear(now, message);
        }
    }

    fn meet(&mut self, now: Seconds, address: Address, heartbeat: &HEARTBEAT_DATA) {
        let is_ours = self
            .found
            .as_ref()
            .is_some_and(|(ours, _)| *ours == address);
        let is_vehicle = heartbeat.autopilot != MavAutopilot::MAV_AUTOPILOT_INVALID;
        if is_ours || !is_vehicle || self.others.contains(&address) {
            return;
        }
        let is_wanted = self
            .wanted_system
            .is_none_or(|system| system == address.system);
        match (&mut self.found, Firmware::of(heartbeat)) {
            (None, Some(firmware)) if is_wanted => {
                self.found = Some((address, Vehicle::new(firmware, self.baud, now)));
            }
            (Some((ours, vehicle)), Some(firmware))
                if vehicle.firmware == firmware
                    && vehicle.control(now) == Control::LinkLost
                    && is_same_but_for_port(*ours, address) =>
            {
                *ours = address;
            }
            // It may be ours, whose loss has yet to be declared.
            (Some((ours, _)), Some(_))
                if is_same_but_for_port(*ours, address) && now - self.heard > SILENCE =>
            {
                return;
            }
            (_, firmware) => return self.ignore(address, firmware),
        }
        self.sender.send(Outgoing::Target(address));
        self.ask_for_streams();
    }

    fn ignore(&mut self, address: Address, firmware: Option<Firmware>) {
        if self.others.len() < MOST_REMEMBERED {
            self.others.push(address);
            let system = address.system;
            self.notices.push(match firmware {
                Some(firmware) => {
                    format!("another vehicle, {firmware} with system id {system}, is ignored")
                }
                None => format!(
                    "system {system} is ignored: it is no PX4 multirotor, ArduCopter or ArduSub"
                ),
            });
        }
    }

    fn ask_for_streams(&self) {
        let streams = self.vehicle().map(|vehicle| &vehicle.streams);
        for (id, rate) in streams.iter().flat_map(|streams| streams.to_ask_for()) {
            self.sender.send(Outgoing::Request(id, rate));
        }
    }

    pub fn send(&self, command: Option<Command>) {
        let setpoint = self.vehicle().and_then(|vehicle| vehicle.setpoint(command));
        self.sender.send(Outgoing::Setpoint(setpoint));
    }

    /// None until one has been heard.
    pub fn vehicle(&self) -> Option<&Vehicle> {
        self.found.as_ref().map(|(_, vehicle)| vehicle)
    }

    pub fn system(&self) -> Option<u8> {
        self.found.as_ref().map(|(address, _)| address.system)
    }

    pub fn has_control(&self, now: Seconds) -> bool {
        let control = self.vehicle().map(|vehicle| vehicle.control(now));
        control == Some(Control::Navigator)
    }

    /// The first measurement of the rates begins before the streams do.
    pub fn knows_rates(&self) -> bool {
        self.measurements > 1
    }

    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }
}

/// A router that has been restarted sends from a new port.
fn is_same_but_for_port(a: Address, b: Address) -> bool {
    let host = |address: Address| address.peer.map(|peer| peer.ip());
    (host(a), a.system, a.component) == (host(b), b.system, b.component)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{base::geometry::Vector, contact::Contact};

    /// Gives the autopilot, and every input. The time before each packet of a log passes for noise on the line.
    fn read_log(name: &str) -> (Firmware, Vec<Input>) {
        let bytes = std::fs::read(format!("../shared/data/mavlink/{name}.tlog")).unwrap();
        let packets = Vec::from_iter(decoded(&mut Decoder::new(bytes.into())));
        let autopilot = |(header, message): &(mavlink::MavHeader, _)| match message {
            MavMessage::HEARTBEAT(heartbeat) => Some((*header, Firmware::of(heartbeat)?)),
            _ => None,
        };
        let (ours, firmware) = packets.iter().find_map(autopilot).unwrap();
        let mut vehicle = Vehicle::new(firmware, None, 0.0);
        for (header, message) in packets {
            if (header.system_id, header.component_id) == (ours.system_id, ours.component_id) {
                vehicle.hear(0.0, message);
            }
        }
        (firmware, vehicle.take_inputs())
    }

    #[test]
    #[ignore = "needs ../shared/data"]
    fn real_logs_are_read_whole_with_gravity_upward() {
        // pymavlink counts these positions and IMU samples in them.
        for (name, wanted, positions, imu_samples) in [
            ("bluerov", Firmware::ArduSub, 792, 528),
            ("sitl_copter", Firmware::ArduCopter, 2021, 5296),
            ("sitl_sub", Firmware::ArduSub, 2410, 6230),
        ] {
            let (firmware, inputs) = read_log(name);
            assert_eq!(firmware, wanted);
            let Some(Input::Contact(Contact::Imu(samples), _)) = inputs.last() else {
                panic!("{name} has no IMU");
            };
            assert_eq!(samples.len(), imu_samples, "{name}");
            let force = |sample: &[f64; 7]| Vector::new(sample[1], sample[2], sample[3]);
            let mean = samples.iter().map(force).sum::<Vector>() / samples.len() as f64;
            assert!((mean - Vector::z() * 9.8).norm() < 1.0, "{name}: {mean}");
            let odometry = inputs
                .iter()
                .filter(|input| matches!(input, Input::Odometry(_)));
            // The first only starts the splicing, and a few have no fresh attitude.
            assert!(
                odometry.count() as f64 > 0.98 * f64::from(positions),
                "{name}"
            );
        }
    }
}
