//! Lays a region's walls flat: a room is unfolded, and a round tank or a pipe is unrolled.

use super::pipe_runs::{PipeRuns, mean};
use crate::{
    base::geometry::{Point, Vector, heading, turned, wrap},
    map::WallSample,
};
use std::f64::consts::FRAC_PI_2;

/// A normal with more z than the second is of a floor or a roof, and one with less than the first is of an upright wall.
const SLANTED: [f64; 2] = [0.25, 0.9];
/// A region is a pipe if this share of its area is slanted. Of a whole circle, 55% is.
const PIPE_SHARE: f64 = 0.35;
/// A region is round if its upright walls agree on a pair of axes less than this, where 1 is a box.
const LEAST_SQUARENESS: f64 = 0.3;
/// In a round tank, a wall within this share of the radius is of a column.
const INNER_SHARE: f64 = 0.6;
/// A wall whose normal has more z than this is drawn from above.
const LEVEL: f64 = 0.7;
/// Anticlockwise from the map's x.
const COMPASS: [&str; 4] = ["East", "North", "West", "South"];

/// One flat drawing. They sort in the order in which they are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Panel {
    /// By its place in [`COMPASS`].
    Wall(usize),
    Shell,
    Columns,
    Run(usize),
    Floor,
    Roof,
}

impl Panel {
    pub fn title(self) -> String {
        match self {
            Panel::Wall(side) => format!("{} wall", COMPASS[side]),
            Panel::Shell => "Shell".to_owned(),
            Panel::Columns => "Columns".to_owned(),
            Panel::Run(run) => format!("Pipe run {}", run + 1),
            Panel::Floor => "Floor".to_owned(),
            Panel::Roof => "Roof".to_owned(),
        }
    }
}

#[derive(Debug)]
pub enum Unfolding {
    /// Its walls are turned by this from the map's axes, rad.
    Room {
        yaw: f64,
    },
    Tank {
        centre: Point,
        radius: f64,
    },
    Pipe(PipeRuns),
}

impl Unfolding {
    pub fn of(walls: &[WallSample]) -> Unfolding {
        let area = |walls: &[&WallSample]| walls.iter().map(|wall| wall.area).sum::<f64>();
        let with_z = |from: f64, to: f64| {
            let is_between = |wall: &&WallSample| (from..to).contains(&wall.normal.z.abs());
            Vec::from_iter(walls.iter().filter(is_between))
        };
        let slanted = with_z(SLANTED[0], SLANTED[1]);
        if area(&slanted) > PIPE_SHARE * area(&with_z(0.0, f64::INFINITY))
            && let Some(runs) = PipeRuns::of(walls)
        {
            return Unfolding::Pipe(runs);
        }
        let upright = with_z(0.0, SLANTED[0]);
        // Four times the heading is the same for all four walls of a box.
        let vote = |wall: &&WallSample| turned(Vector::x(), 4.0 * heading(wall.normal)) * wall.area;
        let agreement: Vector = upright.iter().map(vote).sum();
        if agreement.norm() >= LEAST_SQUARENESS * area(&upright) {
            return Unfolding::Room {
                yaw: heading(agreement) / 4.0,
            };
        }
        let centre = mean(upright.iter().map(|wall| wall.point));
        let moment = |wall: &&WallSample| (wall.point - centre).xy().norm() * wall.area;
        Unfolding::Tank {
            centre,
            radius: upright.iter().map(moment).sum::<f64>() / area(&upright),
        }
    }

    /// How to read its panels.
    pub fn explanation(&self) -> &'static str {
        match self {
            Unfolding::Room { .. } => {
                "The walls are seen from inside, and the floor and the roof from above."
            }
            Unfolding::Tank { .. } => {
                "The shell is unrolled from west through north, east and south. The floor and the roof are seen from above."
            }
            Unfolding::Pipe(_) => {
                "Each run is cut along its crown and unrolled, so the middle of its drawing is the invert."
            }
        }
    }

    /// Where a point that is on or before a wall of this `normal` is drawn: its panel, and metres to the right and up.
    pub fn place(&self, point: Point, normal: Vector) -> Option<(Panel, [f64; 2])> {
        let level = (normal.z.abs() > LEVEL).then_some(if normal.z > 0.0 {
            Panel::Floor
        } else {
            Panel::Roof
        });
        Some(match (self, level) {
            (Unfolding::Pipe(pipe), _) => {
                let station = pipe.station(point)?;
                let offset = point - station.centre;
                let sideways = offset.dot(&Vector::z().cross(&station.direction));
                let girth = pipe.radius * sideways.atan2(-offset.z);
                (Panel::Run(station.run), [station.chainage, girth])
            }
            (&Unfolding::Room { yaw }, Some(panel)) => {
                (panel, turned(point.coords, -yaw).xy().into())
            }
            (&Unfolding::Room { yaw }, None) => {
                let quarters = (wrap(heading(-normal) - yaw) / FRAC_PI_2).round();
                let right = turned(-Vector::y(), yaw + quarters * FRAC_PI_2);
                let side = quarters.rem_euclid(4.0) as usize;
                (Panel::Wall(side), [point.coords.dot(&right), point.z])
            }
            (Unfolding::Tank { .. }, Some(panel)) => (panel, point.coords.xy().into()),
            (&Unfolding::Tank { centre, radius }, None) => {
                let distance = (point - centre).xy().norm();
                let clockwise = -heading(point - centre);
                if distance < INNER_SHARE * radius {
                    (Panel::Columns, [clockwise * distance, point.z])
                } else {
                    (Panel::Shell, [clockwise * radius, point.z])
                }
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::f64::consts::TAU;

    #[test]
    fn a_pipe_is_unrolled_to_its_length_and_girth_with_its_invert_in_the_middle() {
        let axis = turned(Vector::x(), 0.7);
        let sample = |along: u32, round: u32| {
            let angle = TAU * f64::from(round) / 40.0;
            let sideways = Vector::z().cross(&axis);
            let normal = Vector::z() * angle.cos() + sideways * angle.sin();
            WallSample {
                point: (axis * f64::from(along) / 10.0 - normal * 0.6).into(),
                normal,
                area: 0.01,
                is_cramped: false,
            }
        };
        let rings = (0..=100).flat_map(|along| (0..40).map(move |round| sample(along, round)));
        let unfolding = Unfolding::of(&Vec::from_iter(rings));
        let place = |wall: WallSample| unfolding.place(wall.point, wall.normal).unwrap();
        let [(first, [start, invert]), (last, [end, side])] =
            [sample(0, 0), sample(100, 10)].map(place);
        assert_eq!([first, last], [Panel::Run(0); 2]);
        assert!(((end - start).abs() - 10.0).abs() < 0.1);
        assert!(invert.abs() < 0.05 && (side.abs() - 0.6 * TAU / 4.0).abs() < 0.05);
    }
}
