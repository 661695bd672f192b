//! The navigator's time, which follows the caller's but never goes back.

use crate::base::{
    failure::{Failure, invalid},
    geometry::Seconds,
};

#[derive(Debug, Default)]
pub struct LineClock {
    /// The `t` of the last line that was taken.
    last: Option<Seconds>,
    /// The `t` of the line before this one, if that was refused for being early.
    early: Option<Seconds>,
    /// How long the next line may be taken to have followed the last, if the program itself may have kept it waiting.
    excused_gap: Option<Seconds>,
    /// Added to `t`, to cover the times that the caller's clock has started again.
    offset: Seconds,
}

impl LineClock {
    /// This answer may be slow, which is not to pass for an outage of the odometry.
    pub fn excuse_gap(&mut self, longest: Seconds) {
        self.excused_gap = Some(longest);
    }

    /// One early line is refused. A second that follows on from it shows that the clock has started again.
    pub fn advance(&mut self, t: Seconds) -> Result<Seconds, Failure> {
        let early = self.early.take();
        if let Some(last) = self.last.filter(|&last| t < last) {
            if early.is_none_or(|early| t <= early) {
                self.early = Some(t);
                return Err(invalid(format!("t went back from {last} to {t}")));
            }
            self.offset += last - t;
        }
        if let Some((last, longest)) = self.last.zip(self.excused_gap.take()) {
            self.offset -= (t - last - longest).max(0.0);
        }
        self.last = Some(t);
        Ok(t + self.offset)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stray_time_is_refused_and_a_restarted_clock_is_followed() {
        let mut clock = LineClock::default();
        let times = [10.0, 3.0, 11.0, 0.0, 1.0, 2.0].map(|t| clock.advance(t).ok());
        assert_eq!(
            times,
            [Some(10.0), None, Some(11.0), None, Some(11.0), Some(12.0)]
        );
    }
}
