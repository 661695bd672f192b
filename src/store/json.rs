//! Valid JSON as YAML's events.

use saphyr_parser::{Event, Marker, ScalarStyle, Span};
use std::borrow::Cow;

/// None unless `source` is JSON.
pub fn events(source: &str) -> Option<impl Iterator<Item = (Event<'_>, Span)>> {
    serde_json::from_str::<serde::de::IgnoredAny>(source).ok()?;
    let (bytes, mut at, mut line) = (source.as_bytes(), 0, 1);
    Some(std::iter::from_fn(move || {
        while b" \t\r\n,:".contains(bytes.get(at)?) {
            (line, at) = (line + usize::from(bytes[at] == b'\n'), at + 1);
        }
        let start = at;
        at += 1;
        let event = match bytes[start] {
            b'{' => Event::MappingStart(0, None),
            b'[' => Event::SequenceStart(0, None),
            b'}' => Event::MappingEnd,
            b']' => Event::SequenceEnd,
            b'"' => {
                while bytes[at] != b'"' {
                    at += 1 + usize::from(bytes[at] == b'\\');
                }
                at += 1;
                let inside = &source[start + 1..at - 1];
                let unescaped = inside.contains('\\').then(|| serde_json::from_str(&source[start..at]).ok()).flatten();
                Event::Scalar(unescaped.map_or(Cow::Borrowed(inside), Cow::Owned), ScalarStyle::DoubleQuoted, 0, None)
            }
            _ => {
                at += bytes[at..].iter().take_while(|byte| !b" \t\r\n,]}".contains(byte)).count();
                Event::Scalar(source[start..at].into(), ScalarStyle::Plain, 0, None)
            }
        };
        Some((event, Span::new(Marker::new(start, line, 0), Marker::new(at, line, 0))))
    }))
}
