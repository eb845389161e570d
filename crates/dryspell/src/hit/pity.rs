//! Soft and hard pity, around any kind.

use core::fmt;

use super::{Luck, YesNo, technique::AnyTechnique};
use crate::{
    Chance, Draw, IntoChance,
    chance::Ratio,
    error::{Result, refuse},
};

/// Each threshold is a miss count, and [`NEVER`] when it is not set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pity {
    hard: u64,
    soft: u64,
    step: Chance,
    /// The lesser threshold, so that a roll below both costs one comparison.
    earliest: u64,
}

/// No count gets here: see [`Luck::after_misses`].
const NEVER: u64 = u64::MAX;

impl YesNo {
    /// Try number `tries` since the last hit, or any later one, is a certain hit. A bag, an
    /// accumulator or a balanced mechanic then starts fresh. Pity raises the real rate.
    ///
    /// # Errors
    /// If `tries` is 0, or a steady start can no longer be drawn.
    pub fn hard_pity(mut self, tries: u32) -> Result<Self> {
        if tries == 0 {
            refuse!("hard" => "hard pity must be at try 1 or later");
        }
        self.pity.hard = u64::from(tries) - 1;
        self.pity.earliest = self.pity.hard.min(self.pity.soft);
        self.rebuilt()
    }

    /// From try number `from`, each try adds one more `step` to the chance.
    ///
    /// ```
    /// let five_star = dryspell::YesNo::pure("0.6%")?.soft_pity(74, "6%")?.hard_pity(90)?;
    /// # Ok::<(), dryspell::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the kind is not pure, PRD or a curve, if `from` is 0, or if `step` cannot be read.
    pub fn soft_pity(mut self, from: u32, step: impl IntoChance) -> Result<Self> {
        use AnyTechnique::{Curve, Prd, Pure};
        if !matches!(self.technique, Pure(_) | Prd(_) | Curve(_)) {
            let kind = self.kind();
            refuse!("soft" => "soft pity works with `pure`, `prd` and `curve`, not with `{kind}`");
        }
        if from == 0 {
            refuse!("soft" => "soft pity must start at try 1 or later");
        }
        self.pity.step = step.into_chance().map_err(|error| error.about("step"))?;
        self.pity.soft = if self.pity.step == Chance::NEVER { NEVER } else { u64::from(from) - 1 };
        self.pity.earliest = self.pity.hard.min(self.pity.soft);
        self.rebuilt()
    }
}

/// A mechanic's pity, by the number of the try.
#[allow(missing_docs)]
pub struct PityView {
    pub hard: Option<u64>,
    pub soft: Option<u64>,
    /// The try from which the chance is constant, if the misses are all that it remembers.
    pub settled: Option<u64>,
}

#[allow(missing_docs)]
pub fn view(mechanic: &YesNo) -> PityView {
    let [hard, soft] = [mechanic.pity.hard, mechanic.pity.soft].map(|misses| misses.checked_add(1));
    PityView { hard, soft, settled: mechanic.only_counts().then(|| mechanic.horizon() + 1) }
}

impl Luck {
    #[inline(always)]
    pub(crate) fn count(&mut self, hit: bool) {
        self.misses = core::hint::select_unpredictable(hit, 0, self.next_try());
    }
}

impl Pity {
    pub(super) const NONE: Self =
        Self { hard: NEVER, soft: NEVER, step: Chance::NEVER, earliest: NEVER };

    #[inline(always)]
    pub(super) fn step(&self, inner: &AnyTechnique, luck: &mut Luck, draw: &mut impl Draw) -> bool {
        let hit = if luck.misses < self.earliest {
            inner.step(luck, draw)
        } else {
            // Only kinds without a memory have soft pity, and hard pity makes the rest fresh.
            luck.memory = 0;
            self.ratio(inner, *luck).roll(draw)
        };
        luck.count(hit);
        hit
    }

    pub(super) fn ratio(&self, inner: &AnyTechnique, luck: Luck) -> Ratio {
        if luck.misses >= self.hard {
            return Ratio::ALWAYS;
        }
        let Some(past) = luck.misses.checked_sub(self.soft) else { return inner.ratio(luck) };
        let ((hits, of), (step, step_of)) =
            (inner.ratio(luck).widened(), self.step.parts().widened());
        let bonus = (step * (u128::from(past) + 1)).min(step_of);
        Ratio::wide(hits * step_of + bonus * of, of * step_of)
    }

    /// The miss count at which soft pity alone has reached 100%.
    fn soft_end(&self) -> Option<u64> {
        let Ratio { hits, of } = self.step.parts();
        (self.soft != NEVER).then(|| self.soft + (of - 1) / hits)
    }

    /// The miss count from which the chance is constant, given the inner mechanic's.
    pub(super) fn horizon(&self, inner: u64) -> u64 {
        let hard = (self.hard != NEVER).then_some(self.hard);
        hard.into_iter().chain(self.soft_end()).min().unwrap_or(inner)
    }

    pub(super) fn rolls_left(&self, inner: &AnyTechnique, luck: Luck) -> Option<u64> {
        let hard = (self.hard != NEVER).then_some(self.hard);
        let soft = self.soft_end().map(|end| self.first_certain(inner, luck.misses, end));
        let by_pity = hard.into_iter().chain(soft).map(|at| at.saturating_sub(luck.misses) + 1);
        by_pity.chain(inner.rolls_left(luck)).min()
    }

    /// The first miss count from `from` at which soft pity makes a hit certain; `end` at the latest.
    fn first_certain(&self, inner: &AnyTechnique, from: u64, end: u64) -> u64 {
        let certain = |misses| self.ratio(inner, Luck::after_misses(misses)).is_certain();
        let mut low = from.max(self.soft);
        if certain(low) {
            return low;
        }
        // Between a curve's corners the chance is a straight line, which crosses 100% once.
        let mut high = end;
        if let AnyTechnique::Curve(curve) = inner {
            for corner in curve.corners().map(|at| at - 1).filter(|&corner| corner < end) {
                if corner > low && certain(corner) {
                    high = corner;
                    break;
                }
                low = low.max(corner);
            }
        }
        while high - low > 1 {
            let middle = low + (high - low) / 2;
            *(if certain(middle) { &mut high } else { &mut low }) = middle;
        }
        high
    }
}

impl fmt::Display for Pity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.soft != NEVER {
            write!(f, ", +{} a try from try {}", self.step, self.soft + 1)?;
        }
        if self.hard != NEVER {
            write!(f, ", hard pity at {}", self.hard + 1)?;
        }
        Ok(())
    }
}
