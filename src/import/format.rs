//! A file's format, from its contents.

use crate::base::file_error::Problem;

const FORMATS: &str = "a Gazebo world (SDF), a mesh (STL, OBJ, COLLADA, PLY or glTF), a floor plan's YAML, \
    a cloud (PCD or PLY), an OctoMap (.bt or .ot), a Nav2 route GeoJSON or an Open-RMF navigation graph";
const FBX_ADVICE: &str =
    "FBX is not read; export it as glTF from Blender, or run `assimp export FILE.fbx FILE.glb`";
/// How the files of other formats begin, and how to convert them.
const FOREIGN: [(&str, &str); 5] = [
    (
        "ISO-10303-21",
        "IFC and STEP are not read; for IFC, run IfcOpenShell's `IfcConvert FILE.ifc FILE.obj`, \
        and for STEP, export an STL from your CAD program",
    ),
    ("Kaydara FBX", FBX_ADVICE),
    ("; FBX", FBX_ADVICE),
    (
        "LASF",
        "LAS and LAZ are not read; save the cloud as PLY or PCD from CloudCompare",
    ),
    (
        "ASTM-E57",
        "E57 is not read; save the cloud as PLY or PCD from CloudCompare",
    ),
];
/// A binary STL has a header, a count, and so many bytes for each facet.
const STL_HEADER: usize = 80;
const STL_FACET: usize = 50;
/// A format shows within this many bytes.
const OPENING: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Sdf,
    Stl,
    Obj,
    Collada,
    /// One with no faces is a cloud.
    Ply,
    Gltf,
    FloorPlan,
    Pcd,
    OctoMap,
    Nav2,
    Rmf,
}

impl Format {
    pub fn is_graph(self) -> bool {
        matches!(self, Format::Nav2 | Format::Rmf)
    }

    pub fn is_mesh(self) -> bool {
        use Format::{Collada, Gltf, Obj, Ply, Stl};
        matches!(self, Stl | Obj | Collada | Ply | Gltf)
    }

    pub fn is_scan(self) -> bool {
        matches!(self, Format::Pcd | Format::OctoMap | Format::Ply)
    }

    pub fn of(bytes: &[u8]) -> Result<Format, Problem> {
        if is_binary_stl(bytes) {
            return Ok(Format::Stl);
        }
        let (opening, ..) = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(OPENING)]);
        // UTF-16 with no byte-order mark then reads as its ASCII.
        let opening = opening.replace('\0', "");
        let opening = opening.trim_start();
        let has_line = |start: &str| {
            opening
                .split(['\n', '\r'])
                .any(|line| line.trim_start().starts_with(start))
        };
        let has_key =
            |key: &str| has_line(&format!("{key}:")) || opening.contains(&format!("\"{key}\""));
        let is_gltf = || {
            let has_gltf_key = has_key("asset") || has_key("accessors");
            has_gltf_key && !has_key("coordinates")
        };
        let refuse = |cause: &str| Err(Problem::whole(cause));
        let foreign = FOREIGN.iter().find(|(start, _)| opening.starts_with(start));
        if let Some((_, advice)) = foreign {
            return refuse(advice);
        }
        Ok(match opening.chars().next() {
            None if bytes.first() != Some(&0) => return refuse("the file is empty"),
            Some('<') if opening.contains("<COLLADA") => Format::Collada,
            Some('<') => Format::Sdf,
            Some('/') => {
                return Err(Problem::at(
                    1,
                    "not valid JSON: it starts with a comment, and JSON has none",
                ));
            }
            _ if opening.starts_with("# Octomap") => Format::OctoMap,
            _ if opening.starts_with("ply") => Format::Ply,
            _ if opening.starts_with("glTF") => Format::Gltf,
            Some('{') if is_gltf() => Format::Gltf,
            Some('{' | '[') if has_key("features") => Format::Nav2,
            _ if has_line("FIELDS") && has_line("DATA") => Format::Pcd,
            _ if opening.starts_with("solid") || opening.starts_with("SOLID") => Format::Stl,
            _ if has_key("regions") => {
                return refuse("this is already a hover_nav map, and has no walls");
            }
            _ if has_key("levels") => Format::Rmf,
            _ if has_key("image") || has_key("resolution") => Format::FloorPlan,
            Some('{' | '[') => Format::Nav2,
            _ if has_line("v ") || has_line("v\t") => Format::Obj,
            _ if image::guess_format(bytes).is_ok() => {
                return refuse("an image has no scale; give the map_server YAML that names it");
            }
            _ => return refuse(&format!("this is not {FORMATS}")),
        })
    }
}

pub fn is_binary_stl(bytes: &[u8]) -> bool {
    let body = bytes.get(STL_HEADER..).and_then(<[u8]>::split_first_chunk);
    body.is_some_and(|(count, facets)| {
        let size = u32::from_le_bytes(*count) as usize * STL_FACET;
        // Some writers add a few bytes at the end.
        size > 0 && (size..size + STL_FACET).contains(&facets.len())
    })
}
