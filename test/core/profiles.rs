//! Routes on maps that are large enough to be prepared for their options, held to Dijkstra's search.

use crate::model::{Arcs, Limits, Model, agree, dijkstra};
use hover_nav::{ErrorCode, Failure, Map, Options, Place, Planner};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use std::collections::BTreeSet;

fn tower(rng: &mut ChaCha8Rng) -> Model {
    let mut model = Model::tower([8, 8, 4], rng);
    let mut narrow = |share| {
        rng.random_bool(share)
            .then(|| f64::from(rng.random_range(1..6)) / 10.0)
    };
    for link in &mut model.links {
        link.max_radius = narrow(0.05);
    }
    for pipe in &mut model.pipes {
        pipe.max_radius = narrow(0.15);
    }
    for region in &mut model.regions {
        region.water = rng.random_bool(0.1);
    }
    model
}

#[test]
fn routes_stay_exact_with_any_options_and_closures() {
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    let model = tower(rng);
    let mut planner = Planner::new(Map::parse(&model.yaml()).unwrap());
    let mut refusals = 0;
    // More kinds than are kept, so that some are prepared for and some are not.
    for round in 0..12 {
        let mut limits = Limits {
            air_only: round % 2 == 1,
            radius: f64::from(round % 6) / 10.0,
            ..Limits::default()
        };
        let mut options = Options::default();
        options.radius = limits.radius;
        options.environments = Vec::from_iter(limits.air_only.then(|| "air".to_owned()));
        if round >= 6 {
            planner.prepare_for(&options).unwrap();
            limits.vertices = (0..300)
                .map(|_| rng.random_range(0..model.vertices()))
                .collect();
            options.closed = limits
                .vertices
                .iter()
                .map(|&vertex| model.name(vertex).as_str().into())
                .collect();
        }
        let arcs = model.arcs(&limits);
        // Every other start is a pipe.
        let start = rng.random_range(round as usize % 2 * model.nodes.len()..model.vertices());
        let truth = dijkstra(&arcs, &[start]);
        for goal in (0..60).map(|_| rng.random_range(0..model.vertices())) {
            let [from, to] = [start, goal].map(|vertex| Place::Name(model.name(vertex)));
            match (planner.plan(&from, &to, &options), truth[goal]) {
                (Ok(plan), Some((cost, _))) => {
                    assert!(agree(plan.routes[0].cost, cost), "{from} to {to}");
                    model.check(&arcs, planner.map(), &plan.routes[0]);
                }
                (
                    Err(Failure {
                        error: ErrorCode::NoRoute,
                        message: reason,
                        ..
                    }),
                    None,
                ) => {
                    let causes = [
                        "one-way",
                        "closed",
                        "fits a radius",
                        "is water",
                        "nothing joins",
                    ];
                    assert!(
                        causes.iter().any(|cause| reason.contains(cause)),
                        "{reason}"
                    );
                    refusals += 1;
                }
                (plan, truth) => panic!("{from} to {to}: {plan:?}, for {truth:?}"),
            }
        }
    }
    assert!((20..500).contains(&refusals), "{refusals}");
}

fn reversed(arcs: &Arcs) -> Arcs {
    let mut reversed = vec![Vec::new(); arcs.len()];
    for (from, arcs) in arcs.iter().enumerate() {
        for &(to, cost) in arcs {
            reversed[to].push((from, cost));
        }
    }
    reversed
}

/// The names of the pipes and the regions that stop a flood from `source`.
fn walls(model: &Model, arcs: &Arcs, radius: f64, source: usize) -> BTreeSet<String> {
    let reached = dijkstra(arcs, &[source]);
    let mut walls = BTreeSet::new();
    for (number, pipe) in model.pipes.iter().enumerate() {
        let outside: Vec<_> = pipe
            .ends
            .iter()
            .filter(|&&end| reached[end].is_none())
            .collect();
        if let [&beyond] = outside[..] {
            let region = model.nodes[beyond].0;
            let fits = pipe.max_radius.is_none_or(|most| most >= radius);
            walls.insert(if fits && model.regions[region].water {
                format!("r{region}")
            } else {
                format!("p{number}")
            });
        }
    }
    walls
}

#[test]
fn a_refusal_names_every_wall_of_one_side() {
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    let mut model = tower(rng);
    model
        .links
        .iter_mut()
        .for_each(|link| link.max_radius = None);
    let mut planner = Planner::new(Map::parse(&model.yaml()).unwrap());
    let limits = Limits {
        air_only: true,
        radius: 0.6,
        ..Limits::default()
    };
    let mut options = Options::default();
    options.radius = limits.radius;
    options.environments = vec!["air".to_owned()];
    planner.prepare_for(&options).unwrap();
    let forward = model.arcs(&limits);
    let backward = reversed(&forward);
    let mut compared = 0;
    for _ in 0..400 {
        let ends = [(); 2].map(|()| rng.random_range(0..model.nodes.len()));
        let [from, to] = ends.map(|node| Place::Name(model.name(node)));
        let Err(Failure {
            error: ErrorCode::NoRoute,
            message: reason,
            ..
        }) = planner.plan(&from, &to, &options)
        else {
            continue;
        };
        if reason.ends_with(" more") || !ends.iter().all(|&end| model.is_usable(end, &limits)) {
            continue;
        }
        let is_name =
            |word: &&str| word.starts_with(['p', 'r']) && word[1..].parse::<u32>().is_ok();
        let named: BTreeSet<_> = reason
            .split(' ')
            .filter(is_name)
            .map(str::to_owned)
            .collect();
        let sides = [(&forward, ends[0]), (&backward, ends[1])];
        let sides = sides.map(|(arcs, end)| walls(&model, arcs, limits.radius, end));
        assert!(sides.contains(&named), "{reason}, for {sides:?}");
        compared += 1;
    }
    assert!(compared >= 10, "{compared}");
}

#[test]
fn a_long_row_of_regions_has_its_two_cheapest_routes() {
    let model = Model::row(5000, &mut ChaCha8Rng::seed_from_u64(0));
    let planner = Planner::new(Map::parse(&model.yaml()).unwrap());
    let mut options = Options::default();
    options.alternatives = 2;
    let arcs = model.arcs(&Limits::default());
    let [start, goal] = [0, model.nodes.len() * 3 / 4];
    let plan = planner
        .plan(
            &Place::Name(model.name(start)),
            &Place::Name(model.name(goal)),
            &options,
        )
        .unwrap();
    assert!(!plan.truncated);
    assert!(plan.routes[0].pipes != plan.routes[1].pipes);
    let best = model.check(&arcs, planner.map(), &plan.routes[0]);
    model.check(&arcs, planner.map(), &plan.routes[1]);
    // The second is the cheapest through any pipe that the first leaves out.
    let [out, back] = [start, goal].map(|end| dijkstra(&arcs, &[end]));
    let unused = (model.nodes.len()..model.vertices()).filter(|pipe| !best.contains(pipe));
    let second = unused
        .map(|pipe| out[pipe].unwrap().0 + back[pipe].unwrap().0)
        .fold(f64::INFINITY, f64::min);
    assert!(
        (plan.routes[1].cost - second).abs() < 2e-6 * second,
        "{} for {second}",
        plan.routes[1].cost
    );
}
