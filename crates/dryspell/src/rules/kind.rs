//! What a mechanic needs in order to stand in a rules file, and the list of those that do.

use alloc::{boxed::Box, string::String, vec::Vec};
use core::any::Any;

use super::{Context, Fields, Named, Outcome, Visitor};
use crate::{
    Draw, Error, Facts, Item, Mechanic, Name, Result,
    save::{Memory, Remember},
};

/// A mechanic that a rules file can define.
pub(crate) trait Kind: Remember<Outcome: Named + Into<Outcome>> + Sized {
    /// The values of `kind` that it reads.
    const KINDS: &'static [&'static str];

    /// Whether this table is its own, where two mechanics share a `kind`.
    fn claims(_fields: &Fields) -> bool {
        true
    }

    fn read(kind: &str, fields: &Fields, context: &mut Context) -> Result<Self>;

    /// Every name that an outcome can answer to.
    fn outcomes(&self) -> Vec<Name>;

    /// Its kind and settings on one line.
    fn summary(&self) -> String;

    /// Sets a named counter in a state.
    fn set_counter(&self, _state: &mut Self::State, _counter: &str, _value: u32) -> Result<()> {
        Err(no_counters())
    }
}

fn no_counters() -> Error {
    Error::new("this kind of mechanic has no counters")
}

macro_rules! kinds {
    ($($name:ident($mechanic:ty)),* $(,)?) => {
        #[derive(Clone, Debug)]
        pub(crate) enum AnyMechanic {
            $($name($mechanic)),*
        }

        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum AnyState {
            $($name(<$mechanic as Mechanic>::State)),*
        }

        impl AnyMechanic {
            pub(super) fn kinds() -> Vec<&'static str> {
                let mut kinds = [$(<$mechanic>::KINDS),*].concat();
                kinds.sort_unstable();
                kinds.dedup();
                kinds
            }

            pub(super) fn read(kind: &str, fields: &Fields, context: &mut Context) -> Result<Self> {
                $(if <$mechanic>::KINDS.contains(&kind) && <$mechanic>::claims(fields) {
                    return <$mechanic as Kind>::read(kind, fields, context).map(Self::$name);
                })*
                Err(Error::unknown("kind", kind, Self::kinds()))
            }

            pub(crate) fn start(&self, draw: &mut impl Draw) -> AnyState {
                match self { $(Self::$name(own) => AnyState::$name(own.start(draw))),* }
            }

            /// `None` if the state is another kind's.
            #[inline]
            pub(crate) fn step(
                &self,
                state: &mut AnyState,
                facts: &Facts,
                draw: &mut impl Draw,
            ) -> Option<Outcome> {
                match (self, state) {
                    $((Self::$name(own), AnyState::$name(state)) => {
                        Some(own.step(state, facts, draw).into())
                    })*
                    _ => None,
                }
            }

            pub(super) fn outcomes(&self) -> Vec<Name> {
                match self { $(Self::$name(own) => own.outcomes()),* }
            }

            pub(crate) fn set_counter(&self, state: &mut AnyState, key: &str, to: u32) -> Result<()> {
                match (self, state) {
                    $((Self::$name(own), AnyState::$name(state)) => {
                        Kind::set_counter(own, state, key, to)
                    })*
                    _ => Err(no_counters()),
                }
            }

            pub(crate) fn remember(&self, state: &AnyState) -> Memory {
                match (self, state) {
                    $((Self::$name(own), AnyState::$name(state)) => own.remember(state),)*
                    _ => Memory::default(),
                }
            }

            pub(super) fn recall(&self, memory: &Memory) -> AnyState {
                match self { $(Self::$name(own) => AnyState::$name(own.recall(memory))),* }
            }

            pub(crate) fn summary(&self) -> String {
                match self { $(Self::$name(own) => own.summary()),* }
            }

            /// Each arm's test of the type is settled when it is compiled.
            #[inline(always)]
            pub(crate) fn typed<M: 'static>(&self) -> Option<&M> {
                match self { $(Self::$name(own) => (own as &dyn Any).downcast_ref()),* }
            }

            pub(super) fn visit<'a, V: Visitor<'a>>(&'a self, visitor: V) -> V::Output {
                match self { $(Self::$name(own) => visitor.visit(own)),* }
            }
        }

        impl AnyState {
            #[inline(always)]
            pub(crate) fn typed<S: 'static>(&self) -> Option<&S> {
                match self { $(Self::$name(state) => (state as &dyn Any).downcast_ref()),* }
            }

            pub(crate) fn into_any(self) -> Box<dyn Any + Send + Sync> {
                match self { $(Self::$name(state) => Box::new(state)),* }
            }

            #[inline(always)]
            pub(crate) fn typed_mut<S: 'static>(&mut self) -> Option<&mut S> {
                match self { $(Self::$name(state) => (state as &mut dyn Any).downcast_mut()),* }
            }
        }
    };
}

// Of those that share a `kind`, the first to claim a table reads it.
kinds! {
    BagOnce(crate::Once<crate::Bag<Item>>),
    Bag(crate::Bag<Item>),
    YesNo(crate::YesNo),
    History(crate::History<Item>),
    BreakerOnce(crate::Once<crate::StreakBreaker<Item>>),
    Breaker(crate::StreakBreaker<Item>),
    Bands(crate::Bands<Item>),
    Deck(crate::Deck<Item>),
    Raffle(crate::Raffle<Item>),
    Weighted(crate::Weighted<Item>),
    Dice(crate::Dice),
    Table(crate::Table<Name>),
    Chain(crate::Chain),
    Banner(crate::Banner<Name>),
}
