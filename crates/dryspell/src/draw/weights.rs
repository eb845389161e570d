//! Weighted picks in constant time.

use alloc::vec::Vec;

use super::alias::Alias;
use crate::{
    IntoNumber, Number,
    error::{Result, refuse},
    number::{WIDEST, lcm},
};

/// Fixed weights, ready for [`Draw::pick`](crate::Draw::pick) in constant time.
///
/// Picks are exact for whole numbers, and for fractions whose total over a common denominator is
/// below 2<sup>63</sup>. Past that, each share is rounded to a multiple of 2<sup>−62</sup>, and
/// never to zero.
///
/// ```
/// use dryspell::{Draw, Stream, Weights};
///
/// let weights = Weights::new([70, 0, 30])?;
/// assert_ne!(Stream::new(1, "pick").pick(&weights), 1);
/// # Ok::<(), dryspell::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// Running totals.
    ends: Vec<u64>,
    alias: Alias<64>,
}

impl Weights {
    /// The most weights in one set.
    const MOST: usize = 1 << 28;

    /// Takes whole numbers, floats or text such as `"2.5"` and `"1/3"`.
    ///
    /// # Errors
    /// If a weight is negative or not a number, or if none is above zero.
    pub fn new(weights: impl IntoIterator<Item: IntoNumber>) -> Result<Self> {
        let weights = weights.into_iter().take(Self::MOST + 1).map(weight);
        let weights = weights.collect::<Result<Vec<_>>>()?;
        if weights.len() > Self::MOST {
            refuse!("there are more than {} weights", Self::MOST);
        }
        let Some(scale) = Scale::of(weights.iter().copied()) else {
            refuse!("no weight is above zero, so nothing can be picked");
        };
        let tickets: Vec<u64> = weights.iter().map(|&weight| scale.tickets(weight)).collect();
        let running = |sum: &mut u64, &tickets: &u64| {
            *sum += tickets;
            Some(*sum)
        };
        let ends: Vec<u64> = tickets.iter().scan(0, running).collect();
        Ok(Self { alias: Alias::new(&tickets, ends[ends.len() - 1]), ends })
    }

    #[inline]
    pub(crate) fn total(&self) -> u64 {
        self.ends[self.ends.len() - 1]
    }

    /// Each weight as a whole number.
    pub(crate) fn tickets(&self) -> impl Iterator<Item = u64> {
        self.ends.iter().scan(0, |start, &end| Some(end - core::mem::replace(start, end)))
    }

    /// Whose ticket this is, and where their tickets end.
    pub(crate) fn owner(&self, ticket: u64) -> (usize, u64) {
        let index = self.ends.partition_point(|&end| end <= ticket).min(self.ends.len() - 1);
        (index, self.ends[index])
    }

    #[inline(always)]
    pub(super) fn alias(&self) -> &Alias<64> {
        &self.alias
    }
}

/// Reads one weight.
pub(crate) fn weight(weight: impl IntoNumber) -> Result<Number> {
    match weight.into_number().map_err(|error| error.about("weight"))? {
        weight if weight < Number::ZERO => refuse!("weight" => "the weight {weight} is negative"),
        weight => Ok(weight),
    }
}

/// Turns fractional weights into whole tickets whose total fits a word.
#[derive(Clone, Copy)]
pub(crate) enum Scale {
    /// Multiply by the common denominator.
    Exact(u64),
    /// Multiply by this float. IEEE 754 arithmetic is the same on every platform.
    Rounded(f64),
}

impl Scale {
    /// `None` if all the weights are zero.
    pub(crate) fn of(weights: impl Iterator<Item = Number> + Clone) -> Option<Self> {
        let exact = weights.clone().try_fold((1, 0), |(common, total): (u64, u64), weight| {
            let wider = match weight.denominator() {
                den if den == 1 || den == common => common,
                den => lcm(common, den)?,
            };
            let own = (weight.numerator() as u64).checked_mul(wider / weight.denominator())?;
            let total = total.checked_mul(wider / common)?.checked_add(own)?;
            (total <= WIDEST).then_some((wider, total))
        });
        match exact {
            Some((_, 0)) => None,
            Some((common, _)) => Some(Self::Exact(common)),
            None => {
                Some(Self::Rounded((1u64 << 62) as f64 / weights.map(Number::to_f64).sum::<f64>()))
            }
        }
    }

    pub(crate) fn tickets(self, weight: Number) -> u64 {
        match self {
            Self::Exact(common) => weight.numerator() as u64 * (common / weight.denominator()),
            Self::Rounded(_) if weight == Number::ZERO => 0,
            Self::Rounded(factor) => ((weight.to_f64() * factor) as u64).max(1),
        }
    }
}
