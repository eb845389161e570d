//! The analyser beside plain sums that share no code with it, at sizes where it extrapolates, uses
//! Fourier transforms or closed forms.
#![allow(clippy::unwrap_used)]

mod common;

use common::{about, rules};
use dryspell::{Draw, Facts, Mechanic, Stream};
use dryspell_odds::{Distribution, Figure, Figure::*, Odds, Question};

const TICKETS: u64 = 1000;

/// From each state, moves: the next state, whether it is a hit, and its share of the tickets.
#[derive(Debug)]
struct Moves(Vec<Vec<(usize, bool, u64)>>);

impl Mechanic for Moves {
    type State = usize;
    type Outcome = bool;

    fn start(&self, _: &mut impl Draw) -> usize {
        0
    }

    fn step(&self, state: &mut usize, _: &Facts, draw: &mut impl Draw) -> bool {
        let mut left = TICKETS;
        let taken = self.0[*state].iter().find(|&&(_, _, tickets)| {
            left -= tickets;
            draw.chance(dryspell::Chance::ratio(tickets, left + tickets).unwrap())
        });
        *state = taken.unwrap().0;
        taken.unwrap().1
    }
}

impl Moves {
    /// A count of misses, with these tickets for a hit at each. The last holds from there on.
    fn counting(tickets: &[u64]) -> Self {
        let row = |(misses, &hit): (usize, &u64)| {
            let moves =
                [(0, true, hit), ((misses + 1).min(tickets.len() - 1), false, TICKETS - hit)];
            moves.into_iter().filter(|&(_, _, tickets)| tickets > 0).collect()
        };
        Self(tickets.iter().enumerate().map(row).collect())
    }

    /// Any state leads to every other, by way of the next.
    fn random(size: usize, seed: u64) -> Self {
        let mut draw = Stream::new(seed, "moves");
        let row = |state| {
            let (onward, hit) = (200 + draw.below(300), 100 + draw.below(300));
            let mut anywhere = || draw.below(size as u64) as usize;
            let rest = (anywhere(), false, TICKETS - onward - hit);
            vec![((state + 1) % size, false, onward), (anywhere(), true, hit), rest]
        };
        Self((0..size).map(row).collect())
    }

    fn each_move(&self, shares: &[f64], mut each: impl FnMut(usize, bool, f64)) {
        for (moves, share) in self.0.iter().zip(shares).filter(|(_, share)| **share > 1e-200) {
            for &(to, hit, tickets) in moves {
                each(to, hit, share * tickets as f64 / TICKETS as f64);
            }
        }
    }

    /// The shares of the states after one roll, in all and after a hit.
    fn roll(&self, shares: &[f64]) -> [Vec<f64>; 2] {
        let [mut all, mut hits] = [(); 2].map(|()| vec![0.0; self.0.len()]);
        self.each_move(shares, |to, hit, share| {
            all[to] += share;
            hits[to] += if hit { share } else { 0.0 };
        });
        [all, hits]
    }

    /// The chance that a count first reaches `goal` at each roll.
    fn passage(
        &self,
        start: &[f64],
        goal: usize,
        count: fn(usize, bool) -> usize,
    ) -> impl Iterator<Item = f64> {
        let mut now = vec![start.to_vec()];
        std::iter::repeat_with(move || {
            let mut next = vec![vec![0.0; self.0.len()]; goal + 1];
            for (so_far, shares) in now.iter().enumerate() {
                self.each_move(shares, |to, hit, share| next[count(so_far, hit)][to] += share);
            }
            let done = next.pop().unwrap().iter().sum();
            now = next;
            done
        })
    }

    fn wait(&self, start: &[f64], hits: usize) -> Vec<f64> {
        let mut sum = 0.0;
        let cells = self.passage(start, hits, |hits, hit| hits + usize::from(hit));
        let matters = |cell: &f64| {
            sum += cell;
            sum < 1.0 - 1e-11 || *cell > 1e-19
        };
        cells.take_while(matters).collect()
    }

    fn assert_agrees(&self, question: Question, [rolls, copies, drought, run]: [usize; 4]) {
        let question = question.rolls(rolls as u64).copies(copies as u64);
        let odds = question.drought(drought as u64).run(run as u64).exact().unwrap();
        let mut start = vec![0.0; self.0.len()];
        start[0] = 1.0;
        let (mut shares, mut hits) = (start.clone(), 0.0);
        for _ in 0..rolls {
            let [all, hit] = self.roll(&shares);
            (shares, hits) = (all, hits + hit.iter().sum::<f64>());
        }
        expect(&odds, SessionMean, hits);
        let misses = self.passage(&start, drought, |misses, hit| (misses + 1) * usize::from(!hit));
        expect(&odds, DroughtChance, misses.take(rolls).sum());
        let runs = self.passage(&start, run, |hits, hit| (hits + 1) * usize::from(hit));
        expect(&odds, RunChance, runs.take(rolls).sum());
        let wait = self.wait(&start, copies);
        expect(&odds, SessionChance, wait.iter().take(rolls).sum());
        expect_spell(&odds, [WaitMean, WaitSd, WaitP50, WaitP90, WaitP99], odds.wait(), &wait);

        let [_, after_hit] =
            self.roll(&(0..4000).fold(shares, |now, _| self.roll(&now)[0].clone()));
        let rate: f64 = after_hit.iter().sum();
        let gap = self.wait(&after_hit.iter().map(|share| share / rate).collect::<Vec<_>>(), 1);
        expect(&odds, Rate, rate);
        expect(&odds, BackToBack, gap[0]);
        expect_spell(&odds, [GapMean, GapSd, GapP50, GapP90, GapP99], odds.gap(), &gap);
    }
}

#[track_caller]
fn expect(odds: &Odds, figure: Figure, want: f64) {
    let got = odds.get(figure);
    let is_near = |got: f64| (got - want).abs() <= 1e-9 * want + 1e-15;
    assert!(got.is_some_and(is_near), "{figure:?} is {got:?}, not {want}");
}

#[track_caller]
fn expect_spell(odds: &Odds, figures: [Figure; 5], all: Option<&Distribution>, cells: &[f64]) {
    let mean_of = |value: &dyn Fn(f64) -> f64| -> f64 {
        cells.iter().zip(1..).map(|(cell, rolls)| cell * value(rolls.into())).sum()
    };
    let mean = mean_of(&|rolls| rolls);
    expect(odds, figures[0], mean);
    expect(odds, figures[1], mean_of(&|rolls| (rolls - mean).powi(2)).sqrt());
    let (mut within, mut shares) =
        (0.0, [0.5, 0.9, 0.99].into_iter().zip(&figures[2..]).peekable());
    for (cell, rolls) in cells.iter().zip(1..) {
        within += cell;
        while let Some((_, &figure)) = shares.next_if(|&(share, _)| within >= share - 1e-12) {
            expect(odds, figure, rolls as f64);
        }
        let got = all.unwrap().within(rolls).unwrap();
        assert!((got - within).abs() < 1e-11, "within {rolls} is {got}, not {within}");
    }
    assert!(shares.next().is_none());
}

#[test]
fn chains_of_any_shape() {
    for (seed, size) in (0..).zip([1, 2, 3, 4, 5, 7, 9, 14, 40]) {
        let moves = Moves::random(size, seed);
        moves.assert_agrees(Question::yes_no(&moves), [700, 1 + size % 4, 19, 6]);
        moves.assert_agrees(Question::yes_no(&moves), [9, 3, 4, 2]);
    }
}

#[test]
fn a_chain_too_knotted_to_eliminate() {
    let moves = Moves::random(500, 1);
    moves.assert_agrees(Question::yes_no(&moves), [60, 1, 5, 2]);
}

#[test]
fn a_start_that_is_next_to_never_seen_again() {
    // Each state is 999 times as common as the one before.
    let row = |at: usize| vec![((at + 1).min(149), false, 999), (at.saturating_sub(1), true, 1)];
    let moves = Moves((0..150).map(row).collect());
    expect(&Question::yes_no(&moves).only(&[Rate]).exact().unwrap(), Rate, 0.001);
}

#[test]
fn counters_with_long_gaps() {
    let hard = [vec![9; 149], vec![TICKETS]].concat();
    let late = [vec![0; 2], vec![150; 3], vec![20]].concat();
    for (keys, tickets) in [
        ("kind = 'pure', chance = '0.9%', pity.hard = 150", hard),
        ("kind = 'curve', curve = { 1 = 0, 2 = 0, 3 = 0.15, 5 = 0.15, 6 = 0.02 }", late),
        ("kind = 'pure', chance = '30%'", vec![300]),
    ] {
        let (moves, rules) = (Moves::counting(&tickets), rules(keys));
        for sizes in [[1300, 9, 30, 2], [25, 2, 5, 3], [5, 1, 5, 5]] {
            moves.assert_agrees(about(&rules, "hit"), sizes);
            moves.assert_agrees(Question::yes_no(&moves), sizes);
        }
    }
}

#[test]
fn many_copies_of_a_plain_chance() {
    let rules = rules("kind = 'pure', chance = '70%'");
    Moves::counting(&[700]).assert_agrees(about(&rules, "hit"), [1250, 900, 3, 20]);
}

#[test]
fn collections() {
    for weights in [&[1, 1][..], &[1, 2, 2, 2, 30], &[3, 3, 4, 5, 6, 7, 8, 9]] {
        let items = weights.iter().zip(0..).map(|(weight, at)| format!("i{at} = {weight}, "));
        let rules =
            rules(&format!("kind = 'weighted', items = {{ {} z = 2 }}", items.collect::<String>()));
        let total = f64::from(weights.iter().sum::<i32>() + 2);
        let mut owned = vec![0.0; 1 << weights.len()];
        owned[0] = 1.0;
        let roll = |_| {
            for set in (0..owned.len()).rev() {
                let share = owned[set];
                for (at, &weight) in weights.iter().enumerate() {
                    owned[set] -= share * f64::from(weight) / total;
                    owned[set | 1 << at] += share * f64::from(weight) / total;
                }
            }
            std::mem::take(owned.last_mut().unwrap())
        };
        let cells: Vec<f64> = (0..1800).map(roll).collect();
        let names: Vec<String> = (0..weights.len()).map(|at| format!("i{at}")).collect();
        let question = Question::about_collecting(rules.get("x").unwrap(), &names, &[]).unwrap();
        let odds = question.rolls(20).exact().unwrap();
        expect(&odds, SessionChance, cells[..20].iter().sum());
        expect_spell(&odds, [WaitMean, WaitSd, WaitP50, WaitP90, WaitP99], odds.wait(), &cells);
    }
}
