//! Parameter files: ROS's own layout, or the parameters alone.

use super::table::Params;
use crate::{
    base::{
        document::{Document, Shape, Value},
        file,
        file_error::FileError,
        reader::{Reader, has_decimal_comma},
        spelling::quoted,
    },
    map::Limits,
};
use std::path::Path;

const LARGEST_FILE: usize = 1 << 20;
const MARKER: &str = "ros__parameters";

/// Whether `pattern` names the node of this full name. `*` stands for one part, and `**` for any number.
pub fn names_node(pattern: &str, node: &str) -> bool {
    let parts: Vec<_> = node.split('/').filter(|part| !part.is_empty()).collect();
    // How many parts of the name the pattern so far can stand for. A bare name is in any namespace.
    let mut matched: Vec<usize> = if pattern.contains('/') {
        vec![0]
    } else {
        (0..parts.len()).collect()
    };
    for wanted in pattern.split('/').filter(|part| !part.is_empty()) {
        matched = match (wanted, matched.first()) {
            ("**", Some(&least)) => (least..=parts.len()).collect(),
            _ => matched
                .iter()
                .filter(|&&count| {
                    parts
                        .get(count)
                        .is_some_and(|&part| wanted == "*" || wanted == part)
                })
                .map(|count| count + 1)
                .collect(),
        };
    }
    matched.contains(&parts.len())
}

impl Params {
    /// The defaults, changed by a parameter file as the node takes it.
    pub fn load(path: impl AsRef<Path>) -> Result<Params, FileError> {
        let mut params = Params::default();
        apply_file(&mut params, path.as_ref(), None)?;
        Ok(params)
    }
}

/// Sets the parameters that the file at `path` gives for `node`, or for a `hover_nav` in any namespace.
///
/// A node shares files with other nodes, so it passes over names that are unlike any of ours, and returns them.
pub fn apply_file(
    params: &mut Params,
    path: &Path,
    node: Option<&str>,
) -> Result<Vec<String>, FileError> {
    let text = file::read_text(path, LARGEST_FILE)?;
    let document = Document::parse(&text, Limits::default().nodes)
        .map_err(|problem| FileError::new(path, vec![problem]))?;
    if document.root().get("regions").is_some() {
        return Err(FileError::whole(
            path,
            "this is a map, not a parameter file",
        ));
    }

    let mut sections = Vec::new();
    find_sections(document.root(), "", &mut sections);
    if sections.is_empty() {
        sections.push(("**".to_owned(), document.root()));
    }
    sections.retain(|(pattern, _)| match node {
        Some(node) => names_node(pattern, node),
        None => matches!(pattern.rsplit('/').next(), Some("hover_nav" | "**" | "*")),
    });
    if sections.is_empty() {
        return Err(FileError::whole(
            path,
            format!(
                "no {MARKER} here are for `{}` or `/**`",
                node.unwrap_or("hover_nav")
            ),
        ));
    }
    let mut setter = Setter {
        params,
        reader: Reader::default(),
        seen: Vec::new(),
        foreign: node.map(|_| Vec::new()),
    };
    for (_, section) in sections {
        setter.seen.clear();
        setter.set_all(section, "");
    }
    setter
        .reader
        .finish()
        .map_err(|problems| FileError::new(path, problems))?;
    Ok(setter.foreign.unwrap_or_default())
}

/// Each `ros__parameters` mapping, with the node name that holds it.
fn find_sections<'a>(value: Value<'a>, node: &str, sections: &mut Vec<(String, Value<'a>)>) {
    if value.shape() != Shape::Mapping {
        return;
    }
    for (key, inner) in value.entries() {
        match key.scalar().unwrap_or_default() {
            MARKER => sections.push((node.to_owned(), inner)),
            key if node.is_empty() => find_sections(inner, key, sections),
            key => find_sections(inner, &format!("{node}/{key}"), sections),
        }
    }
}

struct Setter<'a> {
    params: &'a mut Params,
    reader: Reader,
    /// The names that this section has set.
    seen: Vec<String>,
    /// The names that were passed over. None if they are mistakes.
    foreign: Option<Vec<String>>,
}

impl Setter<'_> {
    fn set_all(&mut self, group: Value, prefix: &str) {
        for (key, value) in self.reader.mapping(Some(group), "the parameters") {
            let name = format!("{prefix}{}", key.scalar().unwrap_or_default());
            if value.shape() != Shape::Mapping {
                if let Err(message) = self.set(name, value) {
                    self.reader.note(key, || message);
                }
            } else if name.contains("parameters") {
                self.reader.note(key, || {
                    format!("unknown key {}; did you mean '{MARKER}'?", quoted(&name))
                });
            } else {
                self.set_all(value, &format!("{name}."));
            }
        }
    }

    fn set(&mut self, name: String, value: Value) -> Result<(), String> {
        if let Some(foreign) = self.foreign.as_mut().filter(|_| Params::is_foreign(&name)) {
            foreign.push(name);
            return Ok(());
        }
        let refusal = |cause| format!("parameter {} {cause}", quoted(&name));
        if self.seen.contains(&name) {
            return Err(refusal("is repeated"));
        }
        if has_decimal_comma(value) {
            return Err(refusal("seems to have a decimal comma; write a point"));
        }
        let items = if value.shape() == Shape::List {
            value.children().map(Value::scalar).collect()
        } else {
            Some(Vec::from_iter(value.scalar()))
        };
        let items = items.ok_or_else(|| refusal("must be a flat list"))?;
        self.params
            .set_items(&name, &items)
            .map_err(|error| error.to_string())?;
        self.seen.push(name);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_defaults_are_the_defaults() {
        assert_eq!(
            Params::load("config/params/default.yaml"),
            Ok(Params::default())
        );
    }
}
