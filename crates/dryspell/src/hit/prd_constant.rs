//! Solves PRD's constant.
//!
//! The floats here meet only `+ - * /`, which IEEE 754 fixes to the last bit, so every platform
//! gets the same answer. Changing the order of any operation changes sequences.

use crate::{
    Chance,
    chance::Ratio,
    error::{Result, refuse},
};

/// √(π/2).
const ROOT_HALF_PI: f64 = 1.253_314_137_315_500_3;

/// From this √(1/C) up, the series is as accurate as a float.
const SERIES_FROM: f64 = 20.0;

/// Outweighs the solver's own error, so that C is never low. A C just under 1/3 would allow a
/// third miss where the true one allows two.
const ROUND_UP: f64 = 1.0 + 1.0 / (1u64 << 48) as f64;

pub(super) fn solve(chance: Chance) -> Result<Ratio> {
    let Ratio { hits, of } = chance.parts();
    let (wide_hits, wide_of) = chance.parts().widened();
    if hits == 0 {
        return Ok(Ratio::NEVER);
    }
    if wide_hits * 1_000_000_000 < wide_of {
        refuse!("chance" => "PRD works down to one in a billion, and {chance} is rarer");
    }
    if 3 * wide_hits >= 2 * wide_of {
        // The second try is certain, so the mean gap is 2 - C.
        return Ok(Ratio { hits: 2 * hits - of, of: hits });
    }
    let gap = of as f64 / hits as f64;
    let root = root_by_series(gap);
    let guess = 1.0 / (root * root);
    let constant = if root >= SERIES_FROM { guess } else { refine(guess, gap) };
    Ok(as_ratio(constant * ROUND_UP))
}

/// The x = √(1/C) at which the mean gap is `gap`. That mean is Ramanujan's Q(x²), whose asymptotic
/// series is in Knuth, "The Art of Computer Programming", section 1.2.11.3.
fn root_by_series(gap: f64) -> f64 {
    const TERMS: [f64; 8] = [
        ROOT_HALF_PI / 12.0,
        -4.0 / 135.0,
        ROOT_HALF_PI / 288.0,
        8.0 / 2835.0,
        -139.0 * ROOT_HALF_PI / 51_840.0,
        16.0 / 8505.0,
        -571.0 * ROOT_HALF_PI / 2_488_320.0,
        -8992.0 / 12_629_925.0,
    ];
    let lead = gap + 1.0 / 3.0;
    // Each pass gains a factor of 12x², which is over 4,000 wherever the result is final.
    (0..5).fold(lead / ROOT_HALF_PI, |root, _| {
        let inverse = 1.0 / root;
        let rest = TERMS.iter().rev().fold(0.0, |sum, term| (sum + term) * inverse);
        (lead - rest) / ROOT_HALF_PI
    })
}

/// Newton's method on the sum itself. The mean gap is convex in C, so it cannot go astray.
fn refine(mut constant: f64, gap: f64) -> f64 {
    for _ in 0..32 {
        let (mean, slope) = mean_gap(constant);
        let step = (mean - gap) / slope;
        constant -= step;
        if step.abs() <= constant * 1e-14 {
            break;
        }
    }
    constant
}

/// The mean gap, and its derivative in C.
fn mean_gap(constant: f64) -> (f64, f64) {
    let (mut alive, mut alive_slope, mut mean, mut slope) = (1.0, 0.0, 1.0, 0.0);
    let mut n = 1.0;
    while n * constant < 1.0 && alive > 1e-18 {
        let miss = 1.0 - n * constant;
        alive_slope = alive_slope * miss - alive * n;
        alive *= miss;
        mean += alive;
        slope += alive_slope;
        n += 1.0;
    }
    (mean, slope)
}

/// `constant` as a power of two over a whole number near 2⁶², so a tiny one keeps all its digits.
fn as_ratio(constant: f64) -> Ratio {
    let tries = 1.0 / constant;
    let hits = 1u64 << (61 - (tries as u64).ilog2());
    Ratio { hits, of: (tries * hits as f64) as u64 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_constant_gives_the_rate_and_is_never_low() {
        let common = (1..=6666).map(|hits| (hits, 10_000));
        for (hits, of) in common.chain([(1, 8192), (1, 100_000)]) {
            let constant = solve(Chance::ratio(hits, of).unwrap()).unwrap();
            let (mean, _) = mean_gap(Chance::from(constant).to_f64());
            let excess = of as f64 / hits as f64 / mean - 1.0;
            let noise = if of / hits < 16 { 0.0 } else { 1e-11 };
            assert!((-noise..1e-11).contains(&excess), "{hits}/{of} is off by {excess}");
        }
    }

    #[test]
    fn a_constant_of_exactly_one_over_n_makes_try_n_certain() {
        for n in 1..=14u64 {
            // The mean gap is the sum over k of (n-1)(n-2)...(n-k) / n^k.
            let scale = n.pow(n as u32 - 1);
            let terms = (1..=n)
                .scan(scale, |alive, k| Some(core::mem::replace(alive, *alive * (n - k) / n)));
            let constant = solve(Chance::ratio(scale, terms.sum()).unwrap()).unwrap();
            assert_eq!(constant.of.div_ceil(constant.hits), n);
        }
    }
}
