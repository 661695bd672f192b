//! A building, whatever file it came from, and the space in which its map is made.

use super::options::ReadOptions;
use crate::{
    base::geometry::{Bounds, Point, Vector},
    world::{Extent, Solid, World},
};
use std::path::PathBuf;

/// The map reaches this far beyond the solids, so that the robot can fly round them, m.
const SIDE_MARGIN: f64 = 3.0;
/// A world with no solids gets a square of open space that reaches this far from its origin, m.
const EMPTY_REACH: f64 = 10.0;
/// Solids lower than this many robot radii are no walls, and get the default ceiling over them.
const LOWEST_WALLS: f64 = 3.0;

/// What a reader gives.
#[derive(Debug, Default)]
pub struct Contents {
    pub solids: Vec<Solid>,
    /// A scan or a floor plan says nothing of what is outside this.
    pub known: Option<Bounds>,
    /// What was dropped or guessed, each as a sentence.
    pub notes: Vec<String>,
    /// The solids that could not be read.
    pub missing: Vec<String>,
    /// The other files that were read.
    pub files: Vec<PathBuf>,
    /// It has models, and none of them is solid.
    pub lacks_collisions: bool,
    /// A floor plan's box, which has `--ceiling` built in. What is outside it is no part of the building.
    pub plan_box: Option<Bounds>,
}

#[derive(Debug)]
pub struct Building {
    pub world: World,
    /// None if there is nothing but planes.
    pub extent: Option<Extent>,
    pub notes: Vec<String>,
    pub missing: Vec<String>,
    pub files: Vec<PathBuf>,
    pub lacks_collisions: bool,
    pub plan_box: Option<Bounds>,
    /// It says what lies round its solids: it has a plane or a terrain, or is a scan or a floor plan.
    pub has_surroundings: bool,
    known: Option<Bounds>,
    /// The height of the lid that `--ceiling` put on.
    lid: Option<f64>,
    options: ReadOptions,
}

impl Building {
    pub(super) fn new(contents: Contents, options: &ReadOptions) -> Building {
        let is_endless =
            |solid: &Solid| matches!(solid, Solid::HalfSpace { .. } | Solid::Ground { .. });
        let has_surroundings = contents.known.is_some() || contents.solids.iter().any(is_endless);
        let mut world = World::new(contents.solids);
        let extent = world.extent();
        let ground = extent
            .map(|extent| extent.ground)
            .or(world.ground_plane())
            .unwrap_or(0.0);
        let lid = options
            .ceiling
            .filter(|_| contents.plan_box.is_none())
            .map(|height| ground + height);
        if let Some(height) = lid {
            world.add_half_space(Point::new(0.0, 0.0, height), -Vector::z());
        }
        Building {
            world,
            extent,
            notes: contents.notes,
            missing: contents.missing,
            files: contents.files,
            lacks_collisions: contents.lacks_collisions,
            plan_box: contents.plan_box,
            has_surroundings,
            known: contents.known,
            lid,
            options: options.clone(),
        }
    }

    /// The box in which the map is made.
    pub fn space(&self, radius: f64) -> Bounds {
        let mut space = self
            .options
            .bounds
            .or(self.known)
            .unwrap_or_else(|| self.open_space(radius));
        if self.options.bounds.is_none() {
            space.max.z = self.lid.unwrap_or(space.max.z);
        }
        space
    }

    /// A note if rooms that have no roof will be one with the air above them.
    pub fn open_top_note(&self) -> Option<String> {
        let extent = self.extent.filter(|_| {
            self.lid.is_none() && self.known.is_none() && self.options.bounds.is_none()
        })?;
        let height = self.world.open_wall_top(extent)? - extent.ground;
        Some(format!(
            "walls of {height:.1} m have no roof, and the map reaches over them; --ceiling {height:.1} would divide the rooms between them"
        ))
    }

    fn open_space(&self, radius: f64) -> Bounds {
        let (mut space, margin) = match self.extent {
            Some(extent) => (extent.square, SIDE_MARGIN),
            None => {
                let origin = Point::new(0.0, 0.0, self.world.ground_plane().unwrap_or(0.0));
                (Bounds::cube(origin, 0.0), EMPTY_REACH)
            }
        };
        let margin = Vector::new(1.0, 1.0, 0.0) * margin.max(2.0 * LOWEST_WALLS * radius);
        space.min -= margin;
        space.max += margin;
        if space.size().z < LOWEST_WALLS * radius {
            space.max.z += self.options.ceiling();
        }
        space
    }
}
