//! A mechanic in play.

use crate::{Draw, Facts, Mechanic, Stream};

/// A mechanic, one player's state and a stream, together.
///
/// ```
/// use dryspell::{Mechanic, Stream, YesNo};
///
/// let mut crit = YesNo::prd("25%")?.roller(Stream::new(42, "crit"));
/// let damage = if crit.roll() { 20 } else { 10 };
/// # assert!(damage >= 10);
/// # Ok::<(), dryspell::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Roller<M: Mechanic, D = Stream> {
    pub(crate) mechanic: M,
    pub(crate) state: M::State,
    pub(crate) stream: D,
}

impl<M: Mechanic, D: Draw> Roller<M, D> {
    pub(crate) fn new(mechanic: M, mut stream: D) -> Self {
        Self { state: mechanic.start(&mut stream), mechanic, stream }
    }

    /// Goes on from a [`Self::state`] and a [`Self::stream`] that were kept. This is how a mechanic
    /// of your own is saved.
    pub fn resume(mechanic: M, state: M::State, stream: D) -> Self {
        Self { mechanic, state, stream }
    }

    /// Rolls once, with every fact at its default.
    #[inline]
    pub fn roll(&mut self) -> M::Outcome {
        self.roll_with(Facts::NONE)
    }

    /// Rolls once, given these facts.
    #[inline]
    pub fn roll_with(&mut self, facts: &Facts) -> M::Outcome {
        self.mechanic.step(&mut self.state, facts, &mut self.stream)
    }

    /// Starts again, as for a new life. The stream goes on, so the old rolls do not repeat.
    pub fn reset(&mut self) {
        self.state = self.mechanic.start(&mut self.stream);
    }

    /// The outcomes that [`Self::roll`] will give, without end. Looking changes nothing.
    pub fn preview(&self) -> impl Iterator<Item = M::Outcome>
    where
        D: Clone,
    {
        let (mut state, mut stream) = (self.state.clone(), self.stream.clone());
        core::iter::repeat_with(move || self.mechanic.step(&mut state, Facts::NONE, &mut stream))
    }

    /// The definition.
    pub fn mechanic(&self) -> &M {
        &self.mechanic
    }

    /// Where the player stands.
    pub fn state(&self) -> &M::State {
        &self.state
    }

    /// The stream, as far as it has been drawn.
    pub fn stream(&self) -> &D {
        &self.stream
    }
}
