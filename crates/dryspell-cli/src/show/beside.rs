//! Several mechanics side by side.

use std::collections::HashMap;

use dryspell::{Error, Result};
use dryspell_odds::{
    Figure,
    tools::{Asking, Found, tables},
};

use super::{chart, columns, dice, inert, words::cell};

pub(crate) fn page(all: &[(String, Found)], asking: &Asking) -> Result<String> {
    let titles: Vec<String> = all.iter().map(|(title, _)| inert(title)).collect();
    let (mut hits, mut overviews, mut totals) = (Vec::new(), Vec::new(), Vec::new());
    for (title, (_, column)) in titles.iter().zip(all) {
        match column {
            Found::Hits(odds) => hits.push((title.as_str(), odds)),
            Found::Outcomes(overview) => overviews.push(overview),
            Found::Dice(odds) => totals.push((title.as_str(), odds)),
        }
    }
    let table = |rows: Vec<Vec<String>>| {
        columns(
            [[String::new()].into_iter().chain(titles.clone()).collect()].into_iter().chain(rows),
        )
    };
    if hits.len() == all.len() {
        let waits: Vec<_> =
            hits.iter().filter_map(|&(title, odds)| Some((title, odds.wait()?))).collect();
        let chart = chart::rolls(&waits)
            .map(|chart| format!("\nrolls until {}\n{chart}", tables::goal(asking)));
        Ok(columns(tables::hits(asking, &hits)) + &chart.unwrap_or_default())
    } else if totals.len() == all.len() {
        Ok(format!("{}\n{}", columns(tables::dice(asking, &totals)), dice::chart(&totals)))
    } else if overviews.len() == all.len() {
        let (mut rows, mut places) = (Vec::new(), HashMap::new());
        for (column, overview) in overviews.iter().enumerate() {
            for (name, odds) in overview.iter() {
                let place = *places.entry(name).or_insert_with(|| {
                    rows.push([vec![inert(name)], vec!["-".into(); all.len()]].concat());
                    rows.len() - 1
                });
                rows[place][column + 1] = cell(odds, Figure::Rate);
            }
        }
        Ok(table(rows)
            + "These are the real rates. `--of` compares the streaks and waits of an outcome.\n")
    } else {
        let help = if totals.is_empty() {
            "say which outcomes are hits with `--of`"
        } else {
            "compare dice only with dice"
        };
        Err(Error::new("these mechanics have no figures in common").with_help(help))
    }
}
