//! Bar charts of distributions.

use anstyle::{AnsiColor, Style};
use dryspell_odds::Distribution;

use super::words::percent;

/// The most bars.
pub(super) const BARS: u64 = 20;
/// The characters in the longest bar.
const WIDTH: usize = 32;
/// The chance that is left off each end of a long chart.
pub(super) const EDGE: f64 = 0.001;
const BAR: Style = AnsiColor::Cyan.on_default();

/// Draws a number of rolls.
pub(super) fn rolls(distribution: &Distribution) -> Option<String> {
    let at = |chance| distribution.percentile(chance);
    let mut last = at(1.0 - EDGE).or(at(0.99))?;
    let first = at(1e-9).filter(|first| last - first < 4 * BARS).or(at(EDGE))?;
    if let Some(end) = at(1.0).filter(|&end| end - last <= (last - first) / 4 + 2) {
        last = end;
    }
    let within = |rolls: i64| distribution.within(rolls.max(0) as u64).unwrap_or(1.0);
    Some(bars(first as i64, last as i64, |from, to| within(to) - within(from - 1)))
}

/// Draws the values from `first` to `last`, and what lies outside them.
pub(super) fn bars(first: i64, last: i64, between: impl Fn(i64, i64) -> f64) -> String {
    let need = (last.abs_diff(first) + 1).div_ceil(BARS);
    let round = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let step = round.into_iter().find(|&step| step >= need).unwrap_or(need) as i64;
    let first = first - (first - 1).rem_euclid(step);
    let mut rows = vec![(format!("under {first}"), between(i64::MIN + 1, first - 1))];
    let mut end = first - 1;
    while end < last {
        let (from, to) = (end + 1, end.saturating_add(step));
        let range = if from < 0 { format!("{from} to {to}") } else { format!("{from}-{to}") };
        rows.push((if step == 1 { from.to_string() } else { range }, between(from, to)));
        end = to;
    }
    rows.push((format!("over {end}"), between(end.saturating_add(1), i64::MAX)));
    rows.pop_if(|(_, chance)| *chance < 1e-9);
    let rows = &rows[usize::from(rows[0].1 < 1e-9)..];
    let tallest = rows.iter().map(|(_, chance)| *chance).fold(f64::MIN_POSITIVE, f64::max);
    let margin = rows.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    let row = |(label, chance): &(String, f64)| {
        let eighths = (chance / tallest * (WIDTH * 8) as f64).round() as usize;
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        format!("{label:>margin$}  {BAR}{bar:WIDTH$}{BAR:#} {:>6}\n", percent(chance.max(0.0), 1))
    };
    rows.iter().map(row).collect()
}
