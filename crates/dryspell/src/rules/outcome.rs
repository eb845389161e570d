//! What a roll of a named mechanic gives.

use core::fmt;

/// The result of a roll in a [`Game`](crate::Game), whatever the mechanic's kind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// A yes/no mechanic hit.
    Hit,
    /// A yes/no mechanic missed.
    Miss,
}

impl Outcome {
    /// Whether a yes/no mechanic hit.
    pub fn is_hit(&self) -> bool {
        matches!(self, Self::Hit)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hit => f.write_str("hit"),
            Self::Miss => f.write_str("miss"),
        }
    }
}

/// An outcome that a question can ask for by name.
pub trait Named {
    /// Calls `each` with every name that the outcome answers to, and the quantity under it.
    fn each_name(&self, each: impl FnMut(&str, u64));
}
