//! A roster's memory and time, beside a hash map of states on one shared stream.

use std::{collections::HashMap, hint::black_box, time::Instant};

use dryspell::{Draw, Facts, Luck, Mechanic, Result, Roster, Rules, Stream, YesNo};

const ROLLS: u32 = 5_000_000;

/// The bytes that each player adds, and the nanoseconds of a roll by a random one.
fn measure(players: u64, mut roll: impl FnMut(u64) -> bool) -> (f64, f64) {
    let memory = allocation_counter::measure(|| (0..players).for_each(|player| _ = roll(player)));
    let (mut order, start) = (Stream::new(1, "order"), Instant::now());
    (0..ROLLS).for_each(|_| _ = black_box(roll(order.below(players))));
    (
        memory.bytes_current as f64 / players as f64,
        start.elapsed().as_nanos() as f64 / f64::from(ROLLS),
    )
}

fn main() -> Result<()> {
    let rules = Rules::parse("crit = { kind = 'prd', chance = '25%' }")?;
    let (handle, crit) = (rules.handle("crit")?, YesNo::prd("25%")?);
    for players in [1_000_000, 10_000_000] {
        let mut roster = Roster::new(&rules, 1);
        let (bytes, time) = measure(players, move |player| roster.hit(player, handle) == Ok(true));
        let (mut map, mut stream) = (HashMap::<u64, Luck>::new(), Stream::new(1, "crit"));
        let (map_bytes, map_time) = measure(players, |player| {
            crit.step(map.entry(player).or_default(), Facts::NONE, &mut stream)
        });
        println!(
            "{players} pairs: roster {bytes:.1} bytes, {time:.0} ns; map {map_bytes:.1} bytes, {map_time:.0} ns; time ratio {:.2}",
            time / map_time
        );
    }
    Ok(())
}
