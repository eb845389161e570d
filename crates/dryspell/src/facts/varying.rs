//! Numbers that follow a fact.

use alloc::{sync::Arc, vec::Vec};

use super::{Fact, Facts, Known};
use crate::{
    Chance, IntoNumber, Number,
    error::{Result, refuse},
    number::Sealed,
};

/// A weight, a chance or a modifier that may follow facts. It is never below zero. Its values are
/// plain numbers, so as a chance 1 is 100%.
///
/// ```
/// use dryspell::{Facts, Varying};
///
/// let mut facts = Facts::new().declare("level", 1)?.declare("luck", 1)?;
/// let chance = Varying::steps(&facts, "level", [(1, "5%"), (10, "8%")])?.times(&facts, "luck")?;
/// facts.set("level", 12)?.set("luck", 1.5)?;
/// assert_eq!(chance.at(&facts), "12%".parse()?);
/// assert_eq!(Varying::scaled(&facts, "luck", 4)?.at(&facts), 6.into());
/// # Ok::<(), dryspell::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Varying {
    /// The value, or the value below the first step.
    base: Number,
    steps: Option<(Fact, Arc<[Step]>)>,
    times: Vec<Fact>,
}

/// Where it begins, and its value.
type Step = (Number, Number);

impl Varying {
    /// The value of the highest `(from, value)` step that the fact `by` has reached. Below them
    /// all, the lowest holds.
    ///
    /// # Errors
    /// If `by` is not a number among `facts`, there are no steps, or two begin at one place.
    pub fn steps(
        facts: &Facts,
        by: &str,
        steps: impl IntoIterator<Item = (impl IntoNumber, impl IntoNumber)>,
    ) -> Result<Self> {
        let by = facts.numeric(by).map_err(|error| error.about("by"))?;
        let steps = steps.into_iter().map(|(at, to)| Ok((at.into_number()?, to.into_number()?)));
        let mut steps = steps.collect::<Result<Vec<_>>>()?;
        steps.sort_unstable();
        if let Some(twice) = steps.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            refuse!("steps" => "two steps begin at {}", twice[0].0);
        }
        let Some(&(_, base)) = steps.first() else { refuse!("steps" => "there are no steps") };
        Ok(Self { base, steps: Some((by, steps.into())), times: Vec::new() })
    }

    /// `base` multiplied by a fact, such as luck.
    ///
    /// # Errors
    /// If `base` cannot be read, or `fact` is not a number among `facts`.
    pub fn scaled(facts: &Facts, fact: &str, base: impl IntoNumber) -> Result<Self> {
        base.into_varying()?.times(facts, fact)
    }

    /// Multiplies it by a fact as well.
    ///
    /// # Errors
    /// If `fact` is not a number among `facts`.
    pub fn times(mut self, facts: &Facts, fact: &str) -> Result<Self> {
        self.times.push(facts.numeric(fact).map_err(|error| error.about("times"))?);
        Ok(self)
    }

    /// Its value, given these facts.
    pub fn at(&self, facts: &Facts) -> Number {
        self.given(facts)
    }

    #[inline]
    pub(crate) fn given(&self, known: &impl Known) -> Number {
        let number = |fact| known.number_of(fact);
        let stepped = self.steps.as_ref().map_or(self.base, |(by, steps)| {
            let reached = number(by);
            steps[steps.partition_point(|&(from, _)| from <= reached).saturating_sub(1)].1
        });
        self.times.iter().fold(stepped, |value, fact| value * number(fact).max(Number::ZERO))
    }

    pub(crate) fn fixed(&self) -> Option<Number> {
        self.facts().next().is_none().then_some(self.base)
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.values().all(|value| value == Number::ZERO)
    }

    fn values(&self) -> impl Iterator<Item = Number> {
        let steps = self.steps.iter().flat_map(|(_, steps)| steps.iter().map(|step| step.1));
        steps.chain([self.base])
    }

    pub(crate) fn facts(&self) -> impl Iterator<Item = &Fact> {
        self.steps.iter().map(|(by, _)| by).chain(&self.times)
    }

    pub(crate) fn without_chains(self) -> Result<Self> {
        self.facts().try_for_each(Fact::not_a_chain)?;
        Ok(self)
    }

    pub(crate) fn chance(chance: impl IntoVarying) -> Result<Self> {
        chance.check_chance()?;
        chance.into_varying()?.checked(Chance::new)
    }

    /// Passes on itself if `check` takes every value that it was given.
    pub(crate) fn checked<T>(self, check: impl Fn(Number) -> Result<T>) -> Result<Self> {
        self.values().try_for_each(|value| check(value).map(drop))?;
        Ok(self)
    }
}

/// A [`Varying`], or anything that is a fixed [`Number`].
pub trait IntoVarying: Sealed {
    /// Reads it.
    ///
    /// # Errors
    /// See [`IntoNumber`].
    fn into_varying(self) -> Result<Varying>;
}

impl Sealed for Varying {}

impl IntoVarying for Varying {
    fn into_varying(self) -> Result<Varying> {
        Ok(self)
    }
}

impl<T: IntoNumber> IntoVarying for T {
    fn into_varying(self) -> Result<Varying> {
        Ok(Varying { base: self.into_number()?, steps: None, times: Vec::new() })
    }
}

#[cfg(feature = "rules")]
impl Varying {
    /// Reads a plain `value`, or a table of `base` or `by` and `steps`, and `times`.
    pub(crate) fn read<'a>(
        field: crate::rules::Field<'a>,
        facts: &Facts,
        value: fn(crate::rules::Field<'a>) -> Result<Number>,
    ) -> Result<Self> {
        let Ok(fields) = field.fields() else { return value(field)?.into_varying() };
        let read = || {
            fields.allow(&["base", "by", "steps", "times"])?;
            fields.at_most_one(&["base", "by"])?;
            let varying = match fields.one_of(&["base", "steps"])? {
                ("base", base) => value(base)?.into_varying()?,
                (_, steps) => {
                    let steps =
                        steps.fields()?.iter().map(|(at, to)| Ok((at.number()?, value(to)?)));
                    let steps = steps.collect::<Result<Vec<_>>>()?;
                    Self::steps(facts, fields.need("by")?.text()?, steps)?
                }
            };
            let mut times = fields.get("times").into_iter().flat_map(|all| all.one_or_more());
            times.try_fold(varying, |varying, fact| varying.times(facts, fact.text()?))
        };
        read().map_err(|error| fields.blame(error))
    }
}

impl IntoVarying for Chance {
    fn into_varying(self) -> Result<Varying> {
        self.to_number().into_varying()
    }
}
