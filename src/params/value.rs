//! Parameter values, from the text that every source is turned into.

use crate::base::scalar::{flag, number};
use std::{fmt, ops::RangeInclusive};

/// A parameter's present value.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(untagged)]
pub enum ParameterValue {
    Flag(bool),
    Whole(i64),
    Number(f64),
    Text(String),
    Numbers(Vec<f64>),
    Words(Vec<String>),
}

impl ParameterValue {
    /// As [`Field::parse`] takes them.
    pub fn items(&self) -> Vec<String> {
        match self {
            ParameterValue::Flag(flag) => vec![flag.to_string()],
            ParameterValue::Whole(whole) => vec![whole.to_string()],
            ParameterValue::Number(number) => vec![number.to_string()],
            ParameterValue::Text(text) => vec![text.clone()],
            ParameterValue::Numbers(numbers) => numbers.iter().map(f64::to_string).collect(),
            ParameterValue::Words(words) => words.clone(),
        }
    }

    pub fn is_list(&self) -> bool {
        matches!(self, ParameterValue::Numbers(_) | ParameterValue::Words(_))
    }
}

/// What a parameter may be, beyond its type.
pub enum Rule {
    Any,
    Range(RangeInclusive<f64>),
    OneOf(Vec<&'static str>),
    /// A list of one of these lengths.
    Lengths(&'static [usize]),
    /// Six numbers for each box: the least x, y and z, then the greatest.
    Boxes,
    /// Three numbers for each direction, which are not all zero.
    Directions,
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Rule::Any => Ok(()),
            Rule::Range(range) => write!(f, "{} to {}", range.start(), range.end()),
            Rule::OneOf(words) => f.write_str(&words.join(", ")),
            Rule::Lengths(lengths) => write!(f, "{} numbers", lengths[0]),
            Rule::Boxes => f.write_str("6 numbers a box"),
            Rule::Directions => f.write_str("3 numbers a direction"),
        }
    }
}

impl Rule {
    fn number(&self, text: &str) -> Result<f64, String> {
        match (self, number(text)?) {
            (Rule::Range(range), value) if !range.contains(&value) => {
                Err(format!("{value} is outside {self}"))
            }
            (_, value) => Ok(value),
        }
    }
}

/// The type of a parameter.
pub trait Field: Sized {
    /// `items` is a list's items, or a scalar alone.
    fn parse(items: &[&str], rule: &Rule) -> Result<Self, String>;
    fn value(&self) -> ParameterValue;
}

/// ROS cannot parse an empty list, so one empty word stands for it.
pub fn given<'a>(items: &[&'a str]) -> impl Iterator<Item = &'a str> {
    items.iter().copied().filter(|item| !item.is_empty())
}

pub fn single<'a>(items: &[&'a str]) -> Result<&'a str, String> {
    if let [item] = items {
        Ok(item)
    } else {
        Err(format!("it takes one value, not {}", items.len()))
    }
}

impl Field for bool {
    fn parse(items: &[&str], _: &Rule) -> Result<bool, String> {
        flag(single(items)?)
    }

    fn value(&self) -> ParameterValue {
        ParameterValue::Flag(*self)
    }
}

impl Field for f64 {
    fn parse(items: &[&str], rule: &Rule) -> Result<f64, String> {
        rule.number(single(items)?)
    }

    fn value(&self) -> ParameterValue {
        ParameterValue::Number(*self)
    }
}

impl Field for u64 {
    fn parse(items: &[&str], rule: &Rule) -> Result<u64, String> {
        let text = single(items)?;
        // A seed may be larger than any other number.
        if let (Rule::Any, Ok(whole @ 0..)) = (rule, text.trim().parse::<i64>()) {
            return Ok(whole as u64);
        }
        let value = rule.number(text)?;
        if value >= 0.0 && value.fract() == 0.0 {
            Ok(value as u64)
        } else {
            Err(format!("{value} is not a whole number of 0 or more"))
        }
    }

    fn value(&self) -> ParameterValue {
        ParameterValue::Whole(*self as i64)
    }
}

impl Field for String {
    fn parse(items: &[&str], _: &Rule) -> Result<String, String> {
        let text = if items.is_empty() { "" } else { single(items)? };
        Ok(text.to_owned())
    }

    fn value(&self) -> ParameterValue {
        ParameterValue::Text(self.clone())
    }
}

impl Field for Vec<String> {
    fn parse(items: &[&str], _: &Rule) -> Result<Vec<String>, String> {
        Ok(given(items).map(str::to_owned).collect())
    }

    fn value(&self) -> ParameterValue {
        ParameterValue::Words(self.clone())
    }
}

impl Field for Vec<f64> {
    fn parse(items: &[&str], rule: &Rule) -> Result<Vec<f64>, String> {
        let values: Vec<f64> = given(items).map(number).collect::<Result<_, _>>()?;
        let count = values.len();
        let is_inside_out = |ends: &[f64]| (0..3).any(|axis| ends[axis] > ends[axis + 3]);
        let cause = match rule {
            Rule::Lengths(lengths) if !lengths.contains(&count) => {
                format!("it takes {} numbers, not {count}", lengths[0])
            }
            Rule::Boxes if !count.is_multiple_of(6) => {
                format!("it takes six numbers for each box, not {count}")
            }
            Rule::Boxes if values.chunks(6).any(is_inside_out) => {
                "a box is its least x, y and z, then its greatest".to_owned()
            }
            Rule::Directions if !count.is_multiple_of(3) => {
                format!("it takes three numbers for each direction, not {count}")
            }
            Rule::Directions if values.chunks(3).any(|direction| direction == [0.0; 3]) => {
                "a direction must not be zero".to_owned()
            }
            _ => return Ok(values),
        };
        Err(cause)
    }

    fn value(&self) -> ParameterValue {
        ParameterValue::Numbers(self.clone())
    }
}
