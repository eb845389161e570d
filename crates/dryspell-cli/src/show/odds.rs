//! The odds of one mechanic, in a designer's words.

use dryspell::Rule;
use dryspell_odds::{
    Figure, Odds, Overview,
    tools::{
        Asking, Found,
        tables::{self, Beside},
        words::{drift, inert, percent},
    },
};

use super::{Answer, chart, columns, dice, heading, method};

/// With what is `exact`, it is the answer of a simulation.
pub(crate) fn answer(
    rule: &Rule,
    asking: &Asking,
    found: &Found,
    exact: Option<&Found>,
    json: bool,
) -> Answer {
    if json {
        return Answer::Json(found.to_json(rule, asking, exact));
    }
    Answer::Text(match found {
        Found::Hits(odds) => of_hits(rule, asking, odds, exact.and_then(Found::hits)),
        Found::Outcomes(overview) => of_outcomes(rule, overview, exact.and_then(Found::outcomes)),
        Found::Dice(odds) => {
            let exact = exact.and_then(Found::dice).map(Beside::exact);
            let rows = tables::dice(asking, &tables::pair(odds, exact.as_ref()));
            let table = columns(rows.into_iter().skip(exact.is_none().into()));
            format!(
                "{}{table}\n{}",
                heading(rule, method(odds.is_exact())),
                dice::chart(&[("", odds)])
            )
        }
    })
}

fn of_hits(rule: &Rule, asking: &Asking, odds: &Odds, exact: Option<&Odds>) -> String {
    let is_exact = tables::hit_labels(asking).iter().all(|label| odds.interval(label.0).is_none());
    let mut page = heading(rule, method(is_exact));
    if !asking.of.is_empty() {
        page += &format!("a hit is {}\n", inert(&asking.of.join(", ")));
    }
    let beside = Beside::usual(asking, rule, odds, exact);
    page += &columns(tables::hits(asking, &tables::pair(odds, beside.as_ref())));
    if odds.get(Figure::Rate) == Some(0.0) && odds.get(Figure::LongestRun) > Some(0.0) {
        page += "The hits run out, which is why their rate in the long run is 0%.\n";
    }
    if let Some((stated, rate)) = drift(odds, asking.stated(rule)).zip(odds.get(Figure::Rate)) {
        page += &format!("Players get {}, not the stated {stated}.\n", percent(rate, 2));
    }
    if let Some(chart) = odds.wait().and_then(|wait| chart::rolls(&[("", wait)])) {
        page += &format!("\nrolls until {}\n{chart}", tables::goal(asking));
    }
    page
}

fn of_outcomes(rule: &Rule, overview: &Overview, exact: Option<&Overview>) -> String {
    let is_all =
        |odds: &Odds| !odds.has(Figure::MeanCount) && odds.get(Figure::Rate) > Some(1.0 - 1e-9);
    let note = match overview.get("nothing").is_some_and(is_all) {
        true => "It runs out. For the odds until then, ask with `--of` and `--rolls`.\n",
        false => "",
    };
    heading(rule, method(overview.is_exact())) + &columns(tables::outcomes(overview, exact)) + note
}
