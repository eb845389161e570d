//! `dryspell advise`.

use std::io::{self, BufRead, Read, Write};

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, builder::BoolishValueParser};
use dryspell::{Chance, Error, Rules};
use dryspell_odds::{Advice, Quality};
use serde_json::json;

use crate::{
    failure::Result,
    show::{Answer, Output, inert, odds},
    subject::Loaded,
};

#[derive(Args)]
#[command(
    after_help = "With none of the questions answered by a flag, they are asked. Otherwise those left out are a no."
)]
pub(crate) struct Advise {
    #[command(flatten)]
    answers: Answers,
    /// The chance of the event, or of its rare outcome [default: 25%]
    #[arg(long)]
    chance: Option<Chance>,
    /// The name of the mechanic in the snippet
    #[arg(long, default_value = "event")]
    name: String,
}

const FLAGS: [(&str, Quality); 8] = [
    ("often", Quality::Often),
    ("decided", Quality::Decided),
    ("punishing", Quality::Punishing),
    ("visible", Quality::Visible),
    ("several", Quality::Several),
    ("changing", Quality::Changing),
    ("shown", Quality::Shown),
    ("painful", Quality::Painful),
];

/// The qualities that the flags affirm, or `None` if no flag was given.
struct Answers(Option<Vec<Quality>>);

impl Args for Answers {
    fn augment_args(command: Command) -> Command {
        command.args(FLAGS.map(|(flag, quality)| {
            let answer = Arg::new(flag).long(flag).help(quality.question()).value_name("yes|no");
            answer
                .num_args(0..=1)
                .default_missing_value("yes")
                .value_parser(BoolishValueParser::new())
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Answers {
    fn from_arg_matches(matches: &ArgMatches) -> std::result::Result<Self, clap::Error> {
        let affirmed = FLAGS.iter().filter(|(flag, _)| matches.get_one(flag) == Some(&true));
        let is_any_given = FLAGS.iter().any(|(flag, _)| matches.contains_id(flag));
        Ok(Self(is_any_given.then(|| affirmed.map(|&(_, quality)| quality).collect())))
    }

    fn update_from_arg_matches(
        &mut self,
        matches: &ArgMatches,
    ) -> std::result::Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|answers| *self = answers)
    }
}

impl Advise {
    pub(super) fn run(self, output: &mut Output) -> Result {
        let (is_asking, usual) = (self.answers.0.is_none(), Chance::ratio(1, 4)?);
        let qualities = self.answers.0.map_or_else(qualities, Ok)?;
        let chance = match self.chance {
            None if is_asking => ask("What is the chance? [25%]", |text| {
                if text.is_empty() { Ok(usual) } else { text.parse() }
            })?,
            given => given.unwrap_or(usual),
        };
        if [Chance::NEVER, Chance::ALWAYS].contains(&chance) {
            return Err(Error::new(format!(
                "at {chance} nothing is left to chance, so it needs no mechanic"
            ))
            .into());
        }
        if ["format", "facts", "settings", "sheets"].contains(&&*self.name) {
            return Err(Error::new(format!(
                "`{}` is reserved, and cannot name a mechanic",
                self.name
            ))
            .into());
        }
        let advice = Advice::new(&qualities, &self.name, chance);
        let loaded = Loaded::of(Rules::parse(advice.rules())?, Some(self.name));
        let (rule, mut asking) = (loaded.only()?, dryspell_odds::tools::Asking::default());
        asking.of.extend(qualities.contains(&Quality::Several).then(|| "rare".into()));
        let (kind, reason, rules) = (advice.kind(), advice.reason(), advice.rules());
        match odds::answer(rule, &asking, &asking.odds(rule)?, None, output.is_json()) {
            Answer::Json(odds) => output
                .json(&json!({ "kind": kind, "reason": reason, "rules": rules, "odds": odds })),
            Answer::Text(odds) => {
                let rules: String = rules.lines().map(|line| inert(line) + "\n").collect();
                output.text(&format!(
                    "Use `{kind}`.\n{}\n\n{rules}\n{odds}",
                    reason.replace(". ", ".\n")
                ))
            }
        }
    }
}

fn qualities() -> Result<Vec<Quality>> {
    let mut affirmed = Vec::new();
    for (_, quality) in FLAGS {
        let read = |text: &str| match &*text.to_lowercase() {
            "y" | "yes" => Ok(true),
            "n" | "no" | "" => Ok(false),
            _ => Err(Error::new("answer y or n")),
        };
        affirmed.extend(ask(&format!("{} [y/N]", quality.question()), read)?.then_some(quality));
    }
    Ok(affirmed)
}

/// Asks on standard error, which leaves standard output to the answer.
fn ask<T>(question: &str, read: impl Fn(&str) -> dryspell::Result<T>) -> Result<T> {
    for _ in 0..5 {
        _ = write!(io::stderr(), "{question} ");
        let mut line = String::new();
        if io::stdin().lock().take(1000).read_line(&mut line).is_ok_and(|length| length == 0) {
            break;
        }
        match read(line.trim()) {
            Ok(answer) => return Ok(answer),
            Err(error) => _ = writeln!(io::stderr(), "{}", inert(&error.to_string())),
        }
    }
    _ = writeln!(io::stderr());
    Err(Error::new("a question was not answered")
        .with_help("answer with flags instead, as in `--often --visible=no`")
        .into())
}
