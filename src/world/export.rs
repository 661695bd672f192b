//! Any world as one that Gazebo loads: a single mesh, and the planes.

use super::{
    scene::World,
    solid::{Solid, normal_of},
};
use quick_xml::escape::escape;

const STL_HEADER: [u8; 80] = [b' '; 80];
/// Gazebo's planes have a size, though its physics takes them to be endless, m.
const PLANE_SIDE: f64 = 1000.0;

/// A binary STL. None if the world has only planes.
pub fn gazebo_mesh(world: &World) -> Option<Vec<u8>> {
    let mut facets = Vec::new();
    let mut count = 0_u32;
    for triangle in world.solids().flat_map(Solid::triangles) {
        let Some(normal) = normal_of(&triangle) else {
            continue;
        };
        let corners = triangle.iter().flat_map(|corner| corner.iter());
        facets.extend(
            normal
                .iter()
                .chain(corners)
                .flat_map(|&value| (value as f32).to_le_bytes()),
        );
        // Each facet ends with a count of further bytes.
        facets.extend(0_u16.to_le_bytes());
        count += 1;
    }
    (count > 0).then(|| [&STL_HEADER[..], &count.to_le_bytes(), &facets].concat())
}

/// `mesh` is the name of the file beside the world that holds [`gazebo_mesh`].
pub fn gazebo_world(world: &World, mesh: Option<&str>) -> String {
    let mut parts = String::new();
    if let Some(name) = mesh {
        let geometry = format!(
            "<geometry><mesh><uri>{}</uri></mesh></geometry>",
            escape(name)
        );
        let look =
            "<material><diffuse>0.8 0.8 0.8 1</diffuse></material><transparency>0.5</transparency>";
        parts += &format!("        <collision name=\"solids\">{geometry}</collision>\n");
        parts += &format!("        <visual name=\"look\">{geometry}{look}</visual>\n");
    }
    for (index, solid) in world.solids().enumerate() {
        if let Solid::HalfSpace { point, normal } = solid {
            // Gazebo's physics turns a plane by at most a quarter turn for its normal, so the pose turns it.
            let roll = -normal.y.clamp(-1.0, 1.0).asin() + 0.0;
            let pitch = normal.x.atan2(normal.z);
            let [x, y, z] = (*point).into();
            let pose = format!("<pose>{x} {y} {z} {roll} {pitch} 0</pose>");
            let size = format!("<size>{PLANE_SIDE} {PLANE_SIDE}</size>");
            let plane = format!("<plane><normal>0 0 1</normal>{size}</plane>");
            parts += &format!(
                "        <collision name=\"plane_{index}\">{pose}<geometry>{plane}</geometry></collision>\n"
            );
        }
    }
    format!(
        r#"<?xml version="1.0"?>
<sdf version="1.9">
  <world name="building">
    <light type="directional" name="sun"><direction>-0.5 0.2 -0.9</direction></light>
    <model name="building">
      <static>true</static>
      <link name="building">
{parts}      </link>
    </model>
  </world>
</sdf>
"#
    )
}
