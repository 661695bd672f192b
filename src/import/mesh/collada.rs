//! COLLADA: the geometry of each node of the scene, wherever it is used.

use super::{
    model::{Dialect, Mesh},
    polygon::{fan, strip, triangulate},
};
use crate::{
    base::{
        file_error::Problem,
        geometry::{Point, Vector, unit},
        scalar::number,
        spelling::quoted,
    },
    import::{options::Up, xml::Element},
};
use nalgebra::Matrix4;
use rustc_hash::FxHashMap;

struct Collada<'a> {
    dialect: Dialect,
    /// By their tags and ids, since exporters give one id to things of different kinds.
    elements: FxHashMap<(&'a str, &'a str), &'a Element>,
}

pub fn read(bytes: &[u8], dialect: Dialect) -> Result<Mesh, Problem> {
    let root = Element::parse(bytes)?;
    let mut elements = FxHashMap::default();
    for element in root.descendants() {
        if let Some(id) = element.attribute("id") {
            elements
                .entry((element.tag.as_str(), id))
                .or_insert(element);
        }
    }
    let collada = Collada { dialect, elements };
    let up = match root.find(&["asset", "up_axis"]).map(Element::text) {
        Some("X_UP") => Up::X,
        Some("Z_UP") => Up::Z,
        _ => Up::Y,
    };
    let metres = root.find(&["asset", "unit"]).map_or(Ok(1.0), |unit| {
        let metres = unit.attribute("meter").map_or(Ok(1.0), number);
        metres.map_err(|cause| unit.problem(format!("<unit>: {cause}")))
    })?;
    let instance = root.find(&["scene", "instance_visual_scene"]);
    let instance = instance.ok_or_else(|| root.problem("it has no <scene>"))?;
    let scene = collada.target(instance, "url", "visual_scene")?;
    let mut mesh = Mesh::new(up);
    collada.add_node(&mut mesh, scene, Matrix4::new_scaling(metres), 0)?;
    Ok(mesh)
}

impl<'a> Collada<'a> {
    /// The element of `tag` that an attribute names.
    fn target(
        &self,
        element: &'a Element,
        attribute: &str,
        tag: &'a str,
    ) -> Result<&'a Element, Problem> {
        let url = element.attribute(attribute).unwrap_or_default();
        let found = self.elements.get(&(tag, url.trim_start_matches('#')));
        found
            .copied()
            .ok_or_else(|| element.problem(format!("there is no <{tag}> named {}", quoted(url))))
    }

    fn add_node(
        &self,
        mesh: &mut Mesh,
        node: &'a Element,
        parent: Matrix4<f64>,
        depth: usize,
    ) -> Result<(), Problem> {
        mesh.visit_node(depth)?;
        let transform = parent * self.transform(node)?;
        let name = node.attribute("name").unwrap_or_default();
        for child in &node.children {
            match child.tag.as_str() {
                "node" => self.add_node(mesh, child, transform, depth + 1)?,
                "instance_node" => {
                    let used = self.target(child, "url", "node")?;
                    self.add_node(mesh, used, transform, depth + 1)?;
                }
                "instance_geometry" => {
                    let geometry = self.target(child, "url", "geometry")?;
                    self.add_geometry(mesh, name, geometry, transform)?;
                }
                // A skin is taken as it is at rest.
                "instance_controller" => {
                    let controller = self.target(child, "url", "controller")?;
                    if let Some(skin) = controller.child("skin").or(controller.child("morph")) {
                        let geometry = self.target(skin, "source", "geometry")?;
                        let binding = skin.child("bind_shape_matrix");
                        let binding = binding.map_or(Ok(Matrix4::identity()), step_matrix)?;
                        self.add_geometry(mesh, name, geometry, transform * binding)?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn transform(&self, node: &Element) -> Result<Matrix4<f64>, Problem> {
        let steps: Vec<&Element> = match (self.dialect, node.child("matrix")) {
            (Dialect::Standard, _) => node.children.iter().collect(),
            (Dialect::Gazebo, Some(matrix)) => vec![matrix],
            (Dialect::Gazebo, None) => node
                .child("translate")
                .into_iter()
                .chain(node.all("rotate"))
                .chain(node.child("scale"))
                .collect(),
        };
        steps.into_iter().map(step_matrix).product()
    }

    fn add_geometry(
        &self,
        mesh: &mut Mesh,
        name: &str,
        geometry: &'a Element,
        transform: Matrix4<f64>,
    ) -> Result<(), Problem> {
        let Some(shape) = geometry.child("mesh") else {
            return Ok(());
        };
        if shape
            .children
            .iter()
            .all(|primitive| input_for(primitive, "VERTEX").is_none())
        {
            return Ok(());
        }
        let input = shape
            .child("vertices")
            .and_then(|vertices| input_for(vertices, "POSITION"));
        let input = input.ok_or_else(|| shape.problem("a <mesh> has no positions"))?;
        let mut points = read_points(self.target(input, "source", "source")?, self.dialect)?;
        for point in &mut points {
            *point = transform.transform_point(point);
        }
        let mut faces = Vec::new();
        for primitive in &shape.children {
            faces.extend(read_faces(primitive, &points, self.dialect)?);
        }
        mesh.add(name, &points, faces)
            .map_err(|problem| geometry.problem(problem.message))
    }
}

/// The identity for an element that is no transform.
fn step_matrix(step: &Element) -> Result<Matrix4<f64>, Problem> {
    Ok(match step.tag.as_str() {
        "matrix" | "bind_shape_matrix" => Matrix4::from_row_slice(&step.exactly::<16>()?),
        "translate" => Matrix4::new_translation(&Vector::from(step.exactly::<3>()?)),
        "scale" => Matrix4::new_nonuniform_scaling(&Vector::from(step.exactly::<3>()?)),
        "rotate" => {
            let [x, y, z, degrees] = step.exactly()?;
            Matrix4::new_rotation(
                unit(Vector::new(x, y, z)).unwrap_or_default() * degrees.to_radians(),
            )
        }
        _ => Matrix4::identity(),
    })
}

fn input_for<'a>(owner: &'a Element, semantic: &str) -> Option<&'a Element> {
    owner
        .all("input")
        .find(|input| input.attribute("semantic") == Some(semantic))
}

fn count_in(element: &Element, attribute: &str) -> Option<usize> {
    element
        .attribute(attribute)?
        .parse::<u16>()
        .ok()
        .map(usize::from)
}

fn read_points(source: &Element, dialect: Dialect) -> Result<Vec<Point>, Problem> {
    let values = source
        .child("float_array")
        .map_or(Ok(Vec::new()), Element::numbers)?;
    let accessor = source.find(&["technique_common", "accessor"]);
    let stride = accessor
        .and_then(|accessor| count_in(accessor, "stride"))
        .unwrap_or(3);
    if stride < 3 {
        return Err(source.problem("its positions have fewer than three coordinates"));
    }
    let offset = accessor
        .filter(|_| dialect == Dialect::Standard)
        .and_then(|accessor| accessor.attribute("offset")?.parse().ok())
        .unwrap_or(0);
    let values = values.get(offset..).unwrap_or_default();
    Ok(values
        .chunks_exact(stride)
        .map(|point| Point::from_slice(&point[..3]))
        .collect())
}

fn read_indices(list: &Element) -> Result<Vec<usize>, Problem> {
    let parse = |word: &str| {
        word.parse()
            .map_err(|_| list.problem(format!("{} is no index", quoted(word))))
    };
    list.text().split_whitespace().map(parse).collect()
}

/// There are none in lines, or in an element that is no primitive.
fn read_faces(
    primitive: &Element,
    points: &[Point],
    dialect: Dialect,
) -> Result<Vec<[usize; 3]>, Problem> {
    let Some(vertex) = input_for(primitive, "VERTEX") else {
        return Ok(Vec::new());
    };
    // Each corner has an index for each input.
    let offset_of = |input: &Element| count_in(input, "offset").unwrap_or(0);
    let stride = primitive.all("input").map(offset_of).max().unwrap_or(0) + 1;
    let corners_in = |list: &Element| -> Result<Vec<usize>, Problem> {
        Ok(read_indices(list)?
            .into_iter()
            .skip(offset_of(vertex))
            .step_by(stride)
            .collect())
    };
    let triangles_of = |outline: &[usize], holes: &[Vec<usize>]| match dialect {
        Dialect::Standard => triangulate(points, outline, holes),
        Dialect::Gazebo => fan(outline),
    };
    let mut faces = Vec::new();
    for holed in primitive.all("ph") {
        let outline = holed.child("p").map_or(Ok(Vec::new()), corners_in)?;
        let holes: Vec<_> = holed.all("h").map(corners_in).collect::<Result<_, _>>()?;
        faces.extend(triangles_of(&outline, &holes));
    }
    for list in primitive.all("p") {
        let corners = corners_in(list)?;
        match (primitive.tag.as_str(), primitive.child("vcount")) {
            ("triangles", _) => faces.extend(corners.as_chunks().0),
            ("tristrips", _) => faces.extend(strip(&corners)),
            ("trifans", _) => faces.extend(fan(&corners)),
            ("polygons", _) => faces.extend(triangles_of(&corners, &[])),
            ("polylist", Some(counts)) => {
                let mut rest = &corners[..];
                for count in read_indices(counts)? {
                    let polygon = rest
                        .split_off(..count)
                        .ok_or_else(|| list.problem("<p> is shorter than <vcount> says"))?;
                    faces.extend(triangles_of(polygon, &[]));
                }
            }
            ("polylist", None) => return Err(primitive.problem("a <polylist> has no <vcount>")),
            _ => {}
        }
    }
    Ok(faces)
}
