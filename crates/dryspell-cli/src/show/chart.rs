//! Bar charts of distributions.

use anstyle::{AnsiColor, Style};
use dryspell_odds::Distribution;

use super::words::percent;

/// The most bars.
pub(super) const BARS: u64 = 20;
/// The characters in the longest bar of a chart with one column.
const WIDTH: usize = 32;
/// The chance that is left off each end of a long chart.
pub(super) const EDGE: f64 = 0.001;
const BAR: Style = AnsiColor::Cyan.on_default();

/// Draws numbers of rolls, each under its title.
pub(super) fn rolls(all: &[(&str, &Distribution)]) -> Option<String> {
    let span = |&(_, distribution): &(&str, &Distribution)| {
        let at = |chance| distribution.percentile(chance);
        // Beside others, a long tail would squeeze them all into a few bars.
        let last = at(1.0 - EDGE).filter(|_| all.len() == 1).or(at(0.99))?;
        let first = at(1e-9).filter(|first| last - first < 4 * BARS).or(at(EDGE))?;
        let end = at(1.0).filter(|&end| end - last <= (last - first) / 4 + 2);
        Some((first as i64, end.unwrap_or(last) as i64))
    };
    let spans: Vec<_> = all.iter().filter_map(span).collect();
    let between = |distribution: &Distribution, from: i64, to: i64| {
        let within = |rolls: i64| distribution.within(rolls.max(0) as u64).unwrap_or(1.0);
        within(to) - within(from - 1)
    };
    (!spans.is_empty()).then(|| bars(all, spans.into_iter(), between))
}

/// Draws the values of all the spans, and what lies outside them, to one scale.
pub(super) fn bars<T>(
    all: &[(&str, &T)],
    spans: impl Iterator<Item = (i64, i64)>,
    between: impl Fn(&T, i64, i64) -> f64,
) -> String {
    let (first, last) = spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
    let between =
        |from, to| all.iter().map(|(_, one)| between(one, from, to).max(0.0)).collect::<Vec<_>>();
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
    let is_empty = |(_, chances): &(String, Vec<f64>)| chances.iter().all(|&chance| chance < 1e-9);
    rows.pop_if(|row| is_empty(row));
    let rows = &rows[usize::from(is_empty(&rows[0]))..];
    let tallest =
        rows.iter().flat_map(|(_, chances)| chances).fold(f64::MIN_POSITIVE, |a, &b| a.max(b));
    let margin = rows.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    let width = (WIDTH * 3 / 2 / all.len()).clamp(8, WIDTH);
    let bar = |chance: f64| {
        let eighths = (chance / tallest * (width * 8) as f64).round() as usize;
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        format!("{BAR}{bar:width$}{BAR:#}")
    };
    if all.len() == 1 {
        let row = |(label, chances): &(String, Vec<f64>)| {
            format!("{label:>margin$}  {} {:>6}\n", bar(chances[0]), percent(chances[0], 1))
        };
        return rows.iter().map(row).collect();
    }
    let room = width + 7;
    let titles: String = all.iter().map(|(title, _)| format!("  {title:room$.room$}")).collect();
    let cell = |&chance: &f64| match chance {
        0.0 => format!("  {:room$}", ""),
        ..0.0005 => format!("  {:room$}", " <0.1%"),
        _ => format!("  {:>5.1}% {}", chance * 100.0, bar(chance)),
    };
    let row = |(label, chances): &(String, Vec<f64>)| {
        format!("{label:>margin$}{}\n", chances.iter().map(cell).collect::<String>().trim_end())
    };
    [format!("{:margin$}{}\n", "", titles.trim_end())]
        .into_iter()
        .chain(rows.iter().map(row))
        .collect()
}
