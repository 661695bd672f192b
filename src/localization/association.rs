//! Decides which surface a touch is of.

use super::{
    kalman::{GATE, Kalman, TouchedPlane, Trust},
    plane::{Row, touched},
};
use crate::{
    base::geometry::{Point, Vector, unit},
    map::{Map, Surface, SurfaceIndex},
    vehicle::Observation,
};

/// A flat surface may go on this far beyond what is known of it, m, with this probability.
pub const EXTENSION: f64 = 3.0;
const EXTENSION_PROBABILITY: f64 = 0.1;
/// A surface's edge is known to this standard deviation, m.
const EDGE_DEVIATION: f64 = 0.15;
/// A touch on a known surface may lean this much more than its noise explains, rad, if that is flat or curved.
const FLAT_SLACK: f64 = 0.07;
const CURVED_SLACK: f64 = 0.4;
/// The standard deviation of the lean of a touch from its facet or its edge, rad.
const FACET_LEAN: f64 = 0.25;
/// No touch leans further than this from its surface, rad.
pub const MOST_LEAN: f64 = 1.0;
/// A touch is matched only if one plane is this many times as likely as any other.
const CLEAR_LEAD: f64 = 3.0;
/// Two planes are one if they are this near at the touch, m, and the cosine between them is above this.
const SAME_PLANE_DISTANCE: f64 = 0.08;
const SAME_PLANE_COSINE: f64 = 0.85;
/// The robot has gone through a surface once it is this many standard deviations behind it, and inside its edges.
const BREACH_DEVIATIONS: f64 = 2.0;

/// A surface that a touch may be of.
#[derive(Clone, Copy, Debug)]
pub struct Association {
    pub target: TouchedPlane,
    /// The way from what is known of it to the touch, along its plane.
    pub gap: Vector,
}

impl Association {
    /// The surfaces of a map that the robot of `filter` may have felt.
    pub fn on_map<'a>(
        map: &'a Map,
        filter: &Kalman,
        observation: &Observation,
    ) -> impl Iterator<Item = Association> + use<'a> {
        let (point, normal) = touched(&filter.state(), observation);
        let facing = map
            .touchable_near(point, EXTENSION)
            .filter(move |surface| surface.normal.dot(&normal) > MOST_LEAN.cos());
        facing.map(move |surface| Association {
            target: TouchedPlane {
                plane: surface.into(),
                slot: None,
                trust: if surface.is_narrow() {
                    Trust::Narrow
                } else if surface.is_curved {
                    Trust::Curved
                } else {
                    Trust::Flat
                },
            },
            gap: surface.gap(point),
        })
    }

    /// The probability that it reaches to the touch and faces as that does. The distance is judged apart.
    fn plausibility(&self, filter: &Kalman, observation: &Observation) -> f64 {
        let TouchedPlane { slot, trust, .. } = self.target;
        let deviation = unit(self.gap).map_or(0.0, |direction| filter.deviation_along(direction));
        let reaches = (-(self.gap.norm() / deviation.hypot(EDGE_DEVIATION)).powi(2) / 2.0).exp();
        let (slack, extension) = match trust {
            Trust::Flat => (FLAT_SLACK * reaches, EXTENSION_PROBABILITY),
            Trust::Unproven => (0.0, EXTENSION_PROBABILITY),
            Trust::Curved | Trust::Patch | Trust::Narrow => (CURVED_SLACK, 0.0),
        };
        let rows = filter
            .plane(&self.target)
            .direction_rows(&filter.state(), observation);
        let is_aligned = rows.iter().all(|row| {
            row.residual.abs() < GATE * filter.residual_variance(row, slot).sqrt() + slack
        });
        if is_aligned {
            reaches.max(extension)
        } else {
            0.0
        }
    }

    /// Of the facets of something round, the one that faces most as the touch does is the likeliest. 1 for a flat surface.
    fn squareness(&self, filter: &Kalman, observation: &Observation) -> f64 {
        if matches!(self.target.trust, Trust::Flat | Trust::Unproven) || self.target.slot.is_some()
        {
            return 1.0;
        }
        let rows = self
            .target
            .plane
            .direction_rows(&filter.state(), observation);
        let share = |row: Row| {
            let variance = filter.residual_variance(&row, None) + FACET_LEAN.powi(2);
            (-row.residual.powi(2) / (2.0 * variance)).exp()
        };
        rows.map(share).iter().product()
    }
}

/// The likeliest of some candidates.
#[derive(Clone, Debug)]
pub struct Match {
    /// Which of them it is.
    pub index: usize,
    /// The probability density of the touch, if it is of this one.
    pub density: f64,
    /// The factor in that which says whether the surface reaches so far.
    pub plausibility: f64,
    /// Another plane is nearly as likely.
    pub is_ambiguous: bool,
    /// The root mean square by which the likely candidates disagree with this one on where the robot is, m.
    pub disagreement: f64,
    /// The other flat candidates that are known to be at this very place.
    pub twins: Vec<usize>,
}

impl Match {
    /// Whether the touch is within what is known of the surface, as far as can be told.
    pub fn is_within(&self) -> bool {
        self.plausibility > EXTENSION_PROBABILITY
    }
}

/// `density` judges the distance that was felt. None if no candidate has a greater density than `least`.
pub fn best_match(
    candidates: &[Association],
    filter: &Kalman,
    observation: &Observation,
    least: f64,
    density: impl Fn(&TouchedPlane) -> f64,
) -> Option<Match> {
    let judge = |(index, candidate): (usize, &Association)| {
        let plausibility = candidate.plausibility(filter, observation);
        (plausibility > 0.0).then(|| Match {
            index,
            density: plausibility
                * candidate.squareness(filter, observation)
                * density(&candidate.target),
            disagreement: 0.0,
            plausibility,
            is_ambiguous: false,
            twins: Vec::new(),
        })
    };
    let matches: Vec<_> = candidates.iter().enumerate().filter_map(judge).collect();
    let likely = matches.iter().filter(|found| found.density > least);
    let best = likely
        .clone()
        .max_by(|a, b| a.density.total_cmp(&b.density))?;
    let (point, _) = touched(&filter.state(), observation);
    let plane = |found: &Match| filter.plane(&candidates[found.index].target);
    let faces_alike =
        |other: &Match| plane(other).normal().dot(&plane(best).normal()) > SAME_PLANE_COSINE;
    let is_same_plane = |other: &Match| {
        let apart = plane(other).height(point) - plane(best).height(point);
        apart.abs() < SAME_PLANE_DISTANCE && faces_alike(other)
    };
    let is_here = |found: &Match| {
        let candidate = &candidates[found.index];
        candidate.target.trust == Trust::Flat && candidate.gap == Vector::zeros()
    };
    let twins = likely.filter(|other| {
        other.index != best.index && is_here(other) && is_here(best) && faces_alike(other)
    });
    let twins: Vec<_> = twins.map(|twin| twin.index).collect();
    let is_rival = |other: &Match| {
        other.density * CLEAR_LEAD > best.density
            && !is_same_plane(other)
            && !twins.contains(&other.index)
    };
    let residual = |found: &Match| {
        let target = &candidates[found.index].target;
        filter.distance_row(target, observation).residual
    };
    let weighted_square =
        |other: &Match| other.density * (residual(other) - residual(best)).powi(2);
    let total: f64 = matches.iter().map(|other| other.density).sum();
    Some(Match {
        disagreement: (matches.iter().map(weighted_square).sum::<f64>() / total).sqrt(),
        is_ambiguous: matches.iter().any(is_rival),
        twins,
        ..*best
    })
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
        surface
            .raised(-uncertainty(surface.normal))
            .is_entered([from, to], margin)
    })
}
