//! Mechanics that the analyser has never heard of, in every shape that a chain can have.

mod common;

use common::{assert_near, assert_shortcuts_hold};
use dryspell::{Draw, Facts, Mechanic, Stream};
use dryspell_odds::{Figure::*, Question};

/// From each state, equally likely moves: the next state, and whether the move is a hit.
struct Moves(Vec<Vec<(usize, bool)>>);

impl Mechanic for Moves {
    type State = usize;
    type Outcome = bool;

    fn start(&self, _: &mut impl Draw) -> usize {
        0
    }

    fn step(&self, state: &mut usize, _: &Facts, draw: &mut impl Draw) -> bool {
        let hit;
        (*state, hit) = self.0[*state][draw.below(self.0[*state].len() as u64) as usize];
        hit
    }
}

#[test]
fn a_periodic_chain_has_a_rate() {
    let cycle = Moves(vec![vec![(1, false)], vec![(2, false)], vec![(0, true), (0, false)]]);
    let odds = Question::yes_no(&cycle).rolls(3_000_001).odds().unwrap();
    assert!(odds.is_exact());
    assert_near(odds.get(Rate), 1.0 / 6.0);
    assert_near(odds.get(WaitMean), 6.0);
    assert_near(odds.get(SessionMean), 500_000.0);
    assert_eq!([odds.get(LongestRun), odds.get(LongestDrought)], [Some(1.0), None]);
}

#[test]
fn a_fork_that_never_rejoins_is_averaged() {
    let fork =
        Moves(vec![vec![(1, false), (2, false), (2, false)], vec![(1, true)], vec![(2, false)]]);
    let odds = Question::yes_no(&fork).rolls(10).odds().unwrap();
    assert_near(odds.get(Rate), 1.0 / 3.0);
    assert_near(odds.get(SessionChance), 1.0 / 3.0);
    assert_eq!([WaitMean, WaitP50, WaitMax].map(|figure| odds.get(figure)), [None; 3]);
    assert!(odds.is_exact());
}

#[test]
fn hits_that_stop_have_a_wait_but_no_rate() {
    let once = Moves(vec![vec![(0, false), (1, true)], vec![(1, false)]]);
    let odds = Question::yes_no(&once).odds().unwrap();
    assert_near(odds.get(WaitMean), 2.0);
    assert_eq!([Rate, BackToBack, GapMean].map(|figure| odds.get(figure)), [Some(0.0), None, None]);
    assert_eq!(Question::yes_no(&once).copies(2).odds().unwrap().get(WaitMean), None);
}

#[test]
fn a_long_random_walk_is_exact() {
    // From one end of a fair walk to the other takes n(n + 1) steps on average.
    let step = |at: usize| vec![(at.saturating_sub(1), false), ((at + 1) % 300, at == 299)];
    let odds = Question::yes_no(&Moves((0..300).map(step).collect())).exact().unwrap();
    assert_near(odds.get(WaitMean), 300.0 * 301.0);
    assert_near(odds.get(Rate), 1.0 / (300.0 * 301.0));
}

#[test]
fn random_chains_agree_with_following_every_path() {
    fn paths(moves: &Moves, state: usize, left: u32, hits: u32, sum: &dyn Fn(u32) -> f64) -> f64 {
        if left == 0 {
            return sum(hits);
        }
        let on = |&(to, hit): &(usize, bool)| {
            paths(moves, to, left - 1, hits << 1 | u32::from(hit), sum)
        };
        moves.0[state].iter().map(on).sum::<f64>() / moves.0[state].len() as f64
    }
    for seed in 0..300 {
        let mut draw = Stream::new(seed, "chain");
        let size = 1 + draw.below(6);
        let mut row =
            |_| (0..=draw.below(3)).map(|_| (draw.below(size) as usize, draw.coin())).collect();
        let moves = Moves((0..size).map(&mut row).collect());
        let question = Question::yes_no(&moves).rolls(7).copies(2).drought(2).run(3);
        let odds = question.exact().unwrap();
        let mean = |sum: &dyn Fn(u32) -> f64| paths(&moves, 0, 7, 0, sum);
        assert_near(odds.get(SessionMean), mean(&|hits| hits.count_ones().into()));
        assert_near(odds.get(SessionChance), mean(&|hits| (hits.count_ones() >= 2).into()));
        assert_near(odds.get(RunChance), mean(&|h| (h & h >> 1 & h >> 2 != 0).into()));
        assert_near(odds.get(DroughtChance), mean(&|h| (!h & !h >> 1 & 0x3f != 0).into()));
        assert_shortcuts_hold(question, &format!("{:?}", moves.0));
    }
}

#[test]
fn past_its_budget_the_analyser_estimates_and_proves_no_bound() {
    let ring =
        Moves((0..50).map(|at| vec![((at + 1) % 50, true), ((at + 1) % 50, false)]).collect());
    let odds = Question::yes_no(&ring).most_states(10).odds().unwrap();
    assert!(!odds.is_exact() && !odds.has(LongestDrought));
    assert!(odds.interval(Rate).is_some_and(|(low, high)| low < 0.5 && 0.5 < high));
}

#[test]
fn a_state_is_charged_for_what_it_keeps_on_the_heap() {
    assert!((1000..1100).contains(&dryspell::structure::footprint(&vec![0u8; 1000])));
}

/// This crate turns on serde_json's `preserve_order`, and the runtime alone does not.
#[test]
fn linking_the_analyser_changes_no_save() {
    #[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
    struct Tile {
        z: u8,
        a: u8,
    }
    let bag = dryspell::Bag::new([1, 2].map(|z| Tile { z, a: 0 })).unwrap();
    let mut tiles = bag.roller(dryspell::Stream::new(1, "tiles"));
    tiles.roll();
    assert!(tiles.save().to_json().contains(r#"{\"a\":0,\"z\":"#));
}

#[test]
fn a_question_can_go_to_another_thread() {
    let crit = dryspell::YesNo::prd("25%").unwrap();
    let question = Question::yes_no(&crit);
    let odds = std::thread::scope(|scope| scope.spawn(move || question.odds()).join().unwrap());
    assert_eq!(odds.unwrap().get(dryspell_odds::Figure::WaitMax), Some(12.0));
}
