//! The *trail*: where the robot's centre has been.
//!
//! A node is added only where there is none, so memory follows the space covered. Two nodes are
//! joined when the body at one all but overlaps the body at the other, so no wall fits between them.

use super::{
    pinned::Shift,
    trail_graph::{TrailGraph, TrailNode, TrailNodeId},
};
use crate::base::{
    geometry::{Point, Vector, tangents, unit},
    point_index::PointIndex,
};
use std::f64::consts::TAU;

/// In robot radii: the least distance between nodes, and the most between two that are joined.
const SPACING: f64 = 0.4;
const JOIN: f64 = 0.96;
/// Two that a correction has put further apart than this many radii may have a wall between them.
const STRETCHED: f64 = 1.5;
/// A straight line counts as swept if a tube of this many radii around it was.
const SWEPT: f64 = 0.95;
/// The tube is tested at this many points round its rim.
const RIM_POINTS: usize = 12;
/// In lane spacings: a track this near a given map's links adds nothing to that map.
const NEAR_GIVEN: f64 = 0.7;

#[derive(Debug)]
pub struct Trail {
    graph: TrailGraph,
    radius: f64,
    flown: PointIndex<TrailNodeId>,
    given: PointIndex<TrailNodeId>,
}

impl Trail {
    pub fn new(graph: TrailGraph, radius: f64) -> Trail {
        let index = |is_flown| {
            let ids = graph
                .ids()
                .filter(|&id| graph.node(id).is_flown == is_flown);
            ids.map(|id| (graph.point(id), id)).collect()
        };
        Trail {
            flown: index(true),
            given: index(false),
            graph,
            radius,
        }
    }

    /// Of a `graph` that hindsight has moved.
    ///
    /// A pose that was out may have joined two places on either side of a thin wall. The correction has pulled those apart again.
    pub fn corrected(mut graph: TrailGraph, radius: f64) -> Trail {
        graph.drop_long_edges(STRETCHED * radius);
        Trail::new(graph, radius)
    }

    pub fn graph(&self) -> &TrailGraph {
        &self.graph
    }

    pub fn shift(&mut self, shift: &Shift) {
        for (node, before) in self.graph.shift(shift) {
            self.flown.remove(before, node);
            self.flown.insert(self.graph.point(node), node);
        }
    }

    /// The distance within which two places are joined.
    pub fn join_distance(&self) -> f64 {
        JOIN * self.radius
    }

    /// The nodes where the robot has been.
    pub fn flown(&self) -> &PointIndex<TrailNodeId> {
        &self.flown
    }

    /// The nodes on the links of a given map.
    pub fn given(&self) -> &PointIndex<TrailNodeId> {
        &self.given
    }

    /// Whether a given map has a link near enough to serve `point`.
    pub fn is_near_given_map(&self, point: Point, lane_spacing: f64) -> bool {
        self.given.has_any(point, NEAR_GIVEN * lane_spacing)
    }

    /// Adds nodes like `end` along the straight line from `from` to it, and gives the last.
    pub fn add_line(&mut self, from: Point, end: TrailNode) -> TrailNodeId {
        // Steps this short keep each node within joining distance of the one before.
        let longest_step = (JOIN - 2.0 * SPACING) * self.radius;
        let steps = ((end.point - from).norm() / longest_step).ceil().max(1.0);
        let mut last = TrailNodeId::default();
        for step in 1..=steps as u32 {
            let point = from.lerp(&end.point, f64::from(step) / steps);
            last = self.add_node(TrailNode { point, ..end });
        }
        last
    }

    pub fn join(&mut self, a: TrailNodeId, b: TrailNodeId) {
        if a != b && self.graph.neighbours(a).all(|next| next != b) {
            self.graph.add_edge(a, b);
        }
    }

    fn add_node(&mut self, node: TrailNode) -> TrailNodeId {
        let like = if node.is_flown {
            &self.flown
        } else {
            &self.given
        };
        if let Some((_, known)) = like.within(node.point, SPACING * self.radius).next() {
            return known;
        }
        let id = self.graph.add_node(node);
        let reach = self.join_distance();
        for index in [&self.flown, &self.given] {
            for (_, other) in index.within(node.point, reach) {
                self.graph.add_edge(id, other);
            }
        }
        let like = if node.is_flown {
            &mut self.flown
        } else {
            &mut self.given
        };
        like.insert(node.point, id);
        id
    }

    /// Whether a body flown straight from `a` to `b` stays within space that the robot has swept.
    pub fn has_swept(&self, a: Point, b: Point) -> bool {
        let (u, v) = tangents(unit(b - a).unwrap_or_else(Vector::x));
        let rim: [Vector; RIM_POINTS] = std::array::from_fn(|index| {
            let (sin, cos) = (index as f64 * TAU / RIM_POINTS as f64).sin_cos();
            (u * cos + v * sin) * SWEPT * self.radius
        });
        let steps = ((b - a).norm() / (SPACING * self.radius)).ceil();
        let mut near = Vec::new();
        let is_on_trail = |point| self.flown.has_any(point, self.radius);
        is_on_trail(nalgebra::center(&a, &b))
            && (1..steps as u32).all(|step| {
                let centre = a.lerp(&b, f64::from(step) / steps);
                near.clear();
                near.extend(
                    self.flown
                        .within(centre, self.radius)
                        .map(|(point, _)| point - centre),
                );
                let is_swept = |edge: &Vector| {
                    near.iter()
                        .any(|node| (node - edge).norm_squared() <= self.radius * self.radius)
                };
                rim.iter().all(is_swept)
            })
    }
}
