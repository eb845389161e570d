//! Counts that can be drawn from and changed in logarithmic time.

use alloc::vec::Vec;
use core::ops::Range;

use crate::Draw;

/// A Fenwick tree. Its slots are numbered in order of their owner's index.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pile {
    tree: Vec<u64>,
    total: u64,
}

impl FromIterator<u64> for Pile {
    fn from_iter<I: IntoIterator<Item = u64>>(counts: I) -> Self {
        let mut tree: Vec<u64> = counts.into_iter().collect();
        let total = tree.iter().sum();
        for index in 0..tree.len() {
            let sum = tree[index];
            tree.get_mut(index | (index + 1)).into_iter().for_each(|parent| *parent += sum);
        }
        Self { tree, total }
    }
}

impl Pile {
    #[inline]
    pub(crate) fn total(&self) -> u64 {
        self.total
    }

    /// The slots before those of `index`.
    #[inline]
    pub(crate) fn before(&self, mut index: usize) -> u64 {
        let mut sum = 0;
        while index > 0 {
            sum += self.tree[index - 1];
            index &= index - 1;
        }
        sum
    }

    #[inline]
    pub(crate) fn slots(&self, owners: Range<usize>) -> Range<u64> {
        self.before(owners.start)..self.before(owners.end)
    }

    #[inline]
    pub(crate) fn count(&self, index: usize) -> u64 {
        self.before(index + 1) - self.before(index)
    }

    pub(crate) fn counts(&self) -> impl Iterator<Item = u64> {
        (0..self.tree.len()).map(|index| self.count(index))
    }

    /// The owner of a slot, which is below the total.
    #[inline]
    pub(crate) fn owner(&self, mut slot: u64) -> usize {
        let mut index = 0;
        for step in (0..=self.tree.len().ilog2()).rev().map(|power| 1 << power) {
            if let Some(&sum) = self.tree.get(index + step - 1).filter(|&&sum| sum <= slot) {
                (index, slot) = (index + step, slot - sum);
            }
        }
        index
    }

    /// The total must stay within a word, and no count may go below zero.
    #[inline]
    pub(crate) fn change(&mut self, mut index: usize, by: i64) {
        self.total = self.total.wrapping_add_signed(by);
        while let Some(sum) = self.tree.get_mut(index) {
            *sum = sum.wrapping_add_signed(by);
            index |= index + 1;
        }
    }

    /// Takes out all the slots of one owner.
    pub(crate) fn remove(&mut self, index: usize) {
        self.change(index, -(self.count(index) as i64));
    }

    /// Becomes like `other`, without allocating.
    pub(crate) fn fill(&mut self, other: &Self) {
        self.tree.clone_from(&other.tree);
        self.total = other.total;
    }

    pub(crate) fn clear(&mut self) {
        self.tree.fill(0);
        self.total = 0;
    }

    /// Moves everything from `other` to here.
    pub(crate) fn take_all(&mut self, other: &mut Self) {
        self.tree.iter_mut().zip(&other.tree).for_each(|(sum, more)| *sum += more);
        self.total += other.total;
        other.clear();
    }

    /// The owner of any one slot. There must be one.
    #[inline]
    pub(crate) fn pick(&self, draw: &mut impl Draw) -> usize {
        self.pick_within(0..self.total, draw)
    }

    #[inline]
    pub(crate) fn pick_within(&self, slots: Range<u64>, draw: &mut impl Draw) -> usize {
        draw.ticket(slots.end - slots.start, |ticket| {
            let owner = self.owner(slots.start + ticket);
            (owner, self.before(owner + 1) - slots.start)
        })
    }

    /// The owner of any slot but the `barred` ones, which are runs in rising order.
    #[inline]
    pub(crate) fn pick_outside(
        &self,
        barred: impl Iterator<Item = Range<u64>> + Clone,
        draw: &mut impl Draw,
    ) -> usize {
        let open = self.total - barred.clone().map(|run| run.end - run.start).sum::<u64>();
        draw.ticket(open, |ticket| {
            let (mut slot, mut stop) = (ticket, u64::MAX);
            for run in barred {
                if run.start > slot {
                    stop = run.start;
                    break;
                }
                slot += run.end - run.start;
            }
            let owner = self.owner(slot);
            (owner, self.before(owner + 1).min(stop) - (slot - ticket))
        })
    }

    /// Takes any one slot out, and returns its owner.
    #[inline]
    pub(crate) fn take(&mut self, draw: &mut impl Draw) -> usize {
        let owner = self.pick(draw);
        self.change(owner, -1);
        owner
    }
}
