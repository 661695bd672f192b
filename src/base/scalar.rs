//! Numbers, flags and names as text, wherever they are typed.

use super::{
    geometry::{LARGEST, is_sane},
    spelling::quoted,
};
use std::{
    fmt,
    fmt::{Display, Formatter, Write},
};

const LONGEST_NAME: usize = 256;
pub const BRACKETS: [char; 4] = ['[', ']', '(', ')'];

/// The number that `text` spells, or why it is none.
pub fn number(text: &str) -> Result<f64, String> {
    let text = text.trim();
    // YAML has spellings of its own, such as 0x10 and .inf.
    let yaml = || match text.len() {
        ..40 => serde_yaml::from_str::<serde_yaml::Number>(text)
            .ok()?
            .as_f64(),
        _ => None,
    };
    match text.parse().ok().or_else(yaml) {
        Some(value) if is_sane(value) => Ok(value),
        Some(value) if value.is_finite() => Err(format!("{} is beyond {LARGEST:e}", quoted(text))),
        Some(_) => Err(format!("{} is not finite", quoted(text))),
        None if text.replace(',', ".").parse::<f64>().is_ok() => Err(format!(
            "{} has a decimal comma; write a point",
            quoted(text)
        )),
        None => Err(format!("{} is not a number", quoted(text))),
    }
}

/// Reads as [`number`] does, and refuses one below `least`.
pub fn at_least(least: f64) -> impl Fn(&str) -> Result<f64, String> {
    move |text| match number(text)? {
        value if value < least => Err(format!("{value} is below {least}")),
        value => Ok(value),
    }
}

/// Reads as [`number`] does, and refuses one that is not above 0.
pub fn positive(text: &str) -> Result<f64, String> {
    match number(text)? {
        value if value > 0.0 => Ok(value),
        value => Err(format!("{value} is not above 0")),
    }
}

/// With commas between, and with or without brackets and spaces.
pub fn numbers(text: &str) -> Result<Vec<f64>, String> {
    let parts = text.trim().trim_matches(BRACKETS).split(',');
    parts.map(number).collect()
}

/// `X,Y,Z`.
pub fn position(text: &str) -> Result<[f64; 3], String> {
    numbers(text)?.try_into().map_err(|parts: Vec<_>| {
        let count = parts.len();
        format!("a position is X,Y,Z with decimal points, and this has {count} numbers")
    })
}

pub fn check_name(text: &str) -> Result<(), String> {
    if text.is_empty() {
        Err("must be a name".to_owned())
    } else if text.len() > LONGEST_NAME {
        Err(format!(
            "has a name of over {LONGEST_NAME} bytes, {}",
            quoted(text)
        ))
    } else if text.chars().any(char::is_control) {
        Err(format!(
            "has a name with a control character, {}",
            quoted(text)
        ))
    } else {
        Ok(())
    }
}

pub fn flag(text: &str) -> Result<bool, String> {
    match text.trim().to_lowercase().as_str() {
        "true" | "yes" | "y" | "on" | "1" => Ok(true),
        "false" | "no" | "n" | "off" | "0" => Ok(false),
        _ => Err(format!("{} is neither true nor false", quoted(text))),
    }
}

/// Text that any YAML reader takes as that very text.
pub struct Text<'a>(pub &'a str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let text = self.0;
        let is_word = text.starts_with(char::is_alphabetic)
            && text
                .chars()
                .all(|c| c.is_alphanumeric() || "_-.".contains(c));
        let reserved = ["true", "false", "yes", "no", "on", "off", "y", "n", "null"];
        if is_word && !reserved.iter().any(|word| word.eq_ignore_ascii_case(text)) {
            return f.write_str(text);
        }
        f.write_char('"')?;
        for letter in text.chars() {
            match letter {
                '"' | '\\' => write!(f, "\\{letter}")?,
                '\0'..' '
                | '\u{7f}'..='\u{a0}'
                | '\u{2028}'
                | '\u{2029}'
                | '\u{feff}'
                | '\u{fffe}'
                | '\u{ffff}' => write!(f, "\\u{:04x}", letter as u32)?,
                _ => f.write_char(letter)?,
            }
        }
        f.write_char('"')
    }
}
