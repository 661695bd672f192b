//! Draws a plan of each storey that was surveyed, with its regions and its findings.

use super::{
    drawing::{Drawing, extent_of, scale_for},
    findings::Finding,
    survey::Survey,
};
use crate::{
    base::geometry::Point,
    map::{Map, RegionId},
    plot::{Storey, middle_of, storeys},
};

/// A storey with more regions than this has only those named that are in the report.
const MOST_NAMES: usize = 20;

pub fn plans(map: &Map, survey: &Survey, findings: &[Finding]) -> Vec<Drawing> {
    let is_reported = |&region: &RegionId| {
        survey.region(region).is_some() || findings.iter().any(|finding| finding.region == region)
    };
    let draw = |storey: &Storey| {
        let walls: Vec<_> = storey.walls(map).map(|wall| wall.map(from_above)).collect();
        let own = findings
            .iter()
            .filter(|finding| storey.regions.contains(&finding.region));
        let marks = own.map(|finding| (finding, from_above(finding.position())));
        let places = marks.clone().map(|(_, place)| place);
        let extent = extent_of(walls.iter().flatten().copied().chain(places))?;
        // Adding zero turns -0 into 0.
        let height = (10.0 * storey.cut_height()).round() / 10.0 + 0.0;
        let title = format!("Cut at z = {height} m. North is up");
        let mut drawing = Drawing::new(title, extent, scale_for([extent].into_iter()));
        drawing.add_lines("wall", walls.into_iter());
        for (finding, place) in marks {
            drawing.add_finding(finding, place);
        }
        for region in &storey.regions {
            let is_named = storey.regions.len() <= MOST_NAMES || is_reported(region);
            if let Some(middle) = middle_of(map.region(*region), map).filter(|_| is_named) {
                drawing.add_name(map.region_name(*region), from_above(middle));
            }
        }
        Some(drawing)
    };
    let all = storeys(map);
    let surveyed = all
        .iter()
        .filter(|storey| storey.regions.iter().any(is_reported));
    surveyed.filter_map(draw).collect()
}

fn from_above(point: Point) -> [f64; 2] {
    [point.x, point.y]
}
