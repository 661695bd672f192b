//! All that is worked out once for a map, before any request.

use super::{landmarks::Landmarks, overlay::OverlayGraph, table::Tables};
use crate::map::Map;
use std::sync::Arc;

#[derive(Debug)]
pub struct Prepared {
    pub map: Arc<Map>,
    pub overlay: OverlayGraph,
    pub tables: Tables,
    pub landmarks: Landmarks,
}

impl Prepared {
    pub fn new(map: Arc<Map>) -> Prepared {
        let overlay = OverlayGraph::new(&map);
        let tables = Tables::new(&map, &overlay);
        let landmarks = Landmarks::new(&map, &overlay, &tables);
        Prepared {
            map,
            overlay,
            tables,
            landmarks,
        }
    }
}
