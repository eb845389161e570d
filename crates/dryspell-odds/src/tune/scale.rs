//! The values that a knob can take, each at a position along a line.

use dryspell::{Chance, Rule, Rules, YesNo};

use super::Knob;
use crate::words::rounded;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Scale {
    Chance,
    /// A chance whose denominator matters, and should be small.
    Fraction,
    Number,
    /// Multiples of this.
    Whole(u64),
    /// The hits among so many slots.
    Slots(u64),
}

impl Scale {
    pub(super) fn of(rule: &Rule, text: &str, knob: &Knob) -> Self {
        // A bag holds whole hits, which ties its chance and its size to each other.
        let bag = rule.mechanic().ok().filter(|_| rule.kind() == "bag").and_then(YesNo::chance);
        let size = bag
            .and_then(|_| Knob::find(text, rule.name(), "size").ok())
            .filter(|size| size.path.len() == 1);
        let takes_fractions = || {
            let nudged = |nudge: f64| {
                Rules::parse(&knob.set(text, &(knob.value + nudge).to_string())).is_ok()
            };
            !knob.is_in_dice && !knob.key().ends_with(".count") && (nudged(0.001) || nudged(-0.001))
        };
        match (&*knob.key(), bag.zip(size)) {
            ("chance", Some((_, size))) => Self::Slots(size.value as u64),
            ("size", Some((chance, _))) => Self::Whole(chance.to_number().denominator()),
            ("chance", None) if bag.is_some() => Self::Fraction,
            _ if knob.is_chance() => Self::Chance,
            _ if takes_fractions() => Self::Number,
            _ => Self::Whole(1),
        }
    }

    pub(super) fn is_stepped(self) -> bool {
        matches!(self, Self::Whole(_) | Self::Slots(_))
    }

    pub(super) fn value(self, position: f64) -> f64 {
        match self {
            Self::Chance | Self::Fraction | Self::Number => position,
            Self::Whole(unit) => position * unit as f64,
            Self::Slots(slots) => position / slots as f64,
        }
    }

    pub(super) fn position(self, value: f64) -> f64 {
        if self.is_stepped() { (value / self.value(1.0)).round() } else { value }
    }

    pub(super) fn write(self, position: f64) -> String {
        match self {
            Self::Fraction => {
                let (hits, of) = simplest(position * (1.0 - 1e-14), position * (1.0 + 1e-14));
                Self::Slots(of as u64).write(hits)
            }
            Self::Chance => format!("{}%", rounded(position * 100.0, 15)),
            Self::Slots(slots) => {
                Chance::ratio(position as u64, slots).map_or("-1%".into(), |it| it.to_string())
            }
            _ => self.value(position).to_string(),
        }
    }

    /// Round positions over the whole range, in rising order.
    pub(super) fn ladder(self) -> Vec<f64> {
        let round = |powers: std::ops::Range<i32>| {
            powers.flat_map(|power| {
                [1.0, 2.0, 5.0].map(|digit| rounded(digit * 10f64.powi(power), 1))
            })
        };
        let rising: Vec<f64> = match self {
            Self::Chance => round(-6..0).chain([0.6, 0.7, 0.8, 0.9, 0.95, 0.99, 1.0]).collect(),
            Self::Fraction => round(-4..0).chain([0.75, 0.9, 0.99, 1.0]).collect(),
            Self::Number => round(-3..9).chain([1e9]).collect(),
            Self::Whole(_) => round(0..5).chain([1e5]).collect(),
            Self::Slots(slots) => {
                round(0..9).take_while(|&hits| hits < slots as f64).chain([slots as f64]).collect()
            }
        };
        let falling = rising.iter().rev().filter(|_| self == Self::Number).map(|rung| -rung);
        falling.chain([0.0]).chain(rising.iter().copied()).collect()
    }
}

/// The fraction with the least denominator from `low` to `high`, by their continued fractions.
pub(super) fn simplest(low: f64, high: f64) -> (f64, f64) {
    if low.ceil() <= high {
        return (low.ceil(), 1.0);
    }
    let whole = low.floor();
    let (above, below) = simplest(1.0 / (high - whole), 1.0 / (low - whole));
    (whole * above + below, above)
}
