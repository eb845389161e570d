//! How often each state is visited before chance leaves a set of states for good.
//!
//! Nothing here subtracts, so even a figure of 10⁻³⁰ keeps its digits: Grassmann, Taksar and
//! Heyman, "Regenerative analysis and steady state distributions for Markov chains" (1985).

use std::mem::take;

use super::{
    WORK,
    flow::in_proportion,
    graph::{Components, Edge, Graph},
};

/// The most states that are eliminated in a dense matrix.
const DENSEST: usize = 3000;
/// Below this much work, elimination is not worth trying to avoid.
const CHEAP: u64 = 2_000_000;

/// A set of states from each of which chance leaves the set in the end.
pub(super) struct Region<'a> {
    graph: &'a Graph,
    components: Components,
}

impl<'a> Region<'a> {
    pub(super) fn new(graph: &'a Graph, inside: &[bool]) -> Self {
        Self { graph, components: graph.components(inside) }
    }

    /// Lets `mass` flow until it has left. A state inside then holds its mean number of visits, and
    /// a state outside all that has come to it.
    pub(super) fn drain(&self, mut mass: Vec<f64>) -> Option<Vec<f64>> {
        let (mut places, mut work) = (vec![OUTSIDE; mass.len()], WORK);
        for nodes in self.components.iter() {
            nodes.iter().zip(0..).for_each(|(&node, place)| places[node as usize] = place);
            if let &[node] = nodes {
                mass[node as usize] /= departure(self.graph.edges(node), node);
            } else {
                let entry: Vec<f64> = nodes.iter().map(|&node| mass[node as usize]).collect();
                let visits = Knot::new(self.graph, nodes, &places).visits(entry, &mut work)?;
                nodes.iter().zip(visits).for_each(|(&node, visits)| mass[node as usize] = visits);
            }
            for &node in nodes {
                for edge in self.graph.edges(node) {
                    if places[edge.to as usize] == OUTSIDE {
                        mass[edge.to as usize] += mass[node as usize] * edge.chance;
                    }
                }
            }
            nodes.iter().for_each(|&node| places[node as usize] = OUTSIDE);
        }
        mass.iter().sum::<f64>().is_finite().then_some(mass)
    }
}

const OUTSIDE: u32 = u32::MAX;

/// The chance of going anywhere but back to `node`.
fn departure(edges: &[Edge], node: u32) -> f64 {
    edges.iter().filter(|edge| edge.to != node).map(|edge| edge.chance).sum()
}

/// States that can all reach each other, renumbered, with the loops at each state divided out. One
/// more node stands for everything outside.
struct Knot {
    graph: Graph,
    departures: Vec<f64>,
    /// The states that an edge leads back to. One sweep in order settles all the others.
    cuts: Vec<usize>,
    is_cut: Vec<bool>,
}

impl Knot {
    fn new(whole: &Graph, nodes: &[u32], places: &[u32]) -> Self {
        let (mut graph, mut is_cut) = (Graph::new(), vec![false; nodes.len()]);
        let departures: Vec<f64> =
            nodes.iter().map(|&node| departure(whole.edges(node), node)).collect();
        for (place, &node) in nodes.iter().enumerate() {
            graph.push(whole.edges(node).iter().filter(|edge| edge.to != node).map(|edge| {
                let to = places[edge.to as usize].min(nodes.len() as u32);
                if (to as usize) < place {
                    is_cut[to as usize] = true;
                }
                Edge { chance: edge.chance / departures[place], to, class: 0 }
            }));
        }
        let cuts = (0..nodes.len()).filter(|&place| is_cut[place]).collect();
        Self { graph, departures, cuts, is_cut }
    }

    fn visits(&self, mut entry: Vec<f64>, work: &mut u64) -> Option<Vec<f64>> {
        entry.push(0.0);
        let (cuts, sweep) = (self.cuts.len() as u64, self.graph.edge_count() as u64);
        let cost = (self.cuts.len() <= DENSEST).then(|| cuts * sweep / 2 + cuts.pow(3) / 12);
        let patience = match cost {
            Some(cost) if cost <= CHEAP => 0,
            _ => cost.unwrap_or(u64::MAX).min(*work) / 2,
        };
        let mut sweeps = patience / sweep;
        let iterated = self.iterate(entry.clone(), &mut sweeps);
        *work = work.checked_sub((patience / sweep - sweeps) * sweep)?;
        let arrivals = iterated.or_else(|| {
            *work = work.checked_sub(cost?)?;
            Some(self.eliminate(entry))
        })?;
        Some(arrivals.iter().zip(&self.departures).map(|(times, leave)| times / leave).collect())
    }

    #[inline]
    fn push(&self, place: usize, amount: f64, mass: &mut [f64]) {
        if amount > 0.0 {
            for edge in self.graph.edges(place as u32) {
                mass[edge.to as usize] += amount * edge.chance;
            }
        }
    }

    /// Moves `mass` on until it rests at the cuts or outside, and takes it from there.
    fn settle(&self, from: usize, mass: &mut [f64]) -> (Vec<f64>, f64) {
        for place in (from..self.graph.len()).filter(|&place| !self.is_cut[place]) {
            self.push(place, take(&mut mass[place]), mass);
        }
        let at_cuts = self.cuts.iter().map(|&cut| take(&mut mass[cut])).collect();
        (at_cuts, take(&mut mass[self.graph.len()]))
    }

    /// The arrivals at each state, by eliminating the cuts one after another.
    fn eliminate(&self, mut entry: Vec<f64>) -> Vec<f64> {
        let mut mass = entry.clone();
        let first = self.settle(0, &mut mass);
        let from_cuts = self.cuts.iter().map(|&cut| {
            self.push(cut, 1.0, &mut mass);
            self.settle(cut, &mut mass)
        });
        // Row 0 is the entry, and row k + 1 is cut k.
        let mut rows: Vec<(Vec<f64>, f64)> = std::iter::once(first).chain(from_cuts).collect();
        for last in (0..self.cuts.len()).rev() {
            let (earlier, rest) = rows.split_at_mut(last + 1);
            let (onward, lost) = (&rest[0].0[..last], rest[0].1);
            let departure = lost + onward.iter().sum::<f64>();
            for (row, leak) in earlier.iter_mut().filter(|(row, _)| row[last] > 0.0) {
                row[last] /= departure;
                let through = row[last];
                row.iter_mut().zip(onward).for_each(|(cell, onward)| *cell += through * onward);
                *leak += through * lost;
            }
        }
        let (mut at_cuts, mut arrivals) = (vec![1.0], Vec::new());
        for place in 0..self.graph.len() {
            let mut times = entry[place];
            if self.is_cut[place] {
                let cut = at_cuts.len() - 1;
                times = at_cuts.iter().zip(&rows).map(|(times, (row, _))| times * row[cut]).sum();
                at_cuts.push(times);
            }
            self.push(place, times, &mut entry);
            arrivals.push(times);
        }
        arrivals
    }

    /// The arrivals at each state, by sweeping until what is left keeps its shape. The remaining
    /// sweeps are then a geometric series.
    fn iterate(&self, mut mass: Vec<f64>, sweeps: &mut u64) -> Option<Vec<f64>> {
        let size = self.graph.len();
        let (mut arrivals, mut moved) = (vec![0.0; size], vec![0.0; size]);
        let entered: f64 = mass.iter().sum();
        loop {
            *sweeps = sweeps.checked_sub(1)?;
            let before: Vec<f64> = self.cuts.iter().map(|&cut| mass[cut]).collect();
            let all_at_cuts = (0..size).all(|place| self.is_cut[place] || mass[place] == 0.0);
            for place in 0..size {
                moved[place] = take(&mut mass[place]);
                arrivals[place] += moved[place];
                self.push(place, moved[place], &mut mass);
            }
            let (lost, after) = (take(&mut mass[size]), self.cuts.iter().map(|&cut| mass[cut]));
            let left: f64 = after.clone().sum();
            if left <= entered * 1e-60 {
                return Some(arrivals);
            }
            if all_at_cuts && lost > 0.0 && in_proportion(before.into_iter().zip(after), 1e-13) {
                arrivals.iter_mut().zip(moved).for_each(|(sum, last)| *sum += last * left / lost);
                return Some(arrivals);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use dryspell::{Draw, Stream};

    use super::*;

    #[test]
    fn elimination_and_iteration_both_balance_the_flow() {
        let (size, mut stream) = (60, Stream::new(1, "knot"));
        let mut graph = Graph::new();
        for node in 0..size {
            let edge = |to, chance| Edge { chance, to, class: 0 };
            let anywhere = stream.below(size.into()) as u32;
            graph.push([edge((node + 1) % size, 0.6), edge(anywhere, 0.399), edge(size, 0.001)]);
        }
        let nodes: Vec<u32> = (0..size).collect();
        let knot = Knot::new(&graph, &nodes, &(0..=size).collect::<Vec<_>>());
        let mut entry = vec![0.0; 61];
        entry[7] = 1.0;
        let iterated = knot.iterate(entry.clone(), &mut 500).unwrap();
        for arrivals in [knot.eliminate(entry.clone()), iterated] {
            let mut inflow = entry.clone();
            (0..60).for_each(|place| knot.push(place, arrivals[place], &mut inflow));
            assert!((inflow[60] - 1.0).abs() < 1e-11);
            assert!(arrivals.iter().zip(inflow).all(|(a, b)| (a / b - 1.0).abs() < 1e-11));
        }
    }
}
