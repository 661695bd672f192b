//! SDF: the collision shapes of every model, with their poses composed.

use super::{
    poses::{pose_in, scope_of},
    scene::World,
    solid::Solid,
    xml::{Read, check_depth, children, numbers, problem},
};
use crate::base::{
    file,
    file_error::{FileError, Problem},
    geometry::{Pose, Vector, unit},
    spelling::quoted,
};
use parry3d_f64::shape::SharedShape;
use roxmltree::{Document, Node, ParsingOptions};
use std::path::Path;

const LARGEST_FILE: usize = 32 << 20;

fn name_of(node: Node) -> String {
    quoted(node.attribute("name").unwrap_or_default())
}

/// The numbers in the child `tag`, or SDF's default for it.
fn field<const N: usize>(node: Node, tag: &str, default: [f64; N]) -> Read<[f64; N]> {
    let Some(child) = node.children().find(|child| child.has_tag_name(tag)) else {
        let unknown = node.children().find(|child| {
            child.is_element()
                && !["size", "radius", "length", "normal"].contains(&child.tag_name().name())
        });
        return unknown.map_or(Ok(default), |child| {
            Err(problem(
                child,
                format!(
                    "unknown element <{}>, and no <{tag}>",
                    child.tag_name().name()
                ),
            ))
        });
    };
    let values = numbers(child)?;
    if tag != "normal" && values.iter().any(|&value| value < 0.0) {
        return Err(problem(child, format!("<{tag}> is below 0")));
    }
    values.try_into().map_err(|values: Vec<_>| {
        problem(
            child,
            format!("<{tag}> takes {N} numbers, not {}", values.len()),
        )
    })
}

/// None for a kind of geometry that is not read.
fn solid(geometry: Node, pose: Pose) -> Read<Option<Solid>> {
    let (shape, pose) = match geometry.tag_name().name() {
        "box" => field(geometry, "size", [1.0; 3])
            .map(|[x, y, z]| (SharedShape::cuboid(x / 2.0, y / 2.0, z / 2.0), pose))?,
        "sphere" => (
            SharedShape::ball(field(geometry, "radius", [1.0])?[0]),
            pose,
        ),
        "cylinder" => {
            let [radius] = field(geometry, "radius", [1.0])?;
            let [length] = field(geometry, "length", [1.0])?;
            // SDF's cylinders lie along z, and parry's along y.
            (
                SharedShape::cylinder(length / 2.0, radius),
                pose * Pose::rotation(Vector::x() * std::f64::consts::FRAC_PI_2),
            )
        }
        "capsule" => (
            SharedShape::capsule_z(
                field(geometry, "length", [1.0])?[0] / 2.0,
                field(geometry, "radius", [0.5])?[0],
            ),
            pose,
        ),
        "plane" => {
            let normal = unit(field(geometry, "normal", [0.0, 0.0, 1.0])?.into())
                .ok_or_else(|| problem(geometry, "<normal> is zero".to_owned()))?;
            (
                SharedShape::halfspace(<[f64; 3]>::from(normal).into()),
                pose,
            )
        }
        _ => return Ok(None),
    };
    Ok(Some(Solid { shape, pose }))
}

/// Reads the models and links of `owner`, a world or a model at `pose`.
fn read_owner(
    owner: Node,
    pose: Pose,
    solids: &mut Vec<Solid>,
    skipped: &mut Vec<String>,
) -> Read<()> {
    let scope = scope_of(owner);
    let name = name_of(owner);
    for child in owner.children() {
        match child.tag_name().name() {
            "model" => {
                let is_true = |tag| {
                    children(child, tag)
                        .any(|flag| matches!(flag.text().map(str::trim), Some("true" | "1")))
                };
                if !owner.has_tag_name("model") && !is_true("static") {
                    skipped.push(format!(
                        "model {} is not static, but is taken to stay where it is",
                        name_of(child)
                    ));
                }
                if child.has_attribute("placement_frame") {
                    skipped.push(format!(
                        "ignored the placement_frame of model {}, which may be misplaced",
                        name_of(child)
                    ));
                }
                read_owner(
                    child,
                    pose * pose_in(&scope, child, Pose::identity())?,
                    solids,
                    skipped,
                )?;
            }
            "link" => {
                let link = pose_in(&scope, child, Pose::identity())?;
                if children(child, "collision").next().is_none()
                    && children(child, "visual").next().is_some()
                {
                    skipped.push(format!(
                        "link {} of model {name} can be seen but has no <collision>",
                        name_of(child)
                    ));
                }
                for collision in children(child, "collision") {
                    for geometry in children(collision, "geometry")
                        .filter_map(|geometry| geometry.first_element_child())
                    {
                        match solid(geometry, pose * pose_in(&scope, collision, link)?)? {
                            Some(solid) => solids.push(solid),
                            None => skipped.push(format!(
                                "skipped a {} in model {name}",
                                geometry.tag_name().name()
                            )),
                        }
                    }
                }
            }
            "state" => skipped.push(
                "ignored the saved <state>: models are where their own poses put them".to_owned(),
            ),
            "include" => {
                let uri = children(child, "uri")
                    .find_map(|uri| uri.text())
                    .unwrap_or_default();
                skipped.push(format!("skipped the include of {}", quoted(uri.trim())));
            }
            tag @ ("actor" | "population") => {
                skipped.push(format!("skipped the {tag} {}", name_of(child)))
            }
            _ => {}
        }
    }
    Ok(())
}

impl World {
    pub fn load(path: &Path) -> Result<World, FileError> {
        World::parse(&file::read_text(path, LARGEST_FILE)?)
            .map_err(|problem| FileError::new(path, vec![problem]))
    }

    pub fn parse(text: &str) -> Result<World, Problem> {
        if text.len() > LARGEST_FILE {
            return Err(Problem::whole(format!(
                "a world is over the limit of {} MiB",
                LARGEST_FILE >> 20
            )));
        }
        check_depth(text)?;
        // Gazebo's own worlds use prefixes, such as gz:, that they never declare.
        let declared = text.replacen(
            "<sdf",
            r#"<sdf xmlns:gz="gz" xmlns:ignition="ignition""#,
            usize::from(!text.contains("xmlns:")),
        );
        let blank_lines = text[..text.len() - text.trim_start().len()]
            .matches('\n')
            .count();
        let options = ParsingOptions {
            nodes_limit: 4_000_000,
            ..ParsingOptions::default()
        };
        let shifted = |problem: Problem| Problem {
            line: problem.line.map(|line| line + blank_lines),
            ..problem
        };
        let document = Document::parse_with_options(declared.trim_start(), options);
        let document = document.map_err(|error| {
            shifted(Problem::at(
                error.pos().row as usize,
                format!("not valid XML: {error}"),
            ))
        })?;
        let root = document.root_element();
        if !root.has_tag_name("sdf") {
            return Err(shifted(problem(
                root,
                format!(
                    "the root element is <{}>, not <sdf>",
                    root.tag_name().name()
                ),
            )));
        }
        let mut solids = Vec::new();
        let mut skipped = Vec::new();
        read_owner(
            children(root, "world").next().unwrap_or(root),
            Pose::identity(),
            &mut solids,
            &mut skipped,
        )
        .map_err(shifted)?;
        skipped.extend(
            children(root, "world")
                .nth(1)
                .map(|_| "skipped every world after the first".to_owned()),
        );
        skipped.dedup();
        Ok(World::new(solids, skipped))
    }
}
