//! Eight players side by side. All is whole numbers, so no result depends on the processor.

use std::array::from_fn;

use dryspell::{Draw, rand_core::Rng};
use fearless_simd::{Level, dispatch, prelude::*, u64x8};

use super::moves::Moves;

pub(super) const LANES: usize = 8;

pub(super) struct Lanes<'a> {
    moves: &'a Moves,
    pub(super) level: Level,
    /// The four words of xoshiro256++, for each lane.
    streams: [[u64; LANES]; 4],
    /// Each player's last move.
    last: [u32; LANES],
}

impl<'a> Lanes<'a> {
    pub(super) fn new(moves: &'a Moves, seeds: &mut impl Rng) -> Self {
        let seeds: [[u64; 4]; LANES] = from_fn(|_| from_fn(|_| seeds.next_u64()));
        let streams = from_fn(|word| seeds.map(|seed| seed[word]));
        Self { moves, level: Level::new(), streams, last: [0; LANES] }
    }

    /// Seats eight new players.
    pub(super) fn start(&mut self, draw: &mut impl Draw) {
        self.last = from_fn(|_| self.moves.start(draw));
    }

    /// Rolls from 1 to 64 times. Each player's hits are the bits of a word, first roll lowest.
    pub(super) fn roll(&mut self, rolls: u32) -> [u64; LANES] {
        dispatch!(self.level, simd => self.roll_on(simd, rolls))
    }

    #[inline(always)]
    fn roll_on<S: Simd>(&mut self, simd: S, rolls: u32) -> [u64; LANES] {
        let mut words = [[0; LANES]; 64];
        let words = &mut words[..rolls as usize];
        let [mut a, mut b, mut c, mut d] = self.streams.map(|word| u64x8::simd_from(simd, word));
        for row in words.iter_mut() {
            let (sum, shifted) = (a + d, b << 17);
            *row = (((sum << 23) | (sum >> 41)) + a).into();
            (c, d) = (c ^ a, d ^ b);
            (a, b, c, d) = (a ^ d, b ^ c, c ^ shifted, (d << 45) | (d >> 19));
        }
        self.streams = [a, b, c, d].map(Into::into);

        let (cells, mask, mut last) = (&self.moves.cells[..], self.moves.mask, self.last);
        let (mut made, all) = ([[0; LANES]; 64], cells.len().checked_sub(1).expect("a start"));
        for (row, made) in words.iter().zip(&mut made) {
            for lane in 0..LANES {
                let cell = &cells[(last[lane] as usize / 2 | row[lane] as usize & mask) & all];
                last[lane] = cell.moves[usize::from(row[lane] >= cell.split)];
                made[lane] = u64::from(last[lane]);
            }
        }
        self.last = last;

        let mut hits = u64x8::splat(simd, 0);
        for &made in made[..rolls as usize].iter().rev() {
            hits = (hits << 1) | (u64x8::simd_from(simd, made) & 1);
        }
        hits.into()
    }
}
