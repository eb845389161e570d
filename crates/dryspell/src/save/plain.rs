//! The mechanics that have no state, and the items that are saved as their text.

use serde::{Serialize, Serializer};

use super::{Memory, Remember};

macro_rules! stateless {
    ($([$($generics:tt)*] $mechanic:ty),*) => {$(
        impl<$($generics)*> Remember for $mechanic {
            fn recall(&self, _: &Memory) {}
        }
    )*};
}
stateless!([] crate::Chance, [] crate::Dice, [T: Clone] crate::Bands<T>, [T: Ord + Clone] crate::Weighted<T>);

macro_rules! as_text {
    ($($item:ty),*) => {$(
        impl Serialize for $item {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.collect_str(self)
            }
        }
    )*};
}
as_text!(crate::Name, crate::Card);
#[cfg(feature = "rules")]
as_text!(crate::Item);
