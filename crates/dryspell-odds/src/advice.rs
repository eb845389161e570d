//! Which mechanic suits an event.

use dryspell::{Chance, Luck, YesNo};
use toml_writer::ToTomlKey;

/// Something that may be true of an event in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quality {
    /// It is rolled often.
    Often,
    /// The player decided something on the strength of it.
    Decided,
    /// Failing punishes, where it could have only not rewarded.
    Punishing,
    /// Players can see its streaks.
    Visible,
    /// It has several outcomes.
    Several,
    /// Its chance changes from roll to roll.
    Changing,
    /// A number is shown, and should feel right.
    Shown,
    /// The worst case is painful.
    Painful,
}

impl Quality {
    /// The question that asks a designer about it.
    pub fn question(self) -> &'static str {
        match self {
            Self::Often => "Is it rolled often?",
            Self::Decided => "Did the player decide something on it?",
            Self::Punishing => "Does failing punish, rather than only not reward?",
            Self::Visible => "Are streaks visible?",
            Self::Several => "Are there several outcomes?",
            Self::Changing => "Does the chance change from roll to roll?",
            Self::Shown => "Is a number shown that should feel right?",
            Self::Painful => "Is the worst case painful?",
        }
    }
}

/// A mechanic for an event, and why.
///
/// ```
/// use dryspell_odds::{Advice, Quality};
///
/// let advice = Advice::new(&[Quality::Often, Quality::Visible], "crit", "25%".parse()?);
/// assert_eq!(advice.rules(), "[crit]\nkind = \"prd\"\nchance = \"25%\"\n");
/// # Ok::<(), dryspell::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Advice {
    kind: &'static str,
    reason: String,
    rules: String,
}

/// A bag with more slots than this evens nothing out that a player would notice.
const LARGEST_BAG: u64 = 50;

impl Advice {
    /// For an event of this name that has these qualities and no others. With several outcomes,
    /// `chance` is that of the rare one.
    pub fn new(qualities: &[Quality], name: &str, chance: Chance) -> Self {
        use Quality::{Changing, Decided, Often, Painful, Punishing, Several, Shown, Visible};
        let has = |quality| qualities.contains(&quality);
        let signs = [
            (Often, "it is rolled often"),
            (Decided, "players act on it"),
            (Punishing, "failing hurts"),
            (Visible, "streaks are seen"),
        ];
        let signs: Vec<&str> = signs.iter().filter(|sign| has(sign.0)).map(|sign| sign.1).collect();
        let (felt, painful) = (signs.len() >= 2, has(Painful));
        let (hits, of) = (chance.to_number().numerator() as u64, chance.to_number().denominator());
        let true_hit = YesNo::true_hit(chance).ok().filter(|_| has(Shown) && !has(Several));
        let real = true_hit.map_or(chance, |own| own.progress(&Luck::default()).next_chance());
        let (plain, hard) =
            (format!("chance = \"{chance}\""), (2.0 / real.to_f64()).ceil().min(1e6));
        let (pity, pitied) = (
            format!("pity = {{ hard = {hard} }}"),
            " Hard pity ends the worst case, and raises the real rate.",
        );
        let items = format!("items = {{ rare = {hits}, common = {} }}", of - hits);
        let tiers = format!(
            "tiers = [\n  {{ name = \"rare\", {plain}, {pity} }},\n  {{ name = \"common\" }},\n]"
        );
        let entries = format!(
            "entries = [\n  {{ item = \"rare\", weight = {{ base = {hits}, times = \"luck\" }} }},\n  \
             {{ item = \"common\", weight = {} }},\n]\n\n[facts]\nluck = 1",
            of - hits
        );
        let (kind, keys, why) = match () {
            _ if has(Several) && has(Changing) => (
                "table",
                entries,
                "Only a table's weights can follow a fact. It keeps no memory: to limit an item's dry spells, give it a `gate`.",
            ),
            _ if has(Several) && felt && of <= 100 * LARGEST_BAG => (
                "bag",
                items,
                "A bag deals every outcome its exact share, so none stays away for long.",
            ),
            _ if has(Several) && painful => (
                "banner",
                tiers,
                "A banner picks independently, with pity on the rare outcome. Pity raises its real rate.",
            ),
            _ if has(Several) => {
                ("weighted", items, "Independent picks by weight keep the surprise, and no state.")
            }
            _ if has(Shown) => (
                "true-hit",
                plain,
                "True hit makes likely things likelier and unlikely ones rarer, as players expect. The price is that the shown number is untrue; if it must be true, use `balanced`.",
            ),
            _ if felt && has(Changing) => (
                "balanced",
                plain,
                "`balanced` gives each roll exactly its own chance, and keeps the hits within one of what was shown. PRD drifts when its chance changes.",
            ),
            _ if felt && painful && of <= LARGEST_BAG => (
                "bag",
                plain,
                "A bag pays exactly its share in every refill, which keeps the worst case short. Players can learn to count it.",
            ),
            _ if felt && painful => (
                "balanced",
                plain,
                "`balanced` keeps the hits within one of their due, which keeps the worst case short.",
            ),
            _ if felt && chance.to_f64() >= 1e-9 => (
                "prd",
                plain,
                "PRD pays the stated rate with far fewer streaks, and stays hard to predict.",
            ),
            _ => (
                "pure",
                plain,
                "Plain randomness keeps the surprise, and the stated chance is true of every roll.",
            ),
        };
        let wants_pity = painful && matches!(kind, "pure" | "true-hit");
        let (pity, pitied) =
            if wants_pity { (format!("\n{pity}"), pitied) } else { Default::default() };
        let finding = match felt {
            true => format!("Players will read streaks as unfair: {}.", signs.join(", ")),
            false => "Players are unlikely to notice or resent a streak.".into(),
        };
        let rules = format!("[{}]\nkind = \"{kind}\"\n{keys}{pity}\n", name.to_toml_key());
        Self { kind, reason: format!("{finding} {why}{pitied}"), rules }
    }

    /// The `kind` to use.
    pub fn kind(&self) -> &'static str {
        self.kind
    }

    /// Why, in a few sentences.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// Text to paste into a rules file. With several outcomes, it calls them `rare` and `common`.
    pub fn rules(&self) -> &str {
        &self.rules
    }
}
