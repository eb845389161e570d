//! Rolls the real mechanic for one batch of players.

use dryspell::{Mechanic, Stream};

use super::{Batch, Tally};
use crate::{Figure, question::Terms, subject::Collection};

pub(crate) struct Player<'a, M: Mechanic, Q> {
    pub(crate) mechanic: &'a M,
    pub(crate) quantity: &'a Q,
    pub(crate) collection: Option<&'a Collection<'a, M::Outcome>>,
    pub(crate) from: Option<&'a M::State>,
    pub(crate) terms: &'a Terms<'a>,
}

/// The streaks that a player is on, and their longest so far.
#[derive(Default)]
struct Streaks {
    misses: u64,
    hits: u64,
    most_misses: u64,
    most_hits: u64,
}

impl Streaks {
    #[inline(always)]
    fn count(&mut self, hit: bool) {
        self.misses = (self.misses + 1) * u64::from(!hit);
        self.hits = (self.hits + 1) * u64::from(hit);
        self.most_misses = self.most_misses.max(self.misses);
        self.most_hits = self.most_hits.max(self.hits);
    }

    fn record(&self, tally: &mut Tally) {
        tally.longest_drought = tally.longest_drought.max(self.most_misses);
        tally.longest_run = tally.longest_run.max(self.most_hits);
    }
}

impl<M: Mechanic, Q: Fn(&M::Outcome) -> u64> Player<'_, M, Q> {
    pub(crate) fn play(&self, batch: &Batch) -> Tally {
        use Figure::{DroughtChance, RunChance, SessionMean};
        let mut tally = Tally::default();
        if self.terms.wants_wait() || self.terms.wants([SessionMean, DroughtChance, RunChance]) {
            // Whether a player's wait counts is settled before they play, which keeps it unbiased.
            let mut spare = if self.terms.wants_wait() { batch.patience } else { 0 };
            for player in batch.newcomers.clone() {
                let stream = Stream::at(batch.seed, "newcomer", player, 0, 0);
                let patience = if spare > 0 { batch.patience } else { 0 };
                spare = spare.saturating_sub(self.newcomer(stream, patience, &mut tally));
            }
        }
        if self.terms.wants_long_run()
            || self.terms.wants([Figure::LongestDrought, Figure::LongestRun])
        {
            self.veteran(batch, &mut tally);
        }
        tally
    }

    fn start(&self, stream: &mut Stream) -> M::State {
        self.from.cloned().unwrap_or_else(|| self.mechanic.start(stream))
    }

    #[inline(always)]
    fn roll(&self, state: &mut M::State, stream: &mut Stream) -> u64 {
        (self.quantity)(&self.mechanic.step(state, self.terms.facts, stream))
    }

    /// Plays a session, and up to `patience` more rolls to end the wait. Returns how many more.
    fn newcomer(&self, mut stream: Stream, patience: u64, tally: &mut Tally) -> u64 {
        let (terms, session) = (self.terms, self.terms.rolls.unwrap_or(0));
        let mut state = self.start(&mut stream);
        let mut owned = vec![false; self.collection.map_or(0, |collection| collection.size)];
        let mut missing = self.collection.map_or(terms.copies, |all| all.size as u64);
        let (mut streaks, mut rolls) = (Streaks::default(), 0);
        while missing > 0 && rolls < session + patience {
            let outcome = self.mechanic.step(&mut state, terms.facts, &mut stream);
            let hit = (self.quantity)(&outcome) > 0;
            match self.collection {
                None => missing -= u64::from(hit),
                Some(collection) => (collection.find)(&outcome, &mut |index| {
                    missing -= u64::from(!std::mem::replace(&mut owned[index], true));
                }),
            }
            rolls += 1;
            if rolls <= session {
                streaks.count(hit);
                tally.session_hits += u64::from(hit);
            }
        }
        let mut hits = 0;
        for _ in rolls..session {
            let hit = self.roll(&mut state, &mut stream) > 0;
            streaks.count(hit);
            hits += u64::from(hit);
        }
        streaks.record(tally);
        tally.players += 1;
        tally.session_hits += hits;
        tally.finished += u64::from(missing == 0 && rolls <= session);
        tally.droughts += u64::from(terms.drought.is_some_and(|long| streaks.most_misses >= long));
        tally.runs += u64::from(terms.run.is_some_and(|long| streaks.most_hits >= long));
        match missing {
            _ if patience == 0 => {}
            0 => tally.waits.add(rolls, 1),
            _ => tally.waits.unfinished += 1,
        }
        rolls.saturating_sub(session)
    }

    fn veteran(&self, batch: &Batch, tally: &mut Tally) {
        let (mut stream, warm_up) = batch.veteran();
        let mut state = self.start(&mut stream);
        let first = state.clone();
        let mut roll = || self.roll(&mut state, &mut stream);
        (0..warm_up).for_each(|_| _ = roll());
        let mut streaks = Streaks::default();
        for _ in 0..batch.career {
            let quantity = roll();
            if quantity > 0 {
                tally.gaps.add(streaks.misses + 1, u64::from(tally.hits > 0));
                tally.hits += 1;
                tally.quantity += u128::from(quantity);
            }
            streaks.count(quantity > 0);
        }
        tally.rolls = batch.career;
        tally.remembers = differ(self.mechanic, [first, state.clone()]);
        let mut roll = || self.roll(&mut state, &mut stream);
        // Dropping the gap in progress would favour short ones.
        if tally.hits > 0 {
            match (1..=batch.patience).find(|_| roll() > 0) {
                Some(more) => tally.gaps.add(streaks.misses + more, 1),
                None => tally.gaps.unfinished += 1,
            }
        }
        streaks.record(tally);
    }
}

/// Whether two states differ in a way that matters.
pub(crate) fn differ<M: Mechanic>(mechanic: &M, mut states: [M::State; 2]) -> bool {
    states.iter_mut().for_each(|state| mechanic.simplify(state));
    states[0] != states[1]
}
