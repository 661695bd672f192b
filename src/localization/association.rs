//! Decides which surface a touch is of.

use super::{
    kalman::{GATE, Kalman, TouchedSurface, Trust},
    landmark::LandmarkId,
    measurement::{Row, touched},
    shape::Shape,
};
use crate::{
    base::geometry::{Point, Vector, unit},
    map::{Map, Surface, SurfaceIndex},
    vehicle::Observation,
};

/// A flat surface may go on this far beyond what is known of it, m, with this probability.
pub const EXTENSION: f64 = 3.0;
const EXTENSION_PROBABILITY: f64 = 0.1;
/// A solid one that was learned does with this probability, since floors and outer walls mostly run on through the next rooms.
const SOLID_EXTENSION_PROBABILITY: f64 = 0.5;
/// A surface's edge is known to this standard deviation, m.
const EDGE_DEVIATION: f64 = 0.15;
/// A touch on a known surface may lean this much more than its noise explains, rad, if that is flat or curved.
const FLAT_SLACK: f64 = 0.07;
const CURVED_SLACK: f64 = 0.4;
/// The standard deviations of the lean of a touch from its facet or its edge, and from a flat wall, rad.
const FACET_LEAN: f64 = 0.25;
const WALL_LEAN: f64 = 0.04;
/// Two in three touches of a wall are at least this likely by their lean, and count as square.
const USUAL_LIKELIHOOD: f64 = 1.0 / 3.0;
/// A touch is beside a given surface if that reaches it with less than this probability. It may then be of furniture.
const BESIDE: f64 = 0.5;
/// A touch that is less square than this to a facet may be of its edge.
const LEAST_SQUARENESS: f64 = 0.6;
/// No touch leans further than this from its surface, rad.
pub const MOST_LEAN: f64 = 1.0;
/// The robot has gone through a surface once it is this many standard deviations behind it, and inside its edges.
const BREACH_DEVIATIONS: f64 = 2.0;

/// A surface that a touch may be of.
#[derive(Clone, Copy, Debug)]
pub struct Association {
    pub target: TouchedSurface,
    /// The way from what is known of it to the touch, along its plane.
    pub gap: Vector,
    /// None for a surface of the given map.
    pub landmark: Option<LandmarkId>,
    /// From 0 to 1. A surface that has seldom been touched is the less likely to be touched now.
    pub familiarity: f64,
    /// It is known to have been learned by touch, on this flight or an earlier one.
    pub is_learned: bool,
}

impl Association {
    /// The surfaces of a map that the robot of `filter` may have felt.
    pub fn on_map<'a>(
        map: &'a Map,
        filter: &Kalman,
        observation: &Observation,
    ) -> impl Iterator<Item = Association> + use<'a> {
        let (point, normal) = touched(&filter.state(), observation);
        let faces = move |other: Vector| other.dot(&normal) > MOST_LEAN.cos();
        // A touch that seems to be on the far side of a pipe's axis is not of this side.
        let is_on_its_side = move |surface: &&Surface| match Shape::from(*surface) {
            Shape::Cylinder(cylinder) => faces(cylinder.tangent(point).normal()),
            _ => true,
        };
        let facing = map
            .touchable_near(point, EXTENSION)
            .filter(move |surface| faces(surface.normal))
            .filter(is_on_its_side);
        facing.map(move |surface| Association {
            target: TouchedSurface {
                shape: surface.into(),
                slot: None,
                trust: if surface.radius.is_some() {
                    Trust::Round
                } else if surface.is_edge() {
                    Trust::Narrow
                } else if surface.is_curved {
                    Trust::Curved
                } else {
                    Trust::Flat
                },
                role: surface.role,
            },
            gap: surface.gap(point),
            landmark: None,
            familiarity: 1.0,
            is_learned: surface.role.is_some() && surface.deviation > 0.0,
        })
    }

    /// The probability that it goes on beyond its known edges.
    fn extension_probability(&self) -> f64 {
        match self.target.trust {
            _ if self.target.is_solid() && self.is_learned => SOLID_EXTENSION_PROBABILITY,
            Trust::Flat | Trust::Round | Trust::Unproven => EXTENSION_PROBABILITY,
            Trust::Curved | Trust::Patch | Trust::Narrow => 0.0,
        }
    }

    /// The probability that it reaches to the touch and faces as that does. The distance is judged apart.
    fn plausibility(&self, filter: &Kalman, observation: &Observation) -> f64 {
        let deviation = unit(self.gap).map_or(0.0, |direction| filter.deviation_along(direction));
        let reaches = (-(self.gap.norm() / deviation.hypot(EDGE_DEVIATION)).powi(2) / 2.0).exp();
        let slack = match self.target.trust {
            Trust::Flat | Trust::Round => FLAT_SLACK * reaches,
            Trust::Unproven => 0.0,
            Trust::Curved | Trust::Patch | Trust::Narrow => CURVED_SLACK,
        };
        let rows = filter.direction_rows(&self.target, observation);
        let is_aligned = rows.iter().all(|row| {
            row.residual.abs() < GATE * filter.residual_variance(row, &self.target).sqrt() + slack
        });
        if is_aligned {
            reaches.max(self.extension_probability())
        } else {
            0.0
        }
    }

    /// From 0 to 1. Of the facets of something round, the one that faces most as the touch does is the likeliest.
    /// A touch that leans from a learned wall is probably of some edge, which no map lists.
    fn squareness(&self, filter: &Kalman, observation: &Observation) -> f64 {
        let likelihood = |lean: f64| {
            let share = |row: Row| {
                let variance = filter.residual_variance(&row, &self.target) + lean.powi(2);
                (-row.residual.powi(2) / (2.0 * variance)).exp()
            };
            let rows = filter.direction_rows(&self.target, observation);
            rows.map(share).iter().product::<f64>()
        };
        match self.target.trust {
            Trust::Flat if self.is_learned => (likelihood(WALL_LEAN) / USUAL_LIKELIHOOD).min(1.0),
            Trust::Narrow | Trust::Curved | Trust::Patch if self.target.slot.is_none() => {
                likelihood(FACET_LEAN)
            }
            _ => 1.0,
        }
    }
}

/// A candidate that a touch fits.
#[derive(Clone, Copy, Debug)]
pub struct Match {
    pub candidate: Association,
    /// The probability density of the touch, if it is of this one.
    pub density: f64,
    /// The factor in that which says whether the surface reaches so far.
    pub plausibility: f64,
    /// It is sure enough to tell one grade of odometry from another. A patch is too rough, and an edge is touched at any distance.
    pub can_judge_odometry: bool,
}

impl Match {
    /// Whether the touch is within what is known of the surface, as far as can be told.
    pub fn is_within(&self) -> bool {
        let if_beyond = self.candidate.extension_probability();
        self.plausibility > if_beyond.max(EXTENSION_PROBABILITY)
    }
}

/// Those of `candidates` that the touch fits, the likeliest first. `density` judges the distance that was felt.
pub fn matches(
    candidates: impl Iterator<Item = Association>,
    filter: &Kalman,
    observation: &Observation,
    density: impl Fn(&TouchedSurface) -> f64,
) -> Vec<Match> {
    let judge = |candidate: Association| {
        let plausibility = candidate.plausibility(filter, observation);
        (plausibility > 0.0).then(|| {
            let squareness = candidate.squareness(filter, observation);
            let prior = plausibility * squareness * candidate.familiarity;
            let is_sharp = matches!(
                candidate.target.trust,
                Trust::Flat | Trust::Round | Trust::Curved
            );
            // A given cylinder is listed in strips, and goes on beyond the edge of each.
            let has_known_edges =
                candidate.landmark.is_none() && candidate.target.trust != Trust::Round;
            let is_beside = has_known_edges && plausibility < BESIDE;
            Match {
                candidate,
                density: prior * density(&candidate.target),
                plausibility,
                can_judge_odometry: is_sharp
                    && !candidate.target.is_fitting()
                    && !is_beside
                    && squareness > LEAST_SQUARENESS,
            }
        })
    };
    let mut matches: Vec<_> = candidates.filter_map(judge).collect();
    matches.sort_by(|a, b| b.density.total_cmp(&a.density));
    matches
}

/// The surface that the robot of `filter` has just flown through, coming from `from`, if there is one.
pub fn breached<'a>(
    surfaces: &'a SurfaceIndex,
    filter: &Kalman,
    from: Point,
) -> Option<&'a Surface> {
    let to = filter.position();
    let uncertainty = |direction: Vector| BREACH_DEVIATIONS * filter.deviation_along(direction);
    let reach =
        (to - from).norm() + BREACH_DEVIATIONS * filter.position_covariance().trace().sqrt();
    surfaces.within(to, reach).find(|surface| {
        let margin = uncertainty(surface.axes[0]).max(uncertainty(surface.axes[1]));
        let behind = surface.raised(-uncertainty(surface.normal));
        behind.clearance_along([from, to]) <= -margin
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::localization::drift::{Square, state_at};

    #[test]
    fn the_roof_of_a_given_pipe_is_not_felt_from_its_floor() {
        let strip = |index: i32| {
            let angle = 0.3 * f64::from(index);
            let y = angle.sin();
            let z = angle.cos();
            format!(
                "{{at: [0, {y}, {z}], normal: [0, {}, {}], along: [1, 0, 0], size: [4, 0.3], curved: true}}",
                -y, -z
            )
        };
        let strips = Vec::from_iter((-2..=2).map(strip)).join(", ");
        let regions = "[{name: pipe, nodes: {a: [0, 0, 0]}}]";
        let map = Map::parse(&format!(
            "{{version: 1, regions: {regions}, surfaces: [{strips}]}}"
        ))
        .unwrap();
        let trusts_at = |height: f64| {
            let filter = Kalman::new(
                state_at(Point::new(0.0, 0.0, height), 0.0),
                Square::identity(),
            );
            let candidates = Association::on_map(&map, &filter, &Observation::example(Vector::z()));
            Vec::from_iter(candidates.map(|candidate| candidate.target.trust))
        };
        assert_eq!(trusts_at(0.75), [Trust::Round; 5]);
        assert_eq!(trusts_at(-1.0), []);
    }
}
