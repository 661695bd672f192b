//! Feeds the YAML parser's events to the builder.

use super::{
    builder::{Builder, Token, too_deep},
    tree::{Document, Shape},
};
use crate::base::file_error::Problem;
use granit_parser::{ErrorKind, Event, Parser, ScalarStyle, ScanError};

impl<'a> Document<'a> {
    /// `most_nodes` bounds the entries under keys called `nodes`, and with them the whole document.
    pub fn parse(source: &'a str, most_nodes: usize) -> Result<Document<'a>, Problem> {
        let mut builder = Builder::new(source, most_nodes);
        for parsed in Parser::new_from_str(source) {
            let (event, span) = parsed.map_err(|error| syntax_problem(source, &error))?;
            let (shape, text, anchor) = match event {
                Event::Scalar {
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
                Event::SequenceStart { anchor_id, .. } => (Shape::List, "".into(), anchor_id),
                Event::MappingStart { anchor_id, .. } => (Shape::Mapping, "".into(), anchor_id),
                Event::Alias { anchor_id, .. } => (Shape::Alias, "".into(), anchor_id),
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                    builder.close();
                    continue;
                }
                _ => continue,
            };
            let token = Token {
                shape,
                text,
                anchor,
                line: span.start.line(),
                span: span.start.index()..span.end.index(),
            };
            let at_line = |message| Problem::at(token.line, message);
            builder.add(&token).map_err(at_line)?;
        }
        builder.finish()
    }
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
