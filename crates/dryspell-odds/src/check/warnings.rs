//! What the rules allow, but a designer probably did not mean.

use std::{collections::BTreeSet, fmt};

use dryspell::{
    Banner, Chance, Dice, Game, Name, Rule, Rules, Table, YesNo,
    structure::{self, Gives},
};
use serde_json::{Value, json};

use super::likeness::Likeness;
use crate::{Figure, Overview, Question, words::percent};

/// A likely mistake. `Display` says it in a line.
#[derive(Clone, Debug)]
pub struct Warning {
    mechanic: Name,
    code: &'static str,
    message: String,
}

impl Warning {
    /// The mechanic that it is about.
    pub fn mechanic(&self) -> &str {
        &self.mechanic
    }

    /// Its sort: `never-drops`, `near-table`, `separate-chances`, `idle-pity`, `rate-drift` or `fixed-dice`.
    pub fn code(&self) -> &'static str {
        self.code
    }

    pub(super) fn to_json(&self) -> Value {
        json!({ "mechanic": self.mechanic(), "code": self.code, "message": self.message })
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// A real rate is far from the stated one if they differ by more than this share of it.
const DRIFT: f64 = 0.1;
/// Pity that fewer dry spells than this reach is as good as absent.
const IDLE: f64 = 1e-9;

/// The warnings about these mechanics.
pub fn all(rules: &Rules, mechanics: &[&Rule]) -> Vec<Warning> {
    let tables = Likeness::new(rules.iter().filter(|rule| rule.kind() == "table").map(Rule::name));
    let (game, mut warnings) = (Game::new(rules, 0), Vec::new());
    for &rule in mechanics {
        let mut warn = |code, messages: Vec<String>| {
            let warning = |message| Warning { mechanic: rule.name().into(), code, message };
            warnings.extend(messages.into_iter().map(warning));
        };
        let never = |names: Vec<Name>| {
            names.iter().map(|name| format!("`{name}` can never come")).collect()
        };
        if let Ok(table) = rule.mechanic::<Table<Name>>() {
            warn("never-drops", never(dead_entries(table)));
            warn("separate-chances", Vec::from_iter(separate_chances(rules, table)));
            warn("near-table", near_tables(rules, table, &tables));
        } else if let Ok(dice) = rule.mechanic::<Dice>() {
            let fixed = dice
                .min()
                .filter(|&min| dice.max() == Some(min) && structure::sum(dice).dice() > 0);
            warn(
                "fixed-dice",
                Vec::from_iter(fixed.map(|total| format!("`{dice}` always totals {total}"))),
            );
        } else {
            warn("never-drops", never(dead_outcomes(&game, rule)));
        }
        let stated = stated(rule);
        warn("idle-pity", stated.iter().filter_map(|(name, own)| idle_pity(name, own)).collect());
        if !stated.is_empty() {
            let real = Overview::exact(rule, rules.facts());
            warn(
                "rate-drift",
                stated.iter().filter_map(|(name, own)| drift(rule, name, own, &real)).collect(),
            );
        }
    }
    warnings
}

/// The outcomes that have a yes/no mechanic of their own.
fn stated(rule: &Rule) -> Vec<(Name, &YesNo)> {
    let tiers = rule
        .mechanic::<Banner<Name>>()
        .map(structure::banner)
        .into_iter()
        .flat_map(|all| all.tiers);
    let tiers = tiers.filter_map(|tier| Some((tier.name.clone(), tier.luck?)));
    tiers.chain(rule.mechanic::<YesNo>().map(|own| ("hit".into(), own))).collect()
}

/// What none of a table's own entries can give, whatever the facts.
fn dead_entries(table: &Table<Name>) -> Vec<Name> {
    let (table, mut dead, mut live) = (structure::table(table), BTreeSet::new(), BTreeSet::new());
    for (place, entry) in table.entries.iter().map(structure::entry).enumerate() {
        let Some(name) = entry.prize.0.map(Name::as_str).or(entry.prize.1) else { continue };
        let shut = |gate: &YesNo| {
            gate.chance() == Some(Chance::NEVER)
                && structure::pity(gate).settled.is_none_or(|at| at == 1)
                && structure::after_misses(gate, 0).rolls_left().is_none()
        };
        let is_dead = entry.is_zero()
            || (place < table.weighted && table.rolls == 0)
            || entry.count.is_some_and(|count| count.max() == Some(0))
            || entry.gate.is_some_and(|gate| shut(gate.mechanic()));
        if is_dead { &mut dead } else { &mut live }.insert(name);
    }
    dead.difference(&live).map(|&name| name.into()).collect()
}

/// Chances that total 100% look like the shares of one pick.
fn separate_chances(rules: &Rules, table: &Table<Name>) -> Option<String> {
    let (table, state) = (structure::table(table), Default::default());
    let entries = table.entries.iter().map(structure::entry).filter(|entry| entry.gate.is_none());
    let chances = (table.weighted == 0)
        .then(|| entries.map(|own| own.chance(rules.facts(), &state).to_f64()))?;
    let chances: Vec<f64> = chances.filter(|chance| (1e-12..1.0).contains(chance)).collect();
    let empty = percent(chances.iter().map(|chance| 1.0 - chance).product(), 1);
    ((chances.iter().sum::<f64>() - 1.0).abs() < 1e-3 && chances.len() > 1).then(|| {
        format!("its chances total 100%, but each is rolled apart, so {empty} of rolls give none of them; for exactly one, make them weights")
    })
}

fn dead_outcomes(game: &Game, rule: &Rule) -> Vec<Name> {
    let first = game.chances(rule.name(), game.rules().facts()).unwrap_or_default();
    // Each band comes at some value of its fact.
    let doubtful = first.into_iter().filter(|(name, chance)| {
        *chance == 0.0 && rule.kind() != "bands" && !matches!(name.as_str(), "miss" | "nothing")
    });
    let most_hits = |(name, _): (Name, f64)| {
        let question = Question::naming(rule, vec![name.clone()], None).most_states(100_000);
        Some((
            name,
            question.only(&[Figure::LongestRun]).exact().ok()?.exactly(Figure::LongestRun)?,
        ))
    };
    doubtful.map_while(most_hits).filter(|&(_, most)| most == 0.0).map(|(name, _)| name).collect()
}

fn near_tables(rules: &Rules, table: &Table<Name>, tables: &Likeness) -> Vec<String> {
    let items = |table: &Table<Name>| -> BTreeSet<Name> {
        let gives =
            structure::table(table).entries.iter().map(|entry| structure::entry(entry).gives);
        gives
            .filter_map(
                |gives| if let Gives::Item(item) = gives { Some(item.clone()) } else { None },
            )
            .collect()
    };
    let near = |item: &Name| {
        // A table may well be named after an item that it holds.
        let holds = |other: &str| {
            let other = rules.get(other).and_then(Rule::mechanic::<Table<Name>>);
            other.is_ok_and(|other| {
                structure::table(other)
                    .entries
                    .iter()
                    .any(|entry| structure::entry(entry).prize.0 == Some(item))
            })
        };
        let other = tables.alike(item).find(|&other| !holds(other))?;
        Some(format!("the item `{item}` drops as it is; was the table `{other}` meant?"))
    };
    items(table).iter().filter_map(near).collect()
}

fn idle_pity(outcome: &str, mechanic: &YesNo) -> Option<String> {
    let pity = structure::pity(mechanic);
    pity.hard.or(pity.soft)?;
    let odds =
        Question::yes_no(mechanic).only(&[Figure::LongestDrought, Figure::GapP99]).exact().ok()?;
    let last = odds.exactly(Figure::LongestDrought)? + 1.0;
    let whose = if outcome == "hit" { String::new() } else { format!(" of `{outcome}`") };
    let soft = pity.soft.map(|at| ("soft", at, pity.hard == Some(at)));
    // Hard pity at the top of a soft ramp states a limit, even though the ramp does the work.
    let has_ramp = pity.soft.is_some_and(|soft| pity.hard.is_none_or(|hard| soft < hard));
    soft.into_iter().chain(pity.hard.map(|at| ("hard", at, false))).find_map(
        |(sort, at, is_moot)| {
            let reached = odds.gap().and_then(|gap| gap.beyond(at - 1)).unwrap_or(1.0);
            let start = format!("{sort} pity{whose} at try {at}");
            match at as f64 > last || is_moot {
                true => {
                    Some(format!("{start} never triggers, since try {last} is already certain"))
                }
                false => (reached < IDLE && !(has_ramp && sort == "hard"))
                    .then(|| format!("{start} triggers in less than one dry spell in a billion")),
            }
        },
    )
}

fn drift(rule: &Rule, outcome: &Name, mechanic: &YesNo, real: &Overview) -> Option<String> {
    let is_promised = structure::promises(rule).iter().any(|promise| {
        promise.of == [outcome.clone()]
            && promise.claims.iter().any(|claim| claim.figure == Figure::Rate)
    });
    let (stated, rate) = (mechanic.chance()?, real.get(outcome)?.get(Figure::Rate)?);
    (!is_promised && (rate - stated.to_f64()).abs() > DRIFT * stated.to_f64()).then(|| {
        let rate = percent(rate, 2);
        format!("`{outcome}` really comes {rate} of the time, not {stated}; promise that rate if it is meant")
    })
}
