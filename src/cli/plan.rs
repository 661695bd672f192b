//! `hover-nav plan`.

use super::{
    outcome::Outcome,
    output::{print, refuse_overwriting, refuse_replacing, warn},
    places::place,
    queries,
};
use crate::{
    base::{
        failure::{Failure, invalid},
        file,
        scalar::number,
    },
    map::{Limits, Map, NodeId},
    planner::{Closure, Method, Options, Plan, Planner, Route, VisitOrder},
    plot::Picture,
};
use itertools::Itertools;
use serde_json::{Value, json};
use std::{
    path::{Path, PathBuf},
    time::Instant,
};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// The map file
    map: PathBuf,
    /// The start: X,Y,Z or the name of a node, pipe, region or item
    #[arg(
        long,
        value_name = "PLACE",
        allow_hyphen_values = true,
        required_unless_present = "queries"
    )]
    from: Option<String>,
    /// The goal
    #[arg(
        long,
        value_name = "PLACE",
        allow_hyphen_values = true,
        required_unless_present = "queries"
    )]
    to: Option<String>,
    /// A place to visit on the way; may be repeated
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true, conflicts_with_all = ["queries", "method", "alternatives", "prefer"])]
    via: Vec<String>,
    /// Visit those places in the cheapest order
    #[arg(long)]
    any_order: bool,
    /// Plan each "FROM TO" line of a file, and print a line of JSON for each
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    queries: Option<PathBuf>,
    /// exact, or recursive for SRP II's own search
    #[arg(long, value_name = "M", default_value = "exact")]
    method: String,
    /// List the K cheapest routes that differ in their pipes, at most 100
    #[arg(long, value_name = "K", default_value_t = 1)]
    alternatives: usize,
    /// Use only regions of these environments, such as air,water
    #[arg(value_delimiter = ',', long, value_name = "E")]
    environment: Vec<String>,
    /// Take BONUS off the score of a route through a region with ITEM; may be repeated
    #[arg(long, value_name = "ITEM=BONUS")]
    prefer: Vec<String>,
    /// Avoid this node, pipe or region; may be repeated
    #[arg(long, value_name = "NAME")]
    closed: Vec<String>,
    /// Avoid the link between these nodes; may be repeated
    #[arg(long, num_args = 2, value_names = ["A", "B"])]
    closed_link: Vec<String>,
    /// Avoid links and pipes too narrow for this radius, in metres
    #[arg(long, value_name = "R", default_value_t = 0.0)]
    radius: f64,
    /// How far a position may be from its node, in metres
    #[arg(long, value_name = "D", default_value_t = Options::default().max_snap)]
    max_snap: f64,
    /// Draw the map and the routes
    #[arg(long, value_name = "FILE.html", conflicts_with = "queries")]
    plot: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

impl Args {
    fn options(&self) -> Result<Options, Failure> {
        let preference = |text: &String| {
            let (item, bonus) = text
                .rsplit_once('=')
                .ok_or("write it as ITEM=BONUS".to_owned())?;
            Ok((item.to_owned(), number(bonus)?))
        };
        let refused = |cause: String| invalid(format!("--prefer: {cause}"));
        let names = self.closed.iter().cloned().map(Closure::Name);
        let ends = self.closed_link.iter().cloned().tuples();
        let links = ends.map(|(a, b)| Closure::Link(a, b));
        let prefer: Result<_, _> = self.prefer.iter().map(preference).collect();
        let options = Options {
            method: self.method.parse::<Method>()?,
            alternatives: self.alternatives,
            environments: self.environment.clone(),
            prefer: prefer.map_err(refused)?,
            closed: names.chain(links).collect(),
            radius: self.radius,
            max_snap: self.max_snap,
        };
        options.check()?;
        Ok(options)
    }
}

pub fn run(args: &Args) -> Outcome {
    refuse_overwriting(&[args.plot.as_ref()], &[Some(&args.map)])?;
    refuse_replacing(&[args.plot.as_ref()], None)?;
    let options = args.options()?;
    let planner = Planner::new(Map::load(&args.map)?);
    let map = planner.map();
    if args.plot.is_some() {
        map.check_positions("be drawn")?;
    }
    for word in args
        .environment
        .iter()
        .filter(|word| !map.environments().contains(&word.trim().to_lowercase()))
    {
        warn(format_args!(
            "no region's environment is {word}; the map has {}",
            map.environments().join(", ")
        ));
    }
    let (Some(from), Some(to)) = (&args.from, &args.to) else {
        return args
            .queries
            .iter()
            .try_for_each(|path| answer_all(&planner, path, &options));
    };
    let began = Instant::now();
    let (plan, order) = if args.via.is_empty() {
        (routes(&planner, [from, to], &options)?, Vec::new())
    } else {
        tour(&planner, [from, to], args, &options)?
    };
    let seconds = began.elapsed().as_secs_f64();
    if plan.truncated {
        warn("the search for alternatives stopped short, so some may be missing");
    }
    if let Some(path) = &args.plot {
        file::replace(path, picture(map, &plan, [from, to]).page().as_bytes())?;
    }
    if args.json {
        let mut answer = as_json(map, &plan, seconds);
        if !order.is_empty() {
            answer["order"] = order.into();
        }
        return Ok(print(answer)?);
    }
    if !order.is_empty() {
        print(format_args!("Order: {}", order.join(" > ")))?;
    }
    for (route, number) in plan.routes.iter().zip(1..) {
        print(as_text(map, route, number))?;
    }
    Ok(())
}

fn picture(map: &Map, plan: &Plan, [from, to]: [&str; 2]) -> Picture {
    let title = format!("From {from} to {to}: {:.1} m", plan.routes[0].length);
    let line = |route: &Route| {
        route
            .nodes
            .iter()
            .map(|&node| map.point(node))
            .collect_vec()
    };
    Picture::new(&title)
        .map(map)
        .lines("route", [line(&plan.routes[0])])
        .lines("other routes", plan.routes[1..].iter().map(line))
}

/// The one route through the places of `--via`, and those as it visits them.
fn tour<'a>(
    planner: &Planner,
    [from, to]: [&str; 2],
    args: &'a Args,
    options: &Options,
) -> Result<(Plan, Vec<&'a str>), Failure> {
    let place = |text: &str| place(text, planner.map());
    let via: Vec<_> = args.via.iter().map(|text| place(text)).try_collect()?;
    let order = if args.any_order {
        VisitOrder::Any
    } else {
        VisitOrder::Given
    };
    let tour = planner.tour(&place(from)?, &via, &place(to)?, order, options)?;
    let plan = Plan {
        routes: vec![tour.route],
        truncated: false,
    };
    let visited = tour.order.iter().map(|&index| args.via[index].as_str());
    Ok((plan, visited.collect()))
}

fn routes(planner: &Planner, [from, to]: [&str; 2], options: &Options) -> Result<Plan, Failure> {
    let place = |text| place(text, planner.map());
    planner.plan(&place(from)?, &place(to)?, options)
}

fn answer_all(planner: &Planner, path: &Path, options: &Options) -> Outcome {
    let text = file::read_text(path, Limits::default().bytes)?;
    for (line, number) in text.lines().zip(1..) {
        let Some(query) = queries::parse(line) else {
            continue;
        };
        let query = query.map_err(|cause| invalid(format!("{}:{number}: {cause}", path.display())));
        let began = Instant::now();
        let answer = query.and_then(|[from, to]| routes(planner, [&from, &to], options));
        let seconds = began.elapsed().as_secs_f64();
        print(match answer {
            Ok(plan) => as_json(planner.map(), &plan, seconds),
            Err(failure) => json!(failure),
        })?;
    }
    Ok(())
}

/// The names of a route's regions, pipes and nodes.
fn names<'a>(map: &'a Map, route: &Route) -> [Vec<&'a str>; 3] {
    let named = |nodes: &[NodeId]| nodes.iter().map(|&node| map.name(node)).collect();
    let regions = route.regions.iter().map(|&region| map.region_name(region));
    [regions.collect(), named(&route.pipes), named(&route.nodes)]
}

fn as_json(map: &Map, plan: &Plan, seconds: f64) -> Value {
    let route = |route: &Route| {
        let [regions, pipes, nodes] = names(map, route);
        let Route {
            cost,
            length,
            score,
            ..
        } = route;
        json!({"cost": cost, "length": length, "score": score, "regions": regions, "pipes": pipes, "nodes": nodes})
    };
    let mut answer = json!({"routes": plan.routes.iter().map(route).collect::<Value>(), "planning_time": seconds});
    if plan.truncated {
        answer["truncated"] = true.into();
    }
    answer
}

fn as_text(map: &Map, route: &Route, number: usize) -> String {
    let [regions, pipes, nodes] = names(map, route).map(|names| {
        if names.is_empty() {
            "(none)".to_owned()
        } else {
            names.join(" > ")
        }
    });
    let Route {
        cost,
        length,
        score,
        ..
    } = route;
    if !map.has_positions() {
        return format!(
            "Route {number}: cost {cost:.2}, score {score:.2}\n  regions: {regions}\n  pipes:   {pipes}"
        );
    }
    format!(
        "Route {number}: cost {cost:.2}, length {length:.2} m, score {score:.2}\n  \
         regions: {regions}\n  pipes:   {pipes}\n  nodes:   {nodes}"
    )
}
