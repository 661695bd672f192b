//! A quick count of a map's nodes, since parsing two million of them only to refuse them takes seconds.
//!
//! It knows only the plain ways to write `nodes`. The parser counts again, exactly.

use super::builder::too_many_nodes;
use crate::base::file_error::Problem;

/// Parsing this many is quick, so fewer are left to the parser, which can tell nodes from metadata.
const FEW: usize = 100_000;
const KEY: &str = "nodes:";

pub fn check(source: &str, most: usize) -> Result<(), Problem> {
    let mut count = 0;
    let mut at = 0;
    while let Some(found) = source[at..].find(KEY) {
        let before = &source[..at + found];
        let rest = &source[at + found + KEY.len()..];
        let (entries, length) = match rest.strip_prefix(" {") {
            _ if !before
                .trim_end_matches(' ')
                .ends_with(['\n', '-', ',', '{']) =>
            {
                (0, 0)
            }
            Some(inside) => flow_entries(inside),
            None if rest.starts_with('\n') => {
                block_entries(rest, before.rsplit('\n').next().unwrap_or(before).len())
            }
            None => (0, 0),
        };
        count += entries;
        at = source.len() - rest.len() + length;
        if count > most.max(FEW) {
            return Err(Problem::at(
                before.matches('\n').count() + 1,
                too_many_nodes(most),
            ));
        }
    }
    Ok(())
}

/// The keys at the head of `text` that are indented past `column`, and the bytes that they take.
fn block_entries(text: &str, column: usize) -> (usize, usize) {
    let mut count = 0;
    let mut length = 0;
    let mut first_indent = None;
    for line in text.split_inclusive('\n') {
        let content = line.trim_ascii_start();
        let indent = line.len() - content.len();
        if !content.is_empty() && !content.starts_with('#') {
            if indent <= column {
                break;
            }
            count +=
                usize::from(indent == *first_indent.get_or_insert(indent) && content.contains(':'));
        }
        length += line.len();
    }
    (count, length)
}

/// The positions in the flow mapping that `text` is inside of, up to any quote or comment, and their bytes.
fn flow_entries(text: &str) -> (usize, usize) {
    let mut count = 0;
    let mut depth = 0;
    for (length, byte) in text.bytes().enumerate() {
        match byte {
            b'[' | b'{' => (count, depth) = (count + usize::from(depth == 0), depth + 1),
            b']' | b'}' if depth > 0 => depth -= 1,
            b']' | b'}' | b'"' | b'\'' | b'#' => return (count, length + " {".len()),
            _ => {}
        }
    }
    (count, text.len() + " {".len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_plain_forms_are_counted_exactly() {
        let forms = [
            (
                "- name: r\n  nodes:\n",
                "    n: [0, 0, 0]\n",
                "  links:\n    - {between: [n, n]}\n",
            ),
            (
                "- nodes:\n",
                "    # nodes: {[]\n\n    n:\n      x: 0\n      y: 0\n      z: 0\n",
                "  name: r\n",
            ),
            (
                "- name: r\n  nodes:\n",
                "    n:\n    - 0\n    - 0\n    - 0\n",
                "  metadata:\n    my_nodes:\n      a: b\n",
            ),
            (
                "- {name: r, nodes: {",
                "n: [0, 0, 0], ",
                "}, links: [[n, n]]}\n",
            ),
            (
                "- nodes: {",
                "é: {x: 0, y: 0, z: 0},\n    ",
                "}\n  name: r\n",
            ),
        ];
        for (head, node, tail) in forms {
            let map = format!(
                "regions:\n{}",
                format!("{head}{}{tail}", node.repeat(FEW / 2 + 1)).repeat(2)
            );
            assert!(
                check(&map, FEW + 2).is_ok() && check(&map, FEW + 1).is_err(),
                "{head}{node}"
            );
        }
    }
}
