//! A touch that is made on the way: the robot leaves its course, meets a surface on the slant, and joins the course further on.

use super::{
    demand::{Need, SAMPLE_SPACING},
    picker::Picker,
};
use crate::{
    base::geometry::{Point, unit},
    behavior::{context::Context, route::Course},
    control::{Aim, Tap},
    localization::Uncertainty,
    map::Surface,
};

/// On its way out, the robot flies this many metres on for each that it goes aside.
const SLANT: f64 = 1.0;
/// It meets the surface within this cosine of square.
const LEAST_COSINE: f64 = 0.65;
/// It joins the course at most this far beyond where the same slant would bring it back, m.
const LONGEST_RUN_OUT: f64 = 2.0;
/// These shares of the longest detour are tried.
const SHARES_TRIED: [f64; 4] = [1.0, 0.7, 0.4, 0.0];
/// The way back is checked at points this far apart, m.
const SCRAPE_STEP: f64 = 0.15;
/// A touch is put off for one further on that adds this much less to the flight, m.
const WORTH_WAITING: f64 = 0.1;

#[derive(Clone, Copy, Debug)]
pub struct Detour {
    pub aim: Aim,
    /// Of the angle from square at which it meets the surface.
    cosine: f64,
    /// Where it joins the course, and how much further along that is, m.
    end: Point,
    pub skipped: f64,
}

impl Detour {
    pub fn tap(&self, from: Point) -> Tap {
        Tap::new(from, self.aim).in_passing(self.cosine, self.end)
    }

    /// What it adds to the flight, m.
    fn cost(&self, from: Point) -> f64 {
        (self.aim.point - from).norm() + (self.end - self.aim.point).norm() - self.skipped
    }
}

/// Plans the detour that settles one need. The robot may still be on its way back from another.
pub struct DetourPlanner<'a> {
    pub need: &'a Need,
    pub course: &'a Course,
    pub picker: &'a Picker,
    pub uncertainty: &'a Uncertainty,
    pub context: &'a Context<'a>,
}

impl DetourPlanner<'_> {
    /// None if nothing would serve, or if the touch is better made further on.
    pub fn cheapest(&self) -> Option<Detour> {
        let here = self.context.state.position;
        let distance = self.distance_to_surface(here)?;
        if self.is_better_later(distance) {
            return None;
        }
        let longest = longest_run(distance).min(self.course.plain_run(0.0));
        let detours = SHARES_TRIED.map(|share| self.skipping(share * longest, distance));
        let by_cost = |a: &Detour, b: &Detour| a.cost(here).total_cmp(&b.cost(here));
        detours.into_iter().flatten().min_by(by_cost)
    }

    fn aim_from(&self, from: Point) -> Option<Aim> {
        self.picker
            .nearest(from, self.need.direction, self.uncertainty, self.context)
    }

    fn distance_to_surface(&self, from: Point) -> Option<f64> {
        Some((self.aim_from(from)?.point - from).norm())
    }

    /// The surface is now `distance` away.
    fn is_better_later(&self, distance: f64) -> bool {
        let follower = self.course.follower();
        let off_course = (follower.here() - self.context.state.position).norm();
        let now = rough_cost(distance, off_course + self.course.plain_run(0.0));
        let is_cheaper = |ahead: f64| {
            self.distance_to_surface(follower.point_ahead(ahead))
                .map(|distance| rough_cost(distance, self.course.plain_run(ahead)))
                .is_some_and(|later| later + WORTH_WAITING < now)
        };
        let samples = (self.need.deadline / SAMPLE_SPACING) as u32;
        (1..=samples).any(|sample| is_cheaper(f64::from(sample) * SAMPLE_SPACING))
    }

    /// The one that joins the course `skipped` further on, for a surface that is `distance` away.
    fn skipping(&self, skipped: f64, distance: f64) -> Option<Detour> {
        let state = self.context.state;
        let here = state.position;
        let end = self.course.follower().point_ahead(skipped);
        // A robot with no sensor would only slide along the surface, and never stall.
        let slant = if state.has_touch_sensor { SLANT } else { 0.0 };
        let abeam = here + ((end - here) / 2.0).cap_magnitude(slant * distance);
        let aim = self.aim_from(abeam)?;
        let inward = unit(aim.point - abeam)?;
        let cosine = unit(aim.point - here)?.dot(&inward);
        // A course that goes on round the surface's edge would have the robot scrape along that.
        let leads_away = (end - aim.point).dot(&inward) < 0.0;
        let is_open = || {
            self.picker.allows([here, aim.point, end], self.context)
                && (skipped == 0.0 || !self.scrapes([aim.point, end]))
        };
        (cosine > LEAST_COSINE && leads_away && is_open()).then_some(Detour {
            aim: Aim {
                leeway: aim.leeway / cosine,
                ..aim
            },
            cosine,
            end,
            skipped,
        })
    }

    /// Whether the robot would graze the edge of something on this way back to its course.
    fn scrapes(&self, [from, to]: [Point; 2]) -> bool {
        let Context {
            state, localizer, ..
        } = *self.context;
        let steps = ((to - from).norm() / SCRAPE_STEP).ceil();
        let reach = state.hull.inner_radius();
        (1..=steps as u32).any(|step| {
            let point = from.lerp(&to, f64::from(step) / steps);
            let is_met = |surface: &Surface| (surface.nearest(point, 0.0) - point).norm() < reach;
            localizer.surfaces_near(point, reach).iter().any(is_met)
        })
    }
}

/// The most of its course that a robot skips for a surface that is `distance` away, m.
fn longest_run(distance: f64) -> f64 {
    2.0 * SLANT * distance + LONGEST_RUN_OUT
}

/// About what a touch of a surface that is `distance` aside adds to a straight course, of which `run` may be skipped, m.
fn rough_cost(distance: f64, run: f64) -> f64 {
    let run = run.min(2.0 * SLANT * distance);
    run.hypot(2.0 * distance) - run
}
