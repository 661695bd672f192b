//! Tells a narrow place from a plain wall or a corner, by the shrinking ball method for a medial axis.

use super::obstacles::{Nearest, Obstacles};
use crate::base::geometry::{Point, Vector, unit};

/// Two surfaces face each other if the cosine between their normals is below this. Those of a corner do not.
const FACING: f64 = -0.3;
/// How often a ball is shrunk to fit between two surfaces.
const MOST_SHRINKS: usize = 3;
/// How far a ball may overlap a surface, m.
const SLACK: f64 = 1e-4;

/// A ball that touches two surfaces.
struct Wedged {
    centre: Point,
    radius: f64,
    /// The unit vector away from the second.
    away: Vector,
}

/// Whether a ball that grows away from the `nearest` surface is stopped short of `radius` by one that faces it.
pub fn is_faced(obstacles: &dyn Obstacles, point: Point, nearest: Nearest, radius: f64) -> bool {
    let Some(ball) = wedge(obstacles, nearest.foot(point), nearest.away, radius) else {
        return false;
    };
    let Some(bisector) =
        unit(nearest.away + ball.away).filter(|_| nearest.away.dot(&ball.away) >= FACING)
    else {
        return true;
    };
    // It is in a corner, and grows on out of that. In a square duct it then meets the other two walls.
    let centre = ball.centre + bisector * (radius - ball.radius) / bisector.dot(&nearest.away);
    let third = obstacles.nearest(centre, radius - SLACK);
    third.is_some_and(|third| third.distance < 0.0 || third.away.dot(&bisector) < FACING)
}

/// A ball rests on `foot`, and shrinks until it only touches whatever it overlapped. None if it overlaps nothing.
fn wedge(obstacles: &dyn Obstacles, foot: Point, away: Vector, mut radius: f64) -> Option<Wedged> {
    let mut ball = None;
    for _ in 0..MOST_SHRINKS {
        let centre = foot + away * radius;
        let Some(other) = obstacles.nearest(centre, radius - SLACK) else {
            break;
        };
        let chord = other.foot(centre) - foot;
        let rise = Some(chord.dot(&away)).filter(|&rise| rise > SLACK)?;
        radius = chord.norm_squared() / (2.0 * rise);
        ball = Some(Wedged {
            centre: foot + away * radius,
            radius,
            away: away - chord / radius,
        });
    }
    ball
}
