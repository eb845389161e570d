//! The standard 52 cards.

use core::fmt;

macro_rules! named {
    ($(#[$doc:meta])* $kind:ident { $($variant:ident = $name:literal),* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $kind {
            $(#[doc = concat!("`", $name, "`.")] $variant),*
        }

        impl $kind {
            const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name in a rules file.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }
        }
    };
}

named! {
    /// A card's rank. The ace is highest.
    Rank {
        Two = "two", Three = "three", Four = "four", Five = "five", Six = "six", Seven = "seven",
        Eight = "eight", Nine = "nine", Ten = "ten", Jack = "jack", Queen = "queen", King = "king",
        Ace = "ace"
    }
}

named! {
    /// A card's suit.
    Suit { Clubs = "clubs", Diamonds = "diamonds", Hearts = "hearts", Spades = "spades" }
}

/// One of the standard 52. It displays as `ace of spades`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(pub Rank, pub Suit);

impl Card {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        Rank::ALL.iter().flat_map(|&rank| Suit::ALL.iter().map(move |&suit| Self(rank, suit)))
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.0.name(), self.1.name())
    }
}
