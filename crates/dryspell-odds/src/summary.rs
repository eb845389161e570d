//! The figures that describe a number of rolls.

use crate::Figure;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Summary {
    pub(crate) mean: Figure,
    pub(crate) sd: Figure,
    percentiles: [Figure; 3],
    pub(crate) max: Figure,
}

impl Summary {
    pub(crate) const WAIT: Self = Self {
        mean: Figure::WaitMean,
        sd: Figure::WaitSd,
        percentiles: [Figure::WaitP50, Figure::WaitP90, Figure::WaitP99],
        max: Figure::WaitMax,
    };
    pub(crate) const GAP: Self = Self {
        mean: Figure::GapMean,
        sd: Figure::GapSd,
        percentiles: [Figure::GapP50, Figure::GapP90, Figure::GapP99],
        max: Figure::GapMax,
    };
    /// The highest percentile.
    pub(crate) const TOP: f64 = 0.99;

    pub(crate) fn percentiles(self) -> impl Iterator<Item = (Figure, f64)> {
        self.percentiles.into_iter().zip([0.5, 0.9, Self::TOP])
    }

    pub(crate) fn figures(self) -> impl Iterator<Item = Figure> {
        [self.mean, self.sd, self.max].into_iter().chain(self.percentiles)
    }
}
