//! Valid JSON as events. It is YAML too, but large maps that programs write load far faster this way.

use super::events::{Event, Shape, Token};
use std::borrow::Cow;

/// None unless `source` is JSON.
pub fn events(source: &str) -> Option<impl Iterator<Item = Event<'_>>> {
    serde_json::from_str::<serde::de::IgnoredAny>(source).ok()?;
    let bytes = source.as_bytes();
    let mut at = 0;
    let mut line = 1;
    Some(std::iter::from_fn(move || {
        while b" \t\r\n,:".contains(bytes.get(at)?) {
            line += usize::from(bytes[at] == b'\n');
            at += 1;
        }
        let start = at;
        at += 1;
        let (shape, text) = match bytes[start] {
            b'{' => (Shape::Mapping, "".into()),
            b'[' => (Shape::List, "".into()),
            b'}' | b']' => return Some(Event::End),
            b'"' => {
                while bytes[at] != b'"' {
                    at += 1 + usize::from(bytes[at] == b'\\');
                }
                at += 1;
                let inside = &source[start + 1..at - 1];
                let unescaped = inside
                    .contains('\\')
                    .then(|| serde_json::from_str(&source[start..at]).ok())
                    .flatten();
                (
                    Shape::Quoted,
                    unescaped.map_or(Cow::Borrowed(inside), Cow::Owned),
                )
            }
            _ => {
                at += bytes[at..]
                    .iter()
                    .take_while(|byte| !b" \t\r\n,]}".contains(byte))
                    .count();
                (Shape::Plain, source[start..at].into())
            }
        };
        Some(Event::Value(Token {
            shape,
            text,
            anchor: 0,
            line,
            span: start..at,
        }))
    }))
}
