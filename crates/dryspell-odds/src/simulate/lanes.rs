//! Eight players side by side. All is whole numbers, so no result depends on the processor.

use std::array::from_fn;

use dryspell::{Draw, rand_core::Rng};
use fearless_simd::{Level, dispatch, prelude::*, u64x8};

use super::moves::{HIT, Moves};

pub(super) const LANES: usize = 8;

type Row = [u64; LANES];

pub(super) struct Lanes<'a> {
    moves: &'a Moves,
    pub(super) level: Level,
    /// The four words of xoshiro256++, for each lane.
    streams: [Row; 4],
    /// Each player's last move.
    last: Row,
    /// Room for a block of rolls.
    rows: [Row; 64],
}

impl<'a> Lanes<'a> {
    pub(super) fn new(moves: &'a Moves, seeds: &mut impl Rng) -> Self {
        let seeds: [[u64; 4]; LANES] = from_fn(|_| from_fn(|_| seeds.next_u64()));
        let streams = from_fn(|word| seeds.map(|seed| seed[word]));
        Self { moves, level: Level::new(), streams, last: [0; LANES], rows: [[0; LANES]; 64] }
    }

    /// Seats eight new players.
    pub(super) fn start(&mut self, draw: &mut impl Draw) {
        self.last = from_fn(|_| self.moves.start(draw).into());
    }

    /// Rolls from 1 to 64 times. Each player's hits are the bits of a word, first roll lowest.
    pub(super) fn roll(&mut self, rolls: u32) -> Row {
        let rows = &mut self.rows[..rolls as usize];
        dispatch!(self.level, simd => generate(simd, &mut self.streams, rows));
        match self.moves.mask {
            0 => walk(self.moves, &mut self.last, rows, |_| 0),
            mask => walk(self.moves, &mut self.last, rows, |word| word as usize & mask),
        }
        dispatch!(self.level, simd => gather_hits(simd, rows))
    }
}

#[inline(always)]
fn generate<S: Simd>(simd: S, streams: &mut [Row; 4], rows: &mut [Row]) {
    let [mut a, mut b, mut c, mut d] = streams.map(|word| u64x8::simd_from(simd, word));
    for row in rows {
        let (sum, shifted) = (a + d, b << 17);
        *row = (((sum << 23) | (sum >> 41)) + a).into();
        (c, d) = (c ^ a, d ^ b);
        (a, b, c, d) = (a ^ d, b ^ c, c ^ shifted, (d << 45) | (d >> 19));
    }
    *streams = [a, b, c, d].map(Into::into);
}

/// Replaces each word with the move that it makes. The look-ups are plain loads that overlap, since
/// a vector gather is slower than eight of those.
#[inline(never)]
fn walk(moves: &Moves, lasts: &mut Row, rows: &mut [Row], column: impl Fn(u64) -> usize) {
    let Some(all) = moves.splits.len().checked_sub(1) else { return };
    let (splits, pairs, mut last) = (&moves.splits[..=all], &moves.pairs[..=all], *lasts);
    for row in rows {
        for (word, last) in row.iter_mut().zip(&mut last) {
            let cell = (*last as usize | column(*word)) & all;
            *last = pairs[cell][usize::from(*word >= splits[cell])].into();
            *word = *last;
        }
    }
    *lasts = last;
}

#[inline(always)]
fn gather_hits<S: Simd>(simd: S, rows: &[Row]) -> Row {
    let mut hits = u64x8::splat(simd, 0);
    for &made in rows.iter().rev() {
        hits = (hits << 1) | (u64x8::simd_from(simd, made) >> HIT.ilog2());
    }
    hits.into()
}
