//! glTF and GLB, which are in metres with y up.

use super::{
    model::Mesh,
    polygon::{fan, strip},
};
use crate::{
    base::{
        file_error::Problem,
        geometry::{Point, Vector},
        spelling::{listed, quoted},
    },
    import::options::Up,
};
use gltf::{
    Accessor, Document, Glb, Node, Primitive, Semantic,
    accessor::{DataType, Dimensions, Item, Iter},
    buffer,
    mesh::Mode,
};
use nalgebra::{Matrix4, Quaternion, UnitQuaternion};
use serde_json::{Value, json};
use std::{
    borrow::Cow,
    path::{Path, PathBuf},
};

/// The extension by which a node holds many copies of its mesh.
const INSTANCING: &str = "EXT_mesh_gpu_instancing";

/// What the nodes of a scene refer to.
struct Asset {
    document: Document,
    buffers: Vec<buffer::Data>,
}

pub fn read(bytes: &[u8], folder: &Path) -> Result<Mesh, Problem> {
    let invalid = |error: gltf::Error| Problem::whole(format!("not a valid glTF: {error}"));
    let (text, mut blob) = if bytes.starts_with(b"glTF") {
        let Glb { json, bin, .. } = Glb::from_slice(bytes).map_err(invalid)?;
        (json, bin.map(Cow::into_owned))
    } else {
        (bytes.into(), None)
    };
    let mut json = parse(&text).map_err(|error| invalid(error.into()))?;
    // Those of materials and textures do not matter here.
    let required = std::mem::take(&mut json.extensions_required);
    let unread: Vec<_> = required
        .iter()
        .filter(|name| name.contains("mesh") && *name != INSTANCING)
        .collect();
    if !unread.is_empty() {
        return Err(Problem::whole(format!(
            "it needs {}; export it without compression",
            listed(unread)
        )));
    }
    // The crate's own validation takes these indices on trust.
    let mut attributes = json
        .meshes
        .iter()
        .flat_map(|mesh| &mesh.primitives)
        .flat_map(|part| part.attributes.values());
    if attributes.any(|accessor| accessor.value() >= json.accessors.len()) {
        return Err(Problem::whole(
            "not a valid glTF: a mesh names an accessor that is not there",
        ));
    }
    let document = Document::from_json(json).map_err(invalid)?;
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
    let asset = Asset { document, buffers };
    let mut scenes = asset.document.scenes();
    let first_scene = scenes.find(|scene| scene.nodes().next().is_some());
    let scene = asset.document.default_scene().or(first_scene);
    for node in scene.iter().flat_map(gltf::Scene::nodes) {
        asset.add_node(&mut mesh, &node, Matrix4::identity(), 0)?;
    }
    Ok(mesh)
}

fn parse(text: &[u8]) -> serde_json::Result<gltf::json::Root> {
    let (text, ..) = encoding_rs::UTF_8.decode(text);
    let mut root: Value = serde_json::from_str(&text)?;
    // An empty scene has no `nodes`, and the crate insists on them.
    let scenes = root.get_mut("scenes").and_then(Value::as_array_mut);
    for scene in scenes.into_iter().flatten().flat_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(json!([]));
    }
    serde_json::from_value(root)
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

impl Asset {
    fn add_node(
        &self,
        mesh: &mut Mesh,
        node: &Node,
        parent: Matrix4<f64>,
        depth: usize,
    ) -> Result<(), Problem> {
        let unreadable = |what| Problem::whole(format!("not a valid glTF: {what} cannot be read"));
        let transform = parent * Matrix4::from(node.transform().matrix()).cast::<f64>();
        let instances = match node.extension_value(INSTANCING) {
            Some(extension) => self.instances(&extension["attributes"]),
            None => Some(vec![Matrix4::identity()]),
        };
        for instance in instances.ok_or_else(|| unreadable("a node's instances"))? {
            mesh.visit_node(depth)?;
            let placed = |point: &Point| (transform * instance).transform_point(point);
            for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
                let (points, faces) = read_primitive(&primitive, &self.buffers)
                    .ok_or_else(|| unreadable("a mesh's positions or indices"))?;
                let points: Vec<_> = points.iter().map(placed).collect();
                mesh.add(node.name().unwrap_or_default(), &points, faces)?;
            }
        }
        node.children()
            .try_for_each(|child| self.add_node(mesh, &child, transform, depth + 1))
    }

    /// Where each copy stands in its node. None if there is none, or they cannot be read.
    fn instances(&self, attributes: &Value) -> Option<Vec<Matrix4<f64>>> {
        let shifts = self.rows::<3>(&attributes["TRANSLATION"])?;
        let turns = self.rows::<4>(&attributes["ROTATION"])?;
        let scales = self.rows::<3>(&attributes["SCALE"])?;
        let instance = |index: usize| {
            let shift = shifts.get(index).copied().unwrap_or_default();
            let turn = turns.get(index).copied().unwrap_or([0.0, 0.0, 0.0, 1.0]);
            let scale = scales.get(index).copied().unwrap_or([1.0; 3]);
            Matrix4::new_translation(&Vector::from(shift))
                * UnitQuaternion::new_normalize(Quaternion::from(turn)).to_homogeneous()
                * Matrix4::new_nonuniform_scaling(&Vector::from(scale))
        };
        let count = shifts.len().max(turns.len()).max(scales.len());
        (count > 0).then(|| (0..count).map(instance).collect())
    }

    /// The floats of the accessor that `index` names. It has no rows if `index` is null.
    fn rows<const N: usize>(&self, index: &Value) -> Option<Vec<[f64; N]>>
    where
        [f32; N]: Item,
    {
        if index.is_null() {
            return Some(Vec::new());
        }
        let accessor = self.document.accessors().nth(index.as_u64()? as usize);
        float_rows(accessor?, &self.buffers)
    }
}

fn float_rows<const N: usize>(accessor: Accessor, buffers: &[buffer::Data]) -> Option<Vec<[f64; N]>>
where
    [f32; N]: Item,
{
    let is_float = accessor.data_type() == DataType::F32;
    if !is_float || accessor.dimensions().multiplicity() != N || !fits(&accessor) {
        return None;
    }
    let data = |buffer: gltf::Buffer| buffers.get(buffer.index()).map(|data| &data[..]);
    let rows = Iter::<[f32; N]>::new(accessor, data)?;
    Some(rows.map(|row| row.map(f64::from)).collect())
}

fn read_primitive(
    primitive: &Primitive,
    buffers: &[buffer::Data],
) -> Option<(Vec<Point>, Vec<[usize; 3]>)> {
    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(|data| &data[..]));
    let positions = float_rows::<3>(primitive.get(&Semantic::Positions)?, buffers)?;
    let points: Vec<_> = positions.into_iter().map(Point::from).collect();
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
