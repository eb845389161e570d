//! `dryspell count`.

use clap::Args;
use dryspell_odds::Count as Ways;

use crate::{
    failure::Result,
    show::{Output, words::thousands},
};

#[derive(Args)]
pub(crate) struct Count {
    /// How many things there are
    n: u64,
    /// How many are taken
    k: u64,
}

impl Count {
    pub(super) fn run(self, output: &mut Output) -> Result {
        let Self { n, k } = self;
        let counts = [
            ("combinations", "in any order", Ways::combinations(n, k)?.to_string()),
            ("permutations", "in order", Ways::permutations(n, k)?.to_string()),
            ("sequences", "in order, with repeats", Ways::sequences(n, k)?.to_string()),
        ];
        let line = |(name, how, digits): &(&str, &str, String)| {
            format!("{:37}{}\n", format!("{name} ({how})"), thousands(digits))
        };
        output.answer(
            || counts.iter().map(|(name, _, digits)| (*name, digits.as_str())).collect(),
            || counts.iter().map(line).collect(),
        )
    }
}
