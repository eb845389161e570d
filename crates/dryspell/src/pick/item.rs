//! The items of a rules file.

use alloc::sync::Arc;
use core::{borrow::Borrow, cmp::Ordering, fmt, ops::Deref};

use crate::{Name, Named, Outcome};

/// An item of a rules file: its name, and the groups that it also answers to. Items compare by name.
#[derive(Clone, Debug)]
pub struct Item {
    pub(super) name: Name,
    pub(super) groups: Arc<[Name]>,
}

impl Item {
    pub(super) fn new(name: &str, groups: &[&str]) -> Self {
        Self { name: name.into(), groups: groups.iter().map(|&group| group.into()).collect() }
    }

    /// Its groups, such as a card's rank and suit.
    pub fn groups(&self) -> &[Name] {
        &self.groups
    }

    pub(super) fn group(&self) -> Name {
        self.groups.first().unwrap_or(&self.name).clone()
    }
}

impl Deref for Item {
    type Target = str;
    fn deref(&self) -> &str {
        &self.name
    }
}

impl Borrow<str> for Item {
    fn borrow(&self) -> &str {
        self
    }
}

impl Ord for Item {
    fn cmp(&self, other: &Self) -> Ordering {
        self.name.cmp(&other.name)
    }
}

impl PartialOrd for Item {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Item {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Item {}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

impl Named for Item {
    #[inline]
    fn each_name(&self, mut each: impl FnMut(&str, u64)) {
        each(self, 1);
        self.groups.iter().for_each(|group| each(group, 1));
    }
}

impl From<Item> for Outcome {
    #[inline]
    fn from(item: Item) -> Self {
        Self::Item(item)
    }
}
