//! Every outcome's rate.

use dryspell::Rule;
use dryspell_odds::{Figure, Odds, Overview};
use serde_json::json;

use super::{
    Answer, columns, heading, method,
    words::{cell, inert, number},
};

pub(crate) fn answer(
    rule: &Rule,
    overview: &Overview,
    exact: Option<&Overview>,
    json: bool,
) -> Answer {
    if json {
        let mut json = json!(overview);
        exact.inspect(|exact| json["exact"] = json!(exact));
        return Answer::Json(json);
    }
    let counted = overview.iter().any(|(_, odds)| odds.has(Figure::MeanCount));
    let rate = |odds: &Odds| odds.get(Figure::Rate).unwrap_or(0.0);
    let mut beside = exact.into_iter().flat_map(Overview::iter);
    let row = |(name, odds): (&str, &Odds)| {
        let one_in = if rate(odds) > 0.0 { number(1.0 / rate(odds)) } else { "-".into() };
        let mut row = vec![inert(name), cell(odds, Figure::Rate)];
        row.push(beside.next().map_or(one_in, |(_, exact)| cell(exact, Figure::Rate)));
        row.extend(counted.then(|| cell(odds, Figure::MeanCount)));
        // Rates that differ only by rounding keep their order.
        (rate(odds) as f32, row)
    };
    let mut rows: Vec<_> = overview.iter().map(row).collect();
    rows.sort_by(|a, b| b.0.total_cmp(&a.0));
    let titles =
        if exact.is_some() { ["", "simulated", "exact"] } else { ["", "real rate", "1 in"] };
    let titles =
        titles.into_iter().chain(counted.then_some("mean quantity")).map(String::from).collect();
    let table = columns([titles].into_iter().chain(rows.into_iter().map(|(_, row)| row)));
    let runs_out = !counted && overview.get("nothing").is_some_and(|odds| rate(odds) > 1.0 - 1e-9);
    let note = if runs_out {
        "It runs out. For the odds until then, ask with `--of` and `--rolls`.\n"
    } else {
        ""
    };
    Answer::Text(heading(rule, method(overview.is_exact())) + &table + note)
}
