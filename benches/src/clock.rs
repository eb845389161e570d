//! Timing. The sides of a row take turns, so that a busy spell of the machine falls on both.

use std::{hint::black_box, time::Instant};

/// Gives the seconds that one unit of work took.
pub(crate) type Sample<'a> = Box<dyn FnMut() -> f64 + 'a>;

/// The least seconds of each side. Whatever else the machine does can only add to a time.
pub(crate) fn race<const N: usize>(rounds: usize, mut sides: [Sample; N]) -> [f64; N] {
    let rounds: Vec<[f64; N]> = (0..rounds).map(|_| sides.each_mut().map(|side| side())).collect();
    std::array::from_fn(|side| rounds.iter().map(|round| round[side]).fold(f64::INFINITY, f64::min))
}

/// Calls `call` in a loop, and adds up what it gives. The compiler is told nothing of `subject`.
pub(crate) fn looped<'a, S: 'a>(
    calls: u32,
    mut subject: S,
    call: impl Fn(&mut S) -> u64 + 'a,
) -> Sample<'a> {
    #[inline(never)]
    fn total<S>(calls: u32, subject: &mut S, call: &impl Fn(&mut S) -> u64) -> u64 {
        (0..calls).fold(0, |sum, _| sum.wrapping_add(call(subject)))
    }
    Box::new(move || {
        let start = Instant::now();
        black_box(total(calls, black_box(&mut subject), &call));
        start.elapsed().as_secs_f64() / f64::from(calls)
    })
}

/// Times one job as `peers.py` does: on a new thread, where the analyser has cached no plan for a
/// transform, and after the same job on a smaller problem.
pub(crate) fn cold<T>(job: impl Fn(u32) -> T + Sync, [small, real]: [u32; 2]) -> f64 {
    let timed = || {
        black_box(job(small));
        let start = Instant::now();
        black_box(job(real));
        start.elapsed().as_secs_f64()
    };
    std::thread::scope(|scope| scope.spawn(timed).join())
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
