//! What a tuning aims at.

use std::{fmt, str::FromStr};

use dryspell::{Chance, Error, Number, Result};

use crate::{Figure, words::precisely};

/// A value for a figure. It parses from text such as `rate=5%`, `wait.p99<120` or `mean>=12`.
///
/// For a wait, a gap or a bound, `=` asks for the nearest that does not pass the value.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    figure: Figure,
    relation: Relation,
    value: f64,
    /// Whether the value itself is ruled out.
    is_strict: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Relation {
    Equal,
    AtMost,
    AtLeast,
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_sign = |c| matches!(c, '=' | '<' | '>');
        let usage =
            || Error::new("a target is a figure and a value, as in rate=5% or wait.p99<120");
        let (figure, rest) = text.split_at(text.find(is_sign).ok_or_else(usage)?);
        let (figure, value) = (figure.parse::<Figure>()?, rest.trim_start_matches(is_sign));
        let sign = &rest[..rest.len() - value.len()];
        let value = if figure.is_chance() {
            value.parse::<Chance>()?.to_number()
        } else {
            value.parse::<Number>()?
        };
        let value = value.to_f64();
        let (relation, value) = match sign {
            "=" | "==" => (Relation::Equal, value),
            "<" if figure.is_whole() => (Relation::AtMost, value.ceil() - 1.0),
            ">" if figure.is_whole() => (Relation::AtLeast, value.floor() + 1.0),
            "<" | "<=" => (Relation::AtMost, value),
            ">" | ">=" => (Relation::AtLeast, value),
            _ => return Err(usage()),
        };
        Ok(Self {
            figure,
            relation,
            value,
            is_strict: matches!(sign, "<" | ">") && !figure.is_whole(),
        })
    }
}

impl Target {
    /// The figure that it is about.
    pub fn figure(&self) -> Figure {
        self.figure
    }

    pub(super) fn miss(&self, figure: f64) -> f64 {
        (figure - self.value).abs()
    }

    pub(super) fn is_hit_by(&self, figure: f64) -> bool {
        !self.is_strict && self.is_at(figure)
    }

    fn is_at(&self, figure: f64) -> bool {
        self.miss(figure) <= 1e-12 * self.value.abs()
    }

    /// Whether a figure is too far from the value to count as equal to it.
    pub(super) fn is_far_from(&self, figure: f64) -> bool {
        self.miss(figure) > if self.value == 0.0 { 0.5 } else { 0.25 * self.value.abs() }
    }

    /// Whether the figure is on the allowed side of the value, or below it if both are allowed.
    pub(super) fn allows(&self, figure: f64) -> bool {
        if self.is_at(figure) {
            !self.is_strict
        } else {
            (figure < self.value) != (self.relation == Relation::AtLeast)
        }
    }

    pub(super) fn is_equality(&self) -> bool {
        self.relation == Relation::Equal
    }

    /// Whether it may be passed on only one side.
    pub(super) fn is_one_sided(&self) -> bool {
        !self.is_equality() || self.figure.is_upper_bound()
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = match self.relation {
            Relation::Equal => "=",
            Relation::AtMost if self.is_strict => "<",
            Relation::AtLeast if self.is_strict => ">",
            Relation::AtMost => "<=",
            Relation::AtLeast => ">=",
        };
        write!(f, "{} {sign} {}", self.figure.key(), precisely(self.figure, self.value))
    }
}
