//! The numbers of a mechanic, each with round values to slide through.

use std::ops::Range;

use dryspell::{Result, Rules, structure};

use super::{Knob, Scale};
use crate::words::rounded;

/// One number of a rules file.
#[derive(Debug)]
pub struct Slider {
    /// As [`Tuning`](super::Tuning) takes it.
    pub key: String,
    /// The bytes of the rules' text that a stop replaces.
    pub span: Range<usize>,
    /// In rising order, as they would stand in the text.
    pub stops: Vec<String>,
    /// The stop that stands there now.
    pub now: usize,
}

const MOST: usize = 24;
/// In a longer text, it takes too long to try which stops are refused.
const TRIED_BYTES: usize = 8192;

impl Slider {
    /// The first few numbers of a mechanic, and then those of the facts.
    pub fn all(rules: &Rules, mechanic: &str) -> Result<Vec<Self>> {
        let (rule, text) = (rules.get(mechanic)?, structure::text(rules));
        let mut knobs = Knob::all(text, mechanic)?;
        knobs.sort_by_key(|knob| knob.path[0] == "facts");
        let slider = |knob: &Knob| {
            let scale = Scale::of(rule, text, knob);
            let now = scale.position(knob.value);
            let is_refused = |stop: &String| {
                text.len() <= TRIED_BYTES && Rules::parse(&knob.set(text, stop)).is_err()
            };
            // Each side is listed from its far end, and loses the stops there that are refused.
            let side = |positions: Vec<f64>| -> Vec<String> {
                let stops = positions.into_iter().map(|at| scale.write(at)).skip_while(is_refused);
                stops.map(|stop| Knob::spell(&stop)).collect()
            };
            let mut all = positions(scale, now);
            all.retain(|at| (at - now).abs() > 1e-9 * now.abs());
            let (below, above) = all.split_at(all.partition_point(|&at| at < now));
            let mut stops = side(below.into());
            let now = stops.len();
            stops.push(text[knob.span.clone()].into());
            stops.extend(side(above.iter().rev().copied().collect()).into_iter().rev());
            Self { key: knob.key(), span: knob.span.clone(), stops, now }
        };
        Ok(knobs.iter().take(MOST).map(slider).filter(|slider| slider.stops.len() > 1).collect())
    }
}

/// In rising order. The range moves only when a value nears its end, so a slider seldom jumps.
fn positions(scale: Scale, now: f64) -> Vec<f64> {
    let reach = Scale::Number.ladder().into_iter().find(|&end| end >= (1.5 * now.abs()).max(10.0));
    let reach = if let Scale::Slots(slots) = scale { slots as f64 } else { reach.unwrap_or(now) };
    let steps = |step: f64, count: std::ops::RangeInclusive<i32>| {
        count.map(move |place| rounded(f64::from(place) * step, 12))
    };
    match scale {
        Scale::Chance | Scale::Fraction => {
            let rare = [1e-4, 1e-3].into_iter().flat_map(|step| steps(step, 1..=9));
            [0.0].into_iter().chain(rare).chain(steps(0.01, 1..=100)).collect()
        }
        Scale::Number if now.fract() != 0.0 && reach <= 10.0 => {
            steps(0.1, -100 * i32::from(now < 0.0)..=100).collect()
        }
        _ => {
            let step = (reach / 200.0).ceil();
            let last = (reach / step) as i32;
            steps(step, if now < 0.0 { -last } else { 0 }..=last).collect()
        }
    }
}
