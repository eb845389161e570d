//! Pity, stage by stage, and guarantees in a player's words.

use std::collections::BTreeMap;

use dryspell::{Banner, Name, Rule, Table, YesNo, structure};

use super::items;
use crate::{
    Figure, Odds,
    words::{counted, fine_percent},
};

/// The chance by the number of the try since something last came.
pub(super) struct Stages {
    pub(super) of: String,
    /// The first try, the last if there is one, and their chance.
    pub(super) rows: Vec<(u64, Option<u64>, f64)>,
    /// Whether only some tries are listed.
    pub(super) is_sampled: bool,
    /// Whether it is a gate, which is only one step on the way to a drop.
    pub(super) is_gate: bool,
}

/// Past this many stages, only that many are listed.
const MOST_STAGES: u64 = 200;
/// The most tries that are looked at one by one.
const MOST_TRIES: u64 = 100_000;

pub(super) fn stages(rule: &Rule) -> Vec<Stages> {
    let tiers = rule
        .mechanic::<Banner<Name>>()
        .map(structure::banner)
        .into_iter()
        .flat_map(|all| all.tiers);
    let mut counters: Vec<(String, &YesNo)> =
        tiers.filter_map(|tier| Some((tier.name.to_string(), tier.luck?))).collect();
    counters.extend(rule.mechanic().map(|own| (rule.name().into(), own)));
    let mut gates: BTreeMap<&Name, (Vec<&str>, &YesNo)> = BTreeMap::new();
    for table in rule
        .mechanic::<Table<Name>>()
        .into_iter()
        .flat_map(|table| structure::table(table).family())
    {
        for entry in table.entries.iter().map(structure::entry) {
            let Some((gate, gives)) =
                entry.gate.zip(entry.prize.0.map(Name::as_str).or(entry.prize.1))
            else {
                continue;
            };
            gates.entry(gate.name()).or_insert((Vec::new(), gate.mechanic())).0.push(gives);
        }
    }
    counters.extend(gates.into_values().map(|(mut gives, gate)| {
        gives.dedup();
        (format!("the pity roll for {}", gives.join(" or ")), gate)
    }));
    counters
        .into_iter()
        .filter_map(|(of, mechanic)| of_counter(of, mechanic, rule.kind() == "table"))
        .collect()
}

fn of_counter(of: String, mechanic: &YesNo, is_gate: bool) -> Option<Stages> {
    let certain = structure::after_misses(mechanic, 0).rolls_left();
    let last = structure::pity(mechanic).settled?.min(certain.unwrap_or(u64::MAX));
    let chance = |at: u64| {
        Some(structure::chance_after(mechanic, at - 1)).map(|(hits, of)| hits as f64 / of as f64)
    };
    let mut rows: Vec<(u64, Option<u64>, f64)> = Vec::new();
    for at in 1..=last.min(MOST_TRIES) {
        match rows.last_mut() {
            Some((_, end, same)) if Some(*same) == chance(at) => *end = Some(at),
            _ => rows.push((at, Some(at), chance(at)?)),
        }
    }
    let is_sampled = last > MOST_TRIES || rows.len() as u64 > MOST_STAGES;
    if is_sampled {
        let tries = (1..last).step_by(last.div_ceil(MOST_STAGES) as usize).chain([last]);
        rows = tries.map(|at| Some((at, Some(at), chance(at)?))).collect::<Option<_>>()?;
    }
    rows.last_mut()?.1 = certain;
    (rows.len() > 1).then_some(Stages { of, rows, is_sampled, is_gate })
}

/// Each sentence begins with a word of ours.
pub(super) fn sentences(rule: &Rule, items: &[(Name, Odds)]) -> Vec<String> {
    let (roll, rolls) = nouns(rule);
    let mut by_bound: BTreeMap<u64, Vec<String>> = BTreeMap::new();
    for (name, odds) in items {
        odds.get(Figure::LongestDrought)
            .inspect(|&most| by_bound.entry(most as u64).or_default().push(spoken(name, roll)));
    }
    let bound = |(most, names): (u64, Vec<String>)| {
        let who = match &names[..] {
            [only] => only.clone(),
            _ if names.len() == items.len() => "each outcome".into(),
            _ => format!("each of {}", names.join(", ")),
        };
        match most {
            0 => format!("You get {who} on every {roll}."),
            _ => format!("You get {who} at least once in any {}.", counted(most + 1, roll, rolls)),
        }
    };
    let mut all: Vec<String> = by_bound.into_iter().map(bound).collect();
    all.extend(items::runs_out(rule).then(|| "What you get is not put back, so the chances change as you go, and in the end it runs out.".into()));
    all.extend(rule.mechanic().into_iter().flat_map(of_banner));
    let mut tables = rule
        .mechanic::<Table<Name>>()
        .into_iter()
        .flat_map(|table| structure::table(table).family());
    if tables
        .any(|table| table.entries.iter().any(|entry| !structure::entry(entry).chains().is_empty()))
    {
        all.push("These odds and guarantees are for killing the same enemy again and again. Another enemy starts the chain again.".into());
    }
    if all.is_empty() && items.iter().all(|(_, odds)| odds.has(Figure::LongestDrought)) {
        all.push(format!(
            "There is no guarantee: no number of {rolls} makes any one outcome certain."
        ));
    }
    all
}

/// An outcome as a player would say it, in a mechanic whose rolls are called `noun`.
pub(super) fn spoken(name: &str, noun: &str) -> String {
    let tier = name.strip_suffix(".featured").filter(|_| noun == "pull");
    tier.map_or(name.into(), |tier| format!("featured {tier}"))
}

pub(super) fn nouns(rule: &Rule) -> (&'static str, &'static str) {
    if rule.kind() == "banner" { ("pull", "pulls") } else { ("roll", "rolls") }
}

fn of_banner(banner: &Banner<Name>) -> Vec<String> {
    let (banner, mut all) = (structure::banner(banner), Vec::new());
    for structure::TierView { name, featured, no_duplicates, reset_by_rarer, luck, .. } in
        &banner.tiers
    {
        if let Some((_, share, guarantee)) = featured {
            let sure = match guarantee {
                None => String::new(),
                Some(1) => " After one that is not, the next always is.".into(),
                Some(losses) => {
                    format!(" After {losses} in a row that are not, the next always is.")
                }
            };
            all.push(match guarantee {
                Some(0) => format!("A prize of {name} is always featured."),
                _ => format!(
                    "A prize of {name} is featured with a chance of {}.{sure}",
                    fine_percent(share.to_f64())
                ),
            });
        }
        all.extend(no_duplicates.then(|| format!("You get no duplicate from {name} until you have all its items. Their real chances hold from then on.")));
        all.extend(
            (*no_duplicates && featured.is_some())
                .then(|| format!("That comes before the featured chance and guarantee of {name}.")),
        );
        all.extend(
            (*reset_by_rarer && luck.is_some())
                .then(|| format!("A rarer prize also starts the count for {name} again.")),
        );
    }
    all.extend(banner.multi.map(|(pulls, floor)| format!("A multi-pull of {pulls} holds at least one {floor} or better. These odds are for multi-pulls; a single pull has no such floor.")));
    all.extend(banner.spark.map(|(at, item)| {
        let choice = item.map_or(String::new(), |item| format!(" These odds count it as {item}."));
        format!(
            "Every {} also earn a prize of your choice.{choice}",
            counted(at.into(), "pull", "pulls")
        )
    }));
    all.extend(banner.counter.map(|counter| {
        format!("Your counts carry over to the other banners of the group {counter}.")
    }));
    all
}
