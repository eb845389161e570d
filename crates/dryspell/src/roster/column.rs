//! Every player's state in one mechanic.

use alloc::vec::Vec;

use hashbrown::HashTable;

use crate::{
    Luck,
    draw::words::multiply,
    error::{Result, refuse},
    rules::AnyState,
};

/// Dense rows under a small index, so that a miss counter costs 24 bytes and its share of the index.
#[derive(Clone, Debug)]
pub(super) struct Column {
    rows: Vec<Row>,
    /// Each row's state, or nothing if the miss counts say it all.
    states: Option<Vec<AnyState>>,
    index: HashTable<u32>,
    /// Keeps players from choosing ids that collide.
    secret: u64,
}

#[derive(Clone, Copy, Debug)]
struct Row {
    player: u64,
    rolls: u64,
    misses: u64,
}

fn hash(player: u64, secret: u64) -> u64 {
    let (high, low) = multiply::<64>(player ^ secret, 0x9e37_79b9_7f4a_7c15);
    let (high, low) = multiply::<64>(high ^ low, secret | 1);
    high ^ low
}

impl Column {
    pub(super) fn new(only_counts: bool, secret: u64) -> Self {
        Self {
            rows: Vec::new(),
            states: (!only_counts).then(Vec::new),
            index: HashTable::new(),
            secret,
        }
    }

    pub(super) fn players(&self) -> impl Iterator<Item = u64> {
        self.rows.iter().map(|row| row.player)
    }

    #[inline]
    pub(super) fn find(&self, player: u64) -> Option<usize> {
        let is_theirs = |&row: &u32| self.rows[row as usize].player == player;
        self.index.find(hash(player, self.secret), is_theirs).map(|&row| row as usize)
    }

    pub(super) fn add(&mut self, player: u64, rolls: u64, state: AnyState) -> Result<usize> {
        let Ok(row) = u32::try_from(self.rows.len()) else {
            refuse!("a roster holds at most {} players of one mechanic", u32::MAX);
        };
        // Doubling would leave up to half the memory unused.
        if self.rows.len() == self.rows.capacity() {
            self.rows.reserve_exact(self.rows.len() / 8 + 4);
        }
        let misses = if let AnyState::YesNo(luck) = state { luck.misses } else { 0 };
        self.rows.push(Row { player, rolls, misses });
        self.states.iter_mut().zip([state]).for_each(|(states, state)| states.push(state));
        let rehash = |&row: &u32| hash(self.rows[row as usize].player, self.secret);
        self.index.insert_unique(rehash(&row), row, rehash);
        Ok(row as usize)
    }

    pub(super) fn remove(&mut self, player: u64) {
        let Some(row) = self.find(player) else { return };
        if let Ok(entry) =
            self.index.find_entry(hash(player, self.secret), |&at| at as usize == row)
        {
            entry.remove();
        }
        self.rows.swap_remove(row);
        self.states.iter_mut().for_each(|states| drop(states.swap_remove(row)));
        let last = self.rows.len();
        if let Some(moved) = self.rows.get(row)
            && let Some(at) =
                self.index.find_mut(hash(moved.player, self.secret), |&at| at as usize == last)
        {
            *at = row as u32;
        }
    }

    pub(super) fn rolls(&self, row: usize) -> u64 {
        self.rows[row].rolls
    }

    /// Counts a roll, and returns its number.
    #[inline]
    pub(super) fn count_roll(&mut self, row: usize) -> u64 {
        let rolls = &mut self.rows[row].rolls;
        core::mem::replace(rolls, rolls.wrapping_add(1))
    }

    pub(super) fn state(&self, row: usize) -> AnyState {
        let counted = || AnyState::YesNo(Luck { misses: self.rows[row].misses, memory: 0 });
        self.states.as_ref().map_or_else(counted, |states| states[row].clone())
    }

    #[inline]
    pub(super) fn change<R>(&mut self, row: usize, change: impl FnOnce(&mut AnyState) -> R) -> R {
        if let Some(states) = &mut self.states {
            return change(&mut states[row]);
        }
        let mut state = self.state(row);
        let result = change(&mut state);
        if let AnyState::YesNo(luck) = state {
            self.rows[row].misses = luck.misses;
        }
        result
    }
}
