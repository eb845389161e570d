//! Charts of chances, as SVG.

use maud::{Markup, html};

use crate::{
    DiceOdds, Distribution,
    words::{number, percent, rounded},
};

/// The corners of the plot, in a picture of 400 by 200.
const LEFT: f64 = 46.0;
const RIGHT: f64 = 394.0;
const TOP: f64 = 8.0;
const BOTTOM: f64 = 176.0;
/// The most bars, and the most points on a line.
const BARS: u64 = 130;
const POINTS: u64 = 200;

type Points = Vec<(f64, f64)>;

struct Chart<'a> {
    title: &'a str,
    /// The first and the last value along the bottom.
    span: (i64, i64),
    /// Each bar's first value, last value and chance.
    bars: Vec<(i64, i64, f64)>,
    own: Points,
    plain: Points,
}

/// The wait's distribution and its cumulative curve.
pub(super) fn waits(
    goal: &str,
    own: &Distribution,
    plain: Option<&Distribution>,
) -> Option<Markup> {
    let top = |wait: &Distribution| {
        [0.995, 0.99, 0.9, 0.5].into_iter().find_map(|share| wait.percentile(share))
    };
    // Some of plain randomness's tail is shown, but not so much that it squeezes the rest.
    let (end, tail) = (top(own)?, plain.and_then(|plain| plain.percentile(0.99)).unwrap_or(0));
    let last = tail.clamp(end, end + end / 2).max(4);
    let within = |wait: &Distribution, rolls: i64| wait.within(rolls as u64);
    let bars =
        |wait| bars(1, last as i64, |from, to| Some(within(wait, to)? - within(wait, from - 1)?));
    let curve = |wait: &Distribution| line(last, |rolls| wait.within(rolls));
    let span = (1, last as i64);
    let title = &format!("Rolls until {goal}");
    let spread = Chart {
        title,
        span,
        bars: bars(own),
        own: Vec::new(),
        plain: plain.map(bars).map(tops).unwrap_or_default(),
    };
    let title = &format!("Players who have {goal}, by rolls");
    let reached = Chart {
        title,
        span,
        bars: Vec::new(),
        own: curve(own),
        plain: plain.map(curve).unwrap_or_default(),
    };
    Some(html! { (spread.draw()) (reached.draw()) })
}

/// The chance of a hit, for those who have missed up to each try.
pub(super) fn tries(
    gap: &Distribution,
    bound: Option<f64>,
    other: Option<&Distribution>,
) -> Option<Markup> {
    let left = |gap: &Distribution, rolls| {
        gap.beyond(rolls).or_else(|| Some(1.0 - gap.within(rolls)?).filter(|&left| left > 1e-3))
    };
    let usual = gap.percentile(0.999).or_else(|| gap.percentile(0.99))?;
    let is_known =
        |&last: &u64| last <= 3 * usual && left(gap, last - 1).is_some_and(|left| left > 1e-18);
    let last = bound.map(|bound| bound as u64).filter(is_known).unwrap_or(usual);
    let next = |gap: &Distribution, at| {
        let stepped = || Some(1.0 - left(gap, at)? / left(gap, at - 1).filter(|&left| left > 0.0)?);
        gap.memoryless().or_else(stepped)
    };
    let own = line(last, |at| next(gap, at));
    let (last, title) = (last.max(4), "Chance of the next roll, by tries since a hit");
    let plain = other.map(|other| line(last, |at| next(other, at))).unwrap_or_default();
    Some(Chart { title, span: (1, last as i64), bars: Vec::new(), own, plain }.draw())
}

/// The chance of each total, and of each total or more.
pub(super) fn totals(odds: &DiceOdds, other: Option<&DiceOdds>) -> Markup {
    let ends = |odds: &DiceOdds| (odds.percentile(1e-4), odds.percentile(1.0 - 1e-4));
    let (own, theirs) = (ends(odds), ends(other.unwrap_or(odds)));
    let span @ (first, last) = (own.0.min(theirs.0), own.1.max(theirs.1));
    let bars = |odds: &DiceOdds| {
        bars(first, last, |from, to| Some(odds.at_least(from) - odds.at_least(to + 1)))
    };
    let curve = |odds: &DiceOdds| -> Points {
        let points =
            line(last.abs_diff(first) + 1, |place| Some(odds.at_least(first + place as i64 - 1)));
        points.into_iter().map(|(place, chance)| (place + first as f64 - 1.0, chance)).collect()
    };
    let chart = |title, bars, own, plain: Option<Points>| {
        Chart { title, span, bars, own, plain: plain.unwrap_or_default() }.draw()
    };
    html! {
        (chart("Chance of each total", bars(odds), Vec::new(), other.map(bars).map(tops)))
        (chart("Chance of this total or more", Vec::new(), curve(odds), other.map(curve)))
    }
}

fn tops(bars: Vec<(i64, i64, f64)>) -> Points {
    bars.into_iter().map(|(from, to, chance)| ((from as f64).midpoint(to as f64), chance)).collect()
}

fn bars(first: i64, last: i64, between: impl Fn(i64, i64) -> Option<f64>) -> Vec<(i64, i64, f64)> {
    let step = (last.abs_diff(first) + 1).div_ceil(BARS) as i64;
    let starts = (0..).map(|bar| first + bar * step).take_while(|&from| from <= last);
    starts
        .map_while(|from| Some((from, from + step - 1, between(from, from + step - 1)?.max(0.0))))
        .collect()
}

/// Points from 1 to `last`. The last two are always among them, since a guarantee is a cliff.
fn line(last: u64, value: impl Fn(u64) -> Option<f64>) -> Points {
    let step = last.div_ceil(POINTS);
    let places = (0..)
        .map(|point| 1 + point * step)
        .take_while(|&at| at + 1 < last)
        .chain((last - 1).max(1)..=last);
    places.map_while(|at| Some((at as f64, value(at)?.max(0.0)))).collect()
}

/// The round step that cuts a length into at most so many parts.
fn step(length: f64, parts: f64) -> f64 {
    let power = 10f64.powf((length / parts).log10().floor());
    let digit =
        [1.0, 2.0, 5.0].into_iter().find(|digit| digit * power * parts >= length * (1.0 - 1e-9));
    digit.unwrap_or(10.0) * power
}

impl Chart<'_> {
    fn draw(&self) -> Markup {
        let (first, last) = (self.span.0, self.bars.last().map_or(self.span.1, |bar| bar.1));
        let heights = self
            .bars
            .iter()
            .map(|bar| bar.2)
            .chain(self.own.iter().chain(&self.plain).map(|point| point.1));
        let tallest = heights.fold(1e-12, f64::max);
        let (rise, width) = (step(tallest, 5.0), (last - first + 1) as f64);
        let rules = (tallest / rise - 1e-6).ceil() as i32;
        let tenths = |length: f64| (length * 10.0).round() / 10.0;
        let x = |value: f64| tenths(LEFT + (value - first as f64 + 0.5) / width * (RIGHT - LEFT));
        let y = |chance: f64| tenths(BOTTOM - chance / (rise * f64::from(rules)) * (BOTTOM - TOP));
        let points = |line: &Points| {
            line.iter().map(|&(at, chance)| format!("{},{} ", x(at), y(chance))).collect::<String>()
        };
        let stride = step(width, if last.abs() > 9999 { 4.0 } else { 8.0 }).max(1.0) as i64;
        let marks = (first.div_euclid(stride)..=last.div_euclid(stride)).map(|mark| mark * stride);
        let marks =
            marks.filter(|&mark| mark >= first).chain((first == 1 && stride > 2).then_some(1));
        html! {
            figure {
                figcaption {
                    (self.title)
                    @if let Some((from, to, _)) = self.bars.first().filter(|bar| bar.1 > bar.0) { " " span.faint { (number((to - from + 1) as f64)) " to a bar" } }
                }
                svg viewBox="0 0 400 200" role="img" aria-label=(self.title) {
                    @for chance in (0..=rules).map(|rule| f64::from(rule) * rise) {
                        line.rule x1=(LEFT) x2=(RIGHT) y1=(y(chance)) y2=(y(chance)) {}
                        text x=(LEFT - 6.0) y=(y(chance) + 4.0) text-anchor="end" { (rounded(chance * 100.0, 3)) "%" }
                    }
                    @for mark in marks { text x=(x(mark as f64)) y=(BOTTOM + 18.0) text-anchor="middle" { (number(mark as f64)) } }
                    @for &(from, to, chance) in &self.bars {
                        @let (left, right) = (x(from as f64 - 0.5), x(to as f64 + 0.5));
                        rect.own x=(tenths(left + (right - left) * 0.08)) width=(tenths((right - left) * 0.84)) y=(y(chance)) height=(tenths(BOTTOM - y(chance))) {
                            title { (from) @if to > from { " to " (to) } ": " (percent(chance, 1)) }
                        }
                    }
                    polyline.own points=(points(&self.own)) {}
                    polyline.plain points=(points(&self.plain)) {}
                }
            }
        }
    }
}
