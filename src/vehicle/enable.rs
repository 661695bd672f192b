//! The pilot's switch.

use crate::base::geometry::Seconds;

/// A vehicle with no switch is always enabled. Once one has been heard, silence counts as off.
#[derive(Debug)]
pub struct EnableSwitch {
    timeout: Seconds,
    /// The last message, and when it came.
    heard: Option<(bool, Seconds)>,
}

impl EnableSwitch {
    pub fn new(timeout: Seconds) -> EnableSwitch {
        EnableSwitch {
            timeout,
            heard: None,
        }
    }

    pub fn hear(&mut self, now: Seconds, is_on: bool) {
        self.heard = Some((is_on, now));
    }

    pub fn is_on(&self, now: Seconds) -> bool {
        self.heard
            .is_none_or(|(is_on, time)| is_on && now - time <= self.timeout)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn silence_counts_as_off_only_once_a_switch_has_been_heard() {
        let mut switch = EnableSwitch::new(1.0);
        assert!(switch.is_on(100.0));
        switch.hear(100.0, true);
        assert!(switch.is_on(101.0));
        assert!(!switch.is_on(101.1));
        switch.hear(102.0, false);
        assert!(!switch.is_on(102.0));
    }
}
