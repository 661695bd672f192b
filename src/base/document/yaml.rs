//! YAML as events.

use super::events::{ParserEvent, Shape, Token, too_deep};
use crate::base::file_error::Problem;
use granit_parser as parser;
use granit_parser::{ErrorKind, Parser, ScalarStyle, ScanError};

pub fn events(source: &str) -> impl Iterator<Item = Result<ParserEvent<'_>, Problem>> {
    Parser::new_from_str(source).filter_map(move |parsed| {
        let (event, span) = match parsed {
            Ok(parsed) => parsed,
            Err(error) => return Some(Err(syntax_problem(source, &error))),
        };
        let (shape, text, anchor) = match event {
            parser::Event::Scalar {
                value,
                style,
                anchor_id,
                ..
            } => match style {
                ScalarStyle::Plain { .. } if value.is_empty() || span.is_empty() => {
                    (Shape::Empty, "".into(), anchor_id)
                }
                ScalarStyle::Plain { .. } => (Shape::Plain, value, anchor_id),
                _ => (Shape::Quoted, value, anchor_id),
            },
            parser::Event::SequenceStart { anchor_id, .. } => (Shape::List, "".into(), anchor_id),
            parser::Event::MappingStart { anchor_id, .. } => (Shape::Mapping, "".into(), anchor_id),
            parser::Event::Alias { anchor_id, .. } => (Shape::Alias, "".into(), anchor_id),
            parser::Event::SequenceEnd { .. } | parser::Event::MappingEnd { .. } => {
                return Some(Ok(ParserEvent::End));
            }
            _ => return None,
        };
        let line = span.start.line();
        let span = span.start.index()..span.end.index();
        Some(Ok(ParserEvent::Value(Token {
            shape,
            text,
            anchor,
            line,
            span,
        })))
    })
}

fn syntax_problem(source: &str, error: &ScanError) -> Problem {
    let line = error.marker().line().max(1);
    // The parser may notice a bad indent on the line before it, or on the line after.
    for (text, number) in source.lines().zip(1..).skip(line.saturating_sub(2)).take(3) {
        let indent = &text[..text.len() - text.trim_start().len()];
        if indent.contains('\t') && !text.trim().is_empty() && !text.trim_start().starts_with('#') {
            return Problem::at(number, "a tab is used as indent; YAML needs spaces");
        } else if text.contains(":\u{a0}") || indent.contains('\u{a0}') {
            return Problem::at(
                number,
                "there is a no-break space here; YAML needs plain spaces",
            );
        }
    }
    match error.kind() {
        ErrorKind::RecursionLimitExceeded => Problem::at(line, too_deep()),
        _ => Problem::at(
            line.min(source.lines().count().max(1)),
            format!("not valid YAML: {}", error.info()),
        ),
    }
}
