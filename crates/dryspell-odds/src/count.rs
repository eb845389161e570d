//! In how many ways can K be taken from N?

use std::{fmt, ops::Range};

use dryspell::{Error, Result};
use num_bigint::BigUint;

/// An exact whole number of ways. `Display` gives all its digits.
///
/// Each constructor refuses a count whose working would pass a million digits.
///
/// ```
/// use dryspell_odds::Count;
///
/// assert_eq!(Count::combinations(75, 8)?.to_u128(), Some(16_871_053_725));
/// # Ok::<(), dryspell::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Count(BigUint);

impl Count {
    /// The sets of `k` among `n`: order does not matter.
    pub fn combinations(n: u64, k: u64) -> Result<Self> {
        let k = n.checked_sub(k).map_or(k, |rest| rest.min(k));
        let ordered = Self::permutations(n, k)?;
        Ok(if k > n { ordered } else { Self(ordered.0 / product(0..k)) })
    }

    /// The orders of `k` different things among `n`.
    pub fn permutations(n: u64, k: u64) -> Result<Self> {
        let Some(rest) = n.checked_sub(k) else { return Ok(Self(BigUint::ZERO)) };
        within_limit(n, k).map(|()| Self(product(rest..n)))
    }

    /// The rows of `k` things among `n`, which may repeat.
    pub fn sequences(n: u64, k: u64) -> Result<Self> {
        within_limit(n, k).map(|()| Self(BigUint::from(n).pow(k.min(u32::MAX.into()) as u32)))
    }

    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        (&self.0).try_into().ok()
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

fn within_limit(n: u64, k: u64) -> Result<()> {
    match k as f64 * (n.max(1) as f64).log10() {
        ..=1e6 => Ok(()),
        _ => Err(Error::new(format!("{k} from {n} is past the limit of a million digits"))),
    }
}

/// The product of one more than each number. Halving keeps the factors alike in size.
fn product(Range { start, end }: Range<u64>) -> BigUint {
    match end - start {
        ..=16 => (start..end).map(|below| BigUint::from(below + 1)).product(),
        count => product(start..start + count / 2) * product(start + count / 2..end),
    }
}
