//! Parameters that are one of a few words. Each is parsed into an enum here, and never compared as text.

use super::value::{Field, ParameterValue, Rule, given, single};
use crate::{
    base::spelling::{quoted, suggestion},
    behavior::Mode,
    contact::ContactFrame,
    localization::{DriftFreeAxis, Localization},
    vehicle::{Axis, BodyShape, VelocityFrame},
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
    Switches,
    Imu,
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
    BodyShape,
    ContactFrame,
    Localization,
    Mode,
    OdometryGrade,
    SimulatedSensor,
    VelocityFrame
);

macro_rules! word_list_fields {
    ($($type:ty),*) => {$(
        impl Field for Vec<$type> {
            fn parse(items: &[&str], rule: &Rule) -> Result<Self, String> {
                given(items).map(|item| choose(item, rule)).collect()
            }

            fn value(&self) -> ParameterValue {
                let words = self.iter().map(|word| <&str>::from(word).to_owned());
                ParameterValue::Words(words.collect())
            }
        }
    )*};
}

word_list_fields!(Axis, DriftFreeAxis);
