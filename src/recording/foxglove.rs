//! The messages that Foxglove knows by name, as JSON.

use super::format::{LogLine, Subject, Topic};
use serde_json::{Value, json};
use std::time::Duration;

/// `foxglove.Log`'s levels.
const INFO: u8 = 2;
const WARNING: u8 = 3;
const ERROR: u8 = 4;
/// `foxglove.LinePrimitive`'s type for joined points.
const LINE_STRIP: u8 = 0;
const TRACK_PIXELS: f64 = 2.0;

/// The name and the JSON Schema of a topic's messages, if they are JSON.
pub fn schema(topic: Topic) -> Option<(&'static str, Value)> {
    let object = |properties: Value| json!({"type": "object", "properties": properties});
    let list = |items: Value| json!({"type": "array", "items": items});
    let [number, text, integer] = ["number", "string", "integer"].map(|kind| json!({"type": kind}));
    let numbers =
        |names: &[&str]| object(names.iter().map(|&name| (name, number.clone())).collect());
    let time = object(json!({"sec": integer, "nsec": integer}));
    let point = numbers(&["x", "y", "z"]);
    let pose = object(json!({"position": point, "orientation": numbers(&["x", "y", "z", "w"])}));
    let line = object(json!({"pose": pose, "points": list(point), "thickness": number}));
    let entity =
        object(json!({"timestamp": time, "frame_id": text, "id": text, "lines": list(line)}));
    let command = object(json!({"velocity": list(number.clone()), "yaw_rate": number}));
    let (name, properties) = match topic {
        Topic::Calls | Topic::Map => return None,
        Topic::Events => ("hover_nav.Event", json!({})),
        Topic::State => (
            "hover_nav.State",
            json!({
                "t": number, "mode": text, "pose": list(number.clone()), "uncertainty": number, "speed": number,
                "command": command, "battery": number, "faults": list(text.clone()), "closed": list(text),
            }),
        ),
        Topic::Pose => (
            "foxglove.PoseInFrame",
            json!({"timestamp": time, "frame_id": text, "pose": pose}),
        ),
        Topic::Track => ("foxglove.SceneUpdate", json!({"entities": list(entity)})),
        Topic::Log => (
            "foxglove.Log",
            json!({
                "timestamp": time, "level": integer, "message": text, "name": text, "file": text, "line": integer,
            }),
        ),
    };
    Some((name, object(properties)))
}

fn time(stamp: Duration) -> Value {
    json!({"sec": stamp.as_secs(), "nsec": stamp.subsec_nanos()})
}

fn level_pose([x, y, z, yaw]: [f64; 4]) -> Value {
    let (sine, cosine) = (yaw / 2.0).sin_cos();
    json!({"position": {"x": x, "y": y, "z": z}, "orientation": {"x": 0, "y": 0, "z": sine, "w": cosine}})
}

pub fn pose(stamp: Duration, frame: &str, pose: [f64; 4]) -> Value {
    json!({"timestamp": time(stamp), "frame_id": frame, "pose": level_pose(pose)})
}

/// One more piece of the track. It stays in the scene, since no other has its id.
pub fn track(stamp: Duration, frame: &str, poses: &[[f64; 4]]) -> Value {
    let points: Vec<_> = poses
        .iter()
        .map(|[x, y, z, _]| json!({"x": x, "y": y, "z": z}))
        .collect();
    let line = json!({
        "type": LINE_STRIP, "pose": level_pose([0.0; 4]), "thickness": TRACK_PIXELS, "scale_invariant": true,
        "points": points, "color": {"r": 0.2, "g": 0.6, "b": 0.9, "a": 1}, "colors": [], "indices": [],
    });
    json!({"deletions": [], "entities": [{
        "timestamp": time(stamp), "frame_id": frame, "id": stamp.as_millis().to_string(),
        "lifetime": time(Duration::ZERO), "frame_locked": false, "metadata": [], "lines": [line],
        "arrows": [], "cubes": [], "spheres": [], "cylinders": [], "triangles": [], "texts": [], "models": [],
    }]})
}

pub fn log(stamp: Duration, line: &LogLine) -> Value {
    let mut message = json!(line);
    message["timestamp"] = time(stamp);
    message["file"] = "".into();
    message["line"] = 0.into();
    message["level"] = match line.subject {
        Subject::Failure => ERROR,
        Subject::Fault | Subject::Refusal | Subject::Closure => WARNING,
        _ => INFO,
    }
    .into();
    message
}
