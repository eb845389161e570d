//! What a mechanic needs in order to stand in a rules file, and the list of those that do.

use alloc::vec::Vec;
use core::{any::Any, fmt};

use super::{Context, Fields, Named, Outcome, Visitor};
use crate::{Draw, Error, Facts, Mechanic, Name, Result};

/// A mechanic that a rules file can define. `Display` gives its kind and settings on one line.
pub(crate) trait Kind: Mechanic<Outcome: Named> + fmt::Display + Sized {
    /// The values of `kind` that it reads.
    const KINDS: &'static [&'static str];

    /// Whether this table is its own, where two mechanics share a `kind`.
    fn claims(_fields: &Fields) -> bool {
        true
    }

    fn read(kind: &str, fields: &Fields, context: &mut Context) -> Result<Self>;

    /// Every name that an outcome can answer to.
    fn outcomes(&self) -> Vec<Name>;

    fn wrap(outcome: Self::Outcome) -> Outcome;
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
                #[allow(unreachable_patterns)]
                match (self, state) {
                    $((Self::$name(own), AnyState::$name(state)) => {
                        Some(<$mechanic>::wrap(own.step(state, facts, draw)))
                    })*
                    _ => None,
                }
            }

            pub(super) fn outcomes(&self) -> Vec<Name> {
                match self { $(Self::$name(own) => own.outcomes()),* }
            }

            pub(crate) fn as_any(&self) -> &dyn Any {
                match self { $(Self::$name(own) => own),* }
            }

            pub(super) fn visit<'a, V: Visitor<'a>>(&'a self, visitor: V) -> V::Output {
                match self { $(Self::$name(own) => visitor.visit(own)),* }
            }
        }

        impl AnyState {
            pub(crate) fn as_any(&self) -> &dyn Any {
                match self { $(Self::$name(state) => state),* }
            }

            pub(crate) fn as_any_mut(&mut self) -> &mut dyn Any {
                match self { $(Self::$name(state) => state),* }
            }
        }

        impl fmt::Display for AnyMechanic {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self { $(Self::$name(own) => own.fmt(f)),* }
            }
        }
    };
}

kinds! {
    YesNo(crate::YesNo),
}
