//! Parameters that are one of a few words. Each is parsed into an enum here, and never compared as text.

use super::value::{Field, ParameterValue, Rule, given, single};
use crate::{
    base::spelling::{quoted, suggestion},
    behavior::Mode,
    contact::ContactFrame,
    localization::Localization,
    vehicle::{Axis, VelocityFrame},
};
use strum::VariantArray;

/// What `simulate`'s body feels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum SimulatedSensor {
    Points,
    Bump,
    Wrench,
    None,
}

/// How good `simulate`'s odometry is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum OdometryGrade {
    Perfect,
    Good,
    Ordinary,
    Poor,
}

pub trait Choice: Copy {
    fn all() -> Vec<Self>;
    fn word(self) -> &'static str;
}

impl Choice for Mode {
    fn all() -> Vec<Mode> {
        Mode::settable().collect()
    }

    fn word(self) -> &'static str {
        self.name()
    }
}

macro_rules! enum_choices {
    ($($type:ty),*) => {$(
        impl Choice for $type {
            fn all() -> Vec<Self> {
                Self::VARIANTS.to_vec()
            }

            fn word(self) -> &'static str {
                self.into()
            }
        }
    )*};
}

enum_choices!(
    Axis,
    ContactFrame,
    Localization,
    OdometryGrade,
    SimulatedSensor,
    VelocityFrame
);

pub fn one_of<T: Choice>() -> Rule {
    Rule::OneOf(T::all().into_iter().map(T::word).collect())
}

fn choose<T: Choice>(text: &str) -> Result<T, String> {
    let chosen = T::all()
        .into_iter()
        .find(|choice| choice.word().eq_ignore_ascii_case(text.trim()));
    chosen.ok_or_else(|| {
        let hint = suggestion(text, T::all().into_iter().map(T::word));
        format!("{} is not one of {}{hint}", quoted(text), one_of::<T>())
    })
}

impl<T: Choice> Field for T {
    fn parse(items: &[&str], _: &Rule) -> Result<T, String> {
        choose(single(items)?)
    }

    fn value(&self) -> ParameterValue {
        ParameterValue::Text(self.word().to_owned())
    }
}

impl Field for Vec<Axis> {
    fn parse(items: &[&str], _: &Rule) -> Result<Vec<Axis>, String> {
        given(items).map(choose).collect()
    }

    fn value(&self) -> ParameterValue {
        ParameterValue::Words(self.iter().map(|axis| axis.word().to_owned()).collect())
    }
}
