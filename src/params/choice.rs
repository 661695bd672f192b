//! Parameters that are one of a few words. Each is parsed into an enum here, and never compared as text.

use super::value::{Field, ParameterValue, Rule, given, single};
use crate::{
    base::spelling::{quoted, suggestion},
    behavior::Mode,
    contact::ContactFrame,
    localization::Localization,
    vehicle::{Axis, VelocityFrame},
};

/// What `simulate`'s body feels.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum SimulatedSensor {
    Points,
    Bump,
    Wrench,
    None,
}

/// How good `simulate`'s odometry is.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum OdometryGrade {
    Perfect,
    Good,
    Ordinary,
    Poor,
}

/// The rule for an enum's parameter.
pub fn one_of<T: strum::VariantNames>() -> Rule {
    Rule::OneOf(T::VARIANTS.to_vec())
}

pub fn settable_modes() -> Rule {
    Rule::OneOf(Mode::settable().map(Mode::name).collect())
}

fn choose<T: std::str::FromStr>(text: &str, rule: &Rule) -> Result<T, String> {
    text.trim().to_lowercase().parse().map_err(|_| {
        let hint = match rule {
            Rule::OneOf(words) => suggestion(text, words.iter().copied()),
            _ => String::new(),
        };
        format!("{} is not one of {rule}{hint}", quoted(text))
    })
}

macro_rules! word_fields {
    ($($type:ty),*) => {$(
        impl Field for $type {
            fn parse(items: &[&str], rule: &Rule) -> Result<Self, String> {
                choose(single(items)?, rule)
            }

            fn value(&self) -> ParameterValue {
                ParameterValue::Text(<&str>::from(*self).to_owned())
            }
        }
    )*};
}

word_fields!(
    ContactFrame,
    Localization,
    Mode,
    OdometryGrade,
    SimulatedSensor,
    VelocityFrame
);

impl Field for Vec<Axis> {
    fn parse(items: &[&str], rule: &Rule) -> Result<Vec<Axis>, String> {
        given(items).map(|item| choose(item, rule)).collect()
    }

    fn value(&self) -> ParameterValue {
        ParameterValue::Words(
            self.iter()
                .map(|axis| <&str>::from(axis).to_owned())
                .collect(),
        )
    }
}
