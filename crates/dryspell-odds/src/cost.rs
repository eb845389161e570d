//! What a roll costs.

use std::str::FromStr;

use dryspell::{Error, Number};

use crate::{
    Figure,
    words::{inert, number, thousands},
};

/// What a roll costs. It parses from an amount, with whatever was written before and after it: `$1.99`, `160 gems`.
#[derive(Clone, Debug)]
pub struct Cost {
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

    /// The cost of so many rolls, as it would be written.
    pub fn of(&self, rolls: f64) -> String {
        let cents = format!("{:.2}", rolls * self.amount);
        let is_money =
            self.amount.fract() > 0.0 || (!self.before.is_empty() && !cents.ends_with(".00"));
        let amount = match cents.split_once('.') {
            Some((whole, cents)) if is_money && whole != "0" => {
                format!("{}.{cents}", thousands(whole))
            }
            _ => number(rolls * self.amount),
        };
        format!("{}{amount}{}", self.before, self.after)
    }

    /// The amount for one roll.
    pub fn amount(&self) -> f64 {
        self.amount
    }
}
