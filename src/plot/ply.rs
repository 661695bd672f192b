//! A map's surfaces as a PLY mesh, for other programs.

use crate::map::Map;

/// One four-sided face for each surface, in metres with z up. Seen from the open, its corners go anticlockwise.
pub fn surfaces_as_ply(map: &Map) -> String {
    let corners: Vec<_> = map
        .surfaces()
        .iter()
        .flat_map(|surface| surface.corners())
        .collect();
    let face_count = corners.len() / 4;
    let header = [
        "ply",
        "format ascii 1.0",
        &format!("element vertex {}", corners.len()),
        "property double x",
        "property double y",
        "property double z",
        &format!("element face {face_count}"),
        "property list uchar int vertex_indices",
        "end_header",
    ]
    .map(|line| format!("{line}\n"));
    let vertices = corners
        .iter()
        .map(|corner| format!("{:.3} {:.3} {:.3}\n", corner.x, corner.y, corner.z));
    let faces = (0..corners.len())
        .step_by(4)
        .map(|first| format!("4 {first} {} {} {}\n", first + 1, first + 2, first + 3));
    header.into_iter().chain(vertices).chain(faces).collect()
}
