//! Typed values out of a document. A fault is noted and reading goes on, so that all are listed.

use super::{
    document::{Shape, Value},
    file_error::Problem,
    geometry::Point,
    scalar::{check_name, number},
    spelling::{nearest, quoted, suggestion},
};
use std::fmt::Display;

const MOST_PROBLEMS: usize = 100;
/// A blank `one_way:` or `environment:` must not pass for the default, which allows more.
const MAY_BE_BLANK: [&str; 7] = [
    "nodes", "links", "pipes", "surfaces", "items", "bounds", "metadata",
];

/// For these, `null` can mean only that there is none. For a name, it is the name.
const MAY_BE_NULL: [&str; 14] = [
    "at",
    "along",
    "cost",
    "max_radius",
    "max_speed",
    "home",
    "name",
    "from",
    "to",
    "frame",
    "environment",
    "go",
    "inspect",
    "exploration",
];

fn may_be_blank(key: &str, value: Value) -> bool {
    MAY_BE_BLANK.contains(&key) || value.shape() != Shape::Empty && MAY_BE_NULL.contains(&key)
}

#[derive(Default)]
pub struct Reader {
    problems: Vec<Problem>,
    is_flat: bool,
}

impl Reader {
    /// Notes a fault. The message is made only if it will be shown, since hints are costly.
    pub fn fail<T>(&mut self, value: Value, message: impl FnOnce() -> String) -> Option<T> {
        if self.problems.len() < MOST_PROBLEMS {
            self.problems.push(Problem::at(value.line(), message()));
        }
        None
    }

    pub fn note(&mut self, value: Value, message: impl FnOnce() -> String) {
        self.fail::<()>(value, message);
    }

    pub fn count(&self) -> usize {
        self.problems.len()
    }

    pub fn finish(mut self) -> Result<(), Vec<Problem>> {
        self.problems.sort_by_key(|problem| problem.line);
        if self.problems.len() == MOST_PROBLEMS {
            self.problems.push(Problem::whole(format!(
                "stopped after {MOST_PROBLEMS} errors"
            )));
        }
        self.problems.dedup();
        if self.problems.is_empty() {
            Ok(())
        } else {
            Err(self.problems)
        }
    }

    fn has_shape(&mut self, value: Value, shape: Shape, what: &str) -> bool {
        if value.shape() != shape && !value.is_null() {
            let wanted = if shape == Shape::List {
                "a list"
            } else {
                "a mapping of `key: value` pairs"
            };
            let found = value
                .scalar()
                .map_or_else(String::new, |text| format!(", not {}", quoted(text)));
            self.note(value, || format!("{what} must be {wanted}{found}"));
        }
        value.shape() == shape
    }

    /// An absent or empty value is an empty list.
    pub fn list<'a>(
        &mut self,
        value: Option<Value<'a>>,
        what: &str,
    ) -> impl Iterator<Item = Value<'a>> + use<'a> {
        value
            .filter(|&value| self.has_shape(value, Shape::List, what))
            .into_iter()
            .flat_map(Value::children)
    }

    /// An absent or empty value is an empty mapping.
    pub fn mapping<'a>(
        &mut self,
        value: Option<Value<'a>>,
        what: &str,
    ) -> Vec<(Value<'a>, Value<'a>)> {
        value
            .filter(|&value| self.has_shape(value, Shape::Mapping, what))
            .map(Value::entries)
            .unwrap_or_default()
    }

    /// The value of each of `keys`, of which the first `required` must be there.
    pub fn fields<'a, const N: usize>(
        &mut self,
        value: Value<'a>,
        what: &str,
        keys: [&str; N],
        required: usize,
    ) -> [Option<Value<'a>>; N] {
        self.fields_of(value, what, keys, required, |_| true)
    }

    /// The same, in another program's file. Other keys are left alone, unless they look like slips for these.
    pub fn fields_among_others<'a, const N: usize>(
        &mut self,
        value: Value<'a>,
        what: &str,
        keys: [&str; N],
        required: usize,
    ) -> [Option<Value<'a>>; N] {
        self.fields_of(value, what, keys, required, |key| {
            nearest(key, keys).is_some()
        })
    }

    /// An unknown key is a fault if `is_slip` says so.
    fn fields_of<'a, const N: usize>(
        &mut self,
        value: Value<'a>,
        what: &str,
        keys: [&str; N],
        required: usize,
        is_slip: impl Fn(&str) -> bool,
    ) -> [Option<Value<'a>>; N] {
        let mut found = [None; N];
        let before = self.count();
        for (key, field) in self.mapping(Some(value), what) {
            let text = key.scalar().unwrap_or_default();
            match keys.iter().position(|&known| known == text) {
                Some(index) if found[index].replace(field).is_some() => {
                    self.note(key, || format!("the key {} is repeated", quoted(text)))
                }
                Some(_) if field.is_null() && !may_be_blank(text, field) => {
                    self.note(key, || format!("{} has no value", quoted(text)))
                }
                Some(_) => {}
                None if text
                    .split_once(':')
                    .is_some_and(|(head, _)| keys.contains(&head)) =>
                {
                    self.note(key, || {
                        format!("{} needs a space after its colon", quoted(text))
                    })
                }
                None if key.is_crowded() && number(text).is_ok() => self.note(key, || {
                    format!(
                        "a decimal comma stands before {}; write a point",
                        quoted(text)
                    )
                }),
                None if !is_slip(text) => {}
                None => self.note(key, || {
                    let hint = Some(suggestion(text, keys)).filter(|hint| !hint.is_empty());
                    format!(
                        "unknown key {} in {what}{}",
                        quoted(text),
                        hint.unwrap_or(format!("; the keys are {}", keys.join(", ")))
                    )
                }),
            }
        }
        let found = found.map(|field| field.filter(|field| field.shape() != Shape::Empty));
        // A misspelt key is already reported, and is the likely cause.
        if self.count() == before {
            for (key, field) in keys.iter().zip(found).take(required) {
                if field.is_none() {
                    self.note(value, || format!("{what} needs '{key}'"));
                }
            }
        }
        found
    }

    pub fn name<'a>(&mut self, value: Value<'a>, what: &str) -> Option<&'a str> {
        let text = value.scalar().unwrap_or_default();
        match check_name(text) {
            Ok(()) => Some(text),
            Err(cause) => self.fail(value, || format!("{what} {cause}")),
        }
    }

    /// A scalar as `parse` reads it. An absent or null one is None, and no fault.
    pub fn scalar<T>(
        &mut self,
        value: Option<Value>,
        what: impl Display,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Option<T> {
        let value = value.filter(|value| !value.is_null())?;
        match value
            .scalar()
            .ok_or_else(|| "expected a single value".to_owned())
            .and_then(parse)
        {
            Ok(parsed) => Some(parsed),
            Err(cause) => self.fail(value, || format!("{what}: {cause}")),
        }
    }

    /// From now on a position is an x and a y, and its z is 0.
    pub fn expect_flat_positions(&mut self) {
        self.is_flat = true;
    }

    pub fn position(&mut self, value: Value, what: impl Display) -> Option<Point> {
        let (wanted, form) = if self.is_flat {
            (2, "[x, y], as in the rest of this map")
        } else {
            (3, "[x, y, z]")
        };
        let parts = match value.shape() {
            Shape::Mapping if self.is_flat => {
                let [x, y] = self.fields(value, &what.to_string(), ["x", "y"], wanted);
                [x, y, None]
            }
            Shape::Mapping => self.fields(value, &what.to_string(), ["x", "y", "z"], wanted),
            Shape::List => {
                let count = value.children().count();
                if count > wanted {
                    return self.fail(value, || format!("{what} has {count} coordinates, not {form}; write a point for any decimal comma"));
                } else if has_decimal_comma(value) {
                    return self.fail(value, || format!("{what} seems to have a decimal comma; write a point, or space all its commas alike"));
                } else if count < wanted {
                    return self.fail(value, || {
                        format!("{what} has {count} coordinates, but a position is {form}")
                    });
                }
                let mut children = value.children();
                [(); 3].map(|()| children.next())
            }
            _ => return self.fail(value, || format!("{what} must be a position, {form}")),
        };
        if parts.iter().flatten().any(|part| part.is_null()) {
            return self.fail(value, || format!("{what} has an empty coordinate"));
        }
        let [x, y, z] = parts.map(|part| self.scalar(part, &what, number));
        Some(Point::new(x?, y?, if self.is_flat { 0.0 } else { z? }))
    }
}

/// `[1,5, 2]` is a list of three, but was hardly meant as one.
pub fn has_decimal_comma(list: Value) -> bool {
    let is_whole = |value: Value| {
        value.scalar().is_some_and(|text| {
            text.trim_start_matches('-')
                .bytes()
                .all(|b| b.is_ascii_digit())
        })
    };
    // Nearly every list ends here, which matters when there are millions.
    if !list.children().any(Value::is_crowded) {
        return false;
    }
    let mut pairs = list.children().zip(list.children().skip(1));
    pairs.clone().any(|(a, b)| {
        b.is_crowded()
            && is_whole(a)
            && is_whole(b)
            && !b.scalar().is_some_and(|text| text.starts_with('-'))
    }) && pairs.any(|(_, b)| !b.is_crowded())
}
