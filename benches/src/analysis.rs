//! Odds, beside Python's tools. Our times begin at the text of the definition.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use dryspell::{Dice, Rules, Weighted, YesNo};
use dryspell_odds::{DiceOdds, Figure, Odds, Overview, Question, Simulation};

use crate::{
    clock::{cold, race},
    python::Python,
    table::{self, Aim, row},
};

const EVENT: &str = include_str!("../event.toml");
const WAIT: &[Figure] = &[Figure::WaitMean, Figure::WaitSd, Figure::WaitP50, Figure::WaitP99];

struct Row {
    work: &'static str,
    ours: fn(u32) -> Result<Vec<f64>>,
    /// The size of the warm-up, and of the real problem.
    sizes: [u32; 2],
    peer: &'static str,
    /// Its name in `peers.py`.
    job: &'static str,
    /// The most that two numbers of the answers may differ by, as a share of those above 1.
    tolerance: f64,
    faster: f64,
}

#[rustfmt::skip]
const ROWS: [Row; 7] = [
    Row { work: "Simulate PRD for 10,000 players × 1,000 rolls, one core",
          ours: |players| session(players, 1), sizes: [500, 10_000],
          peer: "NumPy", job: "numpy_prd", tolerance: 0.02, faster: 3.0 },
    Row { work: "Seven featured copies, whole distribution",
          ours: copies, sizes: [2, 7],
          peer: "GGanalysis", job: "gganalysis_copies", tolerance: 1e-12, faster: 5.0 },
    Row { work: "Long-run rates of that banner",
          ours: rates, sizes: [25, 90],
          peer: "GGanalysis", job: "gganalysis_rates", tolerance: 1e-10, faster: 100.0 },
    Row { work: "Long-run rates of that banner",
          ours: rates, sizes: [25, 90],
          peer: "Storm", job: "storm_rates", tolerance: 1e-6, faster: 10.0 },
    Row { work: "Collect 10 items of weights 1 to 10",
          ours: collection, sizes: [3, 10],
          peer: "GGanalysis", job: "gganalysis_collection", tolerance: 1e-9, faster: 1000.0 },
    Row { work: "Distribution of 100d6",
          ours: |dice| totals(&format!("{dice}d6")), sizes: [5, 100],
          peer: "icepool", job: "icepool_sum", tolerance: 1e-12, faster: 100.0 },
    Row { work: "Distribution of 100d20kh10",
          ours: |dice| totals(&format!("{dice}d20kh10")), sizes: [11, 100],
          peer: "icepool", job: "icepool_highest", tolerance: 1e-12, faster: 100.0 },
];

pub(crate) fn run() -> Result<()> {
    let python = Python::install()?;
    table::comparison();
    for Row { work, ours, sizes, peer, job, tolerance, faster } in ROWS {
        let (answer, began, mut times) = (ours(sizes[1])?, Instant::now(), [f64::INFINITY; 2]);
        for _ in (0..25).take_while(|&round| round < 3 || began.elapsed().as_secs() < 25) {
            let theirs = python.run(job)?;
            let apart = distance(&answer, &theirs.answer);
            ensure!(apart <= tolerance, "{work}: {peer}'s answer is {apart:e} from ours");
            times = [times[0].min(cold(ours, sizes)), times[1].min(theirs.seconds)];
        }
        row(work, peer, times, Aim::Faster(faster));
    }
    ensure!(session(100_000, 1)? == session(100_000, 2)?, "the threads changed the result");
    let sides = [2, 1].map(|threads| {
        Box::new(move || cold(|players| session(players, threads), [500, 100_000])) as _
    });
    row("Simulate 100,000 players, two cores", "one core", race(21, sides), Aim::Faster(1.8));
    Ok(())
}

/// The shorter list counts as going on with zeros.
fn distance(a: &[f64], b: &[f64]) -> f64 {
    let at = |list: &[f64], place: usize| list.get(place).copied().unwrap_or(0.0);
    let apart = |place| (at(a, place) - at(b, place)).abs() / at(a, place).max(1.0);
    (0..a.len().max(b.len())).map(apart).fold(0.0, f64::max)
}

pub(crate) fn session(players: u32, threads: usize) -> Result<Vec<f64>> {
    let (crit, asked) = (YesNo::prd("25%")?, [Figure::SessionMean, Figure::DroughtChance]);
    let question = Question::yes_no(&crit).rolls(1000).drought(10).only(&asked);
    let odds = question.simulate(&Simulation::new(1).players(players.into()).threads(threads))?;
    asked.iter().map(|&figure| odds.get(figure).context("a figure is missing")).collect()
}

/// The chance of each wait from 1.
fn waits(odds: &Odds) -> Result<Vec<f64>> {
    Ok(dense(1, odds.wait().context("the wait is not exact")?.cells()))
}

fn dense(first: u64, cells: impl IntoIterator<Item = (u64, f64)>) -> Vec<f64> {
    let mut all = Vec::new();
    for (value, chance) in cells {
        all.resize((value - first) as usize, 0.0);
        all.push(chance);
    }
    all
}

pub(crate) fn copies(copies: u32) -> Result<Vec<f64>> {
    let rules = Rules::parse(EVENT)?;
    waits(
        &Question::about(rules.get("event")?, &["hero"])?
            .copies(copies.into())
            .only(WAIT)
            .exact()?,
    )
}

/// The peers give the three tiers. The overview has the featured groups and each item too.
pub(crate) fn rates(hard: u32) -> Result<Vec<f64>> {
    let pity = format!("soft = {}, step = \"6%\", hard = {hard}", hard - 16);
    let rules = Rules::parse(&EVENT.replace("soft = 74, step = \"6%\", hard = 90", &pity))?;
    let overview = Overview::exact(rules.get("event")?, rules.facts());
    let rate = |tier| overview.get(tier)?.get(Figure::Rate);
    ["five", "four", "three"].map(|tier| rate(tier).context("no exact rate")).into_iter().collect()
}

pub(crate) fn collection(size: u32) -> Result<Vec<f64>> {
    let items: Vec<u32> = (1..=size).collect();
    let table = Weighted::new(items.iter().map(|&item| (item, item)))?;
    waits(&Question::collecting(&table, &items).only(WAIT).exact()?)
}

/// The chance of each total from the least.
pub(crate) fn totals(dice: &str) -> Result<Vec<f64>> {
    let dice = Dice::new(dice)?;
    let (odds, least) = DiceOdds::exact(&dice).zip(dice.min()).context("no exact totals")?;
    Ok(dense(least as u64, odds.cells().map(|(total, chance)| (total as u64, chance))))
}
