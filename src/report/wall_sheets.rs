//! Draws a region's walls laid flat, shaded by coverage, with its findings.

use super::{
    drawing::{Drawing, extent_of, scale_for},
    findings::Finding,
    survey::SurveyedRegion,
    unfolding::{Panel, Unfolding},
};
use crate::{base::geometry::Bounds, map::WallSample};
use std::collections::BTreeMap;

/// A cell of a drawing is this many sample steps wide, so that none on a wall is left without a sample.
const CELL_STEPS: f64 = 1.5;
/// A finding is drawn on the panel that has most of this many samples nearest to it.
const VOTERS: usize = 40;
/// A cell is covered above the second of these shares, and not covered below the first.
const PARTLY: [f64; 2] = [0.2, 0.8];
const SHADES: [&str; 3] = ["covered", "partly", "missed"];

/// The area that falls in one cell, and how much of that is covered, m².
#[derive(Clone, Copy, Debug, Default)]
struct Cell {
    area: f64,
    covered: f64,
}

impl Cell {
    fn shade(self) -> &'static str {
        let share = self.covered / self.area;
        SHADES[PARTLY.iter().filter(|&&limit| share < limit).count()]
    }
}

/// By row, and then by column.
type Cells = BTreeMap<[i64; 2], Cell>;

pub fn wall_sheets(
    region: &SurveyedRegion,
    unfolding: &Unfolding,
    findings: &[Finding],
) -> Vec<Drawing> {
    let side = CELL_STEPS * region.step;
    let mut panels: BTreeMap<Panel, Cells> = BTreeMap::new();
    for wall in &region.walls {
        let Some((panel, [right, up])) = unfolding.place(wall.point, wall.normal) else {
            continue;
        };
        let key = [up, right].map(|metres| (metres / side).floor() as i64);
        let cell = panels.entry(panel).or_default().entry(key).or_default();
        cell.area += wall.area;
        if region.is_covered(wall.point) {
            cell.covered += wall.area;
        }
    }
    let extent = |cells: &Cells| -> Option<Bounds> {
        extent_of(cells.keys().flat_map(|&key| outline(key, key, side)))
    };
    let scale = scale_for(panels.values().filter_map(extent));
    let own = findings
        .iter()
        .filter(|finding| finding.region == region.id);
    let placed = |finding| Some((finding, place_of(finding, region, unfolding)?));
    let placed: Vec<_> = own.filter_map(placed).collect();
    let draw = |(&panel, cells): (&Panel, &Cells)| {
        let mut drawing = Drawing::new(panel.title(), extent(cells)?, scale);
        for shade in SHADES {
            let strips = strips(cells, shade).into_iter();
            drawing.add_lines(
                shade,
                strips.map(|[first, last]| outline(first, last, side)),
            );
        }
        for (finding, (_, place)) in placed.iter().filter(|(_, (on, _))| *on == panel) {
            drawing.add_finding(finding, *place);
        }
        Some(drawing)
    };
    panels.iter().filter_map(draw).collect()
}

/// The first and the last cell of each unbroken row of this shade.
fn strips(cells: &Cells, shade: &str) -> Vec<[[i64; 2]; 2]> {
    let mut strips: Vec<[[i64; 2]; 2]> = Vec::new();
    for (&[row, column], _) in cells.iter().filter(|(_, cell)| cell.shade() == shade) {
        match strips.last_mut() {
            Some([_, last]) if *last == [row, column - 1] => *last = [row, column],
            _ => strips.push([[row, column]; 2]),
        }
    }
    strips
}

/// The corners of a strip of cells, in metres to the right and up.
fn outline([row, first]: [i64; 2], [_, last]: [i64; 2], side: f64) -> [[f64; 2]; 4] {
    let corners = [
        [first, row],
        [last + 1, row],
        [last + 1, row + 1],
        [first, row + 1],
    ];
    corners.map(|corner| corner.map(|cells| cells as f64 * side))
}

fn place_of(
    finding: &Finding,
    region: &SurveyedRegion,
    unfolding: &Unfolding,
) -> Option<(Panel, [f64; 2])> {
    let position = finding.position();
    let by_wall = |wall: &WallSample| Some((unfolding.place(position, wall.normal)?, wall.area));
    let voters = region.walls_nearest_first(position).take(VOTERS);
    let votes: Vec<_> = voters.filter_map(by_wall).collect();
    let support = |panel: Panel| -> f64 {
        let alike = votes.iter().filter(|((other, _), _)| *other == panel);
        alike.map(|(_, area)| area).sum()
    };
    let places = votes.iter().map(|&(place, _)| place);
    places.max_by(|a, b| support(a.0).total_cmp(&support(b.0)))
}
