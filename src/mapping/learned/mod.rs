//! Makes a map of what was flown and touched: a sketch of the space, people's edits, and then names.

mod by_surfaces;
mod by_trail;
mod edits;
mod evidence;
mod names;
mod numbering;

use crate::{freespace::Sketch, map::Map};
use by_surfaces::Space;
use edits::Edits;
pub use evidence::Evidence;
use names::Namer;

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
    let through_the_open = trusts_open_space.then(|| by_surfaces::sketch(evidence, &space));
    let mut sketch = through_the_open
        .flatten()
        .unwrap_or_else(|| by_trail::sketch(evidence));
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
