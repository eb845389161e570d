//! Rolls, beside other Rust crates. Both sides draw from a [`Stream`], except fastrand.

use std::{collections::HashMap, hint::black_box};

use anyhow::{Result, anyhow, ensure};
use dryspell::{
    Chance, Dice, Draw, Facts, Game, Luck, Mechanic, Roster, Rules, Stream, Weights, YesNo,
};
use rand::{
    distr::{Bernoulli, Distribution, weighted::WeightedIndex},
    seq::SliceRandom,
};
use rand_distr::weighted::WeightedAliasIndex;
use tyche::dice::{DieRoll, Roller};

use crate::{
    clock::{Sample, looped, race},
    table::{self, Aim, row},
};

const ROUNDS: usize = 600;
const CALLS: u32 = 200_000;

pub(crate) fn stream() -> Stream {
    Stream::new(1, "bench")
}

pub(crate) fn run() -> Result<()> {
    table::comparison();
    yes_no()?;
    [16, 1000, 1_000_000].into_iter().try_for_each(pick)?;
    [52, 10_000].into_iter().for_each(shuffle);
    dice()?;
    by_handle()?;
    roster()
}

fn typed(mechanic: impl Mechanic<Outcome = bool> + 'static) -> Sample<'static> {
    looped(CALLS, mechanic.roller(stream()), |roller| roller.roll().into())
}

fn yes_no() -> Result<()> {
    let five_star = YesNo::pure("0.6%")?.soft_pity(74, "6%")?.hard_pity(90)?;
    let rows = [
        ("Pure 25%, as a `Chance`", typed(Chance::new("25%")?), 1.1),
        ("Pure 25%, as a `YesNo` that counts misses", typed(YesNo::pure("25%")?), 1.1),
        ("PRD 25%", typed(YesNo::prd("25%")?), 2.5),
        ("PRD 0.1%", typed(YesNo::prd("0.1%")?), 2.5),
        ("5%, hard pity at 40", typed(YesNo::pure("5%")?.hard_pity(40)?), 2.5),
        ("0.6%, soft and hard pity", typed(five_star), 2.5),
        ("Window 10%", typed(YesNo::window("10%")?), 2.5),
        ("Accumulator 30%", typed(YesNo::accumulator("30%")?), 2.5),
    ];
    for (work, ours, most) in rows {
        let plain = (Bernoulli::new(0.25)?, stream());
        let theirs = looped(CALLS, plain, |(plain, stream)| plain.sample(stream).into());
        row(work, "rand `Bernoulli`", race(ROUNDS, [ours, theirs]), Aim::Within(most));
    }
    Ok(())
}

pub(crate) fn weights(entries: u32) -> Vec<u32> {
    let mut stream = stream();
    (0..entries).map(|_| 1 + stream.below(100) as u32).collect()
}

pub(crate) fn picks(weights: &[u32]) -> Result<Sample<'static>> {
    let table = (Weights::new(weights.iter().copied())?, stream());
    Ok(looped(CALLS, table, |(table, stream)| stream.pick(table) as u64))
}

fn pick(entries: u32) -> Result<()> {
    fn theirs(table: impl Distribution<usize> + 'static) -> Sample<'static> {
        looped(CALLS, (table, stream()), |(table, stream)| table.sample(stream) as u64)
    }
    let weights = weights(entries);
    let search = theirs(WeightedIndex::new(&weights)?);
    let alias = theirs(WeightedAliasIndex::new(weights.clone())?);
    let [ours, search, alias] =
        race(ROUNDS / entries.ilog10() as usize, [picks(&weights)?, search, alias]);
    let peer = if alias < search { "rand `WeightedAliasIndex`" } else { "rand `WeightedIndex`" };
    row(&format!("Weighted pick of {entries}"), peer, [ours, alias.min(search)], Aim::Faster(2.5));
    Ok(())
}

fn shuffle(size: u32) {
    fn side<R: 'static>(size: u32, rng: R, go: fn(&mut R, &mut [u32])) -> Sample<'static> {
        looped(CALLS / size, (rng, (0..size).collect::<Vec<_>>()), move |(rng, items)| {
            go(rng, black_box(items));
            items[0].into()
        })
    }
    let sides = [
        side(size, stream(), Draw::shuffle),
        side(size, stream(), |stream, items| items.shuffle(stream)),
        side(size, fastrand::Rng::with_seed(1), fastrand::Rng::shuffle),
    ];
    let ([ours, rand, fastrand], work) = (race(ROUNDS, sides), format!("Shuffle {size}"));
    row(&work, "rand", [ours, rand], Aim::Faster(2.0));
    row(&work, "fastrand", [ours, fastrand], Aim::Within(1.0));
}

struct Tyche(Stream);

impl Roller for Tyche {
    fn roll_die(&mut self, sides: u8) -> DieRoll {
        DieRoll::new(1 + self.0.below(sides.into()) as u8)
    }
}

fn dice() -> Result<()> {
    let ours = Dice::new("4d6kh3")?;
    let theirs: tyche::Dice = "4d6kh3".parse().map_err(|error| anyhow!("{error}"))?;
    let roll = |(dice, roller): &mut (tyche::Dice, Tyche)| {
        roller.roll(dice, true).and_then(|rolled| rolled.total()).map_or(0, u64::from)
    };
    let mut theirs = (theirs, Tyche(stream()));
    let mean = (0..CALLS).map(|_| roll(&mut theirs)).sum::<u64>() as f64 / f64::from(CALLS);
    ensure!((mean - dryspell_odds::DiceOdds::new(&ours)?.mean()).abs() < 0.03, "tyche differs");
    let ours = looped(CALLS, (ours, stream()), |(dice, stream)| dice.roll(stream) as u64);
    let times = race(ROUNDS, [ours, looped(CALLS / 8, theirs, roll)]);
    row("Roll 4d6kh3, parsed", "tyche", times, Aim::Faster(5.0));
    Ok(())
}

const CRIT: &str = "crit = { kind = 'prd', chance = '25%' }";

fn by_handle() -> Result<()> {
    let rules = Rules::parse(CRIT)?;
    let game = || Ok::<_, dryspell::Error>((Game::new(&rules, 1), rules.handle("crit")?));
    let hit = looped(CALLS, game()?, |(game, crit)| game.hit(*crit).is_ok_and(|hit| hit).into());
    let roll = looped(CALLS, game()?, |(game, crit)| {
        game.roll(*crit).is_ok_and(|outcome| outcome.is_hit()).into()
    });
    for (call, mut ours) in [("hit", hit), ("roll", roll)] {
        let allocations = allocation_counter::measure(|| _ = ours()).count_total;
        let work = format!("PRD by handle, `Game::{call}`, with {allocations} allocations");
        let times = race(ROUNDS, [ours, typed(YesNo::prd("25%")?)]);
        row(&work, "our typed value", times, Aim::Within(2.0));
    }
    Ok(())
}

/// Rolls by players in random order, and the bytes that each player holds.
fn crowd(players: u64, mut roll: impl FnMut(u64) -> bool + 'static) -> (Sample<'static>, f64) {
    let memory = allocation_counter::measure(|| (0..players).for_each(|player| _ = roll(player)));
    let sample =
        looped(CALLS / 8, (roll, stream()), move |(roll, order)| roll(order.below(players)).into());
    (sample, memory.bytes_current as f64 / players as f64)
}

pub(crate) fn rostered(players: u64) -> Result<(Sample<'static>, f64)> {
    let rules = Rules::parse(CRIT)?;
    let (mut roster, crit) = (Roster::new(&rules, 1), rules.handle("crit")?);
    Ok(crowd(players, move |player| roster.hit(player, crit).is_ok_and(|hit| hit)))
}

fn roster() -> Result<()> {
    let (crit, mut map, mut shared) = (YesNo::prd("25%")?, HashMap::<u64, Luck>::new(), stream());
    let (ours, bytes) = rostered(1_000_000)?;
    let (theirs, map_bytes) = crowd(1_000_000, move |player| {
        crit.step(map.entry(player).or_default(), Facts::NONE, &mut shared)
    });
    let work = format!("PRD in a roster of a million, {bytes:.0} bytes each");
    let peer = format!("a `HashMap` on one stream, {map_bytes:.0} bytes each");
    row(&work, &peer, race(ROUNDS / 10, [ours, theirs]), Aim::None);
    Ok(())
}
