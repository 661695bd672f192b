//! All that is worked out once for a map, before any request.

use super::{
    landmarks::LandmarkCosts,
    profile::{Key, Profile, Profiles},
};
use crate::{
    base::parallel,
    map::Map,
    planner::srp::{overlay::OverlayGraph, table::Tables},
};
use std::sync::Arc;

#[derive(Debug)]
pub struct Prepared {
    pub map: Arc<Map>,
    pub overlay: OverlayGraph,
    pub tables: Tables,
    pub landmarks: LandmarkCosts,
    pub profiles: Option<Profiles>,
}

impl Prepared {
    pub fn new(map: Arc<Map>) -> Prepared {
        let ((), prepared) = parallel::join(
            map.node_count(),
            || map.index_nodes(),
            || Prepared::for_searching(map.clone()),
        );
        prepared
    }

    fn for_searching(map: Arc<Map>) -> Prepared {
        let overlay = OverlayGraph::new(&map);
        let tables = Tables::new(&map, &overlay);
        let landmarks = LandmarkCosts::new(&map, &overlay, &tables);
        Prepared {
            profiles: Profiles::new(&map, &overlay),
            map,
            overlay,
            tables,
            landmarks,
        }
    }

    pub fn make_profile(&self, key: Key) -> Option<Profile> {
        Profile::new(key, &self.map, &self.overlay, &self.tables)
    }
}
