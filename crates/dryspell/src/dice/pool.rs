//! Dice of one kind, rolled together.

use core::ops::Range;

use crate::Draw;

/// A die stops exploding after this many times. No die gets there with a chance over 10⁻³¹.
pub(super) const EXPLOSIONS: u32 = 256;
/// The most dice in a pool that keeps or drops some, since they are held on the stack.
pub(super) const MOST_SORTED: usize = 1000;

/// So many dice, and what is done with them.
#[derive(Debug)]
pub struct Pool {
    /// How many.
    pub count: u32,
    pub(super) faces: Range<i64>,
    /// The faces that are thrown again. It is empty if none are.
    pub(super) reroll: Range<i64>,
    pub(super) reroll_once: bool,
    /// Whether the highest face adds another throw to the same die.
    pub explodes: bool,
    /// The places that count, when the dice are in rising order.
    pub kept: Range<u32>,
    /// The values that count as one success, if successes are counted.
    pub(super) success: Option<Range<i64>>,
}

/// One die of a roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Die {
    value: i64,
    sides: u32,
    kept: bool,
}

impl Die {
    /// What it shows after any reroll, with its explosions added.
    pub fn value(self) -> i64 {
        self.value
    }

    /// Its number of sides.
    pub fn sides(self) -> u32 {
        self.sides
    }

    /// Whether it counts, or was dropped.
    pub fn is_kept(self) -> bool {
        self.kept
    }
}

fn width(range: &Range<i64>) -> u64 {
    (range.end - range.start).max(0) as u64
}

impl Pool {
    /// The face that explodes, if any does.
    pub fn highest(&self) -> i64 {
        self.faces.end - 1
    }

    /// One throw of one die, with its rerolls. It is a single draw, so it always ends.
    #[inline]
    pub fn throw(&self, draw: &mut impl Draw) -> i64 {
        let (sides, again) = (width(&self.faces), width(&self.reroll));
        let skipping = |place: u64| match self.faces.start + place as i64 {
            face if face >= self.reroll.start => face + again as i64,
            face => face,
        };
        if !self.reroll_once {
            return skipping(draw.below(sides - again));
        }
        // Of sides² pairs of throws, each face that stands has `sides`, and every face `again`.
        let stands = (sides - again) * sides;
        draw.ticket(sides * sides, |ticket| match ticket.checked_sub(stands) {
            None => (skipping(ticket / sides), (ticket / sides + 1) * sides),
            Some(past) => {
                (self.faces.start + (past / again) as i64, stands + (past / again + 1) * again)
            }
        })
    }

    /// What a die that is kept adds to the total.
    #[inline]
    pub fn score(&self, value: i64) -> i64 {
        self.success.as_ref().map_or(value, |success| success.contains(&value).into())
    }

    #[inline(always)]
    fn each_value(&self, draw: &mut impl Draw, mut each: impl FnMut(i64)) {
        if !self.explodes && self.reroll.is_empty() {
            let face = |place| each(self.faces.start + place as i64);
            return draw.below_each(width(&self.faces), self.count, face);
        }
        for _ in 0..self.count {
            let mut value = 0;
            for _ in 0..=EXPLOSIONS {
                let face = self.throw(draw);
                value += face;
                if !self.explodes || face != self.highest() {
                    break;
                }
            }
            each(value);
        }
    }

    #[inline(always)]
    pub(super) fn roll(&self, draw: &mut impl Draw, show: &mut Option<impl FnMut(Die)>) -> i64 {
        let Range { start, end } = self.kept;
        let (below, above) = (start, self.count - end);
        let one_extreme = below + above == 1 || (end - start == 1 && below.min(above) == 0);
        if below + above > 0 && (!one_extreme || show.is_some()) {
            return match self.count {
                ..=16 => self.roll_sorted::<16>(draw, show),
                _ => self.roll_sorted::<MOST_SORTED>(draw, show),
            };
        }
        let (mut total, mut low, mut high) = (0, i64::MAX, i64::MIN);
        self.each_value(draw, |value| {
            (total, low, high) = (total + self.score(value), low.min(value), high.max(value));
            if let Some(show) = show {
                show(Die { value, sides: width(&self.faces) as u32, kept: true });
            }
        });
        match (below, above) {
            (0, 0) => total,
            (1, 0) => total - self.score(low),
            (0, 1) => total - self.score(high),
            (_, 0) => self.score(high),
            _ => self.score(low),
        }
    }

    #[inline(never)]
    fn roll_sorted<const ROOM: usize>(
        &self,
        draw: &mut impl Draw,
        show: &mut Option<impl FnMut(Die)>,
    ) -> i64 {
        // A die's place in the roll stands under its value, so that no two are equal.
        const PLACE: u32 = MOST_SORTED.ilog2() + 1;
        let (mut dice, mut count) = ([0i64; ROOM], 0);
        self.each_value(draw, |value| {
            dice[count] = value << PLACE | count as i64;
            count += 1;
        });
        let dice = &mut dice[..count];
        dice.sort_unstable();
        let kept = &dice[self.kept.start as usize..self.kept.end as usize];
        let total = kept.iter().map(|die| self.score(die >> PLACE)).sum();
        if let Some(show) = show {
            let kept = kept.first().zip(kept.last()).map(|(&first, &last)| first..=last);
            dice.sort_unstable_by_key(|die| die & ((1 << PLACE) - 1));
            for die in dice {
                let kept = kept.as_ref().is_some_and(|kept| kept.contains(die));
                show(Die { value: *die >> PLACE, sides: width(&self.faces) as u32, kept });
            }
        }
        total
    }

    /// The runs of values that one die can end on.
    fn values(&self, explosions: u32) -> impl Iterator<Item = Range<i64>> {
        let barred = if self.reroll_once { 0..0 } else { self.reroll.clone() };
        let explodes = self.explodes && !barred.contains(&self.highest());
        let last = if explodes { explosions } else { 0 };
        let runs = (0..=last).flat_map(move |times| {
            let end = self.faces.end - i64::from(times < last);
            let before = i64::from(times) * self.highest();
            [self.faces.start..barred.start.min(end), barred.end.max(self.faces.start)..end]
                .map(|faces| before + faces.start..before + faces.end)
        });
        runs.filter(|run| !run.is_empty())
    }

    pub(super) fn range(&self, explosions: u32) -> (i64, i64) {
        let edges = self.success.iter().flat_map(|run| [run.start - 1, run.start, run.end]);
        let scores = self.values(explosions).flat_map(|run| {
            let telling = edges.clone().chain([run.start, run.end - 1]);
            telling.map(move |value| self.score(value.clamp(run.start, run.end - 1)))
        });
        let (low, high) = scores.fold((i64::MAX, i64::MIN), |(a, b), one| (a.min(one), b.max(one)));
        (low * self.kept.len() as i64, high * self.kept.len() as i64)
    }
}
