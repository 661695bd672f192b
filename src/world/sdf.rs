//! SDF: the collision shapes of every model, with their poses composed.

use super::{Solid, World};
use crate::{
    geometry::{Pose, Vector, unit},
    spelling::quoted,
    store::{FileError, Problem, file, scalar::number},
};
use nalgebra::{Quaternion, UnitQuaternion};
use parry3d_f64::shape::SharedShape;
use roxmltree::{Document, Node, ParsingOptions};
use rustc_hash::FxHashMap;
use std::path::Path;

pub const LARGEST_FILE: usize = 32 << 20;
/// Of nested elements, and of frames given relative to one another.
const DEEPEST: usize = 64;

type Read<T> = Result<T, Problem>;
/// The models, links and frames of a world or a model, by name.
type Scope<'a> = FxHashMap<&'a str, Node<'a, 'a>>;

fn problem(node: Node, message: String) -> Problem {
    Problem::at(node.document().text_pos_at(node.range().start).row as usize, message)
}

fn children<'a>(node: Node<'a, 'a>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

fn numbers(node: Node) -> Read<Vec<f64>> {
    let words =
        node.children().filter(Node::is_text).flat_map(|text| text.text().unwrap_or_default().split_whitespace());
    words
        .map(|word| number(word).map_err(|cause| problem(node, format!("<{}>: {cause}", node.tag_name().name()))))
        .collect()
}

/// The numbers in the child `tag`, or SDF's default for it.
fn field<const N: usize>(node: Node, tag: &str, default: [f64; N]) -> Read<[f64; N]> {
    let Some(child) = node.children().find(|child| child.has_tag_name(tag)) else {
        let unknown = node.children().find(|child| {
            child.is_element() && !["size", "radius", "length", "normal"].contains(&child.tag_name().name())
        });
        return unknown.map_or(Ok(default), |child| {
            Err(problem(child, format!("unknown element <{}>, and no <{tag}>", child.tag_name().name())))
        });
    };
    let values = numbers(child)?;
    if tag != "normal" && values.iter().any(|&value| value < 0.0) {
        return Err(problem(child, format!("<{tag}> is below 0")));
    }
    values
        .try_into()
        .map_err(|values: Vec<_>| problem(child, format!("<{tag}> takes {N} numbers, not {}", values.len())))
}

fn pose_value(pose: Node) -> Read<Pose> {
    let scale = if matches!(pose.attribute("degrees"), Some("true" | "1")) { 1_f64.to_radians() } else { 1.0 };
    let (at, rotation) = match (&numbers(pose)?[..], pose.attribute("rotation_format")) {
        ([], _) => return Ok(Pose::identity()),
        (&[x, y, z, i, j, k, w], Some("quat_xyzw")) => {
            ([x, y, z], UnitQuaternion::try_new(Quaternion::new(w, i, j, k), 1e-9))
        }
        (&[x, y, z, roll, pitch, yaw], None | Some("euler_rpy")) => {
            ([x, y, z], Some(UnitQuaternion::from_euler_angles(roll * scale, pitch * scale, yaw * scale)))
        }
        (values, _) => {
            return Err(problem(pose, format!("<pose> takes 6 numbers, or 7 as quat_xyzw, not {}", values.len())));
        }
    };
    Ok(Pose::from_parts(at.into(), rotation.ok_or_else(|| problem(pose, "<pose> has a zero quaternion".to_owned()))?))
}

fn scope_of<'a>(owner: Node<'a, 'a>) -> Scope<'a> {
    let frames = owner.children().filter(|child| ["model", "link", "frame"].contains(&child.tag_name().name()));
    frames.filter_map(|child| Some((child.attribute("name")?, child))).collect()
}

/// The pose of `node` in the world or model that owns `scope`. `parent` is that of the element that holds it.
fn pose_in(scope: &Scope, node: Node, parent: Pose) -> Read<Pose> {
    let (mut pose, mut current, mut base) = (Pose::identity(), node, parent);
    for _ in 0..DEEPEST {
        let element = current.children().find(|child| child.has_tag_name("pose"));
        pose = element.map_or(Ok(Pose::identity()), pose_value)? * pose;
        let named = element.and_then(|element| element.attribute("relative_to")).filter(|name| !name.is_empty());
        match named.or(current.attribute("attached_to")) {
            None | Some("") => return Ok(base * pose),
            Some("world" | "__model__") => return Ok(pose),
            Some(name) => {
                current = *scope.get(name).ok_or_else(|| {
                    problem(current, format!("the pose is relative to the unknown frame {}", quoted(name)))
                })?
            }
        }
        base = Pose::identity();
    }
    Err(problem(node, "the poses are relative to one another in a circle".to_owned()))
}

/// None for a kind of geometry that is not read.
fn solid(geometry: Node, pose: Pose) -> Read<Option<Solid>> {
    let (shape, pose) = match geometry.tag_name().name() {
        "box" => {
            field(geometry, "size", [1.0; 3]).map(|[x, y, z]| (SharedShape::cuboid(x / 2.0, y / 2.0, z / 2.0), pose))?
        }
        "sphere" => (SharedShape::ball(field(geometry, "radius", [1.0])?[0]), pose),
        "cylinder" => {
            let ([radius], [length]) = (field(geometry, "radius", [1.0])?, field(geometry, "length", [1.0])?);
            // SDF's cylinders lie along z, and parry's along y.
            (
                SharedShape::cylinder(length / 2.0, radius),
                pose * Pose::rotation(Vector::x() * std::f64::consts::FRAC_PI_2),
            )
        }
        "capsule" => (
            SharedShape::capsule_z(field(geometry, "length", [1.0])?[0] / 2.0, field(geometry, "radius", [0.5])?[0]),
            pose,
        ),
        "plane" => {
            let normal = unit(field(geometry, "normal", [0.0, 0.0, 1.0])?.into())
                .ok_or_else(|| problem(geometry, "<normal> is zero".to_owned()))?;
            (SharedShape::halfspace(<[f64; 3]>::from(normal).into()), pose)
        }
        _ => return Ok(None),
    };
    Ok(Some(Solid { shape, pose }))
}

/// Reads the models and links of `owner`, a world or a model at `pose`.
fn read_owner(owner: Node, pose: Pose, solids: &mut Vec<Solid>, skipped: &mut Vec<String>) -> Read<()> {
    let (scope, name) = (scope_of(owner), quoted(owner.attribute("name").unwrap_or_default()));
    for child in owner.children() {
        match child.tag_name().name() {
            "model" => {
                let is_true =
                    |tag| children(child, tag).any(|flag| matches!(flag.text().map(str::trim), Some("true" | "1")));
                if !owner.has_tag_name("model") && !is_true("static") {
                    skipped.push(format!(
                        "model {} is not static, but is taken to stay where it is",
                        quoted(child.attribute("name").unwrap_or_default())
                    ));
                }
                if child.has_attribute("placement_frame") {
                    skipped.push(format!(
                        "ignored the placement_frame of model {}, which may be misplaced",
                        quoted(child.attribute("name").unwrap_or_default())
                    ));
                }
                read_owner(child, pose * pose_in(&scope, child, Pose::identity())?, solids, skipped)?;
            }
            "link" => {
                let link = pose_in(&scope, child, Pose::identity())?;
                if children(child, "collision").next().is_none() && children(child, "visual").next().is_some() {
                    skipped.push(format!(
                        "link {} of model {name} can be seen but has no <collision>",
                        quoted(child.attribute("name").unwrap_or_default())
                    ));
                }
                for collision in children(child, "collision") {
                    for geometry in
                        children(collision, "geometry").filter_map(|geometry| geometry.first_element_child())
                    {
                        match solid(geometry, pose * pose_in(&scope, collision, link)?)? {
                            Some(solid) => solids.push(solid),
                            None => skipped.push(format!("skipped a {} in model {name}", geometry.tag_name().name())),
                        }
                    }
                }
            }
            "state" => skipped.push("ignored the saved <state>: models are where their own poses put them".to_owned()),
            "include" => {
                let uri = children(child, "uri").find_map(|uri| uri.text()).unwrap_or_default();
                skipped.push(format!("skipped the include of {}", quoted(uri.trim())));
            }
            tag @ ("actor" | "population") => {
                skipped.push(format!("skipped the {tag} {}", quoted(child.attribute("name").unwrap_or_default())))
            }
            _ => {}
        }
    }
    Ok(())
}

/// The XML parser recurses, so nesting is bounded before it runs.
fn check_depth(text: &str) -> Read<()> {
    let (mut depth, mut rest) = (0_usize, text);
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
        let Some(end) = closer.map_or_else(|| rest.find(ends_tag), |(_, closer)| rest.find(closer)) else { break };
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

impl World {
    pub fn load(path: &Path) -> Result<World, FileError> {
        World::parse(&file::read_text(path, LARGEST_FILE)?).map_err(|problem| FileError::new(path, vec![problem]))
    }

    pub fn parse(text: &str) -> Result<World, Problem> {
        check_depth(text)?;
        // Gazebo's own worlds use prefixes, such as gz:, that they never declare.
        let declared = text.replacen(
            "<sdf",
            r#"<sdf xmlns:gz="gz" xmlns:ignition="ignition""#,
            usize::from(!text.contains("xmlns:")),
        );
        let blank_lines = text[..text.len() - text.trim_start().len()].matches('\n').count();
        let options = ParsingOptions { nodes_limit: 4_000_000, ..ParsingOptions::default() };
        let shifted = |problem: Problem| Problem { line: problem.line.map(|line| line + blank_lines), ..problem };
        let document = Document::parse_with_options(declared.trim_start(), options);
        let document = document
            .map_err(|error| shifted(Problem::at(error.pos().row as usize, format!("not valid XML: {error}"))))?;
        let root = document.root_element();
        if !root.has_tag_name("sdf") {
            return Err(shifted(problem(root, format!("the root element is <{}>, not <sdf>", root.tag_name().name()))));
        }
        let (mut solids, mut skipped) = (Vec::new(), Vec::new());
        read_owner(children(root, "world").next().unwrap_or(root), Pose::identity(), &mut solids, &mut skipped)
            .map_err(shifted)?;
        skipped.extend(children(root, "world").nth(1).map(|_| "skipped every world after the first".to_owned()));
        skipped.dedup();
        Ok(World::new(solids, skipped))
    }
}
