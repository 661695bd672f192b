//! ROS's six parameter services. Only the parameters in [`LIVE`] can be changed.
//!
//! r2r's own panic when a reply cannot be sent, so any `ros2 param` could end a flight.

use super::parameter_values::{to_message, to_text};
use crate::{
    base::failure::Failure,
    navigator::{Navigator, Order},
    params::{Description, LIVE, ParameterError, Params},
    ros::{
        convert,
        process::{Fallible, NAME, sent},
    },
    runtime::Clock,
};
use r2r::{
    Publisher, QosProfile,
    rcl_interfaces::{
        msg,
        msg::{
            ListParametersResult, Parameter, ParameterDescriptor, ParameterEvent,
            SetParametersResult,
        },
        srv::{
            DescribeParameters, GetParameterTypes, GetParameters, ListParameters, SetParameters,
            SetParametersAtomically,
        },
    },
};
use std::collections::{BTreeMap, BTreeSet};

/// Far more than there are. A request for more gets an empty answer.
const MOST_NAMES: usize = 10_000;

/// Changes the parameters, which the navigator holds, and announces that.
pub struct ParameterServer {
    events: Publisher<ParameterEvent>,
    node_name: String,
}

impl ParameterServer {
    pub fn new(ros: &mut r2r::Node) -> Fallible<ParameterServer> {
        Ok(ParameterServer {
            events: ros.create_publisher("/parameter_events", QosProfile::default())?,
            node_name: ros.fully_qualified_name()?,
        })
    }

    pub fn set(
        &self,
        request: &SetParameters::Request,
        navigator: &mut Navigator,
        clock: &Clock,
    ) -> SetParameters::Response {
        let changes = within_limit(&request.parameters).chunks(1);
        SetParameters::Response {
            results: changes
                .map(|change| self.apply(change, navigator, clock))
                .collect(),
        }
    }

    pub fn set_atomically(
        &self,
        request: &SetParametersAtomically::Request,
        navigator: &mut Navigator,
        clock: &Clock,
    ) -> SetParametersAtomically::Response {
        SetParametersAtomically::Response {
            result: self.apply(&request.parameters, navigator, clock),
        }
    }

    /// All of them, or none. Setting any to what it is succeeds, so that `ros2 param load` of a dump does.
    fn apply(
        &self,
        changes: &[Parameter],
        navigator: &mut Navigator,
        clock: &Clock,
    ) -> SetParametersResult {
        let before = navigator.config().clone();
        let outcome =
            as_texts(changes).and_then(|texts| navigator.obey(Order::SetParameters(texts)));
        let params = &navigator.config().params;
        if *params != before.params {
            self.announce(changes, params, clock);
        }
        SetParametersResult {
            successful: outcome.is_ok(),
            reason: outcome
                .err()
                .map(|failure| failure.message)
                .unwrap_or_default(),
        }
    }

    fn announce(&self, changes: &[Parameter], params: &Params, clock: &Clock) {
        let names = Vec::from_iter(changes.iter().map(|change| change.name.clone()));
        r2r::log_info!(NAME, "changed {}", names.join(", "));
        let values = values(&names, params);
        let changed = names
            .into_iter()
            .zip(values)
            .map(|(name, value)| Parameter { name, value });
        sent(self.events.publish(&ParameterEvent {
            stamp: convert::header(clock, "").stamp,
            node: self.node_name.clone(),
            changed_parameters: changed.collect(),
            ..Default::default()
        }));
    }
}

pub fn list(request: &ListParameters::Request, params: &Params) -> ListParameters::Response {
    // A depth of 0 is any.
    let is_shallow =
        |name: &str| request.depth == 0 || (name.matches('.').count() as u64) < request.depth;
    let is_under = |name: &str, prefix: &str| match name.strip_prefix(prefix) {
        Some(rest) => rest.is_empty() || rest.strip_prefix('.').is_some_and(is_shallow),
        None => false,
    };
    let is_asked = |name: &&str| match &request.prefixes[..] {
        [] => is_shallow(name),
        prefixes => within_limit(prefixes)
            .iter()
            .any(|prefix| is_under(name, prefix)),
    };
    let names: Vec<_> = known(params)
        .into_keys()
        .filter(is_asked)
        .map(str::to_owned)
        .collect();
    let groups: BTreeSet<_> = names
        .iter()
        .filter_map(|name| Some(name.rsplit_once('.')?.0.to_owned()))
        .collect();
    ListParameters::Response {
        result: ListParametersResult {
            names,
            prefixes: Vec::from_iter(groups),
        },
    }
}

pub fn get(request: &GetParameters::Request, params: &Params) -> GetParameters::Response {
    GetParameters::Response {
        values: values(&request.names, params),
    }
}

pub fn get_types(
    request: &GetParameterTypes::Request,
    params: &Params,
) -> GetParameterTypes::Response {
    let values = values(&request.names, params);
    GetParameterTypes::Response {
        types: values.iter().map(|value| value.type_).collect(),
    }
}

pub fn describe(
    request: &DescribeParameters::Request,
    params: &Params,
) -> DescribeParameters::Response {
    let known = known(params);
    let describe = |name: &String| {
        let found = known.get(name.as_str()).map(descriptor);
        ParameterDescriptor {
            name: name.clone(),
            ..found.unwrap_or_default()
        }
    };
    DescribeParameters::Response {
        descriptors: within_limit(&request.names).iter().map(describe).collect(),
    }
}

/// The simulator's parameters are no part of the node.
fn known(params: &Params) -> BTreeMap<&'static str, Description> {
    let all = params.describe().into_iter();
    all.filter(|known| !known.name.starts_with("sim."))
        .map(|known| (known.name, known))
        .collect()
}

/// An unknown name has no value and no type.
fn values(names: &[String], params: &Params) -> Vec<msg::ParameterValue> {
    let known = known(params);
    let value = |name: &String| {
        known
            .get(name.as_str())
            .map(|found| to_message(&found.value))
    };
    within_limit(names)
        .iter()
        .map(|name| value(name).unwrap_or_default())
        .collect()
}

fn as_texts(changes: &[Parameter]) -> Result<Vec<(String, String)>, Failure> {
    let with_text = |Parameter { name, value }: &Parameter| {
        let text =
            to_text(value).ok_or_else(|| ParameterError::invalid(name, "it cannot be unset"))?;
        Ok((name.clone(), text))
    };
    changes.iter().map(with_text).collect()
}

fn descriptor(parameter: &Description) -> ParameterDescriptor {
    ParameterDescriptor {
        type_: to_message(&parameter.value).type_,
        description: parameter.meaning.to_owned(),
        additional_constraints: parameter.rule.to_string(),
        read_only: !LIVE.contains(&parameter.name),
        ..Default::default()
    }
}

fn within_limit<T>(asked: &[T]) -> &[T] {
    if asked.len() <= MOST_NAMES {
        asked
    } else {
        &[]
    }
}
