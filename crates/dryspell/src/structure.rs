//! The insides of mechanics, for `dryspell-odds` alone. It depends on one exact version of this
//! crate, so nothing here is promised to last.

use crate::Dice;
pub use crate::dice::{
    pool::Pool,
    sum::{Operator, Sum},
};

/// The dice as a tree.
pub fn sum(dice: &Dice) -> &Sum {
    &dice.sum
}
