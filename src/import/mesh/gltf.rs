//! glTF and GLB, which are in metres with y up.

use super::{
    model::Mesh,
    polygon::{fan, strip},
};
use crate::{
    base::{
        file_error::Problem,
        geometry::Point,
        spelling::{listed, quoted},
    },
    import::options::Up,
};
use gltf::{
    Accessor, Gltf, Node, Primitive, Semantic,
    accessor::{DataType, Dimensions},
    buffer,
    mesh::Mode,
};
use nalgebra::Matrix4;
use std::path::{Path, PathBuf};

pub fn read(bytes: &[u8], folder: &Path) -> Result<Mesh, Problem> {
    let invalid = |error: gltf::Error| Problem::whole(format!("not a valid glTF: {error}"));
    let Gltf { document, mut blob } =
        Gltf::from_slice_without_validation(bytes).map_err(invalid)?;
    let mut json = document.into_json();
    // Those of materials and textures do not matter here.
    let required = std::mem::take(&mut json.extensions_required);
    let unread: Vec<_> = required
        .iter()
        .filter(|name| name.contains("mesh"))
        .collect();
    if !unread.is_empty() {
        return Err(Problem::whole(format!(
            "it needs {}; export it without compression",
            listed(unread)
        )));
    }
    // The crate's own validation takes these indices on trust.
    let attributes = json
        .meshes
        .iter()
        .flat_map(|mesh| &mesh.primitives)
        .flat_map(|part| part.attributes.values());
    if attributes
        .into_iter()
        .any(|accessor| accessor.value() >= json.accessors.len())
    {
        return Err(Problem::whole(
            "not a valid glTF: a mesh names an accessor that is not there",
        ));
    }
    let document = gltf::Document::from_json(json).map_err(invalid)?;
    let mut mesh = Mesh::new(Up::Y);
    let mut buffers = Vec::new();
    for buffer in document.buffers() {
        let file = file_of(&buffer, folder)?;
        let data = buffer::Data::from_source_and_blob(buffer.source(), Some(folder), &mut blob);
        let name = file
            .as_ref()
            .map_or("its data".to_owned(), |file| file.display().to_string());
        buffers
            .push(data.map_err(|error| Problem::whole(format!("{name} cannot be read: {error}")))?);
        mesh.files.extend(file);
    }
    let scene = document.default_scene().or(document.scenes().next());
    for node in scene.iter().flat_map(gltf::Scene::nodes) {
        add_node(&mut mesh, &node, Matrix4::identity(), &buffers, 0)?;
    }
    Ok(mesh)
}

/// None if the data is in the glTF itself.
fn file_of(buffer: &gltf::Buffer, folder: &Path) -> Result<Option<PathBuf>, Problem> {
    match buffer.source() {
        buffer::Source::Uri(uri) if !uri.starts_with("data:") => {
            let name = percent_encoding::percent_decode_str(uri).decode_utf8();
            let name = name
                .map_err(|_| Problem::whole(format!("the address {} is not UTF-8", quoted(uri))))?;
            Ok(Some(folder.join(&*name)))
        }
        _ => Ok(None),
    }
}

fn add_node(
    mesh: &mut Mesh,
    node: &Node,
    parent: Matrix4<f64>,
    buffers: &[buffer::Data],
    depth: usize,
) -> Result<(), Problem> {
    mesh.visit_node(depth)?;
    let transform = parent * Matrix4::from(node.transform().matrix()).cast::<f64>();
    for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
        let (points, faces) = read_primitive(&primitive, buffers).ok_or_else(|| {
            Problem::whole("not a valid glTF: a mesh's positions or indices cannot be read")
        })?;
        let points: Vec<_> = points
            .iter()
            .map(|point| transform.transform_point(point))
            .collect();
        mesh.add(node.name().unwrap_or_default(), &points, faces)?;
    }
    node.children()
        .try_for_each(|child| add_node(mesh, &child, transform, buffers, depth + 1))
}

fn read_primitive(
    primitive: &Primitive,
    buffers: &[buffer::Data],
) -> Option<(Vec<Point>, Vec<[usize; 3]>)> {
    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(|data| &data[..]));
    primitive.get(&Semantic::Positions).filter(|accessor| {
        accessor.data_type() == DataType::F32
            && accessor.dimensions() == Dimensions::Vec3
            && fits(accessor)
    })?;
    let points: Vec<Point> = reader
        .read_positions()?
        .map(|point| point.map(f64::from).into())
        .collect();
    let corners: Vec<usize> = match primitive.indices() {
        None => (0..points.len()).collect(),
        Some(accessor) => {
            let is_whole = matches!(
                accessor.data_type(),
                DataType::U8 | DataType::U16 | DataType::U32
            );
            if !is_whole || accessor.dimensions() != Dimensions::Scalar || !fits(&accessor) {
                return None;
            }
            reader
                .read_indices()?
                .into_u32()
                .map(|index| index as usize)
                .collect()
        }
    };
    let faces = match primitive.mode() {
        Mode::Triangles => corners.as_chunks().0.to_vec(),
        Mode::TriangleStrip => strip(&corners),
        Mode::TriangleFan => fan(&corners),
        _ => Vec::new(),
    };
    Some((points, faces))
}

/// The crate's readers take this on trust.
fn fits(accessor: &Accessor) -> bool {
    accessor.view().is_some_and(|view| {
        let stride = view.stride().unwrap_or(accessor.size());
        stride >= accessor.size()
            && (1..=view.length().div_ceil(stride)).contains(&accessor.count())
    })
}
