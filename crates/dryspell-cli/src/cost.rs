//! What a roll costs.

use std::str::FromStr;

use dryspell::{Error, Number};
use dryspell_odds::{Figure, Odds};
use serde_json::{Value, json};

use crate::show::words::{inert, number, thousands};

/// An amount, with whatever was written before and after it: `$1.99`, `160 gems`.
#[derive(Clone)]
pub(crate) struct Cost {
    amount: f64,
    before: String,
    after: String,
}

impl FromStr for Cost {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let outside = |c: char| !c.is_ascii_digit() && !matches!(c, '.' | '-');
        let rest = text.trim_start_matches(outside);
        let digits = rest.trim_end_matches(|c: char| !c.is_ascii_digit());
        let amount = digits.parse::<Number>()?.to_f64();
        if amount < 0.0 {
            return Err(Error::new("a cost cannot be negative"));
        }
        Ok(Self {
            amount,
            before: inert(&text[..text.len() - rest.len()]),
            after: inert(&rest[digits.len()..]),
        })
    }
}

impl Cost {
    pub(crate) const FIGURES: [Figure; 5] =
        [Figure::WaitMean, Figure::WaitP50, Figure::WaitP90, Figure::WaitP99, Figure::WaitMax];

    pub(crate) fn of(&self, rolls: f64) -> String {
        let cents = format!("{:.2}", rolls * self.amount);
        let amount = match cents.split_once('.') {
            Some((whole, cents)) if self.amount.fract() > 0.0 && whole != "0" => {
                format!("{}.{cents}", thousands(whole))
            }
            _ => number(rolls * self.amount),
        };
        format!("{}{amount}{}", self.before, self.after)
    }

    pub(crate) fn to_json(&self, odds: &Odds) -> Value {
        let known = Self::FIGURES.into_iter().filter(|&figure| odds.has(figure));
        let cost = |figure: Figure| json!(odds.get(figure).map(|rolls| rolls * self.amount));
        known.map(|figure| (figure.key().trim_start_matches("wait."), cost(figure))).collect()
    }
}
