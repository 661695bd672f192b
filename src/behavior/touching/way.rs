//! Whether the robot may fly straight to something that it is to touch.

use crate::{
    base::geometry::{Bounds, Point},
    behavior::context::Context,
    control::forbidden_boxes,
    map::Surface,
};

pub fn is_clear<'a>(
    way: [Point; 2],
    surfaces: impl IntoIterator<Item = &'a Surface>,
    forbidden: &[Bounds],
    radius: f64,
) -> bool {
    let mut surfaces = surfaces.into_iter();
    !surfaces.any(|surface| blocks(surface, way, radius))
        && !forbidden.iter().any(|bounds| bounds.is_entered(way))
}

/// Whether a robot that flies `way` would meet `surface` before the end.
fn blocks(surface: &Surface, way: [Point; 2], radius: f64) -> bool {
    let standoff = surface.height(way[0]).min(radius / 2.0) / 2.0;
    surface.raised(standoff).is_entered(way, -radius)
}

/// The regions and doors that the robot may not use.
pub fn forbidden(context: &Context) -> Vec<Bounds> {
    let boxes = |planner| forbidden_boxes(planner, &context.config.options);
    context.map.planner().map(boxes).unwrap_or_default()
}
