//! `dryspell tune`.

use clap::{Args, value_parser};
use dryspell::Error;
use dryspell_odds::{Target, Tuned};
use serde_json::json;

use crate::{
    failure::Result,
    file,
    flags::Flags,
    show::{self, Output, inert},
    subject::{Loaded, Subject},
};

#[derive(Args)]
#[command(mut_arg("state", |state| state.hide(true).conflicts_with("vary")))]
#[command(mut_arg("cost", |cost| cost.hide(true)))]
pub(crate) struct Tune {
    #[command(flatten)]
    subject: Subject,
    /// The number to solve for, such as chance, pity.hard, five.chance or ruby.weight
    #[arg(long, value_name = "KEY")]
    vary: String,
    /// A figure of `odds --json` and its value, such as rate=5% or 'wait.p99<120'
    #[arg(long, value_name = "FIGURE=VALUE")]
    target: Target,
    /// The most significant digits in the value
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u32).range(1..=12))]
    digits: u32,
    /// Put the value in the file. Nothing else in it changes
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    flags: Flags,
}

impl Tune {
    pub(super) fn run(self, output: &mut Output) -> Result {
        let loaded = self.subject.load()?;
        let rule = loaded.only()?;
        let asking = self.flags.asking(&loaded)?;
        let tuned = asking.tune(
            (&loaded.rules, rule.name()),
            &self.vary,
            &self.target,
            Some(self.digits),
        )?;
        let is_met = tuned.value().is_some();
        let written = if self.write && is_met { write(&loaded, &tuned)? } else { String::new() };
        output.verdict(
            is_met,
            || json!(tuned),
            || format!("{}{tuned}{written}", show::heading(rule, "before")),
        )
    }
}

fn write(loaded: &Loaded, tuned: &Tuned) -> Result<String> {
    let refuse = |cause: &str| {
        Error::new(format!("nothing was written, since {cause}")).with_help(format!(
            "set it by hand: {}",
            tuned.to_string().lines().next().unwrap_or_default()
        ))
    };
    let path = loaded.files.first().ok_or_else(|| refuse("the mechanic is in no file"))?;
    let in_sheet = || refuse("the number is in a spreadsheet");
    if dryspell_sheets::is_sheet(path) {
        return Err(in_sheet().into());
    }
    let text =
        String::from_utf8(file::bytes(path)?).map_err(|_| refuse("the file is not UTF-8"))?;
    file::replace(path, tuned.apply(&text).map_err(|_| in_sheet())?.as_bytes())?;
    Ok(format!("Wrote {}.\n", inert(&path.to_string_lossy())))
}
