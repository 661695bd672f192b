//! Importing a file, and judging the map.

use crate::{
    buildings::Spot,
    model::distance,
    program::{Run, Scratch, hover_nav},
};
use hover_nav::{Map, Options, Planner};
use parry3d_f64::{
    query::PointQuery,
    shape::{TriMesh, Triangle},
};
use serde_json::Value;
use std::{collections::HashSet, path::Path};

/// The run, the map's text and `check`'s report.
pub fn import(file: &Path, words: &str) -> (Run, String, Value) {
    let scratch = Scratch::new();
    let map = scratch.path("map.yaml");
    let run = hover_nav(&format!("import {{}} -o {{}} {words}"), &[file, &map]).ok();
    (
        run,
        std::fs::read_to_string(&map).unwrap(),
        hover_nav("check {} --json", &[&map]).ok().json(),
    )
}

pub fn world(models: &str) -> String {
    format!("<?xml version='1.0'?>\n<sdf version='1.9'><world name='w'>\n{models}\n</world></sdf>")
}

/// A model of boxes, each as its middle and its size.
pub fn walls(boxes: &[(Spot, Spot)]) -> String {
    let collision = |([x, y, z], [a, b, c]): &(Spot, Spot)| {
        format!(
            "<collision><pose>{x} {y} {z} 0 0 0</pose><geometry><box><size>{a} {b} {c}</size></box></geometry></collision>"
        )
    };
    let collisions: String = boxes.iter().map(collision).collect();
    format!("<model name='walls'><static>true</static><link name='l'>{collisions}</link></model>")
}

/// The length of the route, if there is one.
pub fn route(yaml: &str, from: Spot, to: Spot) -> Option<f64> {
    let plan =
        Planner::new(Map::parse(yaml).unwrap()).plan(&from.into(), &to.into(), &Options::default());
    plan.ok().map(|plan| plan.routes[0].length)
}

/// At most 5 cm apart.
pub fn spots_along(line: &[Spot]) -> impl Iterator<Item = Spot> {
    line.windows(2).flat_map(|ends| {
        let steps = (distance(ends[0], ends[1]) / 0.05).ceil().max(1.0);
        (0..=steps as usize).map(move |step| {
            [0, 1, 2]
                .map(|axis| ends[0][axis] + (ends[1][axis] - ends[0][axis]) * step as f64 / steps)
        })
    })
}

/// The solids of a building, as `hover-nav world` writes them.
pub struct Surface(TriMesh);

impl Surface {
    pub fn of(file: &Path, words: &str) -> Surface {
        let scratch = Scratch::new();
        hover_nav(
            &format!("world {{}} -o {{}} {words}"),
            &[file, &scratch.path("out.sdf")],
        )
        .ok();
        let bytes = std::fs::read(scratch.path("out.sdf.stl")).unwrap();
        let corners = bytes[84..]
            .chunks(50)
            .flat_map(|facet| facet[12..48].chunks(12));
        let number =
            |bytes: &[u8], axis: usize| f64::from(f32::from_le_bytes(bytes.as_chunks().0[axis]));
        let spots: Vec<_> = corners
            .map(|corner| [0, 1, 2].map(|axis| number(corner, axis)))
            .collect();
        Surface::of_triangles(spots.as_chunks().0)
    }

    pub fn clearance(&self, spot: Spot) -> f64 {
        self.0.distance_to_local_point(spot.into(), false)
    }

    pub fn of_triangles(triangles: &[[Spot; 3]]) -> Surface {
        let points = triangles.as_flattened().iter().map(|&spot| spot.into());
        let faces =
            (0..triangles.len() as u32).map(|face| [0, 1, 2].map(|corner| 3 * face + corner));
        Surface(TriMesh::new(points.collect(), faces.collect()).unwrap())
    }

    pub fn triangles(&self) -> impl Iterator<Item = [Spot; 3]> {
        let spots = |triangle: Triangle| triangle.vertices().map(|corner| corner.to_array());
        self.0.triangles().map(spots)
    }

    /// The points of a 0.1 m grid that a ball of `radius` can reach from `start`, among those that `is_within` takes.
    pub fn reachable(
        &self,
        start: Spot,
        radius: f64,
        is_within: impl Fn(Spot) -> bool,
    ) -> Vec<Spot> {
        let spot = |place: [i32; 3]| place.map(|index| f64::from(index) / 10.0);
        let start = start.map(|value| (value * 10.0).round() as i32);
        let mut seen = HashSet::from([start]);
        let mut pending = vec![start];
        let mut found = Vec::new();
        while let Some(place) = pending.pop() {
            found.push(spot(place));
            assert!(found.len() < 2_000_000, "the building is not closed");
            for step in 0..6 {
                let mut next = place;
                next[step / 2] += if step % 2 == 0 { 1 } else { -1 };
                if is_within(spot(next))
                    && seen.insert(next)
                    && self.clearance(spot(next)) >= radius
                {
                    pending.push(next);
                }
            }
        }
        found
    }

    /// Its lowest corner and its highest, to the millimetre.
    pub fn extent(&self) -> [Spot; 2] {
        let aabb = self.0.local_aabb();
        [aabb.mins, aabb.maxs]
            .map(|corner| corner.to_array().map(|value| (value * 1e3).round() / 1e3))
    }
}
