//! The map key `frame_deviation`: how well a learned map is tied to the place where the learning began.

use crate::base::{document::Value, reader::Reader, scalar::at_least};
use std::fmt::{Display, Formatter, Result};

/// A smaller deviation is not saved, m. A pose that was measured by hand is out by as much.
const NEGLIGIBLE: f64 = 0.05;

/// How far the surfaces may have drifted before they were known, as standard deviations in m and rad.
#[derive(Clone, Copy, Debug)]
pub struct FrameDeviation {
    pub position: f64,
    pub yaw: f64,
}

impl FrameDeviation {
    pub fn matters(&self) -> bool {
        self.position > NEGLIGIBLE
    }

    pub(super) fn read(reader: &mut Reader, value: Value) -> Option<FrameDeviation> {
        let [position, yaw] = reader.fields(value, "frame_deviation", ["position", "yaw"], 2);
        let position = reader.scalar(position, "position", at_least(0.0));
        let yaw = reader.scalar(yaw, "yaw", at_least(0.0));
        Some(FrameDeviation {
            position: position?,
            yaw: yaw?,
        })
    }
}

impl Display for FrameDeviation {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let FrameDeviation { position, yaw } = self;
        write!(f, "{{position: {position:.3}, yaw: {yaw:.3}}}")
    }
}
