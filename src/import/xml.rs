//! XML as a tree, read as leniently as Gazebo reads it: prefixes need no declaration, and a comment may hold `--`.

use crate::base::{file_error::Problem, scalar::number};
use quick_xml::{
    Reader,
    escape::unescape,
    events::{BytesStart, Event},
};

const DEEPEST: usize = 200;
const MOST_ELEMENTS: usize = 4_000_000;

#[derive(Debug, Default)]
pub struct Element {
    pub tag: String,
    line: usize,
    attributes: Vec<(String, String)>,
    text: String,
    pub children: Vec<Element>,
}

impl Element {
    /// Gives the root. A byte that is not UTF-8 is replaced, since comments are often in other encodings.
    pub fn parse(bytes: &[u8]) -> Result<Element, Problem> {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let mut reader = Reader::from_str(&text);
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().allow_dangling_amp = true;
        let mut open: Vec<Element> = Vec::new();
        let mut line = 1;
        let mut elements = 0;
        loop {
            let start = reader.buffer_position() as usize;
            let event = reader
                .read_event()
                .map_err(|error| Problem::at(line, format!("not valid XML: {error}")))?;
            match (event, open.last_mut()) {
                (Event::Start(tag), _) => {
                    open.push(Element::opened(&tag, line)?);
                    elements += 1;
                }
                (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                    (Some(child), Some(parent)) => parent.children.push(child),
                    (root, _) => return Ok(root.unwrap_or_default()),
                },
                (Event::Text(text), Some(element)) => element.text.push_str(&text.into_inner()),
                (Event::CData(text), Some(element)) => element.text.push_str(&text.into_inner()),
                (Event::GeneralRef(name), Some(element)) => {
                    element
                        .text
                        .push_str(&unescaped(&format!("&{};", name.into_inner())));
                }
                (Event::Eof, Some(element)) => {
                    return Err(element
                        .problem(format!("not valid XML: <{}> is never closed", element.tag)));
                }
                (Event::Eof, None) => {
                    return Err(Problem::whole("not valid XML: it has no element"));
                }
                _ => {}
            }
            if open.len() > DEEPEST {
                return Err(Problem::at(
                    line,
                    format!("elements are nested more than {DEEPEST} deep"),
                ));
            } else if elements > MOST_ELEMENTS {
                return Err(Problem::at(
                    line,
                    format!("it is over the limit of {MOST_ELEMENTS} elements"),
                ));
            }
            let read = text
                .as_bytes()
                .get(start..reader.buffer_position() as usize);
            line += read
                .unwrap_or_default()
                .iter()
                .filter(|&&byte| byte == b'\n')
                .count();
        }
    }

    fn opened(tag: &BytesStart, line: usize) -> Result<Element, Problem> {
        let mut attributes = Vec::new();
        for attribute in tag.attributes() {
            let attribute =
                attribute.map_err(|error| Problem::at(line, format!("not valid XML: {error}")))?;
            attributes.push((attribute.key.0.to_owned(), unescaped(&attribute.value)));
        }
        Ok(Element {
            tag: tag.name().0.to_owned(),
            line,
            attributes,
            ..Element::default()
        })
    }

    pub fn problem(&self, message: impl Into<String>) -> Problem {
        Problem::at(self.line, message)
    }

    /// None if it is absent or empty.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|(key, _)| key == name)?;
        Some(value.trim()).filter(|value| !value.is_empty())
    }

    pub fn text(&self) -> &str {
        self.text.trim()
    }

    pub fn all(&self, tag: &'static str) -> impl Iterator<Item = &Element> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &'static str) -> Option<&Element> {
        self.all(tag).next()
    }

    /// The first child with the first tag, that one's with the second, and so on.
    pub fn find(&self, path: &[&'static str]) -> Option<&Element> {
        path.iter().try_fold(self, |parent, tag| parent.child(tag))
    }

    /// None if it is absent or empty.
    pub fn child_text(&self, tag: &'static str) -> Option<&str> {
        self.child(tag)
            .map(Element::text)
            .filter(|text| !text.is_empty())
    }

    /// This element, and all that it holds at any depth.
    pub fn descendants(&self) -> Vec<&Element> {
        let mut found = vec![self];
        found.extend(self.children.iter().flat_map(Element::descendants));
        found
    }

    pub fn numbers(&self) -> Result<Vec<f64>, Problem> {
        let parse =
            |word| number(word).map_err(|cause| self.problem(format!("<{}>: {cause}", self.tag)));
        self.text.split_whitespace().map(parse).collect()
    }

    pub fn exactly<const N: usize>(&self) -> Result<[f64; N], Problem> {
        self.numbers()?.try_into().map_err(|values: Vec<_>| {
            self.problem(format!(
                "<{}> takes {N} numbers, not {}",
                self.tag,
                values.len()
            ))
        })
    }
}

/// A stray `&` stands for itself.
fn unescaped(text: &str) -> String {
    unescape(text).unwrap_or(text.into()).into_owned()
}

/// As libsdformat reads a flag.
pub fn is_true(text: Option<&str>) -> bool {
    text.is_some_and(|text| text == "1" || text.eq_ignore_ascii_case("true"))
}
