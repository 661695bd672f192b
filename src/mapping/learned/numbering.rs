//! The names that exploring gives: a short stem and a number.

use crate::map::Map;

#[derive(Clone, Copy, Debug)]
pub struct Stem(&'static str);

pub const ROOM: Stem = Stem("room_");
pub const DOOR: Stem = Stem("door_");
pub const NODE: Stem = Stem("n");

impl Stem {
    /// None for a name that exploring does not give.
    pub fn number_in(self, name: &str) -> Option<u32> {
        let digits = name.strip_prefix(self.0)?;
        let number: u32 = digits.parse().ok()?;
        (number.to_string() == digits).then_some(number)
    }

    /// Names with higher numbers than any on `maps`, so that none comes to mean another place.
    pub fn fresh_names(self, maps: &[&Map]) -> impl Iterator<Item = String> + use<> {
        let numbers = maps.iter().flat_map(|map| names(map));
        let highest = numbers.filter_map(|name| self.number_in(name)).max();
        (u64::from(highest.unwrap_or(0)) + 1..).map(move |number| format!("{}{number}", self.0))
    }
}

fn names(map: &Map) -> impl Iterator<Item = &str> {
    let nodes = map.nodes().chain(map.pipes().map(|pipe| pipe.id));
    let regions = map.regions().map(|region| map.region_name(region));
    let items = map.items().map(|(name, _)| name);
    nodes.map(|node| map.name(node)).chain(regions).chain(items)
}
