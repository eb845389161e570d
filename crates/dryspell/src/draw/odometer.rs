//! A [`Draw`] that takes every branch in turn.

use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use crate::{Draw, Stream};

/// The most draws on one branch. A loop that redraws until it is satisfied has no longest branch.
const DEEPEST: usize = 4096;

/// Replays a function once for each way in which its draws can fall, turning the last draw fastest.
pub struct Odometer {
    wheels: Vec<Wheel>,
    depth: usize,
    chance: f64,
    /// What is left of the budget. A draw costs 1.
    fuel: u64,
    /// Finishes a branch that went too deep, since nothing can interrupt the mechanic's code.
    escape: Option<Stream>,
}

/// A draw that stands at the tickets from `ticket` up to `end`, of `total`.
struct Wheel {
    ticket: u64,
    end: u64,
    total: u64,
}

impl Odometer {
    /// One that may take so many draws.
    pub fn new(fuel: u64) -> Self {
        Self { wheels: Vec::new(), depth: 0, chance: 1.0, fuel, escape: None }
    }

    /// Gives `each` every result of `run` with its chance. A branch costs `toll` and its draws.
    #[inline]
    pub fn branches<T>(
        &mut self,
        toll: u64,
        mut run: impl FnMut(&mut Self) -> T,
        mut each: impl FnMut(T, f64) -> Option<()>,
    ) -> Option<()> {
        self.wheels.clear();
        loop {
            (self.depth, self.chance) = (0, 1.0);
            let result = run(self);
            self.escape.is_none().then_some(())?;
            self.fuel = self.fuel.checked_sub(toll + self.depth as u64)?;
            each(result, self.chance)?;
            while self.wheels.pop_if(|wheel| wheel.end == wheel.total).is_some() {}
            let Some(wheel) = self.wheels.last_mut() else { return Some(()) };
            wheel.ticket = wheel.end;
        }
    }

    #[cold]
    fn escape(&mut self, total: u64) -> u64 {
        self.escape.get_or_insert_with(|| Stream::new(0, "escape")).below(total)
    }
}

impl Draw for Odometer {
    #[inline]
    fn ticket<T>(&mut self, total: u64, owner: impl FnOnce(u64) -> (T, u64)) -> T {
        if total <= 1 {
            return owner(0).0;
        }
        if self.depth == DEEPEST {
            return owner(self.escape(total)).0;
        }
        if self.depth == self.wheels.len() {
            self.wheels.push(Wheel { ticket: 0, end: 0, total });
        }
        let wheel = &mut self.wheels[self.depth];
        let (prize, end) = owner(wheel.ticket);
        wheel.end = end.clamp(wheel.ticket + 1, wheel.total);
        self.chance *= (wheel.end - wheel.ticket) as f64 / total as f64;
        self.depth += 1;
        prize
    }
}

/// The bytes in a state, wherever it keeps them.
pub fn footprint(state: &impl Hash) -> u64 {
    struct Counter(u64);

    impl Hasher for Counter {
        fn finish(&self) -> u64 {
            self.0
        }

        fn write(&mut self, bytes: &[u8]) {
            self.0 += bytes.len() as u64;
        }
    }

    let mut counter = Counter(size_of_val(state) as u64);
    state.hash(&mut counter);
    counter.finish()
}
