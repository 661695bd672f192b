//! How sure of its position the robot needs to be, for what it is doing.

use crate::{base::geometry::Vector, behavior::route::Course, localization::Uncertainty};

/// A route is looked at this far ahead, at points this far apart, m.
const LOOKAHEAD: f64 = 3.0;
pub const SAMPLE_SPACING: f64 = 0.5;
/// No standard deviation may be more than this, m, or the next touch could be taken for the wrong surface.
const MOST_DEVIATION: f64 = 0.25;
/// The room that a way leaves to spare, and a goal's tolerance, should be this many standard deviations.
const DEVIATIONS: f64 = 2.0;
/// On a route the robot allows itself this many times the least that is worth settling, but no more than lets it claim a goal, m.
const EASE: f64 = 1.4;
const MOST_AT_GOAL: f64 = 0.21;
/// An error stays in a map or a report, so there it allows itself only these shares of that least.
const CARE_IN_MAPPING: f64 = 0.9;
const CARE_IN_INSPECTION: f64 = 0.85;
/// The standard deviation at which a robot that holds still goes to touch, and one that seeks its pose does, m.
const ON_STATION: f64 = 0.15;
const IN_A_SEARCH: f64 = 0.13;
/// Beyond these standard deviations it goes to a landmark, however far that is, m.
const PRESSING_ON_ROUTE: f64 = 0.35;
const PRESSING_IN_INSPECTION: f64 = 0.17;
const PRESSING_IN_MAPPING: f64 = 0.2;
/// A pose that has slipped may be out by this much, m.
const LONGEST_SLIP: f64 = 1.1;

#[derive(Clone, Copy)]
pub enum Demand<'a> {
    /// Sure enough for what lies ahead, and for ending within `tolerance` of the goal.
    Route {
        course: &'a Course,
        tolerance: f64,
    },
    Station,
    /// Of the likeliest pose.
    Search,
    Inspection,
    /// With no known surface in reach, the robot feels for one.
    Mapping,
}

/// An uncertainty that is, or will be, too large.
pub struct Need {
    pub direction: Vector,
    /// It is to be settled within this distance along the course, m.
    pub deadline: f64,
}

impl Demand<'_> {
    /// One for each principal axis that has any, the worst first.
    pub fn needs(self, uncertainty: &Uncertainty, radius: f64) -> Vec<Need> {
        let axes = uncertainty.principal_axes().into_iter();
        let allowed = match self {
            Demand::Route { course, tolerance } => {
                return axes
                    .filter_map(|axis| need_on_route(axis, course, tolerance, uncertainty, radius))
                    .collect();
            }
            Demand::Station => ON_STATION.max(uncertainty.least_worth_settling()),
            Demand::Search => IN_A_SEARCH,
            Demand::Inspection => CARE_IN_INSPECTION * uncertainty.least_worth_settling(),
            Demand::Mapping => CARE_IN_MAPPING * uncertainty.least_worth_settling(),
        };
        let unsettled = axes.filter(|&axis| uncertainty.along(axis) > allowed);
        unsettled
            .map(|direction| Need {
                direction,
                deadline: 0.0,
            })
            .collect()
    }

    /// Whether this standard deviation is worth a long trip to settle.
    pub fn is_pressing(self, deviation: f64) -> bool {
        match self {
            Demand::Route { course, .. } if course.remainder().distance < LOOKAHEAD => {
                deviation > MOST_AT_GOAL
            }
            Demand::Route { .. } => deviation > PRESSING_ON_ROUTE,
            Demand::Inspection => deviation > PRESSING_IN_INSPECTION,
            Demand::Mapping => deviation > PRESSING_IN_MAPPING,
            Demand::Station | Demand::Search => false,
        }
    }

    /// How far beyond a surface's expected place the robot is to go on, m, so that it meets that even from a pose that has slipped.
    pub fn least_overshoot(self) -> f64 {
        match self {
            // A search has other poses to hand, and need not recover this one.
            Demand::Search => 0.0,
            _ => LONGEST_SLIP,
        }
    }

    /// Whether the robot must come back to where it set out from.
    pub fn needs_return(self) -> bool {
        !matches!(self, Demand::Inspection | Demand::Mapping)
    }
}

fn need_on_route(
    direction: Vector,
    course: &Course,
    tolerance: f64,
    uncertainty: &Uncertainty,
    radius: f64,
) -> Option<Need> {
    let least = (EASE * uncertainty.least_worth_settling()).min(MOST_AT_GOAL);
    let allowed = |room: f64| (room / DEVIATIONS).max(least);
    let ahead = |distance: f64| course.follower().point_ahead(distance);
    let distance_left = course.remainder().distance;
    let is_too_large = |&sample: &usize| {
        let distance = sample as f64 * SAMPLE_SPACING;
        let deviation = uncertainty.after_flying(distance.min(distance_left), direction);
        if distance >= distance_left {
            return deviation > allowed(tolerance);
        }
        let way = ahead(distance + SAMPLE_SPACING) - ahead(distance);
        let sideways = way.normalize().cross(&direction).norm();
        deviation > MOST_DEVIATION.max(allowed(tolerance))
            || deviation * sideways > allowed(course.max_radius_ahead(distance) - radius)
    };
    let samples = (LOOKAHEAD / SAMPLE_SPACING) as usize;
    let first_too_large = (0..=samples).find(is_too_large)?;
    let demand = Demand::Route { course, tolerance };
    let deadline = if demand.is_pressing(uncertainty.along(direction)) {
        0.0
    } else {
        first_too_large as f64 * SAMPLE_SPACING
    };
    Some(Need {
        direction,
        deadline,
    })
}
