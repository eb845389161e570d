//! A steady start for the kinds that only count misses.
//!
//! In the long run, a miss count is as common as a dry spell is likely to reach it. Those chances
//! are tabled in whole numbers, each within 10⁻¹¹ of the truth.

use alloc::vec::Vec;

use super::{Luck, YesNo};
use crate::{
    Draw,
    error::{Result, refuse},
};

/// The long-run distribution of the miss count.
#[derive(Debug)]
pub(super) struct Ages {
    /// Every [`STRIDE`]th count's weight and first ticket. The rest are worked out when drawn.
    marks: Vec<(u64, u64)>,
    /// A weight loses this many bits to become tickets.
    shift: u32,
    total: u64,
}

const STRIDE: usize = 64;
const LONGEST: usize = 1 << 24;
const WHOLE: u64 = 1 << 63;

impl Ages {
    pub(super) fn of(mechanic: &YesNo) -> Result<Self> {
        let mut ages = Self { marks: Vec::new(), shift: 0, total: 0 };
        let stalls = mechanic.ratio(Luck::after_misses(mechanic.horizon())).hits == 0;
        if stalls && mechanic.progress(&Luck::default()).rolls_left.is_none() {
            return Ok(ages);
        }
        let mut sum = 0u128;
        for (count, (_, weight)) in weights(mechanic, 0, WHOLE).enumerate() {
            if count == LONGEST {
                refuse!("start" => "a steady start needs dry spells shorter than {LONGEST} rolls");
            }
            sum += weight;
        }
        ages.shift = sum.ilog2() - 62;
        for (count, (alive, weight)) in weights(mechanic, 0, WHOLE).enumerate() {
            if count % STRIDE == 0 {
                ages.marks.push((alive, ages.total));
            }
            ages.total += (weight >> ages.shift) as u64;
        }
        Ok(ages)
    }

    /// About how many counts it has tabled.
    #[cfg(feature = "rules")]
    pub(super) fn span(&self) -> u64 {
        (self.marks.len() * STRIDE) as u64
    }

    pub(super) fn draw(&self, mechanic: &YesNo, draw: &mut impl Draw) -> u64 {
        if self.total == 0 || mechanic.horizon() == 0 {
            // In the long run it has stopped hitting for good, or the count means nothing.
            return mechanic.horizon();
        }
        draw.ticket(self.total, |ticket| {
            let mark = self.marks.partition_point(|&(_, first)| first <= ticket) - 1;
            let (alive, mut end) = self.marks[mark];
            let mut misses = (mark * STRIDE) as u64;
            for (_, weight) in weights(mechanic, misses, alive) {
                end += (weight >> self.shift) as u64;
                if ticket < end {
                    break;
                }
                misses += 1;
            }
            (misses, end)
        })
    }
}

/// For each count from `from`, the chance of reaching it and its weight. They differ only at the
/// horizon, which stands for all later counts too.
fn weights(mechanic: &YesNo, from: u64, mut alive: u64) -> impl Iterator<Item = (u64, u128)> {
    let horizon = mechanic.horizon();
    (from..=horizon).map_while(move |misses| {
        let (hits, of) = mechanic.ratio(Luck::after_misses(misses)).widened();
        let (here, wide) = (alive, u128::from(alive));
        alive = (wide * (of - hits) / of) as u64;
        (here > 0).then(|| (here, if misses == horizon { wide * of / hits.max(1) } else { wide }))
    })
}
