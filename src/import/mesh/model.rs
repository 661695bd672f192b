//! A mesh, whatever file it came from.

use crate::{
    base::{
        file_error::Problem,
        geometry::{Point, all_sane},
    },
    import::options::Up,
    world::Triangle,
};
use std::path::PathBuf;

/// Of a mesh, or of a whole world. Each costs about 300 bytes.
pub const MOST_TRIANGLES: usize = 10_000_000;
/// Of the nodes of a scene, counting each time that one is used.
const MOST_NODES: usize = 1_000_000;
const DEEPEST_NODE: usize = 200;

/// Gazebo does not read COLLADA quite as its standard says.
#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Standard,
    Gazebo,
}

/// What SDF calls a submesh.
pub struct Part {
    pub name: String,
    pub triangles: Vec<Triangle>,
}

pub struct Mesh {
    /// In metres, if the file gives its unit.
    pub parts: Vec<Part>,
    pub up: Up,
    /// Those of a file with no faces, which is a cloud.
    pub loose_points: Vec<Point>,
    /// The other files that it was read from.
    pub files: Vec<PathBuf>,
    pub triangle_count: usize,
    nodes_visited: usize,
}

impl Mesh {
    pub fn new(up: Up) -> Mesh {
        Mesh {
            parts: Vec::new(),
            up,
            loose_points: Vec::new(),
            files: Vec::new(),
            triangle_count: 0,
            nodes_visited: 0,
        }
    }

    /// Each of `faces` is three indices of `points`.
    pub fn add(
        &mut self,
        name: &str,
        points: &[Point],
        faces: impl IntoIterator<Item = [usize; 3]>,
    ) -> Result<(), Problem> {
        let corner = |index: usize| match points.get(index) {
            Some(point) if all_sane(&point.coords) => Ok(*point),
            Some(_) => Err(Problem::whole("a vertex is not finite")),
            None => Err(Problem::whole(format!(
                "a face names vertex {index}, of only {}",
                points.len()
            ))),
        };
        let triangle = |[a, b, c]: [usize; 3]| Ok([corner(a)?, corner(b)?, corner(c)?]);
        let triangles = faces
            .into_iter()
            .map(triangle)
            .collect::<Result<Vec<_>, Problem>>()?;
        self.triangle_count += triangles.len();
        if self.triangle_count > MOST_TRIANGLES {
            return Err(Problem::whole(format!(
                "it is over the limit of {MOST_TRIANGLES} triangles"
            )));
        }
        self.parts.push(Part {
            name: name.to_owned(),
            triangles,
        });
        Ok(())
    }

    /// Scenes may use a node many times, or in a circle.
    pub fn visit_node(&mut self, depth: usize) -> Result<(), Problem> {
        self.nodes_visited += 1;
        if depth > DEEPEST_NODE || self.nodes_visited > MOST_NODES {
            return Err(Problem::whole(format!(
                "its nodes hold one another in a circle, or are over the limit of {MOST_NODES}"
            )));
        }
        Ok(())
    }
}
