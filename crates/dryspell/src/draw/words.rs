//! From a generator's words to outcomes, without bias. Changing this changes every sequence.

use rand_core::Rng;

use super::{Draw, Weights};
use crate::Chance;

/// The high and low words of a product.
#[inline(always)]
pub(crate) fn multiply(a: u64, b: u64) -> (u64, u64) {
    let product = u128::from(a) * u128::from(b);
    ((product >> 64) as u64, product as u64)
}

/// A word that [`multiply`] turns into an unbiased number below `n`, which is not zero.
///
/// Lemire, "Fast random integer generation in an interval" (2019). Multiplying by the factors of
/// `n` one after another gives independent numbers below each: Brackett-Rozinsky and Lemire,
/// "Batched ranged random integer generation" (2024).
#[inline(always)]
pub(crate) fn fair_word<R: Rng + ?Sized>(rng: &mut R, n: u64) -> u64 {
    loop {
        let word = rng.next_u64();
        let low = word.wrapping_mul(n);
        if low >= n || low >= surplus(n) {
            return word;
        }
    }
}

/// How many words are left over when the rest are shared evenly among `n` outcomes.
#[cold]
fn surplus(n: u64) -> u64 {
    n.wrapping_neg() % n
}

/// Whether the endless binary fraction that starts with `word` is below `hits / of`.
///
/// The first word settles it unless it equals the ratio's own first 64 digits.
#[inline(always)]
fn is_below<R: Rng + ?Sized>(rng: &mut R, mut word: u64, mut hits: u64, of: u64) -> bool {
    loop {
        let (high, low) = multiply(word, of);
        let room = (u128::from(hits) << 64).wrapping_sub(u128::from(high) << 64 | u128::from(low));
        if room >= u128::from(of) {
            return high < hits;
        }
        hits = tie(room);
        if hits == 0 {
            return false;
        }
        word = rng.next_u64();
    }
}

#[cold]
fn tie(room: u128) -> u64 {
    room as u64
}

/// Batches multiply up to at most this, so that fewer than one word in 64 needs a second look.
const BATCH: u64 = 1 << 58;

/// Settles the last places of `items`, `K` from a word, until no more than `stop` are left.
#[inline(always)]
fn shuffle_down<const K: u64, R: Rng + ?Sized, T>(
    rng: &mut R,
    items: &mut [T],
    mut left: u64,
    stop: u64,
) -> u64 {
    while left > stop {
        let mut word = fair_word(rng, (0..K).map(|step| left - step).product());
        for _ in 0..K {
            let other;
            (other, word) = multiply(word, left);
            left -= 1;
            items.swap(left as usize, other as usize);
        }
    }
    left
}

impl<R: Rng + ?Sized> Draw for R {
    #[inline]
    fn ticket<T>(&mut self, total: u64, owner: impl FnOnce(u64) -> (T, u64)) -> T {
        let total = total.max(1);
        owner(multiply(fair_word(self, total), total).0).0
    }

    #[inline]
    fn ratio(&mut self, hits: u64, of: u64) -> bool {
        let word = self.next_u64();
        is_below(self, word, hits, of)
    }

    #[inline]
    fn chance(&mut self, chance: Chance) -> bool {
        let word = self.next_u64();
        if word != chance.threshold() {
            return word < chance.threshold();
        }
        let ratio = chance.parts();
        is_below(self, word, tie(ratio.hits.into()), ratio.of)
    }

    #[inline]
    fn pick(&mut self, weights: &Weights) -> usize {
        weights.sample(self)
    }

    #[inline]
    fn below_each(&mut self, n: u64, mut count: u32, mut each: impl FnMut(u64)) {
        let n = n.max(1);
        while count > 0 {
            let (mut batch, mut product) = (1, n);
            while batch < count
                && let Some(more) = product.checked_mul(n).filter(|&more| more <= BATCH)
            {
                (batch, product) = (batch + 1, more);
            }
            let mut word = fair_word(self, product);
            for _ in 0..batch {
                let value;
                (value, word) = multiply(word, n);
                each(value);
            }
            count -= batch;
        }
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        let mut left = items.len() as u64;
        left = shuffle_down::<1, _, _>(self, items, left, 1 << 29);
        left = shuffle_down::<2, _, _>(self, items, left, 1 << 19);
        left = shuffle_down::<3, _, _>(self, items, left, 1 << 14);
        left = shuffle_down::<4, _, _>(self, items, left, 1 << 9);
        left = shuffle_down::<6, _, _>(self, items, left, 1 << 7);
        left = shuffle_down::<8, _, _>(self, items, left, 8);
        if left > 1 {
            // 8! is a multiple of the product of the bounds that remain.
            let mut word = fair_word(self, 40_320);
            for last in (1..left).rev() {
                let other;
                (other, word) = multiply(word, last + 1);
                items.swap(last as usize, other as usize);
            }
        }
    }
}
