//! Times some queries, and holds two contenders to the same answers.

use crate::model::agree;
use std::{fmt, hint::black_box, time::Instant};

/// Each query's seconds, and its cost if it has a route.
pub struct Timings(pub Vec<(f64, Option<f64>)>);

impl Timings {
    pub fn of<Q>(queries: &[Q], mut ask: impl FnMut(&Q) -> Option<f64>) -> Timings {
        let timed = |query| {
            let began = Instant::now();
            let cost = black_box(ask(query));
            (began.elapsed().as_secs_f64(), cost)
        };
        Timings(queries.iter().map(timed).collect())
    }

    fn quantile(&self, share: f64, with_unreachable: bool) -> f64 {
        let counted = self
            .0
            .iter()
            .filter(|(_, cost)| with_unreachable || cost.is_some());
        let mut times: Vec<_> = counted.map(|(time, _)| time * 1e6).collect();
        times.sort_by(f64::total_cmp);
        times[((times.len() - 1) as f64 * share) as usize]
    }

    /// Microseconds, over the queries that have a route.
    pub fn median(&self) -> f64 {
        self.quantile(0.5, false)
    }

    /// The 99th percentile, over all of them.
    pub fn tail(&self) -> f64 {
        self.quantile(0.99, true)
    }

    pub fn must_match(&self, other: &Timings) {
        for ((_, a), (_, b)) in self.0.iter().zip(&other.0) {
            let is_same = a.is_some() == b.is_some() && agree(a.unwrap_or(0.0), b.unwrap_or(0.0));
            assert!(is_same, "the costs differ: {a:?}, {b:?}");
        }
    }
}

/// As two cells of a table.
impl fmt::Display for Timings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1} | {:.1}", self.median(), self.tail())
    }
}
