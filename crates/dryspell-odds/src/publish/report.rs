//! One page of odds and charts, for the team.

use dryspell::{
    Banner, Chance, Dice, Facts, Name, Result, Rule, Stream, Table, Visitor, YesNo, structure,
};
use maud::{Markup, html};
use rayon::prelude::*;

use super::{
    chart, document, items,
    page::page,
    strip::{self, Sample},
};
use crate::{
    DiceOdds, Figure, Odds, Overview, Question, check,
    named::resolve,
    words::{DICE_LABELS, Wording, cell, counted, inert, number, percent, rounded, short_percent},
};

/// One HTML page with the figures and charts of each mechanic. It needs no other file, and is the
/// same each time for the same rules.
///
/// ```
/// use dryspell::Rules;
/// use dryspell_odds::Report;
///
/// let rules = Rules::parse("crit = { kind = 'prd', chance = '25%' }")?;
/// let page = Report::new(rules.iter()).title("Combat").to_html()?;
/// assert!(page.contains("never more than 11 misses in a row"));
/// # Ok::<(), dryspell::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Report<'a> {
    mechanics: Vec<&'a Rule>,
    facts: &'a Facts,
    title: String,
    of: Vec<String>,
}

/// The most outcomes that one mechanic lists.
const MOST_ROWS: usize = 200;

impl<'a> Report<'a> {
    /// A report on these mechanics.
    pub fn new(mechanics: impl IntoIterator<Item = &'a Rule>) -> Self {
        let mechanics = mechanics.into_iter().filter(|rule| rule.kind() != "chain").collect();
        Self { mechanics, facts: Facts::NONE, title: "Odds".into(), of: Vec::new() }
    }

    /// Gives every roll these facts.
    #[must_use]
    pub fn facts(self, facts: &'a Facts) -> Self {
        Self { facts, ..self }
    }

    /// Sets the heading of the page.
    #[must_use]
    pub fn title(self, title: &str) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Charts these outcomes, in each mechanic that has them. Otherwise it charts what a promise
    /// names, a banner's best prize, or the rarest outcome.
    #[must_use]
    pub fn of(self, outcomes: &[impl AsRef<str>]) -> Self {
        Self { of: outcomes.iter().map(|name| name.as_ref().into()).collect(), ..self }
    }

    /// The page.
    ///
    /// # Errors
    /// If no mechanic has the outcomes of [`Self::of`], or a simulation cannot start.
    pub fn to_html(&self) -> Result<String> {
        if !self.of.is_empty() && self.mechanics.iter().all(|rule| resolve(rule, &self.of).is_err())
        {
            self.mechanics.iter().try_for_each(|rule| resolve(rule, &self.of).map(drop))?;
        }
        let sections: Vec<Markup> =
            self.mechanics.par_iter().map(|rule| self.section(rule)).collect::<Result<_>>()?;
        let facts: Vec<String> =
            self.facts.iter().map(|(name, value)| format!("{name} = {value}")).collect();
        let body = html! {
            h1 { (inert(&self.title)) }
            p.faint {
                "What players really get. " b.own { "Solid" } " is the mechanic, and " b.plain { "dashed" }
                " is plain randomness at the same chance."
                @if !facts.is_empty() { " Facts: " (inert(&facts.join(", "))) "." }
            }
            @if sections.len() > 1 {
                nav { @for (place, rule) in self.mechanics.iter().enumerate() { a href={ "#m" (place) } { (inert(rule.name())) } } }
            }
            @for (place, body) in sections.iter().enumerate() { section id={ "m" (place) } { (body) } }
            p.faint { "Worked out by dryspell from the code that rolls it. A figure with a range after it is an estimate with its 99% interval; the others are exact." }
        };
        Ok(page(&self.title, "report", body))
    }

    fn section(&self, rule: &Rule) -> Result<Markup> {
        let verdicts = check::verdicts(rule)?;
        let body = match rule.mechanic::<Dice>() {
            Ok(dice) => of_dice(rule, dice),
            Err(_) if rule.mechanic::<YesNo>().is_ok() => self.of_hits(rule, vec!["hit".into()]),
            Err(_) => self.of_outcomes(rule),
        }?;
        Ok(html! {
            h2 { (inert(rule.name())) }
            p.faint { (inert(&rule.to_string())) }
            @if !verdicts.is_empty() {
                ul.promises { @for verdict in &verdicts { li { b class=(verdict.status()) { (verdict.status()) } " " (inert(&verdict.to_string())) } } }
            }
            (body)
        })
    }

    fn of_outcomes(&self, rule: &Rule) -> Result<Markup> {
        let (overview, runs_out) = (Overview::new(rule, self.facts)?, items::runs_out(rule));
        let rate = |odds: &Odds| odds.get(Figure::Rate).unwrap_or(0.0);
        let mut outcomes: Vec<(&str, &Odds)> = overview.iter().collect();
        outcomes.sort_by(|a, b| (rate(b.1) as f32).total_cmp(&(rate(a.1) as f32)));
        let is_counted = rule.kind() == "table";
        let row = |&(name, odds): &(&str, &Odds)| {
            let one_in = if rate(odds) > 0.0 { number(1.0 / rate(odds)) } else { "-".into() };
            [name.into(), cell(odds, Figure::Rate), one_in, cell(odds, Figure::MeanCount)]
        };
        let rows = [["", "real rate", "1 in", "mean quantity"].map(String::from)]
            .into_iter()
            .chain(outcomes.iter().take(MOST_ROWS).map(row));
        let rows: Vec<Vec<String>> =
            rows.map(|row| row[..3 + usize::from(is_counted)].into()).collect();
        let promised = structure::promises(rule)
            .iter()
            .map(|promise| promise.of.clone())
            .find(|of| !of.is_empty());
        let best = rule.mechanic::<Banner<Name>>().ok().map(|banner| {
            let tier = &structure::banner(banner).tiers[0];
            match (tier.items[1], tier.featured) {
                ([only], _) => only.clone(),
                (_, featured) => featured.map_or(tier.name, |(group, ..)| group).clone(),
            }
        });
        let rarest = outcomes
            .iter()
            .rfind(|(name, odds)| if runs_out { *name != "nothing" } else { rate(odds) > 0.0 });
        let chosen = resolve(rule, &self.of)
            .ok()
            .or(promised)
            .or(best.or(rarest.map(|(name, _)| (*name).into())).map(|name| vec![name]));
        Ok(html! {
            @if runs_out { p { "It is dealt once, and then runs out." } } @else { (document::table(&rows)) }
            @if outcomes.len() > MOST_ROWS && !runs_out { p.faint { (outcomes.len() - MOST_ROWS) " rarer outcomes are not listed." } }
            @if let Some(of) = chosen {
                h3 { "When a hit is " (inert(&of.iter().map(Name::as_str).collect::<Vec<_>>().join(" or "))) }
                (self.of_hits(rule, of)?)
            }
        })
    }

    fn of_hits(&self, rule: &Rule, mut of: Vec<Name>) -> Result<Markup> {
        of.sort();
        let mut labels = Wording::default().labels();
        labels.retain(|(figure, _)| figure.terms().is_empty() && *figure != Figure::MeanCount);
        let figures: Vec<Figure> =
            labels.iter().map(|label| label.0).chain([Figure::GapMax, Figure::GapP99]).collect();
        let odds =
            Question::naming(rule, of.clone(), None).facts(self.facts).only(&figures).odds()?;
        let rate = odds.get(Figure::Rate).filter(|&rate| rate > 0.0);
        let stated = rule.mechanic().ok().and_then(YesNo::chance);
        let chance = stated.or_else(|| Chance::new(rate?).ok());
        let plain = chance.map(|chance| Question::yes_no(&chance).exact()).transpose()?;
        let title = chance.map(|chance| format!("plain {}", short_percent(chance)));
        let row = |(figure, label): (Figure, String)| {
            [label, cell(&odds, figure)]
                .into_iter()
                .chain(plain.iter().map(|plain| cell(plain, figure)))
                .collect()
        };
        let titles = ["".into(), "this".into()].into_iter().chain(title.clone()).collect();
        let rows: Vec<Vec<String>> =
            [titles].into_iter().chain(labels.into_iter().map(row)).collect();
        let drops =
            rule.mechanic::<Table<Name>>().map_or(1, |table| structure::table(table).most_drops);
        let most = if stated.is_some() { 2_000_000 } else { (200_000 / drops).clamp(20, 20_000) };
        let rolls = rate.map_or(60, |rate| rounded(40.0 / rate, 1) as u64).max(60).min(most);
        let sample = |of, name| Sample { of, facts: self.facts, rolls, name };
        let hit = [Name::from("hit")];
        Ok(html! {
            p.lead { (lead(&odds, stated)) }
            div.grid {
                (document::table(&rows))
                @if let Some(charts) = odds.wait().and_then(|wait| chart::waits(wait, plain.as_ref().and_then(Odds::wait))) { (charts) }
                @if let Some(chart) = odds.gap().and_then(|gap| chart::tries(gap, odds.get(Figure::GapMax), chance.map(Chance::to_f64))) { (chart) }
            }
            figure {
                figcaption { (counted(rolls, "sample roll", "sample rolls")) " " span.faint { "A mark is a hit, and the longest dry spell is shaded." } }
                (strip::draw("own", "this", &rule.visit(sample(&of, rule.name())), rolls))
                @if let Some((chance, title)) = chance.zip(title) { (strip::draw("plain", &title, &sample(&hit, "plain").visit(&chance), rolls)) }
            }
        })
    }
}

/// The figures that matter most, in a sentence or two.
fn lead(odds: &Odds, stated: Option<Chance>) -> String {
    let rate = odds.get(Figure::Rate).filter(|&rate| rate > 0.0).map(|rate| {
        let about = if odds.interval(Figure::Rate).is_some() { "about " } else { "" };
        let drift = stated
            .filter(|stated| about.is_empty() && (rate - stated.to_f64()).abs() > 1e-4 * rate);
        let drift = drift.map_or(String::new(), |stated| format!(" (not the stated {stated})"));
        let bound = match odds.exactly(Figure::LongestDrought) {
            Some(most) if most.is_finite() => format!(
                ", with never more than {} in a row",
                counted(most as u64, "miss", "misses")
            ),
            Some(_) => ", with no limit to a dry spell".into(),
            None => String::new(),
        };
        format!("It hits {about}{} of the time{drift}{bound}. ", percent(rate, 2))
    });
    let wait = odds.get(Figure::WaitP50).zip(odds.get(Figure::WaitP99)).map(|(half, most)| {
        format!(
            "Half of players have a hit within {}, and 99% within {}.",
            counted(half as u64, "roll", "rolls"),
            number(most)
        )
    });
    rate.into_iter().chain(wait).collect()
}

fn of_dice(rule: &Rule, dice: &Dice) -> Result<Markup> {
    let odds = DiceOdds::new(dice)?;
    let (figures, mut stream) = (odds.figures(None), Stream::new("report", rule.name()));
    let rows = [
        DICE_LABELS.map(|(_, label)| label.into()).into(),
        DICE_LABELS.map(|(figure, _)| cell(&figures, figure)).into(),
    ];
    let sample: Vec<String> = (0..40).map(|_| dice.roll(&mut stream).to_string()).collect();
    Ok(html! {
        (document::table(&rows))
        div.grid { (chart::totals(&odds)) }
        h3 { "40 sample rolls" }
        p { (sample.join(", ")) }
    })
}
