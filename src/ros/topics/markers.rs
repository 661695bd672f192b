//! The map for RViz: one marker each for all the nodes, links, pipes and surfaces.

use crate::{
    base::geometry::{Point, Pose, Vector},
    map::{Map, NodeId},
    plot::{arrow, middle_of, region_colour},
    ros::convert::{point_message, pose_message, vector_message},
};
use r2r::{
    std_msgs::msg::{ColorRGBA, Header},
    visualization_msgs::msg::{Marker, MarkerArray},
};

/// A larger map is thinned, since the message would otherwise run to tens of megabytes.
const MOST_DRAWN: usize = 50_000;
const MOST_LABELS: usize = 200;
/// In metres.
const NODE_SIZE: f64 = 0.12;
const LINK_WIDTH: f64 = 0.015;
const PIPE_WIDTH: f64 = 0.04;
const LABEL_SIZE: f64 = 0.35;
const LABEL_LIFT: f64 = 0.4;
/// Surfaces are faint, so that the rooms can be seen through them.
const SURFACE_OPACITY: f32 = 0.15;
/// The corners of a rectangle that make its two triangles.
const TRIANGLES: [usize; 6] = [0, 1, 2, 0, 2, 3];
const WHITE: [u8; 3] = [255; 3];
const GREY: [u8; 3] = [170; 3];
const ORANGE: [u8; 3] = [255, 150, 0];
const SPHERES: i32 = Marker::SPHERE_LIST as i32;
const LINES: i32 = Marker::LINE_LIST as i32;
const FACES: i32 = Marker::TRIANGLE_LIST as i32;
const TEXT: i32 = Marker::TEXT_VIEW_FACING as i32;

fn colour([r, g, b]: [u8; 3]) -> ColorRGBA {
    ColorRGBA {
        r: f32::from(r) / 255.0,
        g: f32::from(g) / 255.0,
        b: f32::from(b) / 255.0,
        a: 1.0,
    }
}

/// With no map, it only wipes what was drawn.
pub fn draw(map: Option<&Map>, header: &Header) -> MarkerArray {
    let wipe = Marker {
        header: header.clone(),
        action: Marker::DELETEALL as i32,
        ..Default::default()
    };
    let Some(map) = map else {
        return MarkerArray {
            markers: vec![wipe],
        };
    };
    let marker = |name: &str, kind: i32, size: f64, rgb, points: Vec<Point>| Marker {
        header: header.clone(),
        ns: name.to_owned(),
        type_: kind,
        pose: pose_message(Pose::identity()),
        scale: vector_message(Vector::repeat(size)),
        color: colour(rgb),
        points: points.into_iter().map(point_message).collect(),
        ..Default::default()
    };
    let thinned = |count: usize| count.div_ceil(MOST_DRAWN).max(1);
    let nodes: Vec<NodeId> = map.nodes().step_by(thinned(map.node_count())).collect();
    let points = nodes.iter().map(|&node| map.point(node));
    let links = map
        .link_entries()
        .step_by(thinned(map.links().len()))
        .flat_map(|(_, link)| link.ends.map(|end| map.point(end)));
    let pipes = map
        .pipe_entries()
        .step_by(thinned(map.pipes().len()))
        .flat_map(|(id, pipe)| {
            let [from, at, to] = [pipe.ends[0], id, pipe.ends[1]].map(|node| map.point(node));
            [from, at, at, to]
                .into_iter()
                .chain(arrow(map, id).flatten())
        });
    let surfaces = map
        .surfaces()
        .iter()
        .step_by(thinned(map.surfaces().iter().count()))
        .flat_map(|surface| {
            let corners = surface.corners();
            TRIANGLES.map(|corner| corners[corner])
        });
    let mut spheres = marker("nodes", SPHERES, NODE_SIZE, WHITE, points.collect());
    let regions = nodes.iter().filter_map(|&node| map.region_of(node));
    spheres.colors = regions
        .map(|region| colour(region_colour(region.index())))
        .collect();
    let links = marker("links", LINES, LINK_WIDTH, GREY, links.collect());
    let pipes = marker("pipes", LINES, PIPE_WIDTH, ORANGE, pipes.collect());
    let mut surfaces = marker("surfaces", FACES, 1.0, GREY, surfaces.collect());
    surfaces.color.a = SURFACE_OPACITY;
    let mut markers = vec![wipe, spheres, links, pipes, surfaces];
    markers.retain(|marker| marker.ns.is_empty() || !marker.points.is_empty());
    for (region, id) in map.regions.iter().zip(0..).take(MOST_LABELS) {
        let Some(middle) = middle_of(region, map) else {
            continue;
        };
        let rgb = region_colour(id as usize);
        markers.push(Marker {
            id,
            text: region.name.clone(),
            pose: pose_message((middle + Vector::z() * LABEL_LIFT).into()),
            ..marker("regions", TEXT, LABEL_SIZE, rgb, Vec::new())
        });
    }
    MarkerArray { markers }
}
