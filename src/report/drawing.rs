//! One drawing to scale, with labels that keep clear of one another. Its lengths are in CSS pixels.

use super::findings::Finding;
use crate::base::geometry::{Bounds, Point};

/// The widest and the tallest that a drawing's contents may be, which suits a page of A4 or Letter.
const LARGEST: [f64; 2] = [640.0, 420.0];
/// In pixels for each metre.
const GREATEST_SCALE: f64 = 45.0;
/// Round the contents, and the strip below them for the scale bar.
const MARGIN: f64 = 14.0;
const FOOT: f64 = 12.0;
/// No drawing is narrower, so that its caption has room.
const LEAST_WIDTH: f64 = 150.0;
/// A label's height, and the most that one of its letters is wide. The template sets the font.
const LABEL_HEIGHT: f64 = 18.0;
const LETTER_WIDTH: f64 = 7.0;
const LABEL_GAP: f64 = 2.0;
/// A region's name is cut to this many letters. The tables have it whole.
const MOST_LETTERS: usize = 24;
/// Places for a label are tried this far apart.
const SEARCH_STEP: f64 = 4.0;

#[derive(Debug)]
pub struct Drawing {
    pub title: String,
    pub width: f64,
    pub height: f64,
    /// Each is a class of the page's style, and the data of an SVG path.
    pub paths: Vec<(&'static str, String)>,
    pub labels: Vec<Label>,
    /// In pixels for each metre.
    pub scale: f64,
    /// What is drawn, in metres to the right and up.
    extent: Bounds,
}

#[derive(Debug)]
pub struct Label {
    pub text: String,
    /// A class of the page's style.
    pub class: &'static str,
    /// What it points to.
    pub anchor: [f64; 2],
    pub middle: [f64; 2],
    pub size: [f64; 2],
}

/// The one scale at which each of these extents fits.
pub fn scale_for(extents: impl Iterator<Item = Bounds>) -> f64 {
    let fitting = |extent: Bounds| (LARGEST[0] / extent.size().x).min(LARGEST[1] / extent.size().y);
    extents.map(fitting).fold(GREATEST_SCALE, f64::min)
}

pub fn extent_of(places: impl Iterator<Item = [f64; 2]>) -> Option<Bounds> {
    Bounds::around(places.map(|[right, up]| Point::new(right, up, 0.0)))
}

impl Drawing {
    pub fn new(title: String, extent: Bounds, scale: f64) -> Drawing {
        let size = extent.size() * scale;
        Drawing {
            title,
            width: (size.x + 2.0 * MARGIN).max(LEAST_WIDTH),
            height: size.y + 2.0 * MARGIN + FOOT,
            paths: Vec::new(),
            labels: Vec::new(),
            scale,
            extent,
        }
    }

    /// The metres that the scale bar stands for: the power of ten that is longest under 100 pixels.
    pub fn bar_length(&self) -> f64 {
        10_f64.powf((100.0 / self.scale).log10().floor())
    }

    fn pixel(&self, [right, up]: [f64; 2]) -> [f64; 2] {
        [
            MARGIN + (right - self.extent.min.x) * self.scale,
            MARGIN + (self.extent.max.y - up) * self.scale,
        ]
    }

    /// One path of these lines, which are closed if the class fills them.
    pub fn add_lines<const N: usize>(
        &mut self,
        class: &'static str,
        lines: impl Iterator<Item = [[f64; 2]; N]>,
    ) {
        let as_text = |line: [[f64; 2]; N]| {
            let corners = line.map(|corner| self.pixel(corner));
            format!(
                "M{}",
                corners.map(|[x, y]| format!("{x:.1} {y:.1}")).join(" ")
            )
        };
        let data = lines.map(as_text).collect();
        self.paths.push((class, data));
    }

    pub fn add_finding(&mut self, finding: &Finding, place: [f64; 2]) {
        let class = if finding.is_present() {
            "finding"
        } else {
            "past"
        };
        self.add_label(finding.number.to_string(), class, place);
    }

    pub fn add_name(&mut self, name: &str, place: [f64; 2]) {
        let mut text: String = name.chars().take(MOST_LETTERS).collect();
        if text.len() < name.len() {
            text.push('…');
        }
        self.add_label(text, "name", place);
    }

    /// At the nearest spot that no other label takes. The drawing grows downward if it is full.
    fn add_label(&mut self, text: String, class: &'static str, place: [f64; 2]) {
        let anchor = self.pixel(place);
        let width = LETTER_WIDTH * text.chars().count() as f64 + LABEL_HEIGHT - LETTER_WIDTH;
        let size = [width, LABEL_HEIGHT];
        self.width = self.width.max(width);
        let middle = loop {
            match self.free_spot(anchor, size) {
                Some(spot) => break spot,
                None => self.height += LABEL_HEIGHT,
            }
        };
        self.labels.push(Label {
            text,
            class,
            anchor,
            middle,
            size,
        });
    }

    fn free_spot(&self, anchor: [f64; 2], size: [f64; 2]) -> Option<[f64; 2]> {
        let room = [self.width, self.height - FOOT];
        let along = |axis: usize| {
            let count = ((room[axis] - size[axis]) / SEARCH_STEP) as usize;
            (0..=count).map(move |index| size[axis] / 2.0 + index as f64 * SEARCH_STEP)
        };
        let is_free = |spot: &[f64; 2]| {
            self.labels.iter().all(|other| {
                (0..2).any(|axis| {
                    let needed = (size[axis] + other.size[axis]) / 2.0 + LABEL_GAP;
                    (spot[axis] - other.middle[axis]).abs() >= needed
                })
            })
        };
        let distance = |spot: &[f64; 2]| (spot[0] - anchor[0]).hypot(spot[1] - anchor[1]);
        let spots = along(0).flat_map(|x| along(1).map(move |y| [x, y]));
        spots
            .filter(is_free)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}
