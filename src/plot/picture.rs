//! One HTML page that works offline. The scripts in `page/` draw what is gathered here.

use super::{
    storeys::storeys,
    style::{PALETTE, arrow, middle_of},
    timeline::timeline,
};
use crate::{
    base::geometry::{Point, to_millimetres},
    map::{Map, NodeId},
    mission::SavedReport,
    recording::{RecordedFlight, Subject},
};
use serde::Deserialize;
use serde_json::{Value, json};

/// Any more are thinned, and the page says so, so that it stays quick to turn.
const MOST_NODES: usize = 150_000;
const MOST_LINKS: usize = 30_000;
pub const MOST_TRACK_POINTS: usize = 30_000;
/// A map with more storeys than this gets no plans.
const MOST_STOREYS: usize = 12;

/// In the order in which they run.
const SCRIPTS: [&str; 6] = [
    include_str!("page/data.js"),
    include_str!("page/scene.js"),
    include_str!("page/plans.js"),
    include_str!("page/replay.js"),
    include_str!("page/timeline.js"),
    include_str!("page/main.js"),
];

/// To the millimetre, which keeps the page small.
fn rounded(point: Point) -> [f64; 3] {
    to_millimetres(point).into()
}

#[derive(Debug)]
pub struct Picture(Value);

impl Picture {
    pub fn new(title: &str) -> Picture {
        Picture(
            json!({"title": title, "palette": PALETTE, "notes": [], "lines": {}, "series": [], "storeys": []}),
        )
    }

    /// One of the layers that `page/scene.js` has a style for.
    pub fn lines<L: IntoIterator<Item = Point>>(
        mut self,
        layer: &str,
        lines: impl IntoIterator<Item = L>,
    ) -> Picture {
        self.0["lines"][layer] = lines
            .into_iter()
            .map(|line| json!(line.into_iter().map(rounded).collect::<Vec<_>>()))
            .collect();
        self
    }

    /// A recorded flight, on `map`. Its title says how the flight ended.
    pub fn of_flight(flight: &RecordedFlight, map: Option<&Map>) -> Picture {
        let (has_failed, ending) = flight.ending();
        let mut picture = map.into_iter().fold(Picture::new(&ending), Picture::map);
        let step = flight.moments.len().div_ceil(MOST_TRACK_POINTS).max(1);
        let track = flight
            .moments
            .iter()
            .step_by(step)
            .chain(flight.moments.last());
        picture.0["hasFailed"] = has_failed.into();
        picture.0["timeline"] = timeline(flight);
        picture.0["times"] = track.clone().map(|moment| moment.t).collect();
        // A null breaks the track where the robot did not know its place.
        picture.0["lines"]["track"] = json!([Vec::from_iter(track.map(|moment| moment.position))]);

        let step = picture.thinning(flight.touches.len(), MOST_TRACK_POINTS, "touches");
        let touches = flight
            .touches
            .iter()
            .step_by(step)
            .map(|&point| [point.into()]);
        let bumps = flight
            .log
            .iter()
            .filter(|line| line.subject == Subject::Bump);
        let bumps = bumps.filter_map(|line| Some([flight.position_at(line.t)?.into()]));
        SavedReport::deserialize(&flight.report)
            .iter()
            .fold(picture, Picture::inspections)
            .lines("touches", touches)
            .lines("bumps", bumps)
            .lines("route", [flight.route.iter().copied().map(Point::from)])
    }

    /// The named tracks of several robots, each with a point for each of `times`.
    pub fn robots<'a, T: Iterator<Item = Point>>(
        mut self,
        times: impl Iterator<Item = f64>,
        tracks: impl Iterator<Item = (&'a str, T)>,
    ) -> Picture {
        let robot = |(name, track): (&str, T)| json!({"name": name, "track": Vec::from_iter(track.map(rounded))});
        self.0["times"] = times.collect();
        self.0["robots"] = tracks.map(robot).collect();
        self
    }

    /// What the inspections of a mission touched and found.
    pub fn inspections(mut self, report: &SavedReport) -> Picture {
        self.0["inspections"] = json!(Vec::from_iter(report.inspections()));
        self
    }

    /// A chart under the view: each named series over `times`.
    pub fn chart<'a>(
        mut self,
        title: &str,
        times: &[f64],
        series: impl IntoIterator<Item = (&'a str, Vec<f64>)>,
    ) -> Picture {
        self.push("series", json!({"title": title, "times": times, "series": series.into_iter().collect::<Vec<_>>()}));
        self
    }

    fn push(&mut self, list: &str, item: Value) {
        if let Some(list) = self.0[list].as_array_mut() {
            list.push(item);
        }
    }

    fn thinning(&mut self, count: usize, most: usize, what: &str) -> usize {
        let step = count.div_ceil(most).max(1);
        if step > 1 {
            self.push("notes", format!("1 in {step} {what} is drawn.").into());
        }
        step
    }

    pub fn map(mut self, map: &Map) -> Picture {
        let node_step = self.thinning(map.node_count(), MOST_NODES, "nodes");
        let link_step = self.thinning(map.links().len(), MOST_LINKS, "links");
        let pipe_step = self.thinning(map.pipes().len(), MOST_LINKS, "pipes");
        let nodes = map.nodes().step_by(node_step);
        let links = map.link_entries().step_by(link_step);
        let pipes = map.pipe_entries().step_by(pipe_step);
        self.regions(map);
        self.surfaces(map);
        self.plans(map);

        let point = |node: NodeId| map.point(node);
        let region_of = |node| map.region_of(node).map(|region| region.0);
        self.0["nodes"] = nodes
            .map(|node| json!([rounded(point(node)), map.name(node), region_of(node)]))
            .collect();
        self.0["pipes"] = pipes
            .clone()
            .map(|(id, pipe)| json!([rounded(point(id)), map.name(id), pipe.ends.map(region_of)]))
            .collect();
        let items = map
            .regions
            .iter()
            .flat_map(|region| &region.items)
            .flat_map(|(item, nodes)| nodes.iter().map(move |&node| (item, node)));
        self.0["items"] = items
            .take(MOST_LINKS)
            .map(|(item, node)| json!([rounded(point(node)), item, [region_of(node)]]))
            .collect();
        let arrows = pipes.clone().flat_map(|(id, _)| arrow(map, id));
        let pipe_lines = pipes.map(|(id, pipe)| [pipe.ends[0], id, pipe.ends[1]].map(point));
        self.lines("links", links.map(|(_, link)| link.ends.map(point)))
            .lines("pipes", pipe_lines)
            .lines("one-way", arrows)
    }

    fn regions(&mut self, map: &Map) {
        let mut labels = Vec::new();
        let mut boxes = Vec::new();
        for (index, region) in map.regions.iter().enumerate() {
            let middle = middle_of(region, map).map(rounded);
            labels.push(json!([region.name, region.environment, middle]));
            boxes.extend(region.bounds.iter().map(|bounds| (index, bounds)));
        }
        self.0["regions"] = labels.into();
        self.0["boxes"] = boxes
            .iter()
            .take(MOST_LINKS / 12)
            .map(|(region, bounds)| json!([region, bounds.corners().map(rounded)]))
            .collect();
    }

    fn surfaces(&mut self, map: &Map) {
        let step = self.thinning(map.surfaces().iter().count(), MOST_LINKS, "surfaces");
        let surfaces = map.surfaces().iter().step_by(step);
        self.0["surfaces"] = surfaces
            .map(|surface| json!([surface.corners().map(rounded), surface.normal.z]))
            .collect();
    }

    fn plans(&mut self, map: &Map) {
        let storeys = storeys(map);
        if storeys.len() > MOST_STOREYS {
            return;
        }
        for storey in storeys {
            let walls: Vec<_> = storey
                .walls(map)
                .take(MOST_LINKS)
                .map(|wall| wall.map(rounded))
                .collect();
            let regions: Vec<_> = storey.regions.iter().map(|region| region.0).collect();
            self.push(
                "storeys",
                json!({"height": storey.cut_height(), "regions": regions, "walls": walls}),
            );
        }
    }

    pub fn page(&self) -> String {
        // The second of plotly's scripts is MathJax, which would typeset names.
        let scripts = plotly::Plot::offline_js_sources();
        let plotly = scripts
            .split_inclusive("</script>")
            .next()
            .unwrap_or_default();
        let (before, after) = include_str!("page/page.html")
            .split_once("<!-- data -->")
            .unwrap_or_default();
        // With no <, nothing in a name can end the script.
        let data = self.0.to_string().replace('<', "\\u003c");
        let drawing = SCRIPTS.concat();
        format!(
            "{before}{plotly}\n<script id=\"data\" type=\"application/json\">{data}</script>\n<script>\n{drawing}</script>{after}"
        )
    }
}
