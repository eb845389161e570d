//! Each gives the `json` of its command, with `html` or `text` for people.

use dryspell::{Error, Result, Rule, Rules, structure};
use dryspell_odds::{
    Audit, Check, Disclosure, Report, Simulation,
    tools::{Asking, Found, card},
};
use dryspell_sheets::Log;
use serde_json::{Value, json};

use crate::options::Options;

fn shown(asking: &Asking, rule: &Rule, found: &Found, exact: Option<&Found>) -> Value {
    json!({ "json": found.to_json(rule, asking, exact), "html": card(asking, rule, found, exact) })
}

pub(crate) fn odds(rules: &Rules, mut options: Options) -> Result<Value> {
    let game = options.game(rules)?;
    let (rule, asking) = (options.only(rules)?, options.asking(rules, game)?);
    options.finish()?;
    Ok(shown(&asking, rule, &asking.odds(rule)?, None))
}

pub(crate) fn simulate(rules: &Rules, mut options: Options) -> Result<Value> {
    let game = options.game(rules)?;
    let (rule, mut asking) = (options.only(rules)?, options.asking(rules, game)?);
    asking.rolls.get_or_insert(Asking::SESSION);
    let how = Simulation::new(options.text("seed")?.as_deref().unwrap_or("0"));
    let how = options.take("players")?.into_iter().fold(how, Simulation::players);
    let how = options.take("threads")?.into_iter().fold(how, Simulation::threads);
    options.finish()?;
    let (found, exact) = asking.simulate(rule, &how)?;
    Ok(shown(&asking, rule, &found, exact.as_ref()))
}

pub(crate) fn tune(rules: &Rules, mut options: Options) -> Result<Value> {
    let (rule, asking) = (options.only(rules)?, options.asking(rules, None)?);
    let (vary, target) = (options.needed("vary")?, options.needed("target")?.parse()?);
    let digits = options.take("digits")?;
    options.finish()?;
    let tuned = asking.tune((rules, rule.name()), &vary, &target, digits)?;
    let mut json = json!(tuned);
    json["rules"] = json!(tuned.value().map(|_| tuned.apply(structure::text(rules))).transpose()?);
    Ok(json!({ "json": json, "text": tuned.to_string() }))
}

pub(crate) fn check(rules: &Rules, mut options: Options) -> Result<Value> {
    let chosen = options.chosen(rules)?;
    options.finish()?;
    let check = Check::new(rules, chosen)?;
    Ok(json!({ "json": check, "text": check.to_string() }))
}

pub(crate) fn audit(rules: &Rules, mut options: Options, bytes: &[u8]) -> Result<Value> {
    let (rule, asking) = (options.only(rules)?, options.facts(rules)?);
    let mut audit = Audit::new(rule).facts(&asking.facts);
    audit = options.list("hit")?.iter().fold(audit, |audit, word| audit.hit_word(word));
    audit = options.text("of")?.iter().fold(audit, |audit, outcome| audit.luck_by(outcome));
    audit = if options.take("fresh")? == Some(true) { audit.fresh() } else { audit };
    let findings = if let Some(file) = options.text("file")? {
        let (column, player) = (options.needed("column")?, options.text("player")?);
        options.finish()?;
        audit.run(Log::read(&file, bytes, &column, player.as_deref())?.of(rule)?)
    } else {
        let (log, players) = (options.list("log")?, options.list("players")?);
        options.finish()?;
        if !players.is_empty() && players.len() != log.len() {
            let (rolls, players) = (log.len(), players.len());
            return Err(Error::new(format!("the log has {rolls} rows, and `players` {players}")));
        }
        let player = |row: usize| players.get(row).map_or("", String::as_str);
        audit.run(log.iter().enumerate().map(|(row, roll)| (row as u64 + 1, player(row), &**roll)))
    }?;
    Ok(json!({ "json": findings, "text": findings.to_string() }))
}

pub(crate) fn report(rules: &Rules, mut options: Options) -> Result<Value> {
    let (chosen, asking) = (options.chosen(rules)?, options.facts(rules)?);
    let report = Report::new(chosen).facts(&asking.facts).of(&options.list("of")?);
    let report = options.text("title")?.iter().fold(report, |report, title| report.title(title));
    options.finish()?;
    Ok(json!({ "text": report.to_html()? }))
}

pub(crate) fn disclosure(rules: &Rules, mut options: Options) -> Result<Value> {
    let (chosen, asking) = (options.chosen(rules)?, options.facts(rules)?);
    let (cost, format) = (options.parsed("cost")?, options.text("format")?);
    options.finish()?;
    let sheet =
        cost.into_iter().fold(Disclosure::new(rules, chosen, &asking.facts)?, Disclosure::cost);
    let text = match format.as_deref().unwrap_or("markdown") {
        "html" => sheet.to_html(),
        "markdown" => sheet.to_markdown(),
        "csv" => sheet.to_csv(),
        "json" => format!("{:#}\n", json!(sheet)),
        other => return Err(Error::unknown("format", other, ["html", "markdown", "csv", "json"])),
    };
    Ok(json!({ "text": text }))
}
