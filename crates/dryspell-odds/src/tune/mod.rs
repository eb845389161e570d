//! Solves a number of a rules file for a figure.

pub(crate) mod knob;
mod scale;
mod search;
pub(crate) mod slider;
mod target;

use std::fmt;

use dryspell::{Error, Result, Rules, structure};
use serde::{Serialize, Serializer};
use serde_json::json;

pub use self::target::Target;
use self::{
    knob::Knob,
    scale::Scale,
    search::{Gap, Point, Search},
};
use crate::{Odds, words::precisely};

/// One number of one mechanic, to be varied.
///
/// ```
/// use dryspell::Rules;
/// use dryspell_odds::{Question, Tuning};
///
/// let text = "packs = { kind = 'pure', chance = '5%', pity.hard = 40 } # the big one";
/// let rules = Rules::parse(text)?;
/// let odds = |rules: &Rules| Question::about(rules.get("packs")?, &["hit"])?.exact();
/// let tuned = Tuning::new(&rules, "packs", "chance")?.digits(3).solve(&"rate=5%".parse()?, odds)?;
/// assert!(tuned.apply(text)?.ends_with("chance = \"4.04%\", pity.hard = 40 } # the big one"));
/// # Ok::<(), dryspell::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tuning {
    rules: Rules,
    mechanic: String,
    knob: Knob,
    scale: Scale,
    digits: usize,
}

/// The result of a [`Tuning`]. `Display` says it in a few lines, and it serialises to the JSON of
/// `dryspell tune`.
#[derive(Clone, Debug)]
pub struct Tuned {
    tuning: Tuning,
    target: Target,
    before: f64,
    found: Option<Point>,
    /// The least and the greatest figure that were seen, or the two ends of a jump over the target.
    range: [Point; 2],
    is_jump: bool,
    /// Why the first value that was refused was.
    refused: Option<String>,
    /// Which value was the first too large to work out. It may meet the target after all.
    too_large: Option<String>,
}

impl Tuning {
    /// `key` is a path such as `pity.hard`, `tiers.five.chance` or `entries.ruby.weight`, of which
    /// any part but the last may be left out if that is clear. `roll.2` is the second number in
    /// dice, and `facts.luck` the default of a fact.
    ///
    /// # Errors
    /// If there is no such mechanic, or the key does not name exactly one number in the text.
    pub fn new(rules: &Rules, mechanic: &str, key: &str) -> Result<Self> {
        let (rule, text) = (rules.get(mechanic)?, structure::text(rules));
        let knob = Knob::find(text, mechanic, key)?;
        let scale = Scale::of(rule, text, &knob);
        Ok(Self { rules: rules.clone(), mechanic: mechanic.into(), knob, scale, digits: 8 })
    }

    /// The most significant digits in a value that need not be whole, from 1 to 12. The default is 8.
    #[must_use]
    pub fn digits(self, digits: u32) -> Self {
        Self { digits: digits.clamp(1, 12) as usize, ..self }
    }

    /// Finds the value nearest the present one that meets the target. `odds` asks the question of
    /// the rules at each value that is tried, and only an exact figure counts.
    ///
    /// Where a figure moves in steps, the value is the one that comes nearest. The search goes by
    /// round numbers, so it can miss a target that the figure only touches between two of them.
    ///
    /// # Errors
    /// If `odds` fails or gives no exact figure for the rules as they are.
    pub fn solve(&self, target: &Target, odds: impl Fn(&Rules) -> Result<Odds>) -> Result<Tuned> {
        let (figure, text) = (target.figure(), structure::text(&self.rules));
        let before = odds(&self.rules)?.exactly(figure).ok_or_else(|| {
            Error::new(format!("`{}` has no exact `{}` to tune", self.mechanic, figure.key()))
                .with_help("`dryspell odds --json` shows the figures that it has")
        })?;
        let (mut refused, mut too_large) = (None, None);
        let mut measure = |position| {
            let value = self.scale.write(position);
            let (gap, cause) = match Rules::parse(&self.knob.set(text, &value))
                .and_then(|rules| odds(&rules))
            {
                Ok(odds) if odds.has(figure) => return odds.exactly(figure).ok_or(Gap::Refused),
                Ok(_) => (Gap::OutOfReach, "it is too large to work out exactly".into()),
                Err(error) => (
                    Gap::Refused,
                    [error.message()]
                        .into_iter()
                        .chain(error.help())
                        .collect::<Vec<_>>()
                        .join(": "),
                ),
            };
            let first = match gap {
                Gap::Refused => &mut refused,
                Gap::OutOfReach => &mut too_large,
            };
            first.get_or_insert(format!("At {value}, {cause}."));
            Err(gap)
        };
        let start = Point { position: self.scale.position(self.knob.value), figure: before };
        let (scale, digits) = (self.scale, self.digits);
        let mut search =
            Search { scale, digits, target, measure: &mut measure, seen: Vec::new(), jump: None };
        let found = search.from(start);
        let widen = |[low, high]: [Point; 2], &point: &Point| {
            [
                if point.figure < low.figure { point } else { low },
                if point.figure > high.figure { point } else { high },
            ]
        };
        let (range, is_jump) = (
            search.jump.unwrap_or(search.seen.iter().fold([start; 2], widen)),
            search.jump.is_some(),
        );
        Ok(Tuned {
            tuning: self.clone(),
            target: *target,
            before,
            found,
            range,
            is_jump,
            refused,
            too_large,
        })
    }
}

impl Tuned {
    /// The value that meets the target, or `None` if none does. A chance is from 0 to 1.
    pub fn value(&self) -> Option<f64> {
        self.found.map(|point| self.tuning.scale.value(point.position))
    }

    /// The figure at that value.
    pub fn figure(&self) -> Option<f64> {
        self.found.map(|point| point.figure)
    }

    /// The least and the greatest figure that can be reached, if the target cannot. If the figure
    /// jumps over the target and misses it by more than a quarter, they are the ends of that jump.
    pub fn range(&self) -> Option<(f64, f64)> {
        self.found.is_none().then_some((self.range[0].figure, self.range[1].figure))
    }

    /// The text of a rules file with the value put in. No other byte changes.
    ///
    /// # Errors
    /// If the target was not met, or the text has no such key.
    pub fn apply(&self, text: &str) -> Result<String> {
        let Tuning { mechanic, knob, .. } = &self.tuning;
        let value = self.written().ok_or_else(|| Error::new("no value meets the target"))?;
        Ok(Knob::find(text, mechanic, &knob.key())?.set(text, &value))
    }

    fn written(&self) -> Option<String> {
        let (Tuning { knob, scale, .. }, position) = (&self.tuning, self.found?.position);
        Some(if position == scale.position(knob.value) {
            knob.written.clone()
        } else {
            scale.write(position)
        })
    }
}

impl fmt::Display for Tuned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Tuning { knob, scale, .. }, figure) = (&self.tuning, self.target.figure());
        let (key, name, show) =
            (crate::words::inert(&knob.key()), figure.key(), |value| precisely(figure, value));
        if let Some((value, point)) = self.written().zip(self.found) {
            writeln!(f, "{key} = {value} gives {name} = {}", show(point.figure))?;
            return writeln!(f, "It was {}, which gives {}.", knob.written, show(self.before));
        }
        let [low, high] = self
            .range
            .map(|point| format!("{} (at {})", show(point.figure), scale.write(point.position)));
        let which = if self.too_large.is_some() { " that can be worked out" } else { "" };
        writeln!(f, "No value of {key}{which} gives {}.", self.target)?;
        match self.range[0].figure == self.range[1].figure {
            true => writeln!(f, "It stays at {}.", show(self.before)),
            false if self.is_jump => writeln!(f, "It jumps from {low} to {high}."),
            false => writeln!(f, "It can reach from {low} to {high}."),
        }?;
        (self.too_large.as_ref().or(self.refused.as_ref()))
            .into_iter()
            .try_for_each(|obstacle| writeln!(f, "{}", crate::words::inert(obstacle)))
    }
}

impl Serialize for Tuned {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let knob = &self.tuning.knob;
        let json = json!({
            "key": knob.key(),
            "value": self.value(),
            "text": self.written(),
            "figure": self.figure(),
            "before": { "value": knob.value, "figure": self.before },
            "range": self.range(),
            "message": self.to_string().trim_end(),
        });
        json.serialize(serializer)
    }
}
