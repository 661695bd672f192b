//! The cheapest order in which to visit some places: the travelling salesman's problem, with one-way costs.

use crate::map::NodeId;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

/// Up to this many places are ordered exactly.
const MOST_EXACT: usize = 12;
/// The local search starts afresh until it has tried about this many moves in each pass, or this many times.
const MOVES: usize = 200_000_000;
const MOST_KICKS: usize = 200;
/// A smaller gain may be only rounding.
const LEAST_GAIN: f64 = 1e-3;

/// Each place is a list of nodes, of which any one will do. No list is empty.
pub struct TourProblem<'a> {
    pub start: &'a [NodeId],
    pub places: &'a [Vec<NodeId>],
    /// None if the tour may end anywhere.
    pub goal: Option<&'a [NodeId]>,
    /// It is finite, even where there is no route.
    pub cost: &'a dyn Fn(NodeId, NodeId) -> f64,
}

/// The index and the value of the least.
pub fn least(values: impl Iterator<Item = f64>) -> (usize, f64) {
    let least = values.enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
    least.unwrap_or((0, f64::INFINITY))
}

impl TourProblem<'_> {
    /// The indices of the places.
    pub fn order(&self) -> Vec<usize> {
        if self.places.len() <= MOST_EXACT {
            self.exact_order()
        } else {
            self.good_order()
        }
    }

    fn cost_from_start(&self, node: NodeId) -> f64 {
        least(self.start.iter().map(|&start| (self.cost)(start, node))).1
    }

    fn cost_to_goal(&self, node: NodeId) -> f64 {
        let cheapest =
            |goals: &[NodeId]| least(goals.iter().map(|&goal| (self.cost)(node, goal))).1;
        self.goal.map_or(0.0, cheapest)
    }

    /// By Held and Karp's dynamic programme, over the sets of places that have been visited.
    fn exact_order(&self) -> Vec<usize> {
        let numbered = self.places.iter().enumerate();
        let stops: Vec<(usize, NodeId)> = numbered
            .flat_map(|(place, nodes)| nodes.iter().map(move |&node| (place, node)))
            .collect();
        let costs_to = |to| Vec::from_iter(stops.iter().map(|&(_, from)| (self.cost)(from, to)));
        let costs_to: Vec<_> = stops.iter().map(|&(_, to)| costs_to(to)).collect();
        let all = (1_usize << self.places.len()) - 1;
        // For each set and its last stop: the stop before that, and the least cost.
        let mut best = vec![vec![(0, f64::INFINITY); stops.len()]; all + 1];
        for set in 1..=all {
            for (stop, &(place, node)) in stops.iter().enumerate() {
                let earlier = set & !(1 << place);
                if earlier == 0 {
                    best[set][stop].1 = self.cost_from_start(node);
                } else if earlier != set {
                    let ways = best[earlier].iter().zip(&costs_to[stop]);
                    best[set][stop] = least(ways.map(|((_, so_far), leg)| so_far + leg));
                }
            }
        }
        let ends = best[all].iter().zip(&stops);
        let (mut stop, _) =
            least(ends.map(|((_, cost), &(_, node))| cost + self.cost_to_goal(node)));
        let mut order = Vec::new();
        let mut set = all;
        while set != 0 {
            let (place, _) = stops[stop];
            order.push(place);
            stop = best[set][stop].0;
            set &= !(1 << place);
        }
        order.reverse();
        order
    }

    /// By iterated local search. Each place stands at its node that is cheapest to reach.
    fn good_order(&self) -> Vec<usize> {
        let nearest = |nodes: &Vec<NodeId>| {
            nodes[least(nodes.iter().map(|&node| self.cost_from_start(node))).0]
        };
        let nodes: Vec<_> = self.places.iter().map(nearest).collect();
        // The last row is the start's, and the last column the goal's.
        let row = |&from: &NodeId| {
            let legs = nodes.iter().map(|&to| (self.cost)(from, to));
            legs.chain([self.cost_to_goal(from)]).collect()
        };
        let first_legs = nodes
            .iter()
            .map(|&node| self.cost_from_start(node))
            .chain([0.0]);
        let rows = nodes.iter().map(row).chain([first_legs.collect()]);
        let costs = Costs(rows.collect());
        let mut best = costs.improved(costs.nearest_neighbours());
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        for _ in 0..(MOVES / nodes.len().pow(3)).min(MOST_KICKS) {
            let other = costs.improved(kicked(&best, &mut rng));
            if costs.total(&other) < costs.total(&best) {
                best = other;
            }
        }
        best[1..=nodes.len()].to_vec()
    }
}

/// From each place to each other. A path begins and ends with the last index.
struct Costs(Vec<Vec<f64>>);

impl Costs {
    fn total(&self, path: &[usize]) -> f64 {
        path.windows(2).map(|leg| self.0[leg[0]][leg[1]]).sum()
    }

    fn nearest_neighbours(&self) -> Vec<usize> {
        let terminus = self.0.len() - 1;
        let mut left: Vec<_> = (0..terminus).collect();
        let mut path = vec![terminus];
        while !left.is_empty() {
            let row = &self.0[path[path.len() - 1]];
            let (nearest, _) = least(left.iter().map(|&place| row[place]));
            path.push(left.remove(nearest));
        }
        path.push(terminus);
        path
    }

    fn improved(&self, mut path: Vec<usize>) -> Vec<usize> {
        let mut before = f64::INFINITY;
        while self.total(&path) < before - LEAST_GAIN {
            before = self.total(&path);
            self.swap_stretches(&mut path);
            self.reverse_stretches(&mut path);
        }
        path
    }

    /// The move of 3-opt that keeps the direction of every leg: two neighbouring stretches change places.
    fn swap_stretches(&self, path: &mut [usize]) {
        for first in 1..path.len() {
            for second in first + 1..path.len() {
                for rest in second + 1..path.len() {
                    let leg = |before: usize, to: usize| self.0[path[before - 1]][path[to]];
                    let old = leg(first, first) + leg(second, second) + leg(rest, rest);
                    let new = leg(first, second) + leg(rest, first) + leg(second, rest);
                    if new < old - LEAST_GAIN {
                        path[first..rest].rotate_left(second - first);
                    }
                }
            }
        }
    }

    /// The move of 2-opt.
    fn reverse_stretches(&self, path: &mut [usize]) {
        for first in 1..path.len() {
            let mut dearer_backward = 0.0;
            for last in first + 1..path.len() - 1 {
                let leg = |from: usize, to: usize| self.0[path[from]][path[to]];
                dearer_backward += leg(last, last - 1) - leg(last - 1, last);
                let old = leg(first - 1, first) + leg(last, last + 1);
                let new = leg(first - 1, last) + leg(first, last + 1) + dearer_backward;
                if new < old - LEAST_GAIN {
                    path[first..=last].reverse();
                    break;
                }
            }
        }
    }
}

/// `path` with three random stretches in the opposite order, which no single move undoes.
fn kicked(path: &[usize], rng: &mut ChaCha8Rng) -> Vec<usize> {
    let mut cuts = [(); 4].map(|()| rng.random_range(1..path.len()));
    cuts.sort_unstable();
    let [a, b, c, d] = cuts;
    [
        &path[..a],
        &path[c..d],
        &path[b..c],
        &path[a..b],
        &path[d..],
    ]
    .concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The heuristic's cost over the least, among 16 random points. A fifth of the legs cost more in one direction.
    fn excess(seed: u64) -> f64 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let points = [(); 17].map(|()| [(); 2].map(|()| rng.random_range(0.0..100.0_f64)));
        let mut leg = |a: [f64; 2], b: [f64; 2]| {
            (a[0] - b[0]).hypot(a[1] - b[1]) * if rng.random_bool(0.2) { 3.0 } else { 1.0 }
        };
        let costs = points.map(|a| points.map(|b| leg(a, b)));
        let problem = TourProblem {
            start: &[NodeId(16)],
            places: &Vec::from_iter((0..16).map(|node| vec![NodeId(node)])),
            goal: None,
            cost: &|a, b| costs[a.index()][b.index()],
        };
        let total = |order: Vec<usize>| {
            assert_eq!(order.iter().map(|place| 1 << place).sum::<u32>(), 0xffff);
            let before = [16].iter().chain(&order);
            before.zip(&order).map(|(&a, &b)| costs[a][b]).sum::<f64>()
        };
        total(problem.good_order()) / total(problem.exact_order())
    }

    #[test]
    fn the_heuristic_is_within_a_few_percent_of_the_exact_order() {
        let ratios: Vec<_> = (0..40).map(excess).collect();
        let worst = ratios.iter().copied().fold(0.0, f64::max);
        let exact = ratios.iter().filter(|&&ratio| ratio < 1.0 + 1e-9).count();
        println!("{exact} of 40 are exact, and the worst is {worst:.4} times the least");
        assert!(ratios.iter().all(|&ratio| ratio > 1.0 - 1e-9));
        assert!(worst < 1.03);
    }
}
