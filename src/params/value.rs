//! Parameter values, from the text that every source is turned into.

use crate::{
    spelling::{quoted, suggestion},
    store::scalar::{flag, number},
};
use std::{fmt, ops::RangeInclusive};

/// A parameter's present value.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(untagged)]
pub enum Value {
    Flag(bool),
    Whole(i64),
    Number(f64),
    Text(String),
    Numbers(Vec<f64>),
    Words(Vec<String>),
}

/// What a parameter may be, beyond its type.
pub enum Rule {
    Any,
    Range(RangeInclusive<f64>),
    OneOf(&'static [&'static str]),
    /// A list of one of these lengths.
    Lengths(&'static [usize]),
    /// Six numbers for each box: the least x, y and z, then the greatest.
    Boxes,
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Rule::Any => Ok(()),
            Rule::Range(range) => write!(f, "{} to {}", range.start(), range.end()),
            Rule::OneOf(words) => f.write_str(&words.join(", ")),
            Rule::Lengths(lengths) => write!(f, "{} numbers", lengths[0]),
            Rule::Boxes => f.write_str("6 numbers a box"),
        }
    }
}

impl Rule {
    fn number(&self, text: &str) -> Result<f64, String> {
        match (self, number(text)?) {
            (Rule::Range(range), value) if !range.contains(&value) => Err(format!("{value} is outside {self}")),
            (_, value) => Ok(value),
        }
    }

    fn word(&self, text: &str) -> Result<String, String> {
        let Rule::OneOf(words) = self else { return Ok(text.to_owned()) };
        let found = words.iter().find(|word| word.eq_ignore_ascii_case(text.trim())).map(|&word| word.to_owned());
        found.ok_or_else(|| {
            format!("{} is not one of {}{}", quoted(text), words.join(", "), suggestion(text, words.iter().copied()))
        })
    }
}

pub trait Field: Sized {
    /// `items` is a list's items, or a scalar alone.
    fn parse(items: &[&str], rule: &Rule) -> Result<Self, String>;
    fn value(&self) -> Value;
}

fn single<'a>(items: &[&'a str]) -> Result<&'a str, String> {
    if let [item] = items { Ok(item) } else { Err(format!("it takes one value, not {}", items.len())) }
}

impl Field for bool {
    fn parse(items: &[&str], _: &Rule) -> Result<bool, String> {
        flag(single(items)?)
    }

    fn value(&self) -> Value {
        Value::Flag(*self)
    }
}

impl Field for f64 {
    fn parse(items: &[&str], rule: &Rule) -> Result<f64, String> {
        rule.number(single(items)?)
    }

    fn value(&self) -> Value {
        Value::Number(*self)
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

    fn value(&self) -> Value {
        Value::Whole(*self as i64)
    }
}

impl Field for String {
    fn parse(items: &[&str], rule: &Rule) -> Result<String, String> {
        rule.word(if items.is_empty() { "" } else { single(items)? })
    }

    fn value(&self) -> Value {
        Value::Text(self.clone())
    }
}

impl Field for Vec<String> {
    fn parse(items: &[&str], rule: &Rule) -> Result<Vec<String>, String> {
        items.iter().filter(|item| !item.is_empty()).map(|&item| rule.word(item)).collect()
    }

    fn value(&self) -> Value {
        Value::Words(self.clone())
    }
}

impl Field for Vec<f64> {
    fn parse(items: &[&str], rule: &Rule) -> Result<Vec<f64>, String> {
        let values: Vec<f64> =
            items.iter().filter(|item| !item.is_empty()).map(|item| number(item)).collect::<Result<_, _>>()?;
        match rule {
            Rule::Lengths(lengths) if !lengths.contains(&values.len()) => {
                Err(format!("it takes {} numbers, not {}", lengths[0], values.len()))
            }
            Rule::Boxes if !values.len().is_multiple_of(6) => {
                Err(format!("it takes six numbers for each box, not {}", values.len()))
            }
            Rule::Boxes if values.chunks(6).any(|b| (0..3).any(|axis| b[axis] > b[axis + 3])) => {
                Err("a box is its least x, y and z, then its greatest".to_owned())
            }
            _ => Ok(values),
        }
    }

    fn value(&self) -> Value {
        Value::Numbers(self.clone())
    }
}
