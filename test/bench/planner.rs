//! The planner beside fast_paths' contraction hierarchy. `docs/figures.md` has the method.
//!
//! `cargo bench --bench planner [-- small medium large rooms grid real radii row]`, with `alone` to leave out fast_paths.

#[path = "../support/heap.rs"]
mod heap;
#[path = "../support/model.rs"]
mod model;
#[path = "../support/program.rs"]
mod program;
#[path = "../support/timings.rs"]
mod timings;

use fast_paths::{FastGraph, PathCalculator};
use heap::{Cost, measured};
use hover_nav::{Closure, Map, NodeId, Options, Place, Planner};
use model::Model;
use program::{Scratch, hover_nav, shared};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::SliceRandom};
use std::{collections::HashMap, hint::black_box, time::Instant};
use timings::Timings;

/// fast_paths takes whole numbers, so its costs are in micrometres.
const SCALE: f64 = 1e6;
const QUERIES: usize = 2000;
const TOWERS: [(&str, [usize; 3]); 3] = [
    ("small", [4, 5, 2]),
    ("medium", [9, 9, 5]),
    ("large", [20, 20, 10]),
];
const REAL: [&str; 5] = [
    "worlds/aws_house/worlds/small_house.world",
    "worlds/tb3_house/worlds/turtlebot3_house.world",
    "floorplans/levine.yaml",
    "clouds/room_scan1.pcd",
    "octomap/geb079.bt",
];
const HEADER: &str = "| | Median, us | 99%, us | Preparation, s | Peak, MB | Kept, MB | fast_paths: median | 99% | Preparation, s | Peak, MB | Kept, MB |";
/// One room in this many has a charger.
const ROOMS_PER_CHARGER: usize = 20;

/// Two path nodes, by their places in the file.
type Pair = [usize; 2];

/// One request, as each contender takes it.
struct Question {
    places: [Place; 2],
    start: usize,
    /// Any one of these will do.
    goals: Vec<usize>,
}

fn rng() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(1)
}

fn is_asked(word: &str) -> bool {
    std::env::args().any(|given| given == word)
}

/// Those of the node, with no parameters.
fn default_options() -> Options {
    let mut options = Options::default();
    options.radius = 0.25;
    options.environments = vec!["air".to_owned()];
    options
}

fn random_pairs(map: &Map) -> Vec<Pair> {
    let mut rng = rng();
    (0..QUERIES)
        .map(|_| [(); 2].map(|()| rng.random_range(0..map.nodes().len())))
        .collect()
}

fn questions(map: &Map, pairs: &[Pair]) -> Vec<Question> {
    let nodes: Vec<_> = map.nodes().collect();
    let question = |pair: &Pair| Question {
        places: pair.map(|node| map.name(nodes[node]).into()),
        start: pair[0],
        goals: vec![pair[1]],
    };
    pairs.iter().map(question).collect()
}

fn random_questions(map: &Map) -> Vec<Question> {
    questions(map, &random_pairs(map))
}

fn random_places(map: &Map) -> Vec<[Place; 2]> {
    let all = random_questions(map).into_iter();
    all.map(|question| question.places).collect()
}

/// From random nodes to the nearest charger.
fn to_a_charger(map: &Map, model: &Model) -> Vec<Question> {
    let chargers = model.regions.iter().flat_map(|region| &region.chargers);
    let mut all = random_questions(map);
    for question in &mut all {
        question.places[1] = "charger".into();
        question.goals = chargers.clone().copied().collect();
    }
    all
}

fn cost(planner: &Planner, [start, goal]: &[Place; 2], options: &Options) -> Option<f64> {
    Some(black_box(planner.plan(start, goal, options).ok()?).routes[0].cost)
}

/// The graph that is left by `options`. A pipe is one arc each way.
fn filtered_graph(map: &Map, options: &Options) -> fast_paths::InputGraph {
    let numbers: HashMap<NodeId, usize> = map.nodes().zip(0..).collect();
    let is_allowed = |&node: &NodeId| {
        let environment = map.environment(map.region_of(node).unwrap());
        options.environments.is_empty()
            || options.environments.iter().any(|word| word == environment)
    };
    let pipes = map.pipes().map(|pipe| (pipe.link, pipe.one_way));
    let mut graph = fast_paths::InputGraph::new();
    for (link, one_way) in map.links().map(|link| (link, false)).chain(pipes) {
        if link.ends.iter().all(is_allowed)
            && link.max_radius.is_none_or(|most| most >= options.radius)
        {
            let [a, b] = link.ends.map(|end| numbers[&end]);
            let weight = ((link.cost * SCALE).round() as usize).max(1);
            graph.add_edge(a, b, weight);
            if !one_way {
                graph.add_edge(b, a, weight);
            }
        }
    }
    // It has as many nodes as its highest number says.
    graph.add_edge(numbers.len(), numbers.len() + 1, 1);
    graph.freeze();
    graph
}

/// fast_paths, prepared for one set of options.
struct Peer {
    hierarchy: FastGraph,
    calculator: PathCalculator,
    preparation: Cost,
}

impl Peer {
    fn new(map: &Map, options: &Options) -> Peer {
        let graph = filtered_graph(map, options);
        let (hierarchy, preparation) = measured(|| fast_paths::prepare(&graph));
        Peer {
            calculator: fast_paths::create_calculator(&hierarchy),
            hierarchy,
            preparation,
        }
    }

    fn cost(&mut self, question: &Question) -> Option<f64> {
        let starts = vec![(question.start, 0)];
        let goals = question.goals.iter().map(|&goal| (goal, 0)).collect();
        let path =
            self.calculator
                .calc_path_multiple_sources_and_targets(&self.hierarchy, starts, goals);
        Some(black_box(path?).get_weight() as f64 / SCALE)
    }
}

/// Both contenders, prepared for one set of options.
struct Contest {
    options: Options,
    planner: Planner,
    preparation: Cost,
    peer: Option<Peer>,
}

impl Contest {
    fn new(planner: &Planner, options: Options) -> Contest {
        let peer = (!is_asked("alone")).then(|| Peer::new(planner.map(), &options));
        let mut planner = planner.clone();
        let ((), preparation) = measured(|| planner.prepare_for(&options).unwrap());
        Contest {
            options,
            planner,
            preparation,
            peer,
        }
    }

    /// Prints one row, and gives hover_nav's timings.
    fn row(&mut self, title: &str, questions: &[Question]) -> Timings {
        let ours = Timings::of(questions, |question| {
            cost(&self.planner, &question.places, &self.options)
        });
        print!("| {title} | {ours} | {} |", self.preparation);
        if let Some(peer) = &mut self.peer {
            let theirs = Timings::of(questions, |question| peer.cost(question));
            // It does not know that a start which is also a goal may be barred.
            let moving = |all: &Timings| {
                let answers = all.0.iter().zip(questions);
                let kept =
                    answers.filter(|(_, question)| !question.goals.contains(&question.start));
                Timings(kept.map(|(&answer, _)| answer).collect())
            };
            moving(&theirs).must_match(&moving(&ours));
            print!(" {theirs} | {} |", peer.preparation);
        }
        println!();
        ours
    }
}

fn load(title: &str, text: &str) -> Planner {
    let (planner, loading) = measured(|| Planner::new(Map::parse(text).unwrap()));
    let nodes = planner.map().nodes().len();
    println!(
        "| **{title}**: {nodes} nodes, {} MB. Loading | | | {loading} |",
        text.len() / 1_000_000
    );
    planner
}

/// With something for the node's options to leave out. The narrow ways have this many different widths.
fn tower(rooms: [usize; 3], widths: u32) -> Model {
    let rng = &mut rng();
    let mut model = Model::tower(rooms, rng);
    let mut narrow = |share| {
        let width = 0.2 * f64::from(rng.random_range(1..=widths)) / f64::from(widths);
        rng.random_bool(share).then_some(width)
    };
    for link in &mut model.links {
        link.max_radius = narrow(0.01);
    }
    for pipe in &mut model.pipes {
        pipe.max_radius = narrow(0.1);
    }
    for region in &mut model.regions {
        region.water = rng.random_bool(0.1);
    }
    let room_size = model.nodes.len() / model.regions.len();
    for (room, region) in model.regions.iter_mut().enumerate() {
        if rng.random_range(0..ROOMS_PER_CHARGER) == 0 {
            region.chargers = vec![room * room_size];
        }
    }
    model
}

fn towers(name: &str, rooms: [usize; 3]) {
    let model = tower(rooms, 1);
    let planner = load(&format!("The {name} tower"), &model.yaml());
    let map = planner.map();
    let questions = random_questions(map);
    Contest::new(&planner, Options::default()).row("No options", &questions);
    let mut contest = Contest::new(&planner, default_options());
    contest.row("The node's options", &questions);
    let mut chargers = model.regions.iter().flat_map(|region| &region.chargers);
    if chargers.next().is_some() {
        contest.row("To the nearest charger", &to_a_charger(map, &model));
    }
    let queries = random_places(map);
    closures(&mut contest.planner, &queries);
    let mut options = default_options();
    options.alternatives = 4;
    let timings = Timings::of(&queries, |query| cost(&contest.planner, query, &options));
    println!("| Four alternatives | {timings} |");
}

/// Closes a node in the middle of each query's route, and asks again.
fn closures(planner: &mut Planner, queries: &[[Place; 2]]) {
    let options = default_options();
    let in_the_way = |query: &[Place; 2]| {
        let nodes = planner
            .plan(&query[0], &query[1], &options)
            .ok()?
            .routes
            .remove(0)
            .nodes;
        Some((
            query.clone(),
            Closure::from(planner.map().name(nodes[nodes.len() / 2])),
        ))
    };
    let trials: Vec<_> = queries.iter().filter_map(in_the_way).collect();
    let timings = Timings::of(&trials, |(query, closure)| {
        planner.close(closure).unwrap();
        let cost = cost(planner, query, &options);
        planner.reopen(closure).unwrap();
        cost
    });
    println!("| Closing a node of the route, and asking again | {timings} |");
}

/// Clients ask for 1,000 radii that each leave out something else, three times over, between the robot's own routes.
fn many_radii() {
    let mut planner = load(
        "The medium tower, with 1,000 widths",
        &tower(TOWERS[1].1, 1000).yaml(),
    );
    let own = default_options();
    planner.prepare_for(&own).unwrap();
    let queries = random_places(planner.map());
    for round in 0..=3 {
        let timings = Timings::of(&queries, |query| cost(&planner, query, &own));
        let mut options = own.clone();
        let ((), clients) = measured(|| {
            for (index, query) in queries.iter().enumerate() {
                options.radius = 0.2 * (index / 2) as f64 / 1000.0;
                cost(&planner, query, &options);
            }
        });
        println!(
            "| The robot's routes after {round} rounds; the next round | {timings} | {clients} |"
        );
    }
}

fn alternatives_along_a_row() {
    let mut options = Options::default();
    options.alternatives = 2;
    for regions in [2000, 6000, 20_000, 60_000] {
        let model = Model::row(regions, &mut rng());
        let planner = Planner::new(Map::parse(&model.yaml()).unwrap());
        let [start, goal] = [0, model.nodes.len() - 1].map(|node| Place::Name(model.name(node)));
        let began = Instant::now();
        let routes = planner.plan(&start, &goal, &options).unwrap().routes.len();
        println!(
            "| {routes} routes along {regions} regions | {:.0} |",
            began.elapsed().as_secs_f64() * 1e6
        );
    }
}

fn moving_ai_rooms() {
    let (model, mut scenarios) = Model::moving_ai(&shared("movingai/32room_000.map"));
    // They are published shortest first.
    scenarios.shuffle(&mut rng());
    let pairs: Vec<_> = scenarios
        .iter()
        .map(|&(start, goal, _)| [start, goal])
        .collect();
    let planner = load("32room_000", &model.yaml());
    let mut contest = Contest::new(&planner, default_options());
    let ours = contest.row("The node's options", &questions(planner.map(), &pairs));
    ours.must_match(&Timings(
        scenarios
            .iter()
            .map(|&(_, _, length)| (0.0, Some(length)))
            .collect(),
    ));
}

fn one_map(title: &str, text: &str) {
    let planner = load(title, text);
    let mut contest = Contest::new(&planner, default_options());
    contest.row("The node's options", &random_questions(planner.map()));
}

fn real_maps() {
    let scratch = Scratch::new();
    let map = scratch.path("map.yaml");
    for name in REAL {
        hover_nav("import {} -o {}", &[&shared(name), &map]).ok();
        one_map(name, &std::fs::read_to_string(&map).unwrap());
    }
    hover_nav("simulate --mode explore --save-map {}", &[&map]).ok();
    one_map(
        "The house, learned",
        &std::fs::read_to_string(&map).unwrap(),
    );
}

fn main() {
    let is_choice = |word: String| !word.starts_with('-') && word != "alone";
    let wants_all = !std::env::args().skip(1).any(is_choice);
    let is_wanted = |name: &str| wants_all || is_asked(name);
    println!("{HEADER}");
    for (name, rooms) in TOWERS.into_iter().filter(|(name, _)| is_wanted(name)) {
        towers(name, rooms);
    }
    if is_wanted("radii") {
        many_radii();
    }
    if is_wanted("row") {
        alternatives_along_a_row();
    }
    if is_wanted("grid") {
        one_map(
            "An open grid",
            &Model::grid(&vec![vec![true; 300]; 300], false).0.yaml(),
        );
    }
    if !shared("").exists() {
        return println!("The rest is skipped: there is no ../shared/data.");
    }
    if is_wanted("rooms") {
        moving_ai_rooms();
    }
    if is_wanted("real") {
        real_maps();
    }
}
