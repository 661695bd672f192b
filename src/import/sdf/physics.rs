//! Where the physics of Gazebo Harmonic, with its default engine, departs from what a world says.

use crate::import::xml::Element;

/// A note, if Gazebo has another solid than `shape` describes.
///
/// `start_gazebo.py` gives Gazebo a converted world when a note says "Gazebo's physics misreads".
pub fn departure(shape: &Element) -> Option<&'static str> {
    let is_moved = |offset: &Element| {
        let values = offset.numbers().unwrap_or_default();
        values.iter().any(|&value| value != 0.0)
    };
    let points_down = |normal: &Element| normal.exactly().is_ok_and(|[_, _, z]| z < 0.0);
    let submesh = shape.child("submesh");
    match (shape.tag.as_str(), shape.attribute("optimization")) {
        ("plane", _) if shape.child("normal").is_some_and(points_down) => Some(
            "Gazebo's physics misreads a plane whose <normal> points down, and fills all below it",
        ),
        ("heightmap", _) if shape.child("pos").is_some_and(is_moved) => {
            Some("Gazebo's physics misreads a height map, and ignores its <pos>")
        }
        ("mesh", Some("convex_decomposition")) => Some(
            "these meshes are read as they are drawn, and Gazebo's convex decomposition may narrow their openings",
        ),
        ("mesh", None) if submesh.is_some_and(|part| part.child_text("name").is_some()) => {
            Some("Gazebo's physics misreads a <submesh>, and collides with the whole mesh")
        }
        _ => None,
    }
}

/// Nothing collides with a collision whose bitmask has no bit set.
pub fn collides_with_nothing(collision: &Element) -> bool {
    let contact = collision.find(&["surface", "contact"]);
    let mask = contact.and_then(|contact| contact.child_text("collide_bitmask"));
    mask.is_some_and(|mask| mask.chars().all(|digit| matches!(digit, '0' | 'x' | 'X')))
}
