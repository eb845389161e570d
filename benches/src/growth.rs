//! How cost grows at ten times the usual size.

use anyhow::{Context, Result};
use dryspell::{Bag, Dice, Mechanic, Rules};
use dryspell_odds::{Figure, Question};

use crate::{
    analysis,
    clock::{Sample, cold, looped, race},
    rolls::{self, stream},
    table::{self, digits, time},
};

type Work = (&'static str, u32, fn(u32) -> Result<Sample<'static>>);

const WORKS: [Work; 11] = [
    ("A weighted pick, by entries", 1000, |entries| rolls::picks(&rolls::weights(entries))),
    ("A draw from a bag, by its different items", 100, bag),
    ("A roll of Nd6, dropping the lowest two", 10, dice),
    ("A roll in a roster, by players", 1_000_000, |all| Ok(rolls::rostered(all.into())?.0)),
    ("The rate of an item in a table, by entries", 1000, |size| once(size, table_rate)),
    ("The distribution of Nd6", 100, |n| once(n, |n| analysis::totals(&format!("{n}d6")))),
    ("The distribution of Nd20kh10", 100, |n| {
        once(n, |n| analysis::totals(&format!("{n}d20kh10")))
    }),
    ("A banner's rates, by hard pity and so by states", 90, |hard| once(hard, analysis::rates)),
    ("The wait for featured copies", 7, |copies| once(copies, analysis::copies)),
    ("The wait to collect items of weights 1 to N", 10, |size| once(size, analysis::collection)),
    ("A simulation, by players", 10_000, |all| once(all, |all| analysis::session(all, 1))),
];

pub(crate) fn run() -> Result<()> {
    table::header(&["Work", "Size", "Time", "At ten times the size", "Growth"]);
    for (work, size, sample) in WORKS {
        let [small, large] = race(9, [sample(size)?, sample(10 * size)?]);
        let growth = digits(large / small);
        println!("| {work} | {size} | {} | {} | {growth}× |", time(small), time(large));
    }
    Ok(())
}

/// The job must succeed, which for an analysis means that it was exact.
fn once(size: u32, job: fn(u32) -> Result<Vec<f64>>) -> Result<Sample<'static>> {
    job(size)?;
    Ok(Box::new(move || cold(job, [size / 3, size])))
}

fn bag(items: u32) -> Result<Sample<'static>> {
    Ok(looped(1_000_000, Bag::new(0..items)?.roller(stream()), |bag| bag.roll().into()))
}

fn dice(count: u32) -> Result<Sample<'static>> {
    let dice = Dice::new(&format!("{count}d6dl2"))?;
    Ok(looped(100_000, (dice, stream()), |(dice, stream)| dice.roll(stream) as u64))
}

fn table_rate(entries: u32) -> Result<Vec<f64>> {
    let entry = |(item, weight)| format!("{{ item = 'item {item}', weight = {weight} }},\n");
    let entries: String = rolls::weights(entries).into_iter().enumerate().map(entry).collect();
    let rules = Rules::parse(&format!("[chest]\nkind = 'table'\nentries = [{entries}]"))?;
    let odds = Question::about(rules.get("chest")?, &["item 7"])?.exact()?;
    Ok(vec![odds.get(Figure::Rate).context("no exact rate")?])
}
