//! Parameters from the command line, and the services that show them.
//!
//! The arguments are read here rather than by r2r, which ignores keys like `/**/hover_nav`, and
//! cannot name the line of a mistake.

use super::Fallible;
use crate::{
    params::{Params, Value, file},
    spelling::quoted,
};
use indexmap::IndexMap;
use r2r::{Parameter, ParameterValue};
use std::sync::{Arc, Mutex};

/// Later arguments override earlier ones.
pub fn read(node: &str) -> Fallible<Params> {
    let (mut params, mut arguments) = (Params::default(), std::env::args().skip(1));
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--params-file" => file::apply(&mut params, arguments.next().unwrap_or_default().as_ref(), Some(node))?,
            "-p" | "--param" => {
                let setting = arguments.next().unwrap_or_default();
                let (name, value) = setting.split_once(":=").unwrap_or((&setting, ""));
                let (target, name) = name.split_once(':').unwrap_or(("**", name));
                if file::names_node(target, node) {
                    params.set_from_text(name, value)?;
                }
            }
            "-r" | "--remap" | "-e" | "--enclave" | "--log-level" | "--log-config-file" | "--log-file-name" => {
                _ = arguments.next()
            }
            "--ros-args" | "--" => {}
            flag if flag.starts_with("--enable-") || flag.starts_with("--disable-") => {}
            // A misspelt --params-file must not leave the robot flying on defaults.
            other => {
                return Err(format!(
                    "unknown argument {}; give parameters as --ros-args -p NAME:=VALUE",
                    quoted(other)
                )
                .into());
            }
        }
    }
    params.check()?;
    Ok(params)
}

/// Parameters that can be read and not set: a limit must not change under a robot in flight.
struct ReadOnly(IndexMap<String, Parameter>);

impl r2r::RosParams for ReadOnly {
    fn register_parameters(
        &mut self,
        _: &str,
        _: Option<Parameter>,
        all: &mut IndexMap<String, Parameter>,
    ) -> r2r::Result<()> {
        *all = self
            .0
            .iter()
            .map(|(name, known)| {
                (name.clone(), Parameter { value: known.value.clone(), description: known.description })
            })
            .collect();
        Ok(())
    }

    fn get_parameter(&mut self, name: &str) -> r2r::Result<ParameterValue> {
        self.0
            .get(name)
            .map(|known| known.value.clone())
            .ok_or_else(|| r2r::Error::InvalidParameterName { name: name.to_owned() })
    }

    fn set_parameter(&mut self, name: &str, value: &ParameterValue) -> r2r::Result<()> {
        self.check_parameter(name, value)
    }

    fn check_parameter(&self, name: &str, value: &ParameterValue) -> r2r::Result<()> {
        match self.0.get(name) {
            Some(known) if known.value == *value => Ok(()),
            Some(_) => Err(r2r::Error::ParameterValueConv {
                name: name.to_owned(),
                msg: "it is read at start-up; restart the node to change it".to_owned(),
            }),
            None => Err(r2r::Error::InvalidParameterName { name: name.to_owned() }),
        }
    }
}

/// This is also what makes the node's clock follow `use_sim_time`.
pub fn serve(ros: &mut r2r::Node, params: &Params) -> Fallible<impl Future<Output = ()> + use<>> {
    let known = params.all().into_iter().map(|(name, value, _, description)| {
        let value = match value {
            Value::Flag(flag) => ParameterValue::Bool(flag),
            Value::Whole(whole) => ParameterValue::Integer(whole),
            Value::Number(number) => ParameterValue::Double(number),
            Value::Text(text) => ParameterValue::String(text),
            Value::Numbers(numbers) => ParameterValue::DoubleArray(numbers),
            Value::Words(words) => ParameterValue::StringArray(words),
        };
        (name.to_owned(), Parameter { value, description })
    });
    let known = known.filter(|(name, _)| !name.starts_with("sim.")).collect();
    Ok(ros.make_derived_parameter_handler(Arc::new(Mutex::new(ReadOnly(known))))?.0)
}
