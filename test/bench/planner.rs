//! The planner beside petgraph's A* and fast_paths' contraction hierarchy. `docs/figures.md` has the method.
//!
//! `cargo bench --bench planner [-- small medium large rooms grid]`, with `alone` to leave out fast_paths.

#[path = "../support/heap.rs"]
mod heap;
#[path = "../support/model.rs"]
mod model;
#[path = "../support/program.rs"]
mod program;

use heap::measured;
use hover_nav::{Closure, Map, Options, Place, Planner};
use model::{Limits, Model, agree, distance};
use petgraph::graph::{DiGraph, NodeIndex};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use std::{hint::black_box, time::Instant};

/// fast_paths takes whole numbers, so its costs are in micrometres.
const SCALE: f64 = 1e6;
/// A* is asked only the first of the queries, and compared on those.
const SLOW_QUERIES: usize = 200;

/// Each query's seconds, and its cost if it has a route.
struct Timings(Vec<(f64, Option<f64>)>);

impl Timings {
    fn of<Q>(queries: &[Q], mut ask: impl FnMut(&Q) -> Option<f64>) -> Timings {
        let timed = |query| {
            let began = Instant::now();
            let cost = black_box(ask(query));
            (began.elapsed().as_secs_f64(), cost)
        };
        Timings(queries.iter().map(timed).collect())
    }

    fn quantile(&self, share: f64, with_unreachable: bool) -> f64 {
        let mut times: Vec<_> = self
            .0
            .iter()
            .filter(|(_, cost)| with_unreachable || cost.is_some())
            .map(|(time, _)| time * 1e6)
            .collect();
        times.sort_by(f64::total_cmp);
        times[((times.len() - 1) as f64 * share) as usize]
    }

    /// Microseconds, over the queries that have a route.
    fn median(&self) -> f64 {
        self.quantile(0.5, false)
    }

    fn row(&self, name: &str, preparation: heap::Cost) {
        println!(
            "| {name} | {:.1} | {:.1} | {preparation} |",
            self.median(),
            self.quantile(0.99, true)
        );
    }

    fn must_match(&self, other: &Timings) {
        for ((_, a), (_, b)) in self.0.iter().zip(&other.0) {
            assert!(
                a.is_some() == b.is_some() && agree(a.unwrap_or(0.0), b.unwrap_or(0.0)),
                "the costs differ: {a:?}, {b:?}"
            );
        }
    }
}

fn cost(planner: &Planner, (start, goal): &(Place, Place), options: &Options) -> Option<f64> {
    Some(black_box(planner.plan(start, goal, options).ok()?).routes[0].cost)
}

fn places(model: &Model, pairs: &[(usize, usize)]) -> Vec<(Place, Place)> {
    pairs
        .iter()
        .map(|&(start, goal)| {
            (
                Place::Name(model.name(start)),
                Place::Name(model.name(goal)),
            )
        })
        .collect()
}

/// Gives the planner, its timings and A*'s median.
fn contest(
    title: &str,
    model: &Model,
    pairs: &[(usize, usize)],
    with_hierarchy: bool,
) -> (Planner, Timings, f64) {
    let text = model.yaml();
    let (map, loading) = measured(|| Map::parse(&text).unwrap());
    println!(
        "\n## {title}: {} nodes, {} MB of YAML\n",
        model.nodes.len(),
        text.len() / 1_000_000
    );
    println!(
        "| | Median, us | 99%, us | Preparation, s | Peak, MB | Kept, MB |\n|---|---|---|---|---|---|\n| Loading the map | | | {loading} |"
    );
    let (planner, preparation) = measured(|| Planner::new(map));
    let options = Options::default();
    let ours = Timings::of(&places(model, pairs), |query| {
        cost(&planner, query, &options)
    });
    ours.row("hover_nav", preparation);

    let arcs = model.arcs(&Limits::default());
    let edges = || {
        arcs.iter()
            .enumerate()
            .flat_map(|(from, arcs)| arcs.iter().map(move |&(to, cost)| (from, to, cost)))
    };
    if with_hierarchy {
        let (hierarchy, preparation) = measured(|| {
            let mut input = fast_paths::InputGraph::new();
            for (from, to, cost) in edges() {
                input.add_edge(from, to, (cost * SCALE).round() as usize);
            }
            input.freeze();
            fast_paths::prepare(&input)
        });
        let mut calculator = fast_paths::create_calculator(&hierarchy);
        let theirs = Timings::of(pairs, |&(start, goal)| {
            Some(
                black_box(calculator.calc_path(&hierarchy, start, goal)?).get_weight() as f64
                    / SCALE,
            )
        });
        theirs.must_match(&ours);
        theirs.row("fast_paths", preparation);
    }
    let (graph, preparation) = measured(|| {
        let mut graph = DiGraph::with_capacity(model.vertices(), edges().count());
        for vertex in 0..model.vertices() {
            graph.add_node(model.position(vertex));
        }
        graph.extend_with_edges(edges().map(|(from, to, cost)| (from as u32, to as u32, cost)));
        graph
    });
    let plain = Timings::of(&pairs[..SLOW_QUERIES], |&(start, goal)| {
        let start = NodeIndex::new(start);
        let goal = NodeIndex::new(goal);
        Some(
            black_box(petgraph::algo::astar(
                &graph,
                start,
                |node| node == goal,
                |edge| *edge.weight(),
                |node| distance(graph[node], graph[goal]),
            )?)
            .0,
        )
    });
    plain.must_match(&ours);
    plain.row("petgraph A*", preparation);
    println!(
        "\nOn its queries, A* takes {:.0} times as long.",
        plain.median() / Timings(ours.0[..SLOW_QUERIES].to_vec()).median()
    );
    (planner, ours, plain.median())
}

/// Closes a link in the middle of each query's route, so that the next query must recompute its room.
fn closures(planner: &mut Planner, queries: &[(Place, Place)], plain: f64) {
    let options = Options::default();
    let in_the_way = |query: &(Place, Place)| {
        let route = planner
            .plan(&query.0, &query.1, &options)
            .ok()?
            .routes
            .remove(0);
        let link = route.nodes[route.nodes.len() / 2..]
            .windows(2)
            .find(|pair| pair.iter().all(|node| !route.pipes.contains(node)))?;
        Some((
            query.clone(),
            Closure::Link(
                planner.map().name(link[0]).to_owned(),
                planner.map().name(link[1]).to_owned(),
            ),
        ))
    };
    let trials: Vec<_> = queries.iter().filter_map(in_the_way).collect();
    let timings = Timings::of(&trials, |(query, closure)| {
        planner.close(closure).unwrap();
        let cost = cost(planner, query, &options);
        planner.reopen(closure).unwrap();
        cost
    });
    println!(
        "A closure and the next query take {:.1} us, or {:.1} plain queries.",
        timings.median(),
        timings.median() / plain
    );
}

/// The same tower, with something for each option to leave out.
fn options(mut model: Model, queries: &[(Place, Place)], a_star: f64, rng: &mut ChaCha8Rng) {
    for link in model.links.iter_mut() {
        link.max_radius = rng.random_bool(0.01).then_some(0.3);
    }
    for pipe in model.pipes.iter_mut() {
        pipe.max_radius = rng.random_bool(0.1).then_some(0.3);
    }
    for (index, region) in model.regions.iter_mut().enumerate() {
        region.water = rng.random_bool(0.1);
        region.chargers = Vec::from_iter((index % 200 == 7).then_some(index * 245 + 122));
    }
    let planner = Planner::new(Map::parse(&model.yaml()).unwrap());
    println!("\n| Option | Median, us | 99%, us | Times faster than plain A* |\n|---|---|---|---|");
    for name in [
        "A radius",
        "An environment",
        "Three closures on the route",
        "An item as the goal",
        "Four alternatives",
    ] {
        let trial = |query: &(Place, Place)| {
            let mut query = query.clone();
            let mut options = Options::default();
            match name {
                "A radius" => options.radius = 0.4,
                "An environment" => options.environments = vec!["air".to_owned()],
                "An item as the goal" => query.1 = "charger".into(),
                "Four alternatives" => options.alternatives = 4,
                _ => {
                    let nodes = planner
                        .plan(&query.0, &query.1, &options)
                        .map_or(vec![], |mut plan| plan.routes.remove(0).nodes);
                    options.closed = (1..4)
                        .filter_map(|quarter| {
                            Some(
                                planner
                                    .map()
                                    .name(*nodes.get(nodes.len() * quarter / 4)?)
                                    .into(),
                            )
                        })
                        .collect();
                }
            }
            (query, options)
        };
        let timings = Timings::of(
            &queries.iter().map(trial).collect::<Vec<_>>(),
            |(query, options)| cost(&planner, query, options),
        );
        println!(
            "| {name} | {:.1} | {:.1} | {:.0} |",
            timings.median(),
            timings.quantile(0.99, true),
            a_star / timings.median()
        );
    }
}

fn main() {
    let words: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let is_wanted = |name: &str| {
        words.iter().all(|word| word == "alone") || words.iter().any(|word| word == name)
    };
    let random_pairs = |model: &Model, rng: &mut ChaCha8Rng| -> Vec<_> {
        (0..2000)
            .map(|_| {
                [(); 2]
                    .map(|()| rng.random_range(0..model.nodes.len()))
                    .into()
            })
            .collect()
    };
    for (name, rooms) in [
        ("small", [4, 5, 2]),
        ("medium", [9, 9, 5]),
        ("large", [20, 20, 10]),
    ]
    .into_iter()
    .filter(|(name, _)| is_wanted(name))
    {
        let rng = &mut ChaCha8Rng::seed_from_u64(1);
        let model = Model::tower(rooms, rng);
        let pairs = random_pairs(&model, rng);
        let (mut planner, ours, a_star) = contest(
            &format!("Tower of {rooms:?} rooms"),
            &model,
            &pairs,
            !words.iter().any(|word| word == "alone"),
        );
        println!(
            "{} of {} pairs have no route.",
            ours.0.iter().filter(|(_, cost)| cost.is_none()).count(),
            pairs.len()
        );
        let among = |is_meant: &dyn Fn(usize) -> bool| {
            Timings(
                (0..pairs.len())
                    .filter(|&index| is_meant(index))
                    .map(|index| ours.0[index])
                    .collect(),
            )
            .quantile(0.5, true)
        };
        println!(
            "They take a median of {:.1} us, with the reason.",
            among(&|index| ours.0[index].1.is_none())
        );
        if name == "small" {
            println!(
                "Pairs in one room take {:.1} us.",
                among(&|index| pairs[index].0 / 245 == pairs[index].1 / 245)
            );
        }
        let queries = places(&model, &pairs[..1000]);
        closures(&mut planner, &queries, ours.median());
        if name == "large" {
            options(model, &queries, a_star, rng);
        }
    }
    let path = program::shared("movingai/32room_000.map");
    if is_wanted("rooms") && !path.exists() {
        println!("Skipped 32room_000: there is no ../shared/data.");
    } else if is_wanted("rooms") {
        let (model, mut scenarios) = Model::moving_ai(&path);
        // They are published shortest first.
        rand::seq::SliceRandom::shuffle(&mut scenarios[..], &mut ChaCha8Rng::seed_from_u64(1));
        let pairs: Vec<_> = scenarios
            .iter()
            .map(|&(start, goal, _)| (start, goal))
            .collect();
        let (_, ours, _) = contest("32room_000 as one region", &model, &pairs, false);
        ours.must_match(&Timings(
            scenarios
                .iter()
                .map(|&(_, _, length)| (0.0, Some(length)))
                .collect(),
        ));
        println!("All {} published lengths are matched.", scenarios.len());
    }
    if is_wanted("grid") {
        let model = Model::grid(&vec![vec![true; 1000]; 1000], false).0;
        contest(
            "An open grid as one region",
            &model,
            &random_pairs(&model, &mut ChaCha8Rng::seed_from_u64(1)),
            false,
        );
    }
}
