//! One HTML page that works offline. `page.html` draws what is gathered here.

use super::style::{PALETTE, arrow};
use crate::{
    base::geometry::Point,
    map::{Map, NodeId},
};
use serde_json::{Value, json};

/// Any more are thinned, and the page says so, so that it stays quick to turn.
const MOST_NODES: usize = 150_000;
const MOST_LINKS: usize = 30_000;

/// To the millimetre, which keeps the page small.
fn rounded(point: Point) -> [f64; 3] {
    point.map(|value| (value * 1e3).round() / 1e3).into()
}

#[derive(Debug)]
pub struct Picture(Value);

impl Picture {
    pub fn new(title: &str) -> Picture {
        Picture(json!({"title": title, "palette": PALETTE, "notes": [], "lines": {}, "series": []}))
    }

    /// One of the layers that `page.html` has a style for.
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
        let [nodes, links, pipes] = [
            (map.node_count(), MOST_NODES, "nodes"),
            (map.links().len(), MOST_LINKS, "links"),
            (map.pipes().len(), MOST_LINKS, "pipes"),
        ]
        .map(|(count, most, what)| self.thinning(count, most, what));
        let pipes = || map.pipe_entries().step_by(pipes);
        let named = |node: NodeId| {
            json!([
                rounded(map.point(node)),
                map.name(node),
                map.region_of(node).map(|region| region.0)
            ])
        };
        self.0["regions"] = map
            .regions
            .iter()
            .map(|region| json!([region.name, region.environment]))
            .collect();
        self.0["nodes"] = map.nodes().step_by(nodes).map(named).collect();
        self.0["pipes"] = pipes().map(|(pipe, _)| named(pipe)).collect();
        let items = map
            .regions
            .iter()
            .flat_map(|region| &region.items)
            .flat_map(|(item, nodes)| nodes.iter().map(move |&node| (item, node)));
        self.0["items"] = items
            .take(MOST_LINKS)
            .map(|(item, node)| json!([rounded(map.point(node)), item]))
            .collect();
        let boxes = map
            .regions
            .iter()
            .flat_map(|region| &region.bounds)
            .take(MOST_LINKS / 12)
            .map(|bounds| bounds.corners());
        self.lines(
            "links",
            map.link_entries()
                .step_by(links)
                .map(|(_, link)| link.ends.map(|end| map.point(end))),
        )
        .lines(
            "pipes",
            pipes().map(|(id, pipe)| [pipe.ends[0], id, pipe.ends[1]].map(|node| map.point(node))),
        )
        .lines("one-way", pipes().flat_map(|(pipe, _)| arrow(map, pipe)))
        .lines(
            "bounds",
            boxes.map(|corners| {
                [0, 1, 3, 2, 0, 4, 5, 1, 5, 7, 3, 7, 6, 2, 6, 4].map(|corner| corners[corner])
            }),
        )
    }

    pub fn page(&self) -> String {
        // The second of plotly's scripts is MathJax, which would typeset names.
        let scripts = plotly::Plot::offline_js_sources();
        let plotly = scripts
            .split_inclusive("</script>")
            .next()
            .unwrap_or_default();
        let (before, after) = include_str!("page.html")
            .split_once("<!-- data -->")
            .unwrap_or_default();
        // With no <, nothing in a name can end the script.
        let data = self.0.to_string().replace('<', "\\u003c");
        format!(
            "{before}{plotly}\n<script id=\"data\" type=\"application/json\">{data}</script>{after}"
        )
    }
}
