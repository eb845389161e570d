//! How often the audit raises an alarm, on honest logs and on rigged ones.

use anyhow::Result;
use dryspell::{Draw, Game, Rules, Stream};
use dryspell_odds::{Audit, Verdict};

use crate::table;

const LOGS: u32 = 2000;
const RULES: &str = "
    pure = { kind = 'pure', chance = '25%' }
    pure_cut = { kind = 'pure', chance = '20%' }
    prd = { kind = 'prd', chance = '25%' }
    prd_cut = { kind = 'prd', constant = 0.0678 }
    rare = { kind = 'pure', chance = '0.2%' }
    pity = { kind = 'pure', chance = '5%', pity.hard = 40 }
    pity_cut = { kind = 'pure', chance = '4%', pity.hard = 40 }
    bag = { kind = 'bag', chance = '30%', size = 20 }
    window = { kind = 'window', chance = '10%' }
    history = { kind = 'history', items = ['I', 'O', 'T', 'S', 'Z'], memory = 2, tries = 2 }
    stat = { kind = 'dice', roll = '4d6kh3' }
    chest = { kind = 'table', entries = [{ item = 'gold', weight = 9 }, { item = 'gem', weight = 1 }, { item = 'key', gate = 'prd' }] }
    banner = { kind = 'banner', tiers = [
        { name = 'five', chance = '2%', pity.hard = 30, featured = { share = '50%', guarantee = 1, items = ['hero'] }, items = ['knight'] },
        { name = 'four', chance = '10%', pity.hard = 6 }, { name = 'three' } ] }";

/// What is said of the log, the mechanic that it is said to be from, and the one that it is from.
const ROWS: [(&str, &str, &str); 14] = [
    ("Honest: pure 25%", "pure", "pure"),
    ("Honest: pure 0.2%", "rare", "rare"),
    ("Honest: PRD 25%", "prd", "prd"),
    ("Honest: 5% with hard pity at 40", "pity", "pity"),
    ("Honest: a bag of 6 hits in 20", "bag", "bag"),
    ("Honest: a 10% window", "window", "window"),
    ("Honest: a history of five pieces", "history", "history"),
    ("Honest: 4d6kh3", "stat", "stat"),
    ("Honest: a table with a gate", "chest", "chest"),
    ("Honest: a banner of three tiers", "banner", "banner"),
    ("Rigged: pure 25% cut by a fifth", "pure", "pure_cut"),
    ("Rigged: 5% cut by a fifth, under hard pity", "pity", "pity_cut"),
    ("Rigged: PRD's constant cut by a fifth", "prd", "prd_cut"),
    ("Rigged: PRD passed off as pure", "pure", "prd"),
];

/// The players, the rolls of each, and whether they begin at the start without the audit being told.
const SHAPES: [(u64, u64, bool); 4] =
    [(1, 200, false), (1, 1000, false), (1, 5000, false), (100, 50, true)];

pub(crate) fn run() -> Result<()> {
    let rules = Rules::parse(RULES)?;
    table::header(&["Log", "200 rolls", "1,000", "5,000", "100 new players × 50"]);
    for (label, claimed, real) in ROWS {
        print!("| {label} |");
        for shape in SHAPES {
            let alarms =
                (0..LOGS).map(|seed| alarm(&rules, [claimed, real], shape, seed).map(u32::from));
            print!(" {:.1}% |", f64::from(100 * alarms.sum::<Result<u32>>()?) / f64::from(LOGS));
        }
        println!();
    }
    Ok(())
}

fn alarm(
    rules: &Rules,
    [claimed, real]: [&str; 2],
    (players, rolls, fresh): (u64, u64, bool),
    seed: u32,
) -> Result<bool> {
    let (mut game, mut log) = (Game::new(rules, seed), Vec::new());
    for player in 0..players {
        [real, "prd"].into_iter().try_for_each(|name| game.reset(name))?;
        let unlogged = if fresh { 0 } else { Stream::new(seed, "unlogged").below(200) };
        (0..unlogged).try_for_each(|_| game.roll(real).map(drop))?;
        for _ in 0..rolls {
            log.push((player.to_string(), game.roll(real)?.to_string()));
        }
    }
    let rows = log.iter().zip(1..).map(|((player, outcome), row)| (row, &**player, &**outcome));
    Ok(Audit::new(rules.get(claimed)?).without_luck().run(rows)?.verdict() != Verdict::Consistent)
}
