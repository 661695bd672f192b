//! Who goes first. Every robot works out the same order, with no clock and no server.

use serde::{Deserialize, Serialize};

/// The charge is compared in this many steps, so that the order seldom changes.
const CHARGE_STEPS: f64 = 20.0;
/// A cornered robot moves up by this many places, which leaves room for all who then make way for it.
const CORNERED_LEAD: i32 = 100;

/// The lower goes first. The fields are compared in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Rank(
    /// The step of its charge, if that is low.
    u8,
    /// The ticket that it drew for its present goal, as in Lamport's bakery: first come, first served.
    u32,
    /// A checksum of its name, which settles a tie.
    u32,
    /// How many places behind the robot whose rank this is. This is PIBT's inheritance of priority.
    i32,
);

impl Rank {
    /// Of a robot that is going nowhere.
    pub const PARKED: Rank = Rank(u8::MAX, u32::MAX, u32::MAX, 0);

    pub fn new(low_charge: Option<f64>, ticket: u32, name: &str) -> Rank {
        let step = low_charge.map_or(u8::MAX, |charge| (charge * CHARGE_STEPS) as u8);
        Rank(step, ticket, crc32fast::hash(name.as_bytes()), 0)
    }

    pub fn is_low_on_charge(self) -> bool {
        self.0 < u8::MAX
    }

    pub fn ticket(self) -> u32 {
        self.1
    }

    pub fn goes_before(self, other: Rank) -> bool {
        self < other
    }

    /// For a robot that is making way for this one, so that any in its own way make way in turn.
    pub fn inherited(self) -> Rank {
        self.moved_by(1)
    }

    /// For a robot that cannot make way for this one until this one has let it out.
    pub fn overtaken(self) -> Rank {
        self.moved_by(-CORNERED_LEAD)
    }

    fn moved_by(self, places: i32) -> Rank {
        Rank(self.0, self.1, self.2, self.3.saturating_add(places))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn low_charge_goes_first_then_the_older_goal_and_a_rank_is_inherited() {
        let older = Rank::new(None, 1, "b");
        let order = [
            Rank::new(Some(0.1), 9, "d"),
            Rank::new(Some(0.3), 8, "c"),
            older.overtaken(),
            older.overtaken().inherited(),
            older,
            older.inherited(),
            Rank::new(None, 2, "a"),
            Rank::PARKED,
        ];
        assert!(order.is_sorted_by(|a, b| a.goes_before(*b)));
    }
}
