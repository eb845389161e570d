//! The items of a mechanic, and how many there are of each.

use alloc::{collections::BTreeMap, vec, vec::Vec};

use super::pile::Pile;
use crate::{
    Chance,
    chance::Ratio,
    error::{Result, refuse},
};

#[derive(Debug)]
pub(crate) struct Stock<T> {
    pub(crate) items: Vec<T>,
    pub(crate) full: Pile,
}

impl<T: Ord> Stock<T> {
    /// Sorts the items, and adds up the counts of those that are listed twice.
    pub(crate) fn new(counted: impl IntoIterator<Item = (T, u32)>) -> Result<Self> {
        const MOST: usize = 1 << 24;
        let widen = |(item, count)| (item, u64::from(count));
        let mut counted: Vec<(T, u64)> = counted.into_iter().take(MOST + 1).map(widen).collect();
        if counted.len() > MOST {
            refuse!("items" => "there are more than {MOST} items");
        }
        counted.sort_by(|a, b| a.0.cmp(&b.0));
        counted.dedup_by(|later, kept| {
            kept.1 += if later.0 == kept.0 { later.1 } else { 0 };
            later.0 == kept.0
        });
        let full: Pile = counted.iter().map(|&(_, count)| count).collect();
        if full.total() == 0 {
            refuse!("items" => "`items` is empty, so there is nothing to deal");
        }
        Ok(Self { items: counted.into_iter().map(|(item, _)| item).collect(), full })
    }
}

impl<T: Clone> Stock<T> {
    /// Each item with its share of the slots.
    pub(crate) fn shares(&self) -> impl Iterator<Item = (T, Chance)> {
        let share = |hits| Ratio { hits, of: self.full.total() }.into();
        self.items.iter().cloned().zip(self.full.counts().map(share))
    }

    /// Sorts the items into classes of one `key`, which is given each index.
    pub(crate) fn classes<K: Ord>(&self, key: impl Fn(usize) -> K) -> Classes {
        let (mut seen, mut firsts) = (BTreeMap::new(), Vec::new());
        let class = |index| {
            *seen.entry(key(index)).or_insert_with(|| {
                firsts.push(index);
                firsts.len() - 1
            })
        };
        Classes { of: (0..self.items.len()).map(class).collect(), firsts }
    }

    /// The stock in which the first item of each class stands for them all.
    pub(crate) fn merged(&self, classes: &Classes) -> Self {
        let items = classes.firsts.iter().map(|&first| self.items[first].clone()).collect();
        Self { items, full: classes.merge(&self.full) }
    }
}

/// Items that a question cannot tell apart.
#[derive(Debug)]
pub(crate) struct Classes {
    /// Each item's class.
    pub(crate) of: Vec<usize>,
    /// Each class's first item.
    pub(crate) firsts: Vec<usize>,
}

impl Classes {
    pub(crate) fn merge(&self, pile: &Pile) -> Pile {
        let mut counts = vec![0; self.firsts.len()];
        self.of.iter().zip(pile.counts()).for_each(|(&class, count)| counts[class] += count);
        counts.into_iter().collect()
    }

    pub(crate) fn renumber(&self, index: &mut u32) {
        *index = self.of[*index as usize] as u32;
    }
}

/// One of each.
pub(crate) fn singly<T>(items: impl IntoIterator<Item = T>) -> impl Iterator<Item = (T, u32)> {
    items.into_iter().map(|item| (item, 1))
}
