//! ROS's six parameter services. Nothing can be set: a limit must not change under a robot in flight.
//!
//! r2r's own panic when a reply cannot be sent, so any `ros2 param` could end a flight.

use crate::{
    base::spelling::quoted,
    params::{Description, ParameterValue, Params},
};
use r2r::rcl_interfaces::{
    msg,
    msg::{
        ListParametersResult, Parameter, ParameterDescriptor, ParameterType as Type,
        SetParametersResult,
    },
    srv::{
        DescribeParameters, GetParameterTypes, GetParameters, ListParameters, SetParameters,
        SetParametersAtomically,
    },
};
use std::collections::{BTreeMap, BTreeSet};

/// Far more than there are. A request for more gets an empty answer.
const MOST_NAMES: usize = 10_000;

pub struct ParameterServer {
    params: Params,
}

impl ParameterServer {
    pub fn new(params: Params) -> ParameterServer {
        ParameterServer { params }
    }

    pub fn params(&self) -> &Params {
        &self.params
    }

    pub fn list(&self, request: &ListParameters::Request) -> ListParameters::Response {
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
        let names: Vec<_> = self
            .known()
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

    pub fn get(&self, request: &GetParameters::Request) -> GetParameters::Response {
        GetParameters::Response {
            values: self.values(&request.names),
        }
    }

    pub fn get_types(&self, request: &GetParameterTypes::Request) -> GetParameterTypes::Response {
        let values = self.values(&request.names);
        GetParameterTypes::Response {
            types: values.iter().map(|value| value.type_).collect(),
        }
    }

    pub fn describe(&self, request: &DescribeParameters::Request) -> DescribeParameters::Response {
        let known = self.known();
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

    pub fn set(&self, request: &SetParameters::Request) -> SetParameters::Response {
        let changes = within_limit(&request.parameters).chunks(1);
        SetParameters::Response {
            results: changes.map(|change| self.apply(change)).collect(),
        }
    }

    pub fn set_atomically(
        &self,
        request: &SetParametersAtomically::Request,
    ) -> SetParametersAtomically::Response {
        SetParametersAtomically::Response {
            result: self.apply(&request.parameters),
        }
    }

    /// The simulator's parameters are no part of the node.
    fn known(&self) -> BTreeMap<&'static str, Description> {
        let all = self.params.describe().into_iter();
        all.filter(|known| !known.name.starts_with("sim."))
            .map(|known| (known.name, known))
            .collect()
    }

    /// An unknown name has no value and no type.
    fn values(&self, names: &[String]) -> Vec<msg::ParameterValue> {
        let known = self.known();
        let value = |name: &String| known.get(name.as_str()).map(|found| message(&found.value));
        within_limit(names)
            .iter()
            .map(|name| value(name).unwrap_or_default())
            .collect()
    }

    /// Setting one to what it is succeeds, so that `ros2 param load` of a dump does.
    fn apply(&self, changes: &[Parameter]) -> SetParametersResult {
        let known = self.known();
        let refusal = changes
            .iter()
            .find_map(|change| match known.get(change.name.as_str()) {
                Some(found) if is_same(&message(&found.value), &change.value) => None,
                Some(_) => Some(format!(
                    "{} is read at start-up; restart the node to change it",
                    quoted(&change.name)
                )),
                None => Some(format!("unknown parameter {}", quoted(&change.name))),
            });
        SetParametersResult {
            successful: refusal.is_none(),
            reason: refusal.unwrap_or_default(),
        }
    }
}

fn descriptor(parameter: &Description) -> ParameterDescriptor {
    ParameterDescriptor {
        type_: message(&parameter.value).type_,
        description: parameter.meaning.to_owned(),
        additional_constraints: parameter.rule.to_string(),
        read_only: true,
        ..Default::default()
    }
}

fn message(value: &ParameterValue) -> msg::ParameterValue {
    let mut message = msg::ParameterValue::default();
    message.type_ = match value.clone() {
        ParameterValue::Flag(flag) => {
            message.bool_value = flag;
            Type::PARAMETER_BOOL as u8
        }
        ParameterValue::Whole(whole) => {
            message.integer_value = whole;
            Type::PARAMETER_INTEGER as u8
        }
        ParameterValue::Number(number) => {
            message.double_value = number;
            Type::PARAMETER_DOUBLE as u8
        }
        ParameterValue::Text(text) => {
            message.string_value = text;
            Type::PARAMETER_STRING as u8
        }
        ParameterValue::Numbers(list) => {
            message.double_array_value = list;
            Type::PARAMETER_DOUBLE_ARRAY as u8
        }
        ParameterValue::Words(list) => {
            message.string_array_value = list;
            Type::PARAMETER_STRING_ARRAY as u8
        }
    };
    message
}

/// An empty list in a file has no type, so `ros2 param` sends it as a list of any.
fn is_same(value: &msg::ParameterValue, other: &msg::ParameterValue) -> bool {
    let are_lists = value.type_.min(other.type_) >= Type::PARAMETER_BYTE_ARRAY as u8;
    let type_ = if are_lists { value.type_ } else { other.type_ };
    *value
        == msg::ParameterValue {
            type_,
            ..other.clone()
        }
}

fn within_limit<T>(asked: &[T]) -> &[T] {
    if asked.len() <= MOST_NAMES {
        asked
    } else {
        &[]
    }
}
