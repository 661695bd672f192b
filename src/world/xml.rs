//! XML within limits, and problems by their line.

use crate::base::{file_error::Problem, scalar::number};
use roxmltree::Node;

/// Of nested elements, and of frames given relative to one another.
pub const DEEPEST: usize = 64;

pub type Read<T> = Result<T, Problem>;

pub fn problem(node: Node, message: String) -> Problem {
    Problem::at(
        node.document().text_pos_at(node.range().start).row as usize,
        message,
    )
}

pub fn children<'a>(node: Node<'a, 'a>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

pub fn numbers(node: Node) -> Read<Vec<f64>> {
    let words = node
        .children()
        .filter(Node::is_text)
        .flat_map(|text| text.text().unwrap_or_default().split_whitespace());
    words
        .map(|word| {
            number(word)
                .map_err(|cause| problem(node, format!("<{}>: {cause}", node.tag_name().name())))
        })
        .collect()
}

/// The XML parser recurses, so nesting is bounded before it runs.
pub fn check_depth(text: &str) -> Read<()> {
    let mut depth = 0_usize;
    let mut rest = text;
    while let Some(start) = rest.find('<') {
        rest = &rest[start..];
        let closer = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")]
            .into_iter()
            .find(|(opener, _)| rest.starts_with(opener));
        let mut quote = None;
        let ends_tag = |letter| {
            quote = if quote == Some(letter) {
                None
            } else {
                quote.or(['"', '\''].into_iter().find(|&mark| mark == letter))
            };
            letter == '>' && quote.is_none()
        };
        let Some(end) = closer.map_or_else(|| rest.find(ends_tag), |(_, closer)| rest.find(closer))
        else {
            break;
        };
        if rest.starts_with("</") {
            depth = depth.saturating_sub(1);
        } else if closer.is_none() && !rest[..end].ends_with('/') {
            depth += 1;
        }
        if depth > DEEPEST {
            return Err(Problem::at(
                text[..text.len() - rest.len()].lines().count().max(1),
                format!("elements are nested more than {DEEPEST} deep"),
            ));
        }
        rest = &rest[end.max(1)..];
    }
    Ok(())
}
