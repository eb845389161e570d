//! Weighted picks whose weights change.

use alloc::vec::Vec;

use super::pile::Pile;
use crate::{
    Draw,
    error::{Result, refuse},
    number::WIDEST,
};

/// Items whose whole-number weights change between picks. A pick or a change takes time in the
/// logarithm of the number of items.
///
/// ```
/// use dryspell::{Stream, Urn};
///
/// let mut threat = Urn::new([("knight", 10), ("mage", 0)])?;
/// threat.update([("knight", 0), ("mage", 25)])?;
/// assert_eq!(threat.pick(&mut Stream::new(1, "target")), Some(&"mage"));
/// # Ok::<(), dryspell::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Urn<T> {
    items: Vec<T>,
    weights: Pile,
}

impl<T: Ord> Urn<T> {
    /// Every item that it will ever hold. A weight may be zero, and so may they all.
    ///
    /// # Errors
    /// If an item is listed twice, or the weights add up to 2<sup>63</sup> or more.
    pub fn new(items: impl IntoIterator<Item = (T, u64)>) -> Result<Self> {
        let mut items: Vec<(T, u64)> = items.into_iter().collect();
        items.sort();
        if items.windows(2).any(|pair| pair[0].0 == pair[1].0) {
            refuse!("an item is listed twice");
        }
        fits(items.iter().map(|&(_, weight)| u128::from(weight)).sum())?;
        let (items, weights): (Vec<T>, Vec<u64>) = items.into_iter().unzip();
        Ok(Self { items, weights: weights.into_iter().collect() })
    }

    /// An item's weight, or `None` if the urn does not hold it.
    pub fn weight(&self, item: &T) -> Option<u64> {
        Some(self.weights.count(self.items.binary_search(item).ok()?))
    }

    /// Changes one weight.
    ///
    /// # Errors
    /// If the urn does not hold the item, or the total would be too large. Nothing changes then.
    pub fn set(&mut self, item: &T, weight: u64) -> Result<()> {
        self.replace(self.place(item)?, weight).map(drop)
    }

    /// Changes several weights in turn: all of them, or none.
    ///
    /// # Errors
    /// As for [`Self::set`].
    pub fn update(&mut self, weights: impl IntoIterator<Item = (T, u64)>) -> Result<()> {
        let mut undo = Vec::new();
        let done = weights.into_iter().try_for_each(|(item, weight)| {
            let place = self.place(&item)?;
            undo.push((place, self.replace(place, weight)?));
            Ok(())
        });
        if done.is_err() {
            undo.into_iter().rev().for_each(|(place, by)| self.weights.change(place, -by));
        }
        done
    }

    /// Picks by weight. `None` if every weight is zero.
    pub fn pick(&self, draw: &mut impl Draw) -> Option<&T> {
        (self.weights.total() > 0).then(|| &self.items[self.weights.pick(draw)])
    }

    fn place(&self, item: &T) -> Result<usize> {
        let Ok(place) = self.items.binary_search(item) else {
            refuse!("the urn does not hold that item");
        };
        Ok(place)
    }

    /// Returns by how much the weight changed.
    fn replace(&mut self, place: usize, weight: u64) -> Result<i64> {
        let old = self.weights.count(place);
        fits(u128::from(self.weights.total() - old) + u128::from(weight))?;
        let by = weight as i64 - old as i64;
        self.weights.change(place, by);
        Ok(by)
    }
}

fn fits(total: u128) -> Result<()> {
    if total > WIDEST.into() {
        refuse!("the weights would add up to {total}, past the limit of {WIDEST}");
    }
    Ok(())
}
