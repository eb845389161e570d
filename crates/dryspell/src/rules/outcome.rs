//! What a roll of a named mechanic gives.

use alloc::vec::Vec;
use core::fmt;

use crate::{Item, Loot, Name, Prize};

/// The name of a roll that gives nothing.
pub(crate) const NOTHING: &str = "nothing";

/// The result of a roll in a [`Game`](crate::Game), whatever the mechanic's kind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// A yes/no mechanic hit.
    Hit,
    /// A yes/no mechanic missed.
    Miss,
    /// One of many.
    Item(Item),
    /// A pool that is not refilled was empty.
    Nothing,
    /// The total of dice.
    Total(i64),
    /// What a table dropped.
    Drops(Vec<Loot<Name>>),
    /// What a banner gave.
    Prize(Prize<Name>),
}

impl Outcome {
    /// Whether a yes/no mechanic hit.
    pub fn is_hit(&self) -> bool {
        matches!(self, Self::Hit)
    }

    /// The item, if the roll gave one.
    pub fn item(&self) -> Option<&str> {
        match self {
            Self::Item(item) => Some(item),
            Self::Prize(prize) => prize.item().map(Name::as_str),
            _ => None,
        }
    }

    /// The total, if dice were rolled.
    pub fn total(&self) -> Option<i64> {
        if let Self::Total(total) = self { Some(*total) } else { None }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hit => f.write_str("hit"),
            Self::Miss => f.write_str("miss"),
            Self::Item(item) => item.fmt(f),
            Self::Nothing => f.write_str(NOTHING),
            Self::Total(total) => total.fmt(f),
            Self::Prize(prize) => prize.fmt(f),
            Self::Drops(drops) if drops.is_empty() => f.write_str(NOTHING),
            Self::Drops(drops) => drops.iter().enumerate().try_for_each(|(place, drop)| {
                write!(f, "{}{}", if place == 0 { "" } else { ", " }, drop.item())?;
                if drop.count() == 1 { Ok(()) } else { write!(f, " x{}", drop.count()) }
            }),
        }
    }
}

/// An outcome that a question can ask for by name.
#[doc(hidden)]
pub trait Named {
    /// Calls `each` with every name that the outcome answers to, and the quantity under it.
    fn each_name(&self, each: impl FnMut(&str, u64));
}

impl Named for Outcome {
    fn each_name(&self, mut each: impl FnMut(&str, u64)) {
        match self {
            Self::Hit | Self::Miss => self.is_hit().each_name(each),
            Self::Item(item) => item.each_name(each),
            Self::Nothing => each(NOTHING, 1),
            Self::Total(total) => total.each_name(each),
            Self::Drops(drops) => drops.each_name(each),
            Self::Prize(prize) => prize.each_name(each),
        }
    }
}

impl<T: Named> Named for Option<T> {
    #[inline]
    fn each_name(&self, mut each: impl FnMut(&str, u64)) {
        match self {
            Some(outcome) => outcome.each_name(each),
            None => each(NOTHING, 1),
        }
    }
}

impl<T: Into<Outcome>> From<Option<T>> for Outcome {
    #[inline]
    fn from(outcome: Option<T>) -> Self {
        outcome.map_or(Self::Nothing, Into::into)
    }
}
