//! The chart of dice.

use dryspell_odds::{DiceOdds, Figure};

use super::chart;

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
