//! The figures that a question can be answered with.

use std::str::FromStr;

use dryspell::Error;

macro_rules! figures {
    ($($(#[$doc:meta])* $name:ident = $key:literal,)*) => {
        /// One figure of [`Odds`](crate::Odds). It parses from its JSON key.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Figure {
            $($(#[$doc])* $name),*
        }

        impl Figure {
            pub(crate) const ALL: &[Self] = &[$(Self::$name),*];

            /// Its key in JSON, such as `wait.p90`.
            pub fn key(self) -> &'static str {
                match self { $(Self::$name => $key),* }
            }
        }
    };
}

figures! {
    /// The long-run share of rolls that hit.
    Rate = "rate",
    /// For a table, the long-run mean quantity a roll.
    MeanCount = "mean_count",
    /// The long-run chance that the roll after a hit is a hit.
    BackToBack = "back_to_back",
    /// The most misses in a row, from any state that can be reached.
    LongestDrought = "longest_drought",
    /// The most hits in a row, from any state that can be reached.
    LongestRun = "longest_run",
    /// The mean wait: rolls from the start until the copies, or the collection, have come.
    WaitMean = "wait.mean",
    /// The wait's standard deviation.
    WaitSd = "wait.sd",
    /// The rolls within which half the players are done.
    WaitP50 = "wait.p50",
    /// The rolls within which 90% are done.
    WaitP90 = "wait.p90",
    /// The rolls within which 99% are done.
    WaitP99 = "wait.p99",
    /// The longest possible wait.
    WaitMax = "wait.max",
    /// The mean gap: rolls from one hit to the next, in the long run.
    GapMean = "gap.mean",
    /// The gap's standard deviation.
    GapSd = "gap.sd",
    /// The length that half the gaps stay within.
    GapP50 = "gap.p50",
    /// The length that 90% of gaps stay within.
    GapP90 = "gap.p90",
    /// The length that 99% of gaps stay within.
    GapP99 = "gap.p99",
    /// The longest possible gap.
    GapMax = "gap.max",
    /// The mean hits in the session.
    SessionMean = "session.mean",
    /// The chance that the wait ends within the session.
    SessionChance = "session.chance",
    /// The chance that the session holds the drought that was asked about.
    DroughtChance = "session.drought_chance",
    /// The chance that the session holds the run that was asked about.
    RunChance = "session.run_chance",
}

/// The figures that describe a number of rolls.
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

impl Figure {
    /// Whether it is a chance, from 0 to 1.
    pub fn is_chance(self) -> bool {
        use Figure::{BackToBack, DroughtChance, Rate, RunChance, SessionChance};
        matches!(self, Rate | BackToBack | SessionChance | DroughtChance | RunChance)
    }

    /// Whether it is a limit that no player can pass. A simulation cannot prove one.
    pub fn is_bound(self) -> bool {
        matches!(self, Self::LongestDrought | Self::LongestRun | Self::WaitMax | Self::GapMax)
    }

    /// Whether it is a whole number of rolls.
    pub fn is_whole(self) -> bool {
        let percentiles = Summary::WAIT.percentiles.iter().chain(&Summary::GAP.percentiles);
        self.is_bound() || percentiles.into_iter().any(|&figure| figure == self)
    }
}

impl FromStr for Figure {
    type Err = Error;

    fn from_str(key: &str) -> Result<Self, Error> {
        (Self::ALL.iter().copied().find(|figure| figure.key().eq_ignore_ascii_case(key.trim())))
            .ok_or_else(|| Error::unknown("figure", key, Self::ALL.iter().map(|all| all.key())))
    }
}
