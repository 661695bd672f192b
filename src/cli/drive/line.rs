//! One line of input, read and checked.

use super::orders::{GoalOrder, Orders};
use crate::{
    base::{
        failure::{Failure, invalid},
        geometry::Seconds,
    },
    contact::Contact,
    navigator::Input,
    planner::Closure,
    vehicle::{BatteryReading, Odometry},
};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::value::RawValue;
use std::{
    io::{self, BufRead, Read},
    path::PathBuf,
};

/// A longer line is refused without being kept, in bytes.
const LONGEST_LINE: u64 = 1 << 20;
/// Room for Unix time in seconds, but not in milliseconds.
const LATEST_TIME: Seconds = 1e11;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a JSON object")]
pub struct Line {
    pub t: Seconds,
    position: [f64; 3],
    orientation: [f64; 4],
    velocity: [f64; 3],
    position_variance: Option<[f64; 3]>,
    contacts: Option<Vec<[f64; 3]>>,
    bump: Option<Switch>,
    force: Option<[f64; 3]>,
    switches: Option<Vec<Switch>>,
    imu: Option<Vec<[f64; 7]>>,
    enable: Option<Switch>,
    battery: Option<f64>,

    set: Option<serde_json::Map<String, serde_json::Value>>,
    load_map: Option<PathBuf>,
    set_pose: Option<[f64; 4]>,
    mark: Option<String>,
    reopen: Option<Vec<Closure>>,
    close: Option<Vec<Closure>>,
    cancel: Option<bool>,
    mode: Option<String>,
    goal: Option<GoalOrder>,
    mission: Option<serde_json::Value>,
    pause: Option<bool>,
    save_map: Option<PathBuf>,
    status: Option<bool>,
    peers: Option<Vec<Box<RawValue>>>,
}

/// Some languages have no booleans but 0 and 1.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged, expecting = "expected true or false")]
enum Switch {
    Flag(bool),
    Number(u8),
}

impl Switch {
    fn is_on(self) -> bool {
        match self {
            Switch::Flag(is_on) => is_on,
            Switch::Number(number) => number != 0,
        }
    }
}

/// One JSON object. None once the input has ended.
pub fn next_line<T: DeserializeOwned>(
    input: &mut impl BufRead,
) -> io::Result<Option<Result<T, Failure>>> {
    let mut bytes = Vec::new();
    let length = input
        .by_ref()
        .take(LONGEST_LINE)
        .read_until(b'\n', &mut bytes)?;
    if length == 0 {
        return Ok(None);
    }
    let parsed = if length as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        Err(format!(
            "the line is over the limit of {LONGEST_LINE} bytes"
        ))
    } else {
        parse(&bytes)
    };
    Ok(Some(parsed.map_err(invalid)))
}

fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    let json = bytes
        .strip_prefix("\u{feff}".as_bytes())
        .unwrap_or(bytes)
        .trim_ascii();
    if !json.starts_with(b"{") {
        return Err("the line is not a JSON object".to_owned());
    }
    let mut reader = serde_json::Deserializer::from_slice(json);
    let object =
        serde_path_to_error::deserialize(&mut reader).map_err(|error| error.to_string())?;
    reader.end().map_err(|error| error.to_string())?;
    Ok(object)
}

impl Line {
    pub fn checked(self) -> Result<Line, Failure> {
        if self.t.abs() > LATEST_TIME {
            let cause = format!("t is in seconds, and must be within {LATEST_TIME:e}");
            return Err(invalid(cause));
        }
        let checked = self.odometry().check();
        checked.map_err(|fault| invalid(fault.to_string()))?;
        Ok(self)
    }

    fn odometry(&self) -> Odometry {
        Odometry {
            position_variance: self.position_variance.unwrap_or_default(),
            ..Odometry::new(self.t, self.position, self.orientation, self.velocity)
        }
    }

    /// A switch adds nothing to a sensor that says where the touch is.
    fn contacts(&self) -> impl Iterator<Item = Contact> {
        let points = self.contacts.clone().filter(|points| !points.is_empty());
        let bump = self
            .bump
            .filter(|_| points.is_none())
            .map(|bump| Contact::Bump(bump.is_on()));
        let switches =
            (self.switches.as_ref()).map(|all| all.iter().map(|one| one.is_on()).collect());
        [
            bump,
            self.force.map(Contact::Force),
            points.map(Contact::BodyPoints),
            switches.map(Contact::Switches),
            self.imu.clone().map(Contact::Imu),
        ]
        .into_iter()
        .flatten()
    }

    pub fn battery(&self) -> Option<BatteryReading> {
        self.battery.map(|charge| BatteryReading::new("", charge))
    }

    /// All but the battery's.
    pub fn measurements(&self) -> impl Iterator<Item = Input> {
        let contacts = self
            .contacts()
            .map(|contact| Input::Contact(contact, String::new()));
        let enable = self.enable.map(|enable| Input::Enable(enable.is_on()));
        [Input::Odometry(self.odometry())]
            .into_iter()
            .chain(contacts)
            .chain(enable)
    }

    pub fn into_orders(self) -> Orders {
        Orders {
            set: self.set,
            load_map: self.load_map,
            set_pose: self.set_pose,
            mark: self.mark,
            reopen: self.reopen,
            close: self.close,
            cancel: self.cancel,
            mode: self.mode,
            goal: self.goal,
            mission: self.mission,
            pause: self.pause,
            save_map: self.save_map,
            status: self.status,
            peers: self.peers,
        }
    }
}
