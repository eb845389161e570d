//! A pool that is not refilled.

use crate::{Draw, Facts, Label, Mechanic};

/// A [`Bag`](crate::Bag) or a [`StreakBreaker`](crate::StreakBreaker) that gives `None` once it is
/// empty, instead of refilling. A box gacha is one.
#[derive(Clone, Debug)]
pub struct Once<M>(pub(super) M);

#[allow(unreachable_pub, reason = "it seals a public bound")]
pub trait Pool: Mechanic<Outcome: Clone> {
    /// The slots that are still to be dealt.
    fn left(state: &Self::State) -> u64;
}

impl<M: Pool> Once<M> {
    /// How many are still to be dealt.
    pub fn left(&self, state: &M::State) -> u64 {
        M::left(state)
    }
}

impl<M: Pool> Mechanic for Once<M> {
    type State = M::State;
    type Outcome = Option<M::Outcome>;

    fn start(&self, draw: &mut impl Draw) -> M::State {
        self.0.start(draw)
    }

    #[inline]
    fn step(&self, state: &mut M::State, facts: &Facts, draw: &mut impl Draw) -> Self::Outcome {
        (M::left(state) > 0).then(|| self.0.step(state, facts, draw))
    }

    fn simplify(&self, state: &mut M::State) {
        self.0.simplify(state);
    }

    fn focus(&self, label: Label<Self::Outcome>, state: Option<&mut M::State>) -> Option<Self> {
        self.0.focus(&|outcome| label(&Some(outcome.clone())), state).map(Self)
    }
}
