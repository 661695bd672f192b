//! Routes on maps that are large enough to be prepared for their options, held to Dijkstra's search.

use crate::model::{Limits, Model, agree, dijkstra};
use hover_nav::{Map, Options, Place, PlanError, Planner};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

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
                (Err(PlanError::NoRoute(reason)), None) => {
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
    assert!(!plan.truncated && plan.routes[0].pipes != plan.routes[1].pipes);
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
