//! Places, options and reasons, on small maps.

use crate::model::{Model, Way};
use hover_nav::{Closure, ErrorCode, Failure, Map, Method, Options, Place, Planner};

fn shipped(name: &str) -> Planner {
    Planner::new(Map::load(format!("config/maps/{name}.yaml")).unwrap())
}

fn typed(regions_and_pipes: &str) -> Planner {
    Planner::new(Map::parse(&format!("version: 1\nregions:\n{regions_and_pipes}")).unwrap())
}

fn with(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    change(&mut options);
    options
}

/// Each route's pipes, and the first route's nodes.
fn plan(
    planner: &Planner,
    from: impl Into<Place>,
    to: impl Into<Place>,
    options: &Options,
) -> Result<(Vec<String>, String), Failure> {
    let routes = planner.plan(&from.into(), &to.into(), options)?.routes;
    let names = |nodes: &[_]| {
        nodes
            .iter()
            .map(|&node| planner.map().name(node))
            .collect::<Vec<_>>()
            .join(" ")
    };
    Ok((
        routes.iter().map(|route| names(&route.pipes)).collect(),
        names(&routes[0].nodes),
    ))
}

fn nodes(planner: &Planner, from: impl Into<Place>, to: impl Into<Place>) -> String {
    plan(planner, from, to, &Options::default()).unwrap().1
}

#[test]
fn recursive_finds_the_two_routes_of_the_specification() {
    let found = plan(
        &shipped("srp_example"),
        "1",
        "7",
        &with(|options| options.method = Method::Recursive),
    )
    .unwrap();
    assert_eq!(found.0, ["L1-8 L8-7", "L1-6 L6-4 L4-7"]);
}

#[test]
fn recursive_stays_in_one_piece_and_counts_a_split_region_as_two() {
    let planner = typed(
        "- {name: u, nodes: {a: [0,0,0], b: [9,0,0], c: [20,0,0]}, links: [{between: [a, b], cost: 100}]}\n\
         - {name: v, nodes: {m: [5,1,0]}}\n\
         pipes: [{name: am, from: a, to: m}, {name: mb, from: m, to: b}, {name: mc, from: m, to: c}]",
    );
    let recursive = with(|options| options.method = Method::Recursive);
    assert_eq!(plan(&planner, "a", "b", &recursive).unwrap().1, "a b");
    assert_eq!(nodes(&planner, "a", "b"), "a am m mb b");
    assert_eq!(plan(&planner, "a", "c", &recursive).unwrap().0, ["am mc"]);
}

#[test]
fn no_route_names_what_is_in_the_way() {
    let mine = shipped("mine");
    let reason = |from, to, change: fn(&mut Options)| match plan(&mine, from, to, &with(change)) {
        Err(Failure {
            error: ErrorCode::NoRoute,
            message,
            ..
        }) => message,
        other => panic!("{other:?}"),
    };
    assert_eq!(
        reason("portal", "sump", |o| o.environments = vec!["air".into()]),
        "no route from portal to sump: region sump is water, which is not an allowed environment"
    );
    assert!(
        reason("portal", "ore", |o| (o.radius, o.closed) =
            (0.9, vec!["current".into()]))
        .contains("current is closed")
    );
    assert!(reason("face", "portal", |o| o.radius = 0.6).contains("fits a radius of"));
    assert!(
        reason("shaft_top", "waterline", |o| o.closed = vec![
            "sump".into(),
            Closure::Link("waterline".into(), "shaft_top".into())
        ])
        .contains("link shaft_top - waterline is closed")
    );
    let sluice = typed(
        "- {name: u, nodes: {a: [0,0,0], far: [9,9,9]}}\n- {name: v, nodes: {b: [1,0,0]}}\npipes: [{name: sluice, from: a, to: b, one_way: true}]",
    );
    let error = |from: &str, to: &str| {
        plan(&sluice, from, to, &Options::default())
            .unwrap_err()
            .to_string()
    };
    assert_eq!(error("b", "a"), "no route from b to a: sluice is one-way");
    assert_eq!(
        error("sluice", "a"),
        "no route from sluice to a: sluice is one-way"
    );
    assert_eq!(
        error("a", "far"),
        "no route from a to far: nothing joins them"
    );
    assert_eq!(nodes(&sluice, "a", "b"), "a sluice b", "it keeps serving");
}

#[test]
fn a_position_snaps_in_three_dimensions_and_never_through_a_wall() {
    let planner = typed(
        "- {name: u, bounds: {min: [-4,-1,0], max: [4,1,9], yaw: 1.5707963}, nodes: {low: [0,-3,1], high: [0,-3,8], twin: [0,-3,8]}}\n\
         - {name: v, environment: water, nodes: {next_door: [1.2,0,1]}}\n\
         pipes: [{name: p, from: low, to: next_door, at: [0,0,1]}]",
    );
    for (position, node) in [
        ([0.0, 0.0, 1.0], "low"),
        ([0.0, -3.0, 7.0], "high"),
        ([1.1, 0.0, 1.0], "next_door"),
    ] {
        assert_eq!(nodes(&planner, position, position), node);
    }
    let beside = [1.1, 0.0, 1.0];
    assert_eq!(
        plan(
            &planner,
            beside,
            beside,
            &with(|o| o.environments = vec!["air".into()])
        )
        .unwrap()
        .1,
        "low"
    );
    assert!(matches!(
        plan(&planner, [0.0, 50.0, 0.0], "low", &Options::default()),
        Err(Failure {
            error: ErrorCode::TooFar,
            ..
        })
    ));
    assert!(matches!(
        plan(&planner, [f64::NAN, 0.0, 0.0], "low", &Options::default()),
        Err(Failure {
            error: ErrorCode::InvalidRequest,
            ..
        })
    ));
}

#[test]
fn a_shared_name_needs_its_kind() {
    let planner = typed(
        "- {name: dock, items: {dock: b}, nodes: {dock: [0,0,0], b: [1,0,0]}, links: [[dock, b]]}",
    );
    assert!(matches!(
        plan(&planner, "b", "dock", &Options::default()),
        Err(Failure {
            error: ErrorCode::InvalidRequest,
            ..
        })
    ));
    assert!(matches!(
        plan(
            &planner,
            "b",
            "b",
            &with(|o| o.closed = vec!["dock".into()])
        ),
        Err(Failure {
            error: ErrorCode::InvalidRequest,
            ..
        })
    ));
    assert_eq!(
        [
            nodes(&planner, "b", "node:dock"),
            nodes(&planner, "b", "region:dock"),
            nodes(&planner, "node:dock", "item:dock")
        ],
        ["b dock", "b", "dock b"]
    );
    assert_eq!(
        plan(&shipped("house"), "hall", "chargr", &Options::default())
            .unwrap_err()
            .to_string(),
        "no node or pipe or region or item is named 'chargr'; did you mean 'charger'?"
    );
}

#[test]
fn a_preferred_item_counts_once_and_can_win() {
    let house = shipped("house");
    assert_eq!(
        plan(&house, "hall_top", "study_w", &Options::default())
            .unwrap()
            .0,
        ["west_hatch landing_door"]
    );
    let options = with(|options| options.prefer = vec![("toolbox".into(), 50.0)]);
    let routes = house
        .plan(&"hall_top".into(), &"study_w".into(), &options)
        .unwrap()
        .routes;
    assert_eq!(
        (routes.len(), routes[0].pipes.len(), routes[0].score),
        (1, 4, routes[0].cost - 50.0)
    );
    assert!(matches!(
        plan(
            &house,
            "hall",
            "study",
            &with(|o| o.prefer = vec![("cake".into(), 1.0)])
        ),
        Err(Failure {
            error: ErrorCode::UnknownPlace,
            ..
        })
    ));
}

#[test]
fn a_closure_lasts_until_reopened_and_spares_snapshots_and_outlines() {
    let mut house = shipped("house");
    let snapshot = house.clone();
    let direct = nodes(&house, "kitchen_w", "kitchen_e");
    let outline = house
        .outline(&"hall_e".into(), &"workshop_w".into(), &Options::default())
        .unwrap();
    let link = Closure::Link("kitchen_e".into(), "kitchen_w".into());
    house.close(&link).unwrap();
    assert_eq!(
        nodes(&house, "kitchen_w", "kitchen_e"),
        "kitchen_w kitchen_n kitchen_e"
    );
    assert_eq!(
        (
            nodes(&snapshot, "kitchen_w", "kitchen_e"),
            outline.refine(1).unwrap().len()
        ),
        (direct.clone(), 2)
    );
    house.reopen(&link).unwrap();
    assert_eq!(nodes(&house, "kitchen_w", "kitchen_e"), direct);
    assert!(matches!(
        house.close(&Closure::Link("hall_s".into(), "hall_top".into())),
        Err(Failure {
            error: ErrorCode::UnknownPlace,
            ..
        })
    ));
}

#[test]
fn nodes_at_one_position_give_a_short_route() {
    let planner = typed(
        "- {name: u, nodes: {a: [0,0,0], b: [0,0,0], c: [0,0,0]}, links: [[a, b], [b, a], [b, b], [b, c]]}\npipes: [{name: p, from: b, to: a}]",
    );
    let routes = planner
        .plan(
            &"a".into(),
            &"c".into(),
            &with(|options| options.alternatives = 100),
        )
        .unwrap()
        .routes;
    assert!(routes.len() == 2);
    assert!(
        routes
            .iter()
            .all(|route| route.cost == 0.0 && route.nodes.len() <= 4)
    );
    assert_eq!(nodes(&planner, "a", "a"), "a");
}

#[test]
fn a_hopeless_search_for_alternatives_stops_and_says_so() {
    // Every way out of the hub leads back to it, so no second candidate exists among the billions.
    let mut model = Model::grid(&[(0..28).map(|x| x % 2 == 0).collect()], false).0;
    model.links.push(Way::between(0, 1));
    for (node, region) in model.nodes.iter_mut().skip(2).zip(1..) {
        node.0 = region;
    }
    model.regions = vec![model.regions[0].clone(); 13];
    model.pipes = (2..14)
        .flat_map(|a| [0].into_iter().chain(2..a).map(move |b| Way::between(a, b)))
        .collect();
    let planner = Planner::new(Map::parse(&model.yaml()).unwrap());
    let plan = planner
        .plan(
            &"n0".into(),
            &"n1".into(),
            &with(|options| options.alternatives = 2),
        )
        .unwrap();
    assert_eq!((plan.routes.len(), plan.truncated), (1, true));
    assert!(matches!(
        planner.plan(
            &"n0".into(),
            &"n1".into(),
            &with(|o| o.alternatives = 1_000_000_000)
        ),
        Err(Failure {
            error: ErrorCode::InvalidRequest,
            ..
        })
    ));
}
