//! What a page shows of a recorded flight. `page/timeline.js` draws it.

use crate::recording::{Moment, RecordedFlight, Subject};
use itertools::Itertools;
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
    let events = events[left_out..].iter().map(|line| {
        let at = flight.position_at(line.t);
        json!({"t": line.t, "subject": line.subject, "text": line.message, "at": at})
    });
    json!({
        "events": events.collect_vec(),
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
        let found = span.iter().minmax_by_key(|moment| value(moment));
        let Some((least, greatest)) = found.into_option() else {
            continue;
        };
        let mut extremes = vec![least, greatest];
        extremes.sort_by(|a, b| a.t.total_cmp(&b.t));
        extremes.dedup_by_key(|moment| moment.t);
        times.extend(extremes.iter().map(|moment| moment.t));
        values.extend(extremes.into_iter().map(&value));
    }
    json!({"x": times, "y": values})
}
