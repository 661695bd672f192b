//! Notices when touches have stopped fitting the map.

use crate::base::geometry::{Point, Vector};

/// The robot is lost after this many misfits that no later touch has answered.
const MOST_MISFITS: usize = 6;
/// Misfits nearer together than this are one piece of furniture, m.
const APART: f64 = 1.0;
/// A touch that fits answers the misfits whose normals are within 60 degrees of its own line.
const SAME_AXIS: f64 = 0.5;

/// Furniture that the map lacks gives a few misfits among touches that fit. A wrong pose gives nothing
/// but misfits on some axis, even while the floor still fits.
#[derive(Clone, Debug, Default)]
pub struct Misfits(Vec<(Point, Vector)>);

impl Misfits {
    /// Something was touched where the map has nothing, or a surface of the map was not there.
    pub fn add(&mut self, point: Point, normal: Vector) {
        let is_news = self
            .0
            .iter()
            .all(|(other, _)| (other - point).norm() >= APART);
        if is_news && !self.are_too_many() {
            self.0.push((point, normal));
        }
    }

    /// A surface of this normal was where the map has it.
    pub fn note_fit(&mut self, normal: Vector) {
        self.0
            .retain(|(_, other)| other.dot(&normal).abs() < SAME_AXIS);
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn are_too_many(&self) -> bool {
        self.0.len() >= MOST_MISFITS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_fit_on_their_own_axis_answers_misfits() {
        for (fit, is_lost) in [(Vector::z(), true), (-Vector::x(), false)] {
            let mut misfits = Misfits::default();
            for y in 0..20 {
                misfits.note_fit(fit);
                misfits.add(Point::new(0.0, f64::from(y), 0.0), Vector::x());
            }
            assert_eq!(misfits.are_too_many(), is_lost);
        }
    }
}
