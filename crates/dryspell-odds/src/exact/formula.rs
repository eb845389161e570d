//! Closed forms for rolls that are independent of each other. They cost the same at any rarity.

use std::f64::consts::TAU;

use realfft::num_complex::Complex;

use super::{
    series::Sum,
    spell::{Moments, Spell},
};
use crate::Distribution;

/// The chance of at least `hits` in `rolls` rolls of this chance.
pub(super) fn at_least(hits: u64, rolls: u64, chance: f64) -> f64 {
    let (n, odds) = (rolls as f64, chance / (1.0 - chance));
    let (mean, reach) = (n * chance, 40.0 * (n * chance).sqrt() + 750.0);
    if rolls < hits || (mean - hits as f64).abs() > reach {
        return f64::from(rolls >= hits && mean > hits as f64);
    }
    // Each term follows from its neighbour, so no factorial is needed: the total sets the scale.
    let mode = (((n + 1.0) * chance) as u64).min(rolls);
    let rise = |k: u64| (n - k as f64) / (k + 1) as f64 * odds;
    let mut sides = [0.0; 2];
    let mut add = |k: u64, term: f64| {
        let side = &mut sides[usize::from(k >= hits)];
        *side += term;
        term > *side * 1e-18
    };
    add(mode, 1.0);
    let mut term = 1.0;
    for k in mode..rolls {
        term *= rise(k);
        if !add(k + 1, term) && (k >= hits || term == 0.0) {
            break;
        }
    }
    term = 1.0;
    for k in (0..mode).rev() {
        term /= rise(k);
        if !add(k, term) {
            break;
        }
    }
    sides[1] / (sides[0] + sides[1])
}

/// The rolls until each of several things has come, when a roll gives at most one of them.
///
/// If the rolls came at random moments, the things would come independently of each other, and all
/// be there by time t with chance Π(1 − e^(−pt)). The moments are integrals of that, and the chance
/// for a whole number of rolls is a contour integral of it: Flajolet, Gardy and Thimonier,
/// "Birthday paradox, coupon collectors, caching algorithms and self-organizing search" (1992).
pub(super) fn collection(mut chances: Vec<f64>) -> Spell {
    chances.sort_by(f64::total_cmp);
    if chances[0] == 0.0 {
        return Spell::never();
    }
    let groups: Vec<(f64, u32)> =
        chances.chunk_by(|a, b| a == b).map(|same| (same[0], same.len() as u32)).collect();
    let moments = Some(collection_moments(&groups));
    let fewest = chances.len() as u64;
    let within = move |rolls| if rolls < fewest { 0.0 } else { collected_within(&groups, rolls) };
    let distribution = Some(Distribution::formula(within, None));
    Spell { certain: true, moments, max: None, distribution }
}

/// The trapezoid rule converges exponentially here, since the integrand is smooth in log t.
fn collection_moments(groups: &[(f64, u32)]) -> Moments {
    let size: f64 = groups.iter().map(|&(_, count)| f64::from(count)).sum();
    let (step, rarest) = (0.2 / (1.0 + size.ln()), groups[0].0);
    let (mut mean, mut rising) = (Sum::default(), Sum::default());
    let first = 1e-6 / rarest;
    let times = (0..).map(|index| first * (f64::from(index) * step).exp());
    for time in times.take_while(|time| time * rarest < 45.0 + size.ln()) {
        let log =
            |&(chance, count): &(f64, u32)| f64::from(count) * (-(-chance * time).exp()).ln_1p();
        let unfinished = -groups.iter().map(log).sum::<f64>().exp_m1();
        mean.add(step * time * unfinished);
        rising.add(2.0 * step * time * time * unfinished);
    }
    // Before `first` next to nobody has finished, and the terms are a geometric series.
    let mean = mean.total() + step * first / step.exp_m1();
    let rising = rising.total() + 2.0 * step * first * first / (2.0 * step).exp_m1();
    Moments { mean, variance: rising - mean - mean * mean }
}

fn collected_within(groups: &[(f64, u32)], rolls: u64) -> f64 {
    let n = rolls as f64;
    // Points this close together let in no term from further than nine deviations away.
    let points = 2.0 * (4.5 * n.sqrt() + 15.0).ceil() + 1.0;
    let (mut finished, mut all) = (0.0, 0.0);
    for point in (0..).map(f64::from).take_while(|point| 2.0 * point < points) {
        let angle = TAU * point / points;
        let (fall, time) = (2.0 * (angle / 2.0).sin().powi(2), Complex::from_polar(n, angle));
        let mut log = Complex::new(-n * fall, -n * angle_less_sine(angle));
        let weight = log.exp();
        let mut product = Complex::new(1.0, 0.0);
        for &(chance, count) in groups.iter().filter(|(chance, _)| chance * time.re < 45.0) {
            // Far round the circle a factor is huge and the weight tiny, so they meet as logarithms.
            let factor = if time.re < 0.0 {
                log -= time * chance * f64::from(count);
                (time * chance).exp() - 1.0
            } else {
                1.0 - (-time * chance).exp()
            };
            product *= factor.powu(count);
        }
        let (term, both_sides) = (log.exp() * product, if point == 0.0 { 1.0 } else { 2.0 });
        finished += both_sides * term.re;
        all += both_sides * weight.re;
        if weight.norm().max(term.norm()) < 1e-18 {
            break;
        }
    }
    finished / all
}

/// x − sin x, without cancellation for small x.
fn angle_less_sine(x: f64) -> f64 {
    if x > 0.5 {
        return x - x.sin();
    }
    let terms = (1..9).rev().map(|k| f64::from(2 * k * (2 * k + 1)));
    x * terms.fold(0.0, |inner, divisor| x * x / divisor * (1.0 - inner))
}
