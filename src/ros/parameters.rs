//! ROS's six parameter services. Nothing can be set: a limit must not change under a robot in flight.
//!
//! r2r's own panic when a reply cannot be sent, so any `ros2 param` could end a flight.

use super::{Fallible, node::Node, replies::Call, wiring::Wiring};
use crate::{
    params::{Params, Rule, Value},
    spelling::quoted,
};
use r2r::rcl_interfaces::{
    msg::{
        ListParametersResult, Parameter, ParameterDescriptor, ParameterType as Type, ParameterValue,
        SetParametersResult,
    },
    srv::{
        DescribeParameters, GetParameterTypes, GetParameters, ListParameters, SetParameters, SetParametersAtomically,
    },
};
use std::collections::{BTreeMap, BTreeSet};

/// Far more than there are. A request for more gets an empty answer.
const MOST_NAMES: usize = 10_000;

pub struct Parameters(BTreeMap<&'static str, (ParameterValue, ParameterDescriptor)>);

fn message(value: Value) -> ParameterValue {
    let mut message = ParameterValue::default();
    match value {
        Value::Flag(flag) => (message.type_, message.bool_value) = (Type::PARAMETER_BOOL as u8, flag),
        Value::Whole(whole) => (message.type_, message.integer_value) = (Type::PARAMETER_INTEGER as u8, whole),
        Value::Number(number) => (message.type_, message.double_value) = (Type::PARAMETER_DOUBLE as u8, number),
        Value::Text(text) => (message.type_, message.string_value) = (Type::PARAMETER_STRING as u8, text),
        Value::Numbers(list) => {
            (message.type_, message.double_array_value) = (Type::PARAMETER_DOUBLE_ARRAY as u8, list)
        }
        Value::Words(list) => (message.type_, message.string_array_value) = (Type::PARAMETER_STRING_ARRAY as u8, list),
    }
    message
}

impl Parameters {
    pub fn new(wiring: &mut Wiring, params: &Params) -> Fallible<Parameters> {
        wiring.serve("~/list_parameters", list)?;
        wiring.serve("~/get_parameters", get)?;
        wiring.serve("~/get_parameter_types", get_types)?;
        wiring.serve("~/describe_parameters", describe)?;
        wiring.serve("~/set_parameters", set)?;
        wiring.serve("~/set_parameters_atomically", set_atomically)?;
        let described = |(name, value, rule, meaning): (&'static str, Value, Rule, &str)| {
            let value = message(value);
            let descriptor = ParameterDescriptor {
                type_: value.type_,
                description: meaning.to_owned(),
                additional_constraints: rule.to_string(),
                read_only: true,
                ..Default::default()
            };
            (name, (value, descriptor))
        };
        Ok(Parameters(params.all().into_iter().filter(|(name, ..)| !name.starts_with("sim.")).map(described).collect()))
    }

    /// An unknown name has no value and no type.
    fn each(&self, names: &[String]) -> impl Iterator<Item = (ParameterValue, ParameterDescriptor)> {
        within_limit(names).iter().map(|name| {
            let (value, descriptor) = self.0.get(name.as_str()).cloned().unwrap_or_default();
            (value, ParameterDescriptor { name: name.clone(), ..descriptor })
        })
    }

    /// Setting one to what it is succeeds, so that `ros2 param load` of a dump does.
    fn verdict(&self, change: &Parameter) -> SetParametersResult {
        let reason = match self.0.get(change.name.as_str()) {
            Some((value, _)) if is_same(value, &change.value) => String::new(),
            Some(_) => format!("{} is read at start-up; restart the node to change it", quoted(&change.name)),
            None => format!("unknown parameter {}", quoted(&change.name)),
        };
        SetParametersResult { successful: reason.is_empty(), reason }
    }
}

/// An empty list in a file has no type, so `ros2 param` sends it as a list of any.
fn is_same(value: &ParameterValue, other: &ParameterValue) -> bool {
    let are_lists = value.type_.min(other.type_) >= Type::PARAMETER_BYTE_ARRAY as u8;
    *value == ParameterValue { type_: if are_lists { value.type_ } else { other.type_ }, ..other.clone() }
}

fn within_limit<T>(asked: &[T]) -> &[T] {
    if asked.len() <= MOST_NAMES { asked } else { &[] }
}

fn list(node: &mut Node, call: Call<ListParameters::Service>) {
    let ListParameters::Request { prefixes, depth } = call.request();
    // A depth of 0 is any.
    let is_shallow = |name: &str| *depth == 0 || (name.matches('.').count() as u64) < *depth;
    let is_under = |name: &str, prefix: &str| {
        name.strip_prefix(prefix).is_some_and(|rest| rest.is_empty() || rest.strip_prefix('.').is_some_and(is_shallow))
    };
    let is_asked = |name: &&str| match prefixes.is_empty() {
        true => is_shallow(name),
        false => within_limit(prefixes).iter().any(|prefix| is_under(name, prefix)),
    };
    let names: Vec<_> = node.parameters.0.keys().copied().filter(is_asked).map(str::to_owned).collect();
    let groups: BTreeSet<_> = names.iter().filter_map(|name| Some(name.rsplit_once('.')?.0.to_owned())).collect();
    call.reply(ListParameters::Response { result: ListParametersResult { names, prefixes: Vec::from_iter(groups) } });
}

fn get(node: &mut Node, call: Call<GetParameters::Service>) {
    let values = node.parameters.each(&call.request().names).map(|(value, _)| value).collect();
    call.reply(GetParameters::Response { values });
}

fn get_types(node: &mut Node, call: Call<GetParameterTypes::Service>) {
    let types = node.parameters.each(&call.request().names).map(|(value, _)| value.type_).collect();
    call.reply(GetParameterTypes::Response { types });
}

fn describe(node: &mut Node, call: Call<DescribeParameters::Service>) {
    let descriptors = node.parameters.each(&call.request().names).map(|(_, descriptor)| descriptor).collect();
    call.reply(DescribeParameters::Response { descriptors });
}

fn set(node: &mut Node, call: Call<SetParameters::Service>) {
    let results =
        within_limit(&call.request().parameters).iter().map(|change| node.parameters.verdict(change)).collect();
    call.reply(SetParameters::Response { results });
}

fn set_atomically(node: &mut Node, call: Call<SetParametersAtomically::Service>) {
    let refusal = call
        .request()
        .parameters
        .iter()
        .map(|change| node.parameters.verdict(change))
        .find(|result| !result.successful);
    let result = refusal.unwrap_or(SetParametersResult { successful: true, reason: String::new() });
    call.reply(SetParametersAtomically::Response { result });
}
