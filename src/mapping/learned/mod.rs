//! Makes a map of what was flown and touched: a sketch of the space, people's edits, and then names.

mod edits;
mod evidence;
mod facets;
mod far_faces;
mod joining;
mod layout;
mod names;
mod numbering;
mod space;
mod unknown;

use crate::{freespace::Sketch, map::Map};
use edits::Edits;
pub use evidence::Evidence;
use names::Namer;
use space::Space;

/// The maps that a learned one follows on from.
#[derive(Clone, Copy, Debug)]
pub struct Earlier<'a> {
    /// It may have people's edits.
    pub loaded: Option<&'a Map>,
    /// The last that was made since.
    pub made: Option<&'a Map>,
}

/// New rooms get `environment`, or else the default.
pub fn learned_sketch(
    evidence: &Evidence,
    trusts_open_space: bool,
    earlier: Earlier,
    environment: Option<String>,
) -> Sketch {
    let space = Space::new(evidence);
    let mut sketch = layout::sketch(evidence, &space, trusts_open_space).unwrap_or_default();
    joining::join_to_base(&mut sketch, evidence, &space);
    sketch.mend(evidence.base_regions());
    let namer = Namer {
        earlier: &Vec::from_iter(earlier.loaded.into_iter().chain(earlier.made)),
        base: evidence.base,
        lane_spacing: evidence.lane_spacing,
        environment,
    };
    namer.name_rooms(&mut sketch);
    if let Some(loaded) = earlier.loaded.filter(|_| evidence.is_resumed) {
        Edits::carry_over(loaded, evidence, &space, &mut sketch);
    }
    namer.name_doors_and_nodes(&mut sketch);
    sketch
}
