//! What only the playground asks.

use dryspell::{Chance, Game, Named, Result, Rule, Rules, YesNo, structure};
use dryspell_odds::tools::{
    Section, Slider, chosen, tables, warnings,
    words::{counted, inert, percent},
};
use serde_json::{Value, json};

use crate::options::Options;

/// The most outcomes to choose a hit from, and the most rolls by hand that are shown.
const MOST_OUTCOMES: usize = 1000;
const SHOWN: usize = 120;

/// The mechanics, and the controls for the one that is named or else the first.
pub(crate) fn outline(rules: &Rules, mut options: Options) -> Result<Value> {
    let (all, name) = (chosen(rules, None)?, options.text("name")?);
    let rule = all.iter().find(|rule| Some(rule.name()) == name.as_deref()).unwrap_or(&all[0]);
    let slider = |Slider { key, span, stops, now }| {
        let [from, to] = [span.start, span.end].map(|at| crate::units(structure::text(rules), at));
        json!({ "key": key, "from": from, "to": to, "stops": stops, "now": now })
    };
    let mut outcomes = if rule.mechanic::<YesNo>().is_ok() { Vec::new() } else { rule.outcomes() };
    outcomes.truncate(MOST_OUTCOMES);
    let is_dice = |rule: &Rule| rule.kind() == "dice";
    let is_rival = |other: &&&Rule| {
        let is_yes_no = || other.mechanic::<YesNo>().is_ok();
        let shares = || other.outcomes().iter().any(|name| outcomes.contains(name));
        let fits = || is_dice(other) || is_yes_no() || (all.len() <= 50 && shares());
        other.name() != rule.name() && is_dice(other) == is_dice(rule) && fits()
    };
    Ok(json!({
        "rivals": all.iter().filter(is_rival).map(|rule| rule.name()).collect::<Value>(),
        "mechanics": all.iter().map(|rule| rule.name()).collect::<Value>(),
        "name": rule.name(),
        "isDice": is_dice(rule),
        "outcomes": outcomes.iter().map(|name| name.as_str()).collect::<Value>(),
        "sliders": Slider::all(rules, rule.name())?.into_iter().map(slider).collect::<Value>(),
    }))
}

pub(crate) fn section(rules: &Rules, mut options: Options) -> Result<Value> {
    let (rule, asking) = (options.only(rules)?, options.asking(rules, None)?);
    let rival = options.text("beside")?.and_then(|name| rules.get(&*name).ok());
    let Section { html, of, plain, labels } = Section::new(rule, &asking, rival)?;
    let figure = |(figure, label): &(dryspell_odds::Figure, String)| json!({ "key": figure.key(), "label": label.trim(), "isChance": figure.is_chance() });
    Ok(json!({
        "html": html,
        "of": of,
        "plain": plain.map(|chance| json!({ "chance": chance.to_string(), "title": tables::plain_title(chance) })),
        "figures": labels.iter().map(figure).collect::<Value>(),
        "warnings": warnings(rules, &[rule]).iter().map(ToString::to_string).collect::<Value>(),
    }))
}

/// The first rolls from a seed, of a mechanic or of `plain` randomness at a chance.
pub(crate) fn feel(rules: &Rules, mut options: Options) -> Result<Value> {
    let plain = options.parsed::<Chance>("plain")?;
    let plain = plain
        .map(|chance| Rules::parse(&format!("plain = {{ kind = 'pure', chance = '{chance}' }}")));
    let plain = plain.transpose()?;
    let rules = plain.as_ref().unwrap_or(rules);
    let (rule, mut of) = (options.only(rules)?, options.list("of")?);
    if rule.mechanic::<YesNo>().is_ok() {
        of = vec!["hit".into()];
    }
    let counts_hits = rule.outcomes().iter().any(|name| of.iter().any(|own| name.as_str() == own));
    let mut game = Game::new(rules, &*options.needed("seed")?);
    let count = options.take("rolls")?.unwrap_or(0usize);
    let (mut rolls, mut hits, mut dry, mut longest) = (Vec::new(), 0, 0, 0);
    for place in 0..count {
        let (outcome, mut hit) = (game.roll(rule.name())?, false);
        outcome.each_name(|name, _| hit |= of.iter().any(|own| own == name));
        (hits, dry) = if hit { (hits + 1, 0) } else { (hits, dry + 1) };
        longest = longest.max(dry);
        if place + SHOWN >= count {
            let text: String = inert(&outcome.to_string()).chars().take(80).collect();
            rolls.push(json!({ "text": text, "hit": hit }));
        }
    }
    let chances = game.chances(rule.name(), rules.facts()).unwrap_or_default();
    let next = chances.iter().find(|(name, _)| of == [name.as_str()]);
    let words = [
        Some(counted(count as u64, "roll", "rolls")),
        counts_hits
            .then(|| format!("{}, longest dry spell {longest}", counted(hits, "hit", "hits"))),
        next.map(|&(_, chance)| format!("next roll {}", percent(chance, 1))),
    ];
    let words: Vec<String> = words.into_iter().flatten().collect();
    Ok(
        json!({ "rolls": rolls, "isYesNo": rule.mechanic::<YesNo>().is_ok(), "words": words.join(", ") }),
    )
}
