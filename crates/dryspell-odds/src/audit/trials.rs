//! Tests of rolls against the chance that each had.

use std::collections::BTreeMap;

/// Rolls with their chances, in two halves: early in a dry spell, and late.
#[derive(Default)]
pub(super) struct Trials {
    /// The rolls that could have gone either way, by half and by their log-odds, finely binned.
    /// A bin holds its rolls and the sum of their log-odds.
    bins: BTreeMap<(bool, i32), (f64, f64)>,
    /// Their hits, early and late.
    open_hits: [f64; 2],
    /// All the rolls, their hits, and the sum of their chances.
    pub(super) rolls: u64,
    pub(super) hits: u64,
    pub(super) expected: f64,
}

impl Trials {
    pub(super) fn add(&mut self, chance: f64, hit: bool, is_late: bool) {
        self.rolls += 1;
        self.hits += u64::from(hit);
        self.expected += chance;
        let odds = (chance / (1.0 - chance)).ln();
        if odds.is_finite() {
            let bin = self.bins.entry((is_late, (odds * 64.0) as i32)).or_default();
            *bin = (bin.0 + 1.0, bin.1 + odds);
            self.open_hits[usize::from(is_late)] += f64::from(hit);
        }
    }

    fn groups(&self, late_sign: f64) -> Vec<(f64, f64)> {
        let sign = |is_late| if is_late { late_sign } else { 1.0 };
        self.bins
            .iter()
            .map(|(&(is_late, _), &(rolls, odds))| (rolls, sign(is_late) * odds / rolls))
            .collect()
    }

    /// How often an honest log is this far from the expected hits, and whether it has too many.
    pub(super) fn rate(&self) -> (f64, bool) {
        surprise(&self.groups(1.0), self.open_hits[0] + self.open_hits[1])
    }

    /// The same for early hits and late misses, of which too many make a log streaky.
    pub(super) fn streaks(&self) -> (f64, bool) {
        let late: f64 = self.bins.iter().filter(|(key, _)| key.0).map(|(_, bin)| bin.0).sum();
        surprise(&self.groups(-1.0), self.open_hits[0] + late - self.open_hits[1])
    }
}

/// The two-sided chance of a count this far out, among groups of rolls with their log-odds.
///
/// It is the likelihood-ratio test for one shift of all the log-odds, with the count moved half a
/// roll toward its mean. Unlike a plain z-score, that holds for a handful of rare hits.
fn surprise(groups: &[(f64, f64)], count: f64) -> (f64, bool) {
    let sum = |term: &dyn Fn(f64) -> f64| {
        groups.iter().map(|&(rolls, odds)| rolls * term(odds)).sum::<f64>()
    };
    let mean = |shift: f64| sum(&|odds| 1.0 / (1.0 + (-odds - shift).exp()));
    let excess = count - mean(0.0);
    if excess.abs() <= 0.5 {
        return (1.0, excess > 0.0);
    }
    let (count, mut low, mut high) = (count - 0.5f64.copysign(excess), -600.0, 600.0);
    for _ in 0..50 {
        let middle = f64::midpoint(low, high);
        *(if mean(middle) < count { &mut low } else { &mut high }) = middle;
    }
    let soft = |odds: f64| odds.max(0.0) + (-odds.abs()).exp().ln_1p();
    let log_ratio = low * count - sum(&|odds| soft(odds + low) - soft(odds));
    (libm::erfc(log_ratio.max(0.0).sqrt()), excess > 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_near_twice_the_binomial_tail() {
        // Twice the chance of 60 or more heads in 100, and of 6 or more in 1,000 at one in 1,000.
        for (rolls, odds, count, truth) in
            [(100.0, 0.0, 60.0, 0.056_89), (1000.0, -999f64.ln(), 6.0, 0.001_176)]
        {
            let (chance, is_high) = surprise(&[(rolls, odds)], count);
            assert!(is_high && (0.95..1.6).contains(&(chance / truth)), "{chance}");
        }
    }
}
