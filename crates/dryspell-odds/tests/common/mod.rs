#![allow(dead_code, clippy::unwrap_used)]

use dryspell::Rules;
use dryspell_odds::{Figure, Odds, Question, Simulation};

/// Rules whose mechanic `x` has these keys.
pub(crate) fn rules(keys: &str) -> Rules {
    Rules::parse(&format!("x = {{ {keys} }}")).unwrap()
}

pub(crate) fn about<'a>(rules: &'a Rules, of: &str) -> Question<'a> {
    Question::about(rules.get("x").unwrap(), &[of]).unwrap()
}

#[track_caller]
pub(crate) fn assert_near(got: impl Into<Option<f64>>, want: f64) {
    let got = got.into();
    assert!(got.is_some_and(|got| (got - want).abs() <= 1e-9 * want.abs()), "{got:?} != {want}");
}

#[track_caller]
pub(crate) fn assert_same(a: &Odds, b: &Odds, what: &str) {
    assert!(a.figures().eq(b.figures()) && a.has(Figure::WaitMean), "{what}: {a:?} {b:?}");
    for figure in a.figures() {
        let same = match (a.get(figure), b.get(figure)) {
            (Some(a), Some(b)) => (a - b).abs() <= 1e-9 * a.abs() + 1e-12,
            (a, b) => a == b,
        };
        assert!(same, "{what}: {figure:?} is {:?} and {:?}", a.get(figure), b.get(figure));
    }
    for rolls in [1, 2, 3, 5, 10, 30, 100] {
        for pair in [[a.wait(), b.wait()], [a.gap(), b.gap()]] {
            let [a, b] = pair.map(|rolls_until| rolls_until.unwrap().within(rolls).unwrap());
            assert!((a - b).abs() < 1e-10, "{what}: within {rolls}: {a} and {b}");
        }
    }
}

/// The shortcuts give what plain enumeration gives.
#[track_caller]
pub(crate) fn assert_shortcuts_hold(question: Question, what: &str) {
    let quick = question.exact().unwrap();
    assert_same(&quick, &question.without_shortcuts().exact().unwrap(), what);
}

/// A simulation lands near each exact figure, and passes no bound.
#[track_caller]
pub(crate) fn assert_simulation_agrees(question: &Question, what: &str) {
    let exact = question.exact().unwrap();
    let simulated = question.simulate(&Simulation::new(what).players(4000)).unwrap();
    assert!(exact.has(Figure::Rate) && simulated.has(Figure::Rate), "{what}");
    for figure in simulated.figures() {
        let Some(truth) = exact.get(figure) else { continue };
        let (seen, (low, high)) =
            (simulated.get(figure).unwrap(), simulated.interval(figure).unwrap());
        // Hundreds of figures are compared, so each gets twice its 99% interval.
        let slack = ((high - low) / 2.0).max(if figure.is_whole() { 1.0 } else { 1e-9 });
        let agrees = match figure.is_bound() {
            true => seen <= truth,
            false => (low - slack..=high + slack).contains(&truth),
        };
        assert!(agrees, "{what}: {figure:?} is {truth}, simulated {seen} ({low} to {high})");
    }
}
