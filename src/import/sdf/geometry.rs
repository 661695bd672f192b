//! The solids of one `<geometry>`, in the frame of its collision.

use super::{fault::SdfFault, height_map, resources::Resources};
use crate::{
    base::{
        file_error::Problem,
        geometry::{Bounds, Point, Pose, Vector, unit},
        spelling::quoted,
    },
    import::{
        mesh::{self, Dialect, Mesh},
        source::Source,
        xml::{Element, is_true},
    },
    world::Solid,
};
use parry3d_f64::shape::SharedShape;
use rustc_hash::FxHashMap;
use std::{
    collections::hash_map::Entry,
    f64::consts::FRAC_PI_2,
    path::{Path, PathBuf},
};

/// An ellipsoid is the hull of a ball's facets. This much larger, it holds the true shape.
const FACETING: f64 = 1.02;
const DIMENSIONS: [&str; 5] = ["size", "radius", "radii", "length", "normal"];

pub struct Shapes<'a> {
    resources: &'a Resources,
    /// A world uses the same mesh many times.
    meshes: FxHashMap<PathBuf, Mesh>,
    images: Vec<PathBuf>,
}

/// The numbers in the child `tag`, or SDF's default for it.
fn dimension<const N: usize>(
    shape: &Element,
    tag: &'static str,
    default: [f64; N],
) -> Result<[f64; N], Problem> {
    let Some(child) = shape.child(tag) else {
        let unknown = shape
            .children
            .iter()
            .find(|child| !DIMENSIONS.contains(&child.tag.as_str()));
        return unknown.map_or(Ok(default), |child| {
            Err(child.problem(format!("unknown element <{}>, and no <{tag}>", child.tag)))
        });
    };
    let values = child.exactly()?;
    if tag != "normal" && values.iter().any(|&value| value < 0.0) {
        return Err(child.problem(format!("<{tag}> is below 0")));
    }
    Ok(values)
}

/// A cylinder, a cone or a capsule, from its half length and its radius.
fn along_z(
    shape: &Element,
    default_radius: f64,
    make: fn(f64, f64) -> SharedShape,
) -> Result<Solid, Problem> {
    let [radius] = dimension(shape, "radius", [default_radius])?;
    let [length] = dimension(shape, "length", [1.0])?;
    // Those of parry lie along y.
    Ok(Solid::of(make(length / 2.0, radius)).moved(&Pose::rotation(Vector::x() * FRAC_PI_2)))
}

impl<'a> Shapes<'a> {
    pub fn new(resources: &'a Resources) -> Shapes<'a> {
        Shapes {
            resources,
            meshes: FxHashMap::default(),
            images: Vec::new(),
        }
    }

    /// `shape` is the child of a `<geometry>` in `file`, and is no polyline.
    pub fn solids(&mut self, shape: &Element, file: &Path) -> Result<Vec<Solid>, SdfFault> {
        let solid = match shape.tag.as_str() {
            "box" => {
                let corner = Point::from(dimension(shape, "size", [1.0; 3])?) / 2.0;
                Solid::block(-corner, corner)
            }
            "sphere" => Solid::of(SharedShape::ball(dimension(shape, "radius", [1.0])?[0])),
            "cylinder" => along_z(shape, 1.0, SharedShape::cylinder)?,
            "cone" => along_z(shape, 0.5, SharedShape::cone)?,
            "capsule" => along_z(shape, 0.5, SharedShape::capsule_y)?,
            "plane" => {
                let normal = unit(dimension(shape, "normal", [0.0, 0.0, 1.0])?.into());
                let normal = normal.ok_or_else(|| shape.problem("<normal> is zero"))?;
                Solid::HalfSpace {
                    point: Point::origin(),
                    normal,
                }
            }
            "ellipsoid" => {
                let radii = Vector::from(dimension(shape, "radii", [1.0; 3])?);
                let ball = Solid::of(SharedShape::ball(FACETING)).triangles();
                let points = ball
                    .iter()
                    .flatten()
                    .map(|point| point.coords.component_mul(&radii).into());
                return Ok(Solid::hull(points).into_iter().collect());
            }
            "mesh" => return self.facets(shape, file),
            "heightmap" => {
                let image = self.file_of(shape, file)?;
                self.images.push(image.clone());
                return height_map::solids(shape, &image);
            }
            "empty" => return Ok(Vec::new()),
            other => {
                return Err(SdfFault::Missing(format!(
                    "a geometry of the kind {} is not read",
                    quoted(other)
                )));
            }
        };
        Ok(vec![solid])
    }

    /// Every file that has been read.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        let buffers = self.meshes.values().flat_map(|mesh| &mesh.files);
        self.meshes.keys().chain(buffers).chain(&self.images)
    }

    fn file_of(&self, shape: &Element, from: &Path) -> Result<PathBuf, SdfFault> {
        let uri = shape
            .child_text("uri")
            .ok_or_else(|| SdfFault::Missing(format!("its <{}> has no <uri>", shape.tag)))?;
        self.resources.find(uri, from)
    }

    /// Gazebo takes a mesh's axes as they are, whichever it says is up.
    fn facets(&mut self, shape: &Element, file: &Path) -> Result<Vec<Solid>, SdfFault> {
        let scale = Vector::from(
            shape
                .child("scale")
                .map_or(Ok([1.0; 3]), Element::exactly)?,
        );
        let path = self.file_of(shape, file)?;
        let mesh = match self.meshes.entry(path) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unread) => {
                let source = Source::read(unread.key())?;
                unread.insert(
                    mesh::read(&source, Dialect::Gazebo)
                        .map_err(|problem| source.error(problem))?,
                )
            }
        };
        let submesh = shape.child("submesh");
        let wanted = submesh.and_then(|submesh| submesh.child_text("name"));
        let parts = mesh
            .parts
            .iter()
            .filter(|part| wanted.is_none_or(|name| part.name == name));
        let triangles = parts.flat_map(|part| &part.triangles);
        let Some(bounds) = Bounds::around(triangles.clone().flatten().copied()) else {
            let what = wanted.map_or("faces".to_owned(), |name| {
                format!("submesh {}", quoted(name))
            });
            return Err(SdfFault::Missing(format!("its mesh has no {what}")));
        };
        let is_centred = is_true(submesh.and_then(|submesh| submesh.child_text("center")));
        let origin = if is_centred {
            bounds.middle()
        } else {
            Point::origin()
        };
        let placed = |corner: Point| Point::from((corner - origin).component_mul(&scale));
        let triangles = triangles.map(|corners| corners.map(placed));
        let is_hull = shape.attribute("optimization") == Some("convex_hull");
        // A flat mesh has no hull.
        let hull = is_hull.then(|| Solid::hull(triangles.clone().flatten()));
        Ok(match hull.flatten() {
            Some(hull) => vec![hull],
            None => triangles.filter_map(Solid::facet).collect(),
        })
    }
}
