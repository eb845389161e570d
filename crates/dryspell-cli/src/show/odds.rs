//! The odds of a hit, in a designer's words.

use dryspell::{Rule, YesNo};
use dryspell_odds::{
    Cost, Figure, Odds,
    words::{cell, inert, percent},
};

use super::{chart, columns, heading, method};
use crate::asking::Asking;

/// The figures of `odds` beside those of another column, and a chart of the wait.
pub(crate) fn page(
    rule: &Rule,
    asking: &Asking,
    (title, odds): (&str, &Odds),
    beside: Option<(String, &Odds)>,
) -> String {
    let labels = asking.wording().labels();
    let exact = labels.iter().all(|&(figure, _)| odds.interval(figure).is_none());
    let mut page = heading(rule, method(exact));
    if !asking.of.is_empty() {
        page += &format!("a hit is {}\n", inert(&asking.of.join(", ")));
    }
    let all: Vec<_> = [(title, odds)]
        .into_iter()
        .chain(beside.iter().map(|(title, odds)| (&**title, *odds)))
        .collect();
    page += &table(asking, &all);
    if odds.get(Figure::Rate) == Some(0.0) && odds.get(Figure::LongestRun) > Some(0.0) {
        page += "The hits run out, which is why their rate in the long run is 0%.\n";
    }
    page.extend(drift(rule, asking, odds));
    if let Some(chart) = odds.wait().and_then(|wait| chart::rolls(&[("", wait)])) {
        page += &format!("\nrolls until {}\n{chart}", asking.wording().goal());
    }
    page
}

/// A column of figures under each title. The first decides which rows there are.
pub(super) fn table(asking: &Asking, all: &[(&str, &Odds)]) -> String {
    let row = |(figure, label): (Figure, String)| {
        let cell = |&(_, odds): &(&str, &Odds)| match asking.cost.as_ref().zip(odds.get(figure)) {
            Some((cost, rolls)) if Cost::FIGURES.contains(&figure) => {
                format!("{} = {}", cell(odds, figure), cost.of(rolls))
            }
            _ => cell(odds, figure),
        };
        [label].into_iter().chain(all.iter().map(cell)).collect()
    };
    let titles = [""].into_iter().chain(all.iter().map(|&(title, _)| title));
    let rows = asking.wording().labels().into_iter().filter(|&(figure, _)| {
        all[0].1.has(figure) || Cost::FIGURES.contains(&figure) || figure.is_bound()
    });
    columns([titles.map(String::from).collect()].into_iter().chain(rows.map(row)))
}

/// Says so if the real rate is not the stated chance.
fn drift(rule: &Rule, asking: &Asking, odds: &Odds) -> Option<String> {
    let stated = rule.mechanic::<YesNo>().ok()?.chance()?;
    let rate = odds.get(Figure::Rate).filter(|_| odds.is_exact() && !asking.names_outcomes())?;
    ((rate - stated.to_f64()).abs() > 1e-4 * rate)
        .then(|| format!("Players get {}, not the stated {stated}.\n", percent(rate, 2)))
}
