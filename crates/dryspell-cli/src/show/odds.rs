//! The odds of a hit, in a designer's words.

use dryspell::{Rule, YesNo};
use dryspell_odds::{Figure, Odds};

use super::{
    chart, columns, heading, method,
    words::{inert, number, percent},
};
use crate::{asking::Asking, cost::Cost};

/// The figures of `odds` beside those of another column, and a chart of the wait.
pub(crate) fn page(
    rule: &Rule,
    asking: &Asking,
    (title, odds): (&str, &Odds),
    beside: Option<(String, &Odds)>,
) -> String {
    let labels = labels(asking);
    let exact = labels.iter().all(|&(figure, _)| odds.interval(figure).is_none());
    let mut page = heading(rule, method(exact));
    if !asking.of.is_empty() {
        page += &format!("a hit is {}\n", inert(&asking.of.join(", ")));
    }
    let row = |(figure, label): (Figure, String)| {
        let cell = |odds: &Odds| match asking.cost.as_ref().zip(odds.get(figure)) {
            Some((cost, rolls)) if Cost::FIGURES.contains(&figure) => {
                format!("{} = {}", cell(odds, figure), cost.of(rolls))
            }
            _ => cell(odds, figure),
        };
        let other = beside.iter().map(|(_, other)| cell(other));
        [label, cell(odds)].into_iter().chain(other).collect()
    };
    let titles = ["", title].into_iter().chain(beside.iter().map(|(title, _)| title.as_str()));
    let rows = labels.into_iter().filter(|&(figure, _)| {
        odds.has(figure) || Cost::FIGURES.contains(&figure) || figure.is_bound()
    });
    page += &columns([titles.map(String::from).collect()].into_iter().chain(rows.map(row)));
    if odds.get(Figure::Rate) == Some(0.0) && odds.get(Figure::LongestRun) > Some(0.0) {
        page += "The hits run out, which is why their rate in the long run is 0%.\n";
    }
    page.extend(drift(rule, asking, odds));
    if let Some(chart) = odds.wait().and_then(chart::rolls) {
        page += &format!("\nrolls until {}\n{chart}", goal(asking));
    }
    page
}

fn goal(asking: &Asking) -> String {
    match asking.copies {
        _ if !asking.collect.is_empty() => "the whole set".into(),
        1 => "a hit".into(),
        copies => format!("{copies} hits"),
    }
}

fn labels(asking: &Asking) -> Vec<(Figure, String)> {
    let (goal, rolls) = (goal(asking), asking.rolls.unwrap_or(0));
    let [drought, run] = [asking.drought, asking.run].map(Option::unwrap_or_default);
    vec![
        (Figure::Rate, "real rate".into()),
        (Figure::MeanCount, "mean quantity a roll".into()),
        (Figure::LongestDrought, "longest dry spell".into()),
        (Figure::LongestRun, "longest run of hits".into()),
        (Figure::BackToBack, "two hits in a row".into()),
        (Figure::WaitMean, format!("mean rolls until {goal}")),
        (Figure::WaitP50, "  half of players within".into()),
        (Figure::WaitP90, "  90% within".into()),
        (Figure::WaitP99, "  99% within".into()),
        (Figure::WaitMax, "  everyone within".into()),
        (Figure::SessionMean, format!("mean hits in {rolls} rolls")),
        (Figure::SessionChance, format!("{goal} within {rolls} rolls")),
        (Figure::DroughtChance, format!("{drought}+ misses in {rolls} rolls")),
        (Figure::RunChance, format!("{run}+ hits running in {rolls} rolls")),
    ]
}

pub(super) fn cell(odds: &Odds, figure: Figure) -> String {
    let show = |value| match figure {
        Figure::Rate => percent(value, 2),
        _ if figure.is_chance() => percent(value, 1),
        _ => number(value),
    };
    match (odds.get(figure), odds.interval(figure)) {
        _ if !odds.has(figure) => "not known".into(),
        (None, _) if figure.is_chance() => "no hits".into(),
        (None, _) => "no limit".into(),
        (Some(value), None) => show(value),
        (Some(value), Some(_)) if figure.is_bound() => format!("{} seen", show(value)),
        (Some(value), Some((low, high))) => {
            format!("{} ({} to {})", show(value), show(low), show(high))
        }
    }
}

/// Says so if the real rate is not the stated chance.
fn drift(rule: &Rule, asking: &Asking, odds: &Odds) -> Option<String> {
    let stated = rule.mechanic::<YesNo>().ok()?.chance()?;
    let rate = odds.get(Figure::Rate).filter(|_| odds.is_exact() && !asking.names_outcomes())?;
    ((rate - stated.to_f64()).abs() > 1e-4 * rate)
        .then(|| format!("Players get {}, not the stated {stated}.\n", percent(rate, 2)))
}
