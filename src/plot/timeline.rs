//! What a page shows of a recorded flight. `page/timeline.js` draws it.

use crate::recording::{Moment, RecordedFlight, Subject};
use serde_json::{Value, json};

/// A curve is drawn from the least and the greatest value in each of this many spans of time.
const SPANS: usize = 2_000;
/// Only the last of any more events are listed.
const MOST_EVENTS: usize = 2_000;

pub fn timeline(flight: &RecordedFlight) -> Value {
    let events: Vec<_> = flight
        .log
        .iter()
        .filter(|line| line.subject != Subject::Bump)
        .collect();
    let left_out = events.len().saturating_sub(MOST_EVENTS);
    let events: Vec<_> = events[left_out..].iter().map(|line| {
json!({"t": line.t, "subject": line.subject, "text": line.message, "at": flight.position_at(line.t)})
}).collect();
    json!({
        "events": events,
        "eventsLeftOut": left_out,
        "modes": flight.modes,
        "uncertainty": curve(&flight.moments, |moment| moment.uncertainty),
        "battery": curve(&flight.moments, |moment| moment.battery.map(|charge| 100.0 * charge)),
        "speed": curve(&flight.moments, |moment| moment.speed),
    })
}

/// No peak is lost, however long the flight. A null breaks the line.
fn curve(moments: &[Moment], value: impl Fn(&Moment) -> Option<f64>) -> Value {
    let mut times = Vec::new();
    let mut values = Vec::new();
    for span in moments.chunks(moments.len().div_ceil(SPANS).max(1)) {
        let by_value = |a: &&Moment, b: &&Moment| {
            value(a)
                .partial_cmp(&value(b))
                .unwrap_or(std::cmp::Ordering::Equal)
        };
        let mut extremes: Vec<_> = span
            .iter()
            .min_by(by_value)
            .into_iter()
            .chain(span.iter().max_by(by_value))
            .collect();
        extremes.sort_by(|a, b| a.t.total_cmp(&b.t));
        extremes.dedup_by_key(|moment| moment.t);
        times.extend(extremes.iter().map(|moment| moment.t));
        values.extend(extremes.into_iter().map(&value));
    }
    json!({"x": times, "y": values})
}
