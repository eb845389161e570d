//! What an audit found.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::words::{counted, inert, number, percent};

/// Whether a mechanic could have produced a log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Nothing speaks against it. That is no proof: a short log can hide a small fault.
    Consistent,
    /// It could have, but about one honest log in a hundred or fewer looks like this.
    Unlikely,
    /// It could not have.
    Impossible,
}

/// The result of an [`Audit`](crate::Audit). `Display` says it in a few lines, and it serialises to
/// the JSON of `dryspell audit`.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    pub(super) is_yes_no: bool,
    pub(super) rolls: u64,
    pub(super) players: u64,
    /// The first row that cannot have happened, and why.
    pub(super) impossible: Option<(u64, String)>,
    /// The chance that an honest log does as badly in any test as this one does in its worst, and
    /// what that test saw.
    pub(super) worst: Option<(f64, String)>,
    pub(super) outcomes: Vec<Tested>,
    /// How many outcomes were too large to follow.
    pub(super) untested: usize,
    /// The outcome that luck is measured by, and the players at both ends.
    pub(super) luck: Option<(String, Vec<Luck>)>,
}

#[derive(Clone, Debug)]
pub(super) struct Tested {
    pub(super) name: String,
    /// Those whose chance was known.
    pub(super) rolls: u64,
    pub(super) hits: u64,
    pub(super) expected: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Luck {
    pub(super) player: String,
    pub(super) rolls: u64,
    pub(super) hits: u64,
    pub(super) longest_drought: u64,
    /// The mean hits, and the shares of players with fewer hits and with more, from a fresh start.
    pub(super) others: Option<[f64; 3]>,
}

/// The share of honest logs that may be called unlikely.
const FALSE_ALARMS: f64 = 0.01;

impl Findings {
    /// The verdict.
    pub fn verdict(&self) -> Verdict {
        match self.p_value() {
            None => Verdict::Impossible,
            Some(chance) if chance < FALSE_ALARMS => Verdict::Unlikely,
            Some(_) => Verdict::Consistent,
        }
    }

    /// The first row that is impossible, if one is.
    pub fn row(&self) -> Option<u64> {
        self.impossible.as_ref().map(|(row, _)| *row)
    }

    /// About how often an honest log is as odd as this one, unless it is impossible.
    pub fn p_value(&self) -> Option<f64> {
        self.impossible.is_none().then(|| self.worst.as_ref().map_or(1.0, |worst| worst.0))
    }

    fn word(&self) -> &'static str {
        match self.verdict() {
            Verdict::Consistent => "consistent",
            Verdict::Unlikely => "unlikely",
            Verdict::Impossible => "impossible",
        }
    }

    fn reason(&self) -> String {
        match (&self.impossible, &self.worst) {
            (Some((row, cause)), _) => format!("at row {row}, {cause}"),
            (_, Some((chance, seen))) if *chance < FALSE_ALARMS => {
                format!(
                    "{seen}. An honest log is this odd {} of the time",
                    percent(chance.max(1e-300), 1)
                )
            }
            _ => "the mechanic could well have produced this log".into(),
        }
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}.", self.word(), inert(&self.reason()))?;
        writeln!(
            f,
            "The log has {} by {}.",
            counted(self.rolls, "roll", "rolls"),
            counted(self.players, "player", "players")
        )?;
        let judged = self
            .outcomes
            .iter()
            .map(|outcome| outcome.rolls)
            .max()
            .filter(|&most| 2 * most < self.rolls);
        if let Some(judged) = judged.filter(|_| self.impossible.is_none()) {
            writeln!(
                f,
                "Only {judged} could be tested, since it is not known where the players began. If at the start, use `--fresh`."
            )?;
        }
        if self.untested > 0 {
            writeln!(
                f,
                "{} too large to follow.",
                counted(self.untested as u64, "outcome was", "outcomes were")
            )?;
        }
        for (name, players) in self.luck.iter().filter(|_| self.verdict() == Verdict::Consistent) {
            writeln!(f, "\nLuck, by {}:", inert(name))?;
            players.iter().try_for_each(|luck| writeln!(f, "{luck}"))?;
        }
        Ok(())
    }
}

impl fmt::Display for Luck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let who = if self.player.is_empty() {
            String::new()
        } else {
            format!("{}: ", inert(&self.player))
        };
        write!(
            f,
            "{who}{} in {}, longest dry spell {}.",
            self.hits,
            counted(self.rolls, "roll", "rolls"),
            self.longest_drought
        )?;
        let Some([mean, fewer, more]) = self.others else { return Ok(()) };
        let [fewer, more] = [fewer, more].map(|share| percent(share, 1));
        write!(
            f,
            " The mean is {}; {fewer} of players get fewer and {more} get more.",
            number(mean)
        )
    }
}

impl Serialize for Findings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let key = |words: &String| if self.is_yes_no { "hit".into() } else { words.clone() };
        let tested = |Tested { name, rolls, hits, expected }: &Tested| {
            (key(name), json!({ "rolls": rolls, "hits": hits, "expected": expected }))
        };
        let player = |Luck { player, rolls, hits, longest_drought, others }: &Luck| {
            let [mean, fewer, more] = [0, 1, 2].map(|place| others.map(|all| all[place]));
            json!({ "player": player, "rolls": rolls, "hits": hits, "longest_drought": longest_drought, "mean": mean, "fewer": fewer, "more": more })
        };
        let luck = |(name, players): &(String, Vec<Luck>)| json!({ "of": key(name), "players": players.iter().map(player).collect::<Value>() });
        let json = json!({
            "verdict": self.word(),
            "reason": self.reason(),
            "row": self.row(),
            "p_value": self.p_value(),
            "rolls": self.rolls,
            "players": self.players,
            "outcomes": self.outcomes.iter().map(tested).collect::<Value>(),
            "untested": self.untested,
            "luck": self.luck.as_ref().map(luck),
        });
        json.serialize(serializer)
    }
}
