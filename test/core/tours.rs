//! Routes through several places, held to trying every order.

use crate::program::hover_nav;
use hover_nav::{Map, Options, Place, Planner, VisitOrder};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

/// A ring of twelve regions with one-way pipes, some chords, and an item in three of them.
fn ring(rng: &mut ChaCha8Rng) -> Planner {
    let mut text = "version: 1\nregions:\n".to_owned();
    for region in 0..12 {
        let [a, b] = [(); 2].map(|()| [(); 3].map(|()| rng.random_range(0..30)));
        let item = if region % 4 == 0 {
            format!(", items: {{tap: b{region}}}")
        } else {
            String::new()
        };
        text += &format!(
            "- {{name: r{region}, nodes: {{a{region}: {a:?}, b{region}: {b:?}}}, links: [[a{region}, b{region}]]{item}}}\n"
        );
    }
    text += "pipes:\n";
    for pipe in 0..18 {
        let from = pipe % 12;
        let to = (from
            + if pipe < 12 {
                1
            } else {
                rng.random_range(2..11)
            })
            % 12;
        let one_way = rng.random_bool(0.6);
        text += &format!("- {{name: p{pipe}, from: b{from}, to: a{to}, one_way: {one_way}}}\n");
    }
    Planner::new(Map::parse(&text).unwrap())
}

/// By trying every order and every node of each place. `places` are lists of node names.
fn least_cost(planner: &Planner, at: &str, places: &[Vec<String>], goal: &str) -> f64 {
    let leg = |to: &str| {
        planner
            .outline(&at.into(), &to.into(), &Options::default())
            .unwrap()
            .cost()
    };
    let by_way_of = |index: usize| {
        let rest = [&places[..index], &places[index + 1..]].concat();
        let costs = places[index]
            .iter()
            .map(|node| leg(node) + least_cost(planner, node, &rest, goal));
        costs.fold(f64::INFINITY, f64::min)
    };
    (0..places.len())
        .map(by_way_of)
        .reduce(f64::min)
        .unwrap_or_else(|| leg(goal))
}

#[test]
fn any_order_is_the_cheapest_with_one_way_pipes_regions_and_items() {
    for seed in 0..12 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let planner = ring(rng);
        let [a, b, c, region] = [(); 4].map(|()| rng.random_range(0..12));
        let names = [
            format!("a{a}"),
            format!("b{b}"),
            format!("a{c}"),
            format!("r{region}"),
            "tap".to_owned(),
        ];
        let mut nodes: Vec<_> = names[..3].iter().map(|name| vec![name.clone()]).collect();
        nodes.push(vec![format!("a{region}"), format!("b{region}")]);
        nodes.push(["b0", "b4", "b8"].map(str::to_owned).into());
        let via = names.map(Place::Name);
        let tour = planner
            .tour(
                &"a0".into(),
                &via,
                &"b5".into(),
                VisitOrder::Any,
                &Options::default(),
            )
            .unwrap();
        let least = least_cost(&planner, "a0", &nodes, "b5");
        assert!(
            (tour.route.cost - least).abs() < 1e-4 * least,
            "{seed}: {} for {least}",
            tour.route.cost
        );
        assert!((tour.route.length - tour.route.cost).abs() < 1e-6);
        let mut passed = tour
            .route
            .nodes
            .iter()
            .map(|&node| planner.map().name(node))
            .peekable();
        for &place in &tour.order {
            while passed
                .next_if(|name| !nodes[place].iter().any(|node| node == name))
                .is_some()
            {}
            assert!(
                passed.peek().is_some(),
                "{seed}: place {place} is not on the route"
            );
        }
    }
}

#[test]
fn two_hundred_places_are_ordered_and_more_are_refused() {
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    let planner = ring(rng);
    let names: Vec<_> = planner
        .map()
        .nodes()
        .map(|node| planner.map().name(node))
        .collect();
    let via = [(); 201].map(|()| Place::from(*names.choose(rng).unwrap()));
    let tour = |via: &[Place]| {
        planner.tour(
            &"a0".into(),
            via,
            &"a0".into(),
            VisitOrder::Any,
            &Options::default(),
        )
    };
    let once_round: f64 = planner
        .map()
        .links()
        .map(|link| link.cost)
        .chain(planner.map().pipes().take(12).map(|pipe| pipe.link.cost))
        .sum();
    assert!(tour(&via[..200]).unwrap().route.cost <= once_round * 1.001);
    assert!(tour(&via).is_err());
}

#[test]
fn plan_lists_the_places_as_visited_and_names_a_leg_with_no_route() {
    let plan = "plan config/maps/house.yaml --from hall_s --via toolbox --via 7.7,3.8,1.5 --to charger --json";
    let order =
        |words: &str| hover_nav(&format!("{plan} {words}"), &[]).ok().json()["order"].to_string();
    assert_eq!(order(""), r#"["toolbox","7.7,3.8,1.5"]"#);
    assert_eq!(order("--any-order"), r#"["7.7,3.8,1.5","toolbox"]"#);
    hover_nav(
        &format!("{plan} --closed kitchen_door --closed east_hatch"),
        &[],
    )
    .fails(1, "from hall_s to toolbox");
}
