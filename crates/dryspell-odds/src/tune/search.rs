//! Looks along a knob's line for the position that meets a target.
//!
//! It climbs outward from the present value over round numbers until the target lies between two,
//! and then halves that gap, always at the number with the fewest digits. So it needs no slope, and
//! a figure may move in steps.

use super::{
    Target,
    scale::{Scale, simplest},
};
use crate::words::rounded;

#[derive(Clone, Copy, Debug)]
pub(super) struct Point {
    pub(super) position: f64,
    pub(super) figure: f64,
}

/// Why there is no figure at a position.
pub(super) enum Gap {
    /// The rules refuse the value, or the figure has no meaning there.
    Refused,
    OutOfReach,
}

pub(super) struct Search<'a> {
    pub(super) scale: Scale,
    pub(super) digits: usize,
    pub(super) target: &'a Target,
    pub(super) measure: &'a mut dyn FnMut(f64) -> Result<f64, Gap>,
    pub(super) seen: Vec<Point>,
    /// The two neighbours, if the figure jumps far over the target between them.
    pub(super) jump: Option<[Point; 2]>,
}

impl Search<'_> {
    /// `None` if no position meets the target.
    pub(super) fn from(&mut self, start: Point) -> Option<Point> {
        self.seen.push(start);
        if self.target.is_hit_by(start.figure) && !self.target.figure().is_whole() {
            return Some(start);
        }
        let (mut below, mut above): (Vec<f64>, Vec<f64>) =
            self.scale.ladder().into_iter().partition(|&rung| rung < start.position);
        below.retain(|&rung| rung != start.position);
        above.retain(|&rung| rung != start.position);
        above.reverse();
        let mut sides = [(start, below), (start, above)];
        while sides.iter().any(|(_, rungs)| !rungs.is_empty()) {
            for (last, rungs) in &mut sides {
                let Some(rung) = rungs.pop() else { continue };
                let next = self.at(rung).unwrap_or_else(|gap| {
                    rungs.clear();
                    if let Gap::Refused = gap { self.edge(*last, rung) } else { *last }
                });
                if self.target.allows(next.figure) != self.target.allows(last.figure) {
                    return self.narrow(*last, next);
                }
                *last = next;
            }
        }
        // The target may be the very end of the range, or a limit that every value keeps.
        let hit = self.seen.iter().copied().find(|point| self.target.is_hit_by(point.figure));
        (!self.target.is_equality() && self.target.allows(start.figure)).then_some(start).or(hit)
    }

    fn at(&mut self, position: f64) -> Result<Point, Gap> {
        let point = Point { position, figure: (self.measure)(position)? };
        self.seen.push(point);
        Ok(point)
    }

    /// The plainest position well between two, if there is any between them.
    fn between(&self, a: f64, b: f64) -> Option<f64> {
        let (middle, half) = (a.midpoint(b), (a - b).abs() / 2.0);
        if self.scale.is_stepped() {
            return (half >= 1.0).then(|| middle.floor());
        }
        if self.scale == Scale::Fraction {
            const LARGEST_BAG: f64 = 10_000.0;
            let (hits, of) = simplest(middle - half / 2.0, middle + half / 2.0);
            return (of <= LARGEST_BAG).then_some(hits / of);
        }
        let mut plainer = (1..=self.digits).map(|digits| rounded(middle, digits));
        let central = plainer.find(|position| (position - middle).abs() <= half / 2.0);
        Some(central.unwrap_or(rounded(middle, self.digits)))
            .filter(|&it| a.min(b) < it && it < a.max(b))
    }

    /// The last position toward a refused one that is allowed, or the first past the target.
    fn edge(&mut self, from: Point, mut refused: f64) -> Point {
        let mut last = from;
        for _ in 0..20 {
            let Some(position) = self.between(last.position, refused) else { break };
            match self.at(position) {
                Ok(point)
                    if self.target.allows(point.figure) != self.target.allows(from.figure) =>
                {
                    return point;
                }
                Ok(point) => last = point,
                Err(Gap::Refused) => refused = position,
                Err(Gap::OutOfReach) => break,
            }
        }
        last
    }

    fn narrow(&mut self, a: Point, b: Point) -> Option<Point> {
        let (mut allowed, mut other) = if self.target.allows(a.figure) { (a, b) } else { (b, a) };
        // The values beside a plain one have long fractions, which can mean very many states.
        let can_stop = !self.target.is_one_sided() && !self.target.figure().is_whole();
        let mut is_cut_short = false;
        while !(can_stop && self.target.is_hit_by(allowed.figure))
            && let Some(position) = self.between(allowed.position, other.position)
        {
            match self.at(position) {
                Ok(point) if self.target.allows(point.figure) => allowed = point,
                Ok(point) => other = point,
                Err(gap) => {
                    is_cut_short = matches!(gap, Gap::OutOfReach);
                    break;
                }
            }
        }
        let is_nearer = self.target.miss(other.figure) < self.target.miss(allowed.figure);
        let nearest = if is_nearer && !self.target.is_one_sided() { other } else { allowed };
        let is_far = self.target.is_far_from(nearest.figure);
        // Nearer values lie in between, so this is neither an answer nor a jump.
        if is_far && is_cut_short && self.target.is_equality() {
            return None;
        }
        self.jump = (is_far && !self.target.is_one_sided()).then_some([allowed, other]);
        self.jump.is_none().then(|| self.plainest(nearest))
    }

    /// The position with the fewest digits nearby that has the same figure.
    fn plainest(&mut self, point: Point) -> Point {
        let most = if !matches!(self.scale, Scale::Chance | Scale::Number) || point.position == 0.0
        {
            1
        } else {
            self.digits
        };
        for digits in 1..most {
            let near = rounded(point.position, digits);
            let unit = 10f64.powi(point.position.abs().log10().floor() as i32 + 1 - digits as i32);
            for position in [near, rounded(near + unit.copysign(point.position - near), digits)] {
                if let Ok(plain) = self.at(position)
                    && (plain.figure - point.figure).abs() <= 1e-13 * point.figure.abs()
                {
                    return plain;
                }
            }
        }
        point
    }
}
