//! The planner against an independent Dijkstra and a brute-force search, on seeded random maps.

use crate::{model::*, program::shared};
use hover_nav::{Closure, ErrorCode, Failure, Map, Method, Options, Place, Planner};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

fn random_way(a: usize, b: usize, has_free: bool, rng: &mut ChaCha8Rng) -> Way {
    Way {
        factor: rng.random_bool(0.3).then(|| rng.random_range(0.1..5.0)),
        cost: rng.random_bool(0.1).then(|| {
            if has_free && rng.random_bool(0.5) {
                0.0
            } else {
                rng.random_range(0.1..20.0)
            }
        }),
        max_radius: rng
            .random_bool(0.15)
            .then(|| f64::from(rng.random_range(1..6)) / 10.0),
        ..Way::between(a, b)
    }
}

/// With split regions, loops, repeated links, and pipes that are one-way or stay in one region.
fn random_model(
    regions: usize,
    most_nodes: usize,
    pipes: usize,
    has_free: bool,
    rng: &mut ChaCha8Rng,
) -> Model {
    let mut model = Model::default();
    for region in 0..regions {
        let first = model.nodes.len();
        let count = rng.random_range(1..=most_nodes);
        // Strung out along x, so that a large region has narrow places to be divided at.
        model.nodes.extend((0..count).map(|index| {
            (
                region,
                [
                    index as f64 + rng.random::<f64>(),
                    rng.random_range(0.0..9.0),
                    rng.random_range(0.0..9.0),
                ],
            )
        }));
        for _ in 0..count
            * if count > 50 {
                3
            } else {
                rng.random_range(1..3)
            }
        {
            let a = rng.random_range(0..count);
            model.links.push(random_way(
                first + a,
                first + (a + rng.random_range(0..5)).min(count - 1),
                has_free,
                rng,
            ));
        }
        let chargers = (0..rng.random_range(0..5_usize).saturating_sub(2))
            .map(|_| first + rng.random_range(0..count))
            .collect();
        model.regions.push(Region {
            water: rng.random_bool(0.2),
            factor: rng.random_range(0.3..4.0),
            chargers,
        });
    }
    model.regions[0].chargers.push(0);
    for _ in 0..pipes {
        let [a, b] = [(); 2].map(|()| rng.random_range(0..model.nodes.len()));
        model.pipes.push(Way {
            one_way: rng.random_bool(0.35),
            ..random_way(a, b, has_free, rng)
        });
    }
    model
}

/// Random limits, with each closure given either to the planner or to the request.
fn random_limits(model: &Model, planner: &mut Planner, rng: &mut ChaCha8Rng) -> (Limits, Options) {
    let mut limits = Limits::default();
    let mut options = Options::default();
    limits.air_only = rng.random_bool(0.25);
    limits.radius = if rng.random_bool(0.4) {
        f64::from(rng.random_range(1..6)) / 10.0
    } else {
        0.0
    };
    options.radius = limits.radius;
    options.environments = Vec::from_iter(limits.air_only.then(|| "AIR".to_owned()));
    for _ in 0..rng.random_range(0..5) {
        let closure = match rng.random_range(0..9) {
            0 => {
                limits
                    .regions
                    .push(rng.random_range(0..model.regions.len()));
                Closure::Name(format!("r{}", limits.regions.last().unwrap()))
            }
            1..5 => {
                let [a, b] = model.links[rng.random_range(0..model.links.len())].ends;
                limits.links.push([a, b]);
                Closure::Link(model.name(b), model.name(a))
            }
            kind => {
                let vertex = rng
                    .random_range(if kind < 7 { 0 } else { model.nodes.len() }..model.vertices());
                limits.vertices.insert(vertex);
                Closure::Name(model.name(vertex))
            }
        };
        if rng.random() {
            options.closed.push(closure)
        } else {
            planner.close(&closure).unwrap()
        }
    }
    (limits, options)
}

/// A place, and the usable vertices that it stands for.
fn random_place(model: &Model, limits: &Limits, rng: &mut ChaCha8Rng) -> (Place, Vec<usize>) {
    let (name, mut vertices) = match rng.random_range(0..10) {
        0 => (
            "charger".to_owned(),
            model
                .regions
                .iter()
                .flat_map(|region| region.chargers.clone())
                .collect(),
        ),
        1 => {
            let region = rng.random_range(0..model.regions.len());
            (
                format!("r{region}"),
                (0..model.nodes.len())
                    .filter(|&node| model.nodes[node].0 == region)
                    .collect(),
            )
        }
        _ => {
            let vertex = rng.random_range(0..model.vertices());
            (model.name(vertex), vec![vertex])
        }
    };
    vertices.retain(|&vertex| model.is_usable(vertex, limits));
    (Place::Name(name), vertices)
}

/// Gives how many routes were found, and how many of them left a region and came back to it.
fn compare_with_dijkstra(model: &Model, queries: usize, rng: &mut ChaCha8Rng) -> (usize, usize) {
    let open = Planner::new(Map::parse(&model.yaml()).unwrap());
    let mut found = 0;
    let mut came_back = 0;
    for _ in 0..queries {
        let mut planner = open.clone();
        let (limits, mut options) = random_limits(model, &mut planner, rng);
        let (start, starts) = random_place(model, &limits, rng);
        let (goal, goals) = random_place(model, &limits, rng);
        let arcs = model.arcs(&limits);
        let costs = dijkstra(&arcs, &starts);
        let Some(cheapest) = goals
            .iter()
            .filter_map(|&goal| Some(costs[goal]?.0))
            .reduce(f64::min)
        else {
            assert!(
                matches!(
                    planner.plan(&start, &goal, &options),
                    Err(Failure {
                        error: ErrorCode::NoRoute,
                        ..
                    })
                ),
                "{start} to {goal}"
            );
            continue;
        };
        let route = planner
            .plan(&start, &goal, &options)
            .unwrap()
            .routes
            .remove(0);
        assert!(
            agree(route.cost, cheapest),
            "{start} to {goal}: {} for {cheapest}",
            route.cost
        );
        found += 1;
        came_back += usize::from(
            (1..route.regions.len())
                .any(|index| route.regions[..index].contains(&route.regions[index])),
        );

        let outline = planner.outline(&start, &goal, &options).unwrap();
        let parts = (0..).map_while(|part| {
            Some(
                [
                    outline.refine(part)?,
                    Vec::from_iter(outline.pipes().get(part).copied()),
                ]
                .concat(),
            )
        });
        assert_eq!(parts.flatten().collect::<Vec<_>>(), route.nodes);

        (options.method, options.alternatives) = if rng.random() {
            (Method::Recursive, 1)
        } else {
            (Method::Exact, 3)
        };
        for other in planner
            .plan(&start, &goal, &options)
            .unwrap()
            .routes
            .iter()
            .chain([&route])
        {
            let path = model.check(&arcs, planner.map(), other);
            assert!(starts.contains(&path[0]));
            assert!(goals.contains(path.last().unwrap()));
            assert!(other.cost > cheapest - 1e-6);
        }
    }
    (found, came_back)
}

#[test]
fn exact_agrees_with_dijkstra() {
    let mut found = 0;
    let mut came_back = 0;
    for seed in 0..400 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let regions = rng.random_range(1..12);
        let model = random_model(
            regions,
            14,
            rng.random_range(1..6 * regions),
            seed % 2 == 0,
            rng,
        );
        let counts = compare_with_dijkstra(&model, 40, rng);
        found += counts.0;
        came_back += counts.1;
    }
    assert!(
        found > 4000,
        "the maps are too easy: {found} routes, {came_back} returns"
    );
    assert!(
        came_back > 400,
        "the maps are too easy: {found} routes, {came_back} returns"
    );
}

#[test]
fn exact_agrees_with_dijkstra_where_regions_are_divided_or_too_porous_for_tables() {
    for seed in 0..16 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let model = random_model(3, 3000, if seed % 2 == 0 { 20 } else { 400 }, true, rng);
        assert!(compare_with_dijkstra(&model, 40, rng).0 > 0);
    }
}

#[test]
fn exact_agrees_with_dijkstra_in_a_tower_and_on_an_open_grid() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let mut grid = Model::grid(&vec![vec![true; 80]; 80], true).0;
    grid.pipes.push(Way {
        one_way: true,
        cost: Some(1.0),
        ..Way::between(81, 6000)
    });
    for mut model in [Model::tower([4, 4, 2], rng), grid] {
        model.regions[0].chargers.push(7);
        assert!(compare_with_dijkstra(&model, 100, rng).0 > 20);
    }
}

/// Adds the cost of every candidate that goes on from `path` by the cheapest leg to a pipe or the goal.
fn every_candidate(
    model: &Model,
    arcs: &Arcs,
    legs: &Arcs,
    (path, cost): (Vec<usize>, f64),
    goal: usize,
    costs: &mut Vec<f64>,
) {
    let tree = dijkstra(legs, &[*path.last().unwrap()]);
    let extended = |end: usize, beyond: &[usize]| {
        let mut leg: Vec<_> = std::iter::successors(Some(end), |&node| {
            Some(tree[node]?.1).filter(|&before| before != node)
        })
        .collect();
        leg.reverse();
        let whole = [&path, &leg[1..], beyond].concat();
        (0..whole.len())
            .all(|index| !whole[..index].contains(&whole[index]))
            .then_some((whole, cost + tree[end]?.0))
    };
    costs.extend(extended(goal, &[]).map(|(_, cost)| cost));
    for door in 0..model.nodes.len() {
        for &(pipe, first_half) in arcs[door].iter().filter(|arc| arc.0 >= model.nodes.len()) {
            for &(exit, second_half) in &arcs[pipe] {
                if let Some((whole, cost)) = extended(door, &[pipe, exit]) {
                    every_candidate(
                        model,
                        arcs,
                        legs,
                        (whole, cost + first_half + second_half),
                        goal,
                        costs,
                    );
                }
            }
        }
    }
}

#[test]
fn alternatives_are_the_cheapest_of_all_candidates() {
    let mut with_several = 0;
    for seed in 0..600 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut model = random_model(4, 5, 10, false, rng);
        // Inside one region a two-way pipe could give one sequence of pipes two costs.
        let regions: Vec<_> = model.nodes.iter().map(|node| node.0).collect();
        for pipe in model.pipes.iter_mut() {
            pipe.one_way |= regions[pipe.ends[0]] == regions[pipe.ends[1]];
        }
        let mut planner = Planner::new(Map::parse(&model.yaml()).unwrap());
        let (mut limits, mut options) = random_limits(&model, &mut planner, rng);
        let [start, goal] = [(); 2].map(|()| rng.random_range(0..model.nodes.len()));
        if !model.is_usable(start, &limits) {
            continue;
        }
        let arcs = model.arcs(&limits);
        let mut wanted = Vec::new();
        limits.vertices.extend(model.nodes.len()..model.vertices());
        every_candidate(
            &model,
            &arcs,
            &model.arcs(&limits),
            (vec![start], 0.0),
            goal,
            &mut wanted,
        );
        wanted.sort_by(f64::total_cmp);
        options.alternatives = rng.random_range(2..12);
        wanted.truncate(options.alternatives);
        let routes = planner
            .plan(
                &Place::Name(model.name(start)),
                &Place::Name(model.name(goal)),
                &options,
            )
            .map_or(vec![], |plan| plan.routes);
        let found: Vec<_> = routes.iter().map(|route| route.cost).collect();
        assert!(
            found.len() == wanted.len(),
            "seed {seed}: {found:?} for {wanted:?}"
        );
        assert!(
            found.iter().zip(&wanted).all(|(a, b)| agree(*a, *b)),
            "seed {seed}: {found:?} for {wanted:?}"
        );
        with_several += usize::from(found.len() > 2);
    }
    assert!(with_several > 100, "{with_several}");
}

#[test]
#[ignore = "needs ../shared/data"]
fn published_grid_lengths_are_matched() {
    for name in ["movingai/den312d.map", "movingai/32room_000.map"] {
        let path = shared(name);
        let (model, scenarios) = Model::moving_ai(&path);
        let planner = Planner::new(Map::parse(&model.yaml()).unwrap());
        assert!(scenarios.len() >= 320);
        for (start, goal, length) in scenarios {
            let plan = planner
                .plan(
                    &Place::Name(model.name(start)),
                    &Place::Name(model.name(goal)),
                    &Options::default(),
                )
                .unwrap();
            assert!(
                agree(plan.routes[0].cost, length),
                "{name}: {} for {length}",
                plan.routes[0].cost
            );
        }
    }
}
