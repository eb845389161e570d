//! The odds of dice.

use dryspell::{Dice, Rule};
use dryspell_odds::{DiceOdds, Figure};
use serde_json::{Value, json};

use super::{
    Answer, chart, columns, heading, method,
    words::{number, percent},
};

pub(crate) fn answer(
    rule: &Rule,
    dice: &Dice,
    at_least: Option<i64>,
    odds: &DiceOdds,
    exact: Option<&DiceOdds>,
    json: bool,
) -> Answer {
    if json {
        let mut json = to_json(odds, at_least);
        exact.inspect(|exact| json["exact"] = to_json(exact, at_least));
        return Answer::Json(json);
    }
    let row = |label: &str, cell: &dyn Fn(&DiceOdds) -> String| -> Vec<String> {
        [label.into(), cell(odds)].into_iter().chain(exact.map(cell)).collect()
    };
    let estimate = |value, interval: Option<(f64, f64)>| match interval {
        Some((low, high)) => format!("{} ({} to {})", number(value), number(low), number(high)),
        None => number(value),
    };
    let limit = |limit: Option<i64>| number(limit.map_or(f64::INFINITY, |limit| limit as f64));
    let mut rows =
        Vec::from_iter(exact.map(|_| ["", "simulated", "exact"].map(String::from).into()));
    rows.extend([
        row("mean", &|odds| estimate(odds.mean(), odds.mean_interval())),
        row("deviation", &|odds| estimate(odds.sd(), odds.sd_interval())),
        row("least", &|_| limit(dice.min())),
        row("most", &|_| limit(dice.max())),
    ]);
    rows.extend(
        at_least.map(|n| row(&format!("at least {n}"), &|odds| percent(odds.at_least(n), 2))),
    );
    Answer::Text(format!(
        "{}{}\n{}",
        heading(rule, method(odds.is_exact())),
        columns(rows),
        chart(&[("", odds)])
    ))
}

pub(crate) fn to_json(odds: &DiceOdds, at_least: Option<i64>) -> Value {
    let mut json = json!(odds);
    at_least.inspect(|&total| json["at_least"] = odds.at_least(total).into());
    json
}

pub(super) fn chart(all: &[(&str, &DiceOdds)]) -> String {
    let span = |&(_, odds): &(&str, &DiceOdds)| {
        let ends = odds.figures(None);
        let whole = ends
            .get(Figure::Min)
            .zip(ends.get(Figure::Max))
            .filter(|(min, max)| max - min < chart::BARS as f64);
        let usual = (odds.percentile(chart::EDGE), odds.percentile(1.0 - chart::EDGE));
        whole.map_or(usual, |(min, max)| (min as i64, max as i64))
    };
    let between = |odds: &DiceOdds, from, to| {
        odds.cells().filter(|cell| (from..=to).contains(&cell.0)).map(|cell| cell.1).sum()
    };
    chart::bars(all, all.iter().map(span), between)
}
