//! What every mechanic is.

use alloc::vec::Vec;
use core::hash::Hash;

use crate::{Chance, Draw, Facts, Roller};

/// Sorts outcomes into the classes that a question tells apart. Class 0 is of no interest to it.
#[doc(hidden)]
pub type Label<'a, Outcome> = &'a dyn Fn(&Outcome) -> u64;

/// A small state machine that takes all its randomness from a [`Draw`].
///
/// The value itself is the definition: it never changes, and all players share it. Write `start`
/// and `step`, and the mechanic can be rolled, analysed exactly and simulated.
///
/// ```
/// use dryspell::{Draw, Facts, Mechanic, Stream};
///
/// /// Hits one time in three, but never twice in a row.
/// struct Cooldown;
///
/// impl Mechanic for Cooldown {
///     type State = bool;
///     type Outcome = bool;
///
///     fn start(&self, _: &mut impl Draw) -> bool {
///         false
///     }
///
///     fn step(&self, just_hit: &mut bool, _: &Facts, draw: &mut impl Draw) -> bool {
///         *just_hit = !*just_hit && draw.ratio(1, 3);
///         *just_hit
///     }
/// }
///
/// let mut proc = Cooldown.roller(Stream::new(1, "proc"));
/// assert!(!(proc.roll() && proc.roll()));
/// ```
///
/// The other methods are optional hints that let the analyser reach larger mechanics. It trusts
/// them; `Question::without_shortcuts` in `dryspell-odds` lets a test check them.
pub trait Mechanic {
    /// What one player's past rolls have left behind.
    type State: Clone + Eq + Hash;
    /// What a roll gives.
    type Outcome;

    /// The state before the first roll.
    fn start(&self, draw: &mut impl Draw) -> Self::State;

    /// One roll. It must depend on nothing but `self` and its arguments.
    fn step(&self, state: &mut Self::State, facts: &Facts, draw: &mut impl Draw) -> Self::Outcome;

    /// Puts the mechanic in play, with a state of its own and this stream.
    fn roller<D: Draw>(self, stream: D) -> Roller<Self, D>
    where
        Self: Sized,
    {
        Roller::new(self, stream)
    }

    /// Hint: forgets whatever in `state` cannot change a later outcome, such as a count that is
    /// only kept for display.
    fn simplify(&self, _state: &mut Self::State) {}

    /// Hint: a smaller mechanic whose outcomes fall in the classes of `label` exactly as this
    /// one's do. If it returns one, it also turns `state` into a state of that mechanic.
    #[doc(hidden)]
    fn focus(&self, _label: Label<Self::Outcome>, _state: Option<&mut Self::State>) -> Option<Self>
    where
        Self: Sized,
    {
        None
    }

    /// Hint: each outcome's share of the rolls in the long run, from the start and for any facts.
    fn shares(&self) -> Option<Vec<(Self::Outcome, Chance)>> {
        None
    }

    /// Hint: [`Self::start`] draws from the long-run distribution of rolls that begin at this state.
    #[doc(hidden)]
    fn steady_from(&self) -> Option<Self::State> {
        None
    }

    /// Hint: the most rolls from `state` until an outcome outside class 0.
    ///
    /// Give it only if every such outcome leads to one and the same state, and the other outcomes
    /// of a roll all lead to one state too. The analyser then follows the misses only for as long
    /// as their chance matters.
    #[doc(hidden)]
    fn renews_within(&self, _state: &Self::State, _label: Label<Self::Outcome>) -> Option<u64> {
        None
    }
}
