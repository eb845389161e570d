//! `dryspell odds`.

use clap::Args;

use crate::{
    failure::Result,
    flags::Flags,
    show::{self, Output},
    subject::Subject,
};

#[derive(Args)]
pub(crate) struct Odds {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    flags: Flags,
}

impl Odds {
    pub(super) fn run(self, output: &mut Output) -> Result {
        let loaded = self.subject.load()?;
        let (asking, json) = (self.flags.asking(&loaded)?, output.is_json());
        let answers = loaded.chosen()?.into_iter().map(|rule| {
            Ok((rule, show::odds::answer(rule, &asking, &asking.odds(rule)?, None, json)))
        });
        output.each(&loaded, answers)
    }
}
