//! The fixed denominator on which a mechanic adds up chances, since sums of arbitrary fractions
//! overflow.

use crate::{Chance, number::lcm};

/// Holds percentages with six decimals, thirds, sevenths, ninths and 1/16384.
const FINE: u64 = (1 << 14) * 9 * 5u64.pow(8) * 7;

/// A chance as `step` of the `whole` units on a grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub(super) chance: Chance,
    pub(super) step: u64,
    pub(super) whole: u64,
}

impl Grid {
    /// The finest of a few grids that also holds `chance` exactly.
    pub(super) fn new(chance: Chance) -> Self {
        let own = chance.parts().of;
        let whole = [FINE, 1_000_000, 100].into_iter().find_map(|fine| lcm(own, fine));
        let whole = whole.unwrap_or(own);
        Self { chance, step: units(chance, whole), whole }
    }

    /// Another chance on the same grid.
    pub(super) fn at(self, chance: Chance) -> Self {
        Self { chance, step: units(chance, self.whole), whole: self.whole }
    }

    /// Adds the chance to `sum`: what is left over a whole, and whether one was reached.
    #[inline(always)]
    pub(super) fn add(self, sum: u64) -> (u64, bool) {
        let sum = sum.min(self.whole - 1) + self.step;
        let full = sum >= self.whole;
        (core::hint::select_unpredictable(full, sum.wrapping_sub(self.whole), sum), full)
    }

    /// A sum on a grid of `whole` units, as the same part of this one.
    #[cfg(feature = "saves")]
    pub(super) fn rescale(self, sum: u64, whole: u64) -> u64 {
        (u128::from(sum.min(whole - 1)) * u128::from(self.whole) / u128::from(whole)) as u64
    }

    /// The rolls that take `sum` to `wholes` wholes.
    pub(super) fn rolls_to(self, sum: u64, wholes: u64) -> Option<u64> {
        (self.step > 0).then(|| (wholes * self.whole - sum.min(self.whole - 1)).div_ceil(self.step))
    }
}

/// The nearest number of units, but none or all of them only for 0% or 100%.
pub(super) fn units(chance: Chance, whole: u64) -> u64 {
    let (hits, of) = chance.parts().widened();
    let nearest = ((hits * u128::from(whole) + of / 2) / of) as u64;
    nearest.max(u64::from(hits > 0)).min(whole - u64::from(hits < of))
}
