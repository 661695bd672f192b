//! Gives each file to its reader.

use super::{
    building::{Building, Contents},
    floor_plan,
    format::Format,
    free_space::{self, Progress},
    graph,
    mesh::{self, Dialect},
    options::{MapOptions, ReadOptions},
    scan, sdf,
    source::Source,
};
use crate::{
    base::{
        file_error::{FileError, Problem},
        geometry::Bounds,
    },
    map::Map,
    planner::Place,
    world::Solid,
};
use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

/// The built-in world, which is also the one that Gazebo flies.
pub const HOUSE: &str = include_str!("../../config/worlds/house.sdf");

/// A mesh whose longest side is outside this, in metres, is probably in another unit.
const LIKELY_SIZE: RangeInclusive<f64> = 0.5..=1000.0;
/// A vertex is a stray if it alone makes such a mesh this many times as large.
const STRAY_FACTOR: f64 = 10.0;

#[derive(Debug)]
pub struct Imported {
    pub map: Map,
    /// What was dropped or guessed.
    pub notes: Vec<String>,
    /// The other files that were read.
    pub files: Vec<PathBuf>,
}

pub fn import(
    path: &Path,
    reading: &ReadOptions,
    mapping: &MapOptions,
    progress: Progress,
) -> Result<Imported, FileError> {
    let source = Source::read(path)?;
    let mut notes = mapping.ignored(source.format);
    let mut files = Vec::new();
    let map = if source.format.is_graph() {
        notes.extend(reading.ignored(source.format));
        graph::import(&source, reading, mapping, &mut notes)
    } else {
        let building = building(source, reading)?;
        notes.extend(building.notes.iter().cloned());
        notes.extend(building.open_top_note());
        files.clone_from(&building.files);
        free_space::map_of(&building, mapping, &mut notes, progress)
    };
    let mut map = map.map_err(|problem| FileError::new(path, vec![problem]))?;
    map.frame = mapping.frame.clone().unwrap_or(map.frame);
    Ok(Imported { map, notes, files })
}

pub fn read_building(path: &Path, options: &ReadOptions) -> Result<Building, FileError> {
    building(Source::read(path)?, options)
}

/// A Gazebo world that comes from no file.
pub fn read_world_text(text: &str, options: &ReadOptions) -> Result<Building, FileError> {
    building(
        Source {
            path: PathBuf::new(),
            bytes: text.into(),
            format: Format::Sdf,
        },
        options,
    )
}

fn building(source: Source, options: &ReadOptions) -> Result<Building, FileError> {
    let error = |problem| source.error(problem);
    let mut contents = match source.format {
        Format::Sdf => sdf::read(&source, options)?,
        Format::FloorPlan => floor_plan::read(&source, options)?,
        Format::Stl | Format::Obj | Format::Collada | Format::Ply | Format::Gltf => {
            mesh_or_cloud(&source, options).map_err(error)?
        }
        Format::Pcd => scan::read_pcd(&source.bytes, options).map_err(error)?,
        Format::OctoMap => scan::read_octomap(&source.bytes, options).map_err(error)?,
        Format::Nav2 | Format::Rmf => {
            return Err(error(Problem::whole(
                "a route graph has no walls; `hover-nav import` makes a map of it",
            )));
        }
    };
    contents.notes.extend(options.ignored(source.format));
    Ok(Building::new(contents, options))
}

/// One vertex far from all the others would make the space to map immense.
fn refuse_stray_vertex(solids: &[Solid]) -> Result<(), Problem> {
    let corners: Vec<_> = solids.iter().flat_map(Solid::corners).collect();
    let Some(whole) = Bounds::around(corners.iter().copied()) else {
        return Ok(());
    };
    if whole.size().max() <= *LIKELY_SIZE.end() {
        return Ok(());
    }
    let axis = whole.size().imax();
    let [low, high] = [whole.min[axis], whole.max[axis]]
        .map(|end| corners.iter().find(|corner| corner[axis] == end));
    for &stray in [low, high].into_iter().flatten() {
        let rest = Bounds::around(corners.iter().copied().filter(|&corner| corner != stray));
        if rest.is_some_and(|rest| STRAY_FACTOR * rest.size().max() < whole.size().max()) {
            return Err(Problem::whole(format!(
                "it has a stray vertex at {}, far from all the others; mend it, or give --bounds",
                Place::Position(stray.into())
            )));
        }
    }
    Ok(())
}

fn mesh_or_cloud(source: &Source, options: &ReadOptions) -> Result<Contents, Problem> {
    let mesh = mesh::read(source, Dialect::Standard)?;
    if !mesh.loose_points.is_empty() {
        return scan::read_cloud(mesh.loose_points, Default::default(), options);
    }
    let up = options.up.unwrap_or(mesh.up);
    let scale = options.scale.unwrap_or(1.0);
    let triangles = mesh.parts.into_iter().flat_map(|part| part.triangles);
    let placed = triangles.map(|corners| corners.map(|corner| up.righted(corner) * scale));
    let solids: Vec<_> = placed.filter_map(Solid::facet).collect();
    if options.bounds.is_none() {
        refuse_stray_vertex(&solids)?;
    }
    let size = Bounds::around(solids.iter().flat_map(Solid::corners))
        .map_or(0.0, |bounds| bounds.size().max());
    let note = (!LIKELY_SIZE.contains(&size))
        .then(|| format!("the mesh is {size:.2} m across; --scale changes its unit"));
    Ok(Contents {
        solids,
        notes: note.into_iter().collect(),
        files: mesh.files,
        ..Contents::default()
    })
}
