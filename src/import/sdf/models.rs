//! Walks a world's models and includes, and then puts their solids where their frames are.

use super::{
    fault::SdfFault,
    frames::{FrameId, Scope, SdfFrames},
    geometry::Shapes,
    physics::{collides_with_nothing, departure},
    prism,
    resources::{Resources, model_file},
    state::apply_state,
};
use crate::{
    base::{
        file_error::{FileError, Problem},
        geometry::{Point, Vector},
        spelling::{listed, quoted},
    },
    import::{
        building::Contents,
        mesh::MOST_TRIANGLES,
        options::ReadOptions,
        source::Source,
        xml::{Element, is_true},
    },
    world::Solid,
};
use rustc_hash::FxHashMap;
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    rc::Rc,
};

const DEEPEST_INCLUDE: usize = 32;
/// Of models, counting each time that one is included.
const MOST_MODELS: usize = 100_000;
/// A refusal lists at most this many solids that are missing.
const MOST_LISTED: usize = 20;

struct Walk<'a> {
    resources: &'a Resources,
    shapes: Shapes<'a>,
    frames: SdfFrames,
    /// The solids of each collision, in its frame.
    collisions: Vec<(FrameId, Vec<Solid>)>,
    solid_count: usize,
    model_count: usize,
    /// The files that are being included, the outermost first.
    including: Vec<PathBuf>,
    files: FxHashMap<PathBuf, Rc<Element>>,
    missing: Vec<FileError>,
    /// Each kind of thing that was skipped or guessed, and the names that it was done to.
    notes: BTreeMap<&'static str, Vec<String>>,
}

pub fn read(source: &Source, options: &ReadOptions) -> Result<Contents, FileError> {
    let root = parse(source)?;
    let world = root.child("world").unwrap_or(&root);
    let resources = Resources::new(&source.path, &options.model_paths);
    let mut walk = Walk {
        resources: &resources,
        shapes: Shapes::new(&resources),
        frames: SdfFrames::new(),
        collisions: Vec::new(),
        solid_count: 0,
        model_count: 0,
        including: source.path.canonicalize().into_iter().collect(),
        files: FxHashMap::default(),
        missing: Vec::new(),
        notes: BTreeMap::new(),
    };
    for other in root.all("world").skip(1) {
        walk.note("skipped every world after the first", name_of(other));
    }
    let scope = Scope {
        prefix: String::new(),
        frame: SdfFrames::WORLD,
        file: source.path.as_path().into(),
    };
    walk.read_children(&scope, world)?;
    if !walk.missing.is_empty() && !options.allow_missing {
        return Err(refusal(source, walk.missing));
    }
    walk.frames.settle_placements()?;
    let state_note = apply_state(source, world, &mut walk.frames, options.use_state)?;
    let mut notes = Vec::from_iter(state_note);
    for (what, names) in &walk.notes {
        notes.push(format!("{what}: {}", listed(names)));
    }
    for gap in &walk.missing {
        notes.push(format!("{gap}; going on without it"));
    }
    let mut solids = Vec::new();
    for (frame, in_frame) in walk.collisions {
        let pose = walk.frames.pose_in(frame, SdfFrames::WORLD)?;
        solids.extend(in_frame.into_iter().map(|solid| solid.moved(&pose)));
    }
    let files = walk.files.keys().chain(walk.shapes.files());
    Ok(Contents {
        solids,
        notes,
        missing: walk.missing.iter().map(FileError::to_string).collect(),
        files: files.cloned().collect(),
        // A world with no model at all is open water or open air.
        lacks_collisions: walk.model_count > 0 && walk.solid_count == 0 && walk.missing.is_empty(),
        ..Contents::default()
    })
}

fn parse(source: &Source) -> Result<Element, FileError> {
    let root = Element::parse(&source.bytes).map_err(|problem| source.error(problem))?;
    // Before SDF 1.2, the root was <gazebo>.
    if !matches!(root.tag.as_str(), "sdf" | "gazebo") {
        return Err(
            source.error(root.problem(format!("the root element is <{}>, not <sdf>", root.tag)))
        );
    }
    Ok(root)
}

fn refusal(source: &Source, missing: Vec<FileError>) -> FileError {
    let count = missing.len();
    let own = source.path.display().to_string();
    let as_problem = |mut gap: FileError| {
        if gap.file == own {
            gap.problems.remove(0)
        } else {
            Problem::whole(gap.to_string())
        }
    };
    let mut problems: Vec<_> = missing
        .into_iter()
        .take(MOST_LISTED)
        .map(as_problem)
        .collect();
    problems.push(Problem::whole(format!(
        "{count} solid(s) could not be read; give --model-path, or --allow-missing to go on without them"
    )));
    FileError::new(&source.path, problems)
}

fn name_of(element: &Element) -> &str {
    element.attribute("name").unwrap_or_default()
}

impl Walk<'_> {
    fn note(&mut self, what: &'static str, name: &str) {
        self.notes.entry(what).or_default().push(quoted(name));
    }

    /// `owner` is a world or a model.
    fn read_children(&mut self, scope: &Scope, owner: &Element) -> Result<(), FileError> {
        for child in &owner.children {
            let read = match child.tag.as_str() {
                "model" => self.read_model(scope, child, None),
                "include" => self.read_include(scope, child),
                "link" => self.read_link(scope, child),
                "frame" | "joint" => self.add_frame(scope, child).map(drop),
                "actor" | "population" => {
                    self.note(
                        "skipped actors and populations, as Gazebo's physics does",
                        name_of(child),
                    );
                    Ok(())
                }
                _ => Ok(()),
            };
            self.settle(read, scope, child, "an include")?;
        }
        Ok(())
    }

    /// Keeps a solid that is missing for later, so that all of them can be named at once.
    fn settle(
        &mut self,
        read: Result<(), SdfFault>,
        scope: &Scope,
        element: &Element,
        what: &str,
    ) -> Result<(), FileError> {
        match read {
            Ok(()) => {}
            Err(SdfFault::Invalid(problem)) => {
                return Err(FileError::new(&scope.file, vec![problem]));
            }
            Err(SdfFault::InvalidIn(error)) => return Err(error),
            Err(SdfFault::Missing(cause)) => {
                let problem = element.problem(format!("{what} cannot be read: {cause}"));
                self.missing
                    .push(FileError::new(&scope.file, vec![problem]));
            }
        }
        Ok(())
    }

    fn add_frame(&mut self, scope: &Scope, element: &Element) -> Result<FrameId, SdfFault> {
        let frame = self.frames.add(scope, element, scope.frame)?;
        self.frames.name(scope, name_of(element), frame);
        Ok(frame)
    }

    /// `included` is the `<include>` that brought the model in, and the model's own file.
    fn read_model(
        &mut self,
        scope: &Scope,
        model: &Element,
        included: Option<(&Element, &Path)>,
    ) -> Result<(), SdfFault> {
        self.model_count += 1;
        if self.model_count > MOST_MODELS {
            let cause = format!("the world is over the limit of {MOST_MODELS} models");
            return Err(Problem::whole(cause).into());
        }
        let include = included.map(|(include, _)| include);
        let file = included.map_or(scope.file.clone(), |(_, file)| file.into());
        let overriding = |tag| include.and_then(|include| include.child_text(tag));
        let name = overriding("name").unwrap_or(name_of(model));
        let frame = match include.filter(|include| include.child("pose").is_some()) {
            Some(include) => self.frames.add(scope, include, scope.frame)?,
            None => {
                let frame = self.frames.add(scope, model, scope.frame);
                frame
                    .map_err(|problem| SdfFault::InvalidIn(FileError::new(&file, vec![problem])))?
            }
        };
        let mut inner = Scope {
            prefix: scope.prefix.clone(),
            frame,
            file,
        };
        // What a merged model holds is named as if it were its parent's.
        if !is_true(include.and_then(|include| include.attribute("merge"))) {
            self.frames.name(scope, name, frame);
            inner.prefix += &format!("{name}::");
        }
        if let Some(placement) =
            overriding("placement_frame").or(model.attribute("placement_frame"))
        {
            self.frames.place_by(&inner, model, placement);
        }
        if scope.frame == SdfFrames::WORLD
            && !is_true(overriding("static").or(model.child_text("static")))
        {
            self.note(
                "these models are not static, but are taken to stay where they are",
                name,
            );
        }
        self.read_children(&inner, model)
            .map_err(SdfFault::InvalidIn)
    }

    fn read_include(&mut self, scope: &Scope, include: &Element) -> Result<(), SdfFault> {
        let uri = include
            .child_text("uri")
            .ok_or_else(|| include.problem("<include> has no <uri>"))?;
        let found = match self.resources.find(uri, &scope.file) {
            Ok(found) => found,
            Err(missing) => return self.stand_in_for(uri).ok_or(missing),
        };
        let path = model_file(&found)?;
        let path = path.canonicalize().unwrap_or(path);
        if self.including.contains(&path) {
            let cause = format!("the includes loop: {} includes itself", path.display());
            return Err(include.problem(cause).into());
        } else if self.including.len() > DEEPEST_INCLUDE {
            let cause = format!("includes are nested more than {DEEPEST_INCLUDE} deep");
            return Err(include.problem(cause).into());
        }
        let mut changes = include
            .all("experimental:params")
            .flat_map(Element::descendants);
        if changes.any(|change| matches!(change.tag.as_str(), "collision" | "link" | "model")) {
            return Err(SdfFault::Missing(
                "its <experimental:params> change its solids, which is not read".to_owned(),
            ));
        }
        if !self.files.contains_key(&path) {
            self.files
                .insert(path.clone(), parse(&Source::read(&path)?)?.into());
        }
        let root = self.files[&path].clone();
        // A light or an actor has no solids.
        if let Some(model) = root.child("model") {
            self.including.push(path.clone());
            self.read_model(scope, model, Some((include, &path)))?;
            self.including.pop();
        }
        Ok(())
    }

    /// Worlds often include the sun and the ground, and do not ship them. None for anything else.
    fn stand_in_for(&mut self, uri: &str) -> Option<()> {
        let name = uri.trim_end_matches('/').rsplit('/').next()?.to_lowercase();
        if ["ground_plane", "ground plane", "ground%20plane"].contains(&name.as_str()) {
            let ground = Solid::HalfSpace {
                point: Point::origin(),
                normal: Vector::z(),
            };
            self.collisions.push((SdfFrames::WORLD, vec![ground]));
        } else if name != "sun" {
            return None;
        }
        Some(())
    }

    fn read_link(&mut self, scope: &Scope, link: &Element) -> Result<(), SdfFault> {
        let frame = self.add_frame(scope, link)?;
        let name = format!("{}{}", scope.prefix, name_of(link));
        if link.child("collision").is_none() && link.child("visual").is_some() {
            self.note("these links can be seen, but have no <collision>", &name);
        }
        for collision in link.all("collision") {
            let read = self.read_collision(scope, collision, frame, &name);
            let what = format!("a collision of {}", quoted(&name));
            self.settle(read, scope, collision, &what)
                .map_err(SdfFault::InvalidIn)?;
        }
        Ok(())
    }

    fn read_collision(
        &mut self,
        scope: &Scope,
        collision: &Element,
        link: FrameId,
        link_name: &str,
    ) -> Result<(), SdfFault> {
        if collides_with_nothing(collision) {
            self.note(
                "skipped collisions whose <collide_bitmask> is 0, as Gazebo does",
                link_name,
            );
            return Ok(());
        }
        let frame = self.frames.add(scope, collision, link)?;
        let shapes: Vec<_> = collision
            .all("geometry")
            .flat_map(|geometry| &geometry.children)
            .collect();
        if let Some(note) = shapes.first().copied().and_then(departure) {
            self.note(note, link_name);
        }
        let solids = match shapes.first() {
            Some(first) if first.tag == "polyline" => prism::solids(&shapes)?,
            Some(first) => self.shapes.solids(first, &scope.file)?,
            None => Vec::new(),
        };
        self.solid_count += solids.len();
        if self.solid_count > MOST_TRIANGLES {
            let cause = format!("the world is over the limit of {MOST_TRIANGLES} triangles");
            return Err(collision.problem(cause).into());
        }
        self.collisions.push((frame, solids));
        Ok(())
    }
}
