//! Recording format 1: the names in the file, and its header.

use crate::params::Params;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const FORMAT: u32 = 1;
/// The name of the MCAP metadata that holds the [`Header`], and its one key.
pub const METADATA: &str = "hover_nav";
pub const HEADER_KEY: &str = "header";

#[derive(
    Clone, Copy, Debug, PartialEq, strum::EnumString, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "snake_case")]
pub enum Topic {
    /// Lists of the navigator's inputs and ticks, as MessagePack, which keeps every bit of a number.
    Calls,
    /// As YAML. The first message after an order to use a map is that map.
    Map,
    Events,
    State,
    Pose,
    Track,
    Log,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    pub format: u32,
    /// Of the program that wrote it.
    pub version: String,
    /// Each parameter's items, as text.
    pub parameters: BTreeMap<String, Vec<String>>,
    /// The name under which the node keeps the file, and may delete it.
    pub kept_as: Option<String>,
    /// The flight began in an earlier file.
    pub is_continuation: bool,
}

impl Header {
    pub fn new(params: &Params) -> Header {
        let parameters = params
            .describe()
            .into_iter()
            .map(|known| (known.name.to_owned(), known.value.items()));
        Header {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            parameters: parameters.collect(),
            kept_as: None,
            is_continuation: false,
        }
    }

    /// The parameters, and the names of those that this release does not take.
    pub fn params(&self) -> (Params, Vec<&str>) {
        let mut params = Params::default();
        let mut refused = Vec::new();
        for (name, items) in &self.parameters {
            let items: Vec<_> = items.iter().map(String::as_str).collect();
            if params.set_items(name, &items).is_err() {
                refused.push(name.as_str());
            }
        }
        (params, refused)
    }
}

/// What a line of the log is about.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Order,
    Refusal,
    Mode,
    Fault,
    Closure,
    Bump,
    /// A goal or a mission has ended well.
    Success,
    /// One was canceled or replaced.
    Stop,
    Failure,
    #[serde(other)]
    Notice,
}

/// The fields of a `foxglove.Log` that are read again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LogLine {
    /// In seconds from the flight's start.
    pub t: f64,
    #[serde(rename = "name")]
    pub subject: Subject,
    pub message: String,
}
