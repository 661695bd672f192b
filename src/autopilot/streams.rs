//! The messages that the autopilot is asked for, and how fast each is coming.

use super::firmware::Firmware;
use crate::base::geometry::Seconds;
use mavlink::{
    MessageData,
    dialects::common::{
        ATTITUDE_DATA, BATTERY_STATUS_DATA, EXTENDED_SYS_STATE_DATA, HEARTBEAT_DATA,
        HIGHRES_IMU_DATA, LOCAL_POSITION_NED_DATA, ODOMETRY_DATA, RAW_IMU_DATA,
    },
};

/// Rates are counted over this long.
const COUNTING_TIME: Seconds = 2.0;
/// A stream that comes at under this share of its rate is asked for again.
const SLOW_SHARE: f64 = 0.6;
/// A serial link that is slower than this has no room for the IMU, in baud.
const IMU_BAUD: u32 = 230_400;

/// What a stream is for. Each has the rate to ask for and the least that will do, in Hz.
#[derive(Clone, Copy, Debug)]
struct Purpose {
    wanted: f64,
    least: f64,
    /// What is lost without it, and how to mend that.
    advice: &'static str,
}

const MODE: Purpose = Purpose {
    wanted: 5.0,
    least: 0.5,
    advice: "the link is too poor to fly on",
};
const POSE: Purpose = Purpose {
    wanted: 25.0,
    least: 10.0,
    advice: "nothing is flown without it; the autopilot needs a position estimate, from a DVL, optical flow or the like",
};
const TOUCH: Purpose = Purpose {
    wanted: 200.0,
    least: 100.0,
    advice: "touches will be missed; use a link of 230400 baud or more",
};
const CHARGE: Purpose = Purpose {
    wanted: 1.0,
    least: 0.4,
    advice: "the robot will not know when to go home; set up the battery monitor",
};
const LANDED: Purpose = Purpose {
    wanted: 2.0,
    least: 0.4,
    advice: "nothing is flown until the autopilot says that it is in the air",
};

#[derive(Debug)]
struct Stream {
    id: u32,
    name: &'static str,
    purpose: Purpose,
    is_asked_for: bool,
    count: u32,
    /// Over the last whole counting time, Hz.
    rate: f64,
}

#[derive(Debug)]
pub struct Streams {
    all: Vec<Stream>,
    counted_from: Seconds,
}

fn stream<M: MessageData>(purpose: Purpose) -> Stream {
    Stream {
        id: M::ID,
        name: M::NAME,
        purpose,
        is_asked_for: true,
        count: 0,
        rate: 0.0,
    }
}

impl Streams {
    pub fn new(firmware: Firmware, baud: Option<u32>, now: Seconds) -> Streams {
        let (mut all, imu) = match firmware {
            Firmware::Px4 => (
                vec![
                    stream::<ODOMETRY_DATA>(POSE),
                    stream::<EXTENDED_SYS_STATE_DATA>(LANDED),
                ],
                stream::<HIGHRES_IMU_DATA>(TOUCH),
            ),
            Firmware::ArduCopter | Firmware::ArduSub => (
                vec![
                    stream::<LOCAL_POSITION_NED_DATA>(POSE),
                    stream::<ATTITUDE_DATA>(POSE),
                ],
                stream::<RAW_IMU_DATA>(TOUCH),
            ),
        };
        all.push(Stream {
            is_asked_for: baud.is_none_or(|baud| baud >= IMU_BAUD),
            ..imu
        });
        all.push(stream::<BATTERY_STATUS_DATA>(CHARGE));
        all.push(stream::<HEARTBEAT_DATA>(MODE));
        Streams {
            all,
            counted_from: now,
        }
    }

    pub fn count(&mut self, id: u32) {
        for stream in self.all.iter_mut().filter(|stream| stream.id == id) {
            stream.count += 1;
        }
    }

    /// Returns whether it has, which it does once in each counting time.
    pub fn measure(&mut self, now: Seconds) -> bool {
        let time = now - self.counted_from;
        if time < COUNTING_TIME {
            return false;
        }
        self.counted_from = now;
        for stream in &mut self.all {
            stream.rate = f64::from(std::mem::take(&mut stream.count)) / time;
        }
        true
    }

    /// The id and the wanted rate of each that is too slow.
    pub fn to_ask_for(&self) -> impl Iterator<Item = (u32, f64)> {
        let is_slow = |stream: &&Stream| {
            stream.is_asked_for && stream.rate < SLOW_SHARE * stream.purpose.wanted
        };
        let slow = self.all.iter().filter(is_slow);
        slow.map(|stream| (stream.id, stream.purpose.wanted))
    }

    /// One line for each.
    pub fn rates(&self) -> impl Iterator<Item = String> {
        let line = |stream: &Stream| format!("{:<19}{:>4.0} Hz", stream.name, stream.rate);
        self.all.iter().map(line)
    }

    pub fn faults(&self) -> impl Iterator<Item = String> {
        let slow = self
            .all
            .iter()
            .filter(|stream| stream.rate < stream.purpose.least);
        slow.map(|Stream { name, purpose, .. }| {
            format!(
                "{name} comes at under {} Hz: {}",
                purpose.least, purpose.advice
            )
        })
    }
}
