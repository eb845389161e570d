//! Rolls, laid out so that streaks are seen.

use dryspell::Outcome;

const LINE: usize = 80;

pub(crate) fn listing(rolls: &[Outcome]) -> String {
    let mark = |roll: &Outcome| if roll.is_hit() { '#' } else { '.' };
    let line = |rolls: &[Outcome]| rolls.iter().map(mark).chain(['\n']).collect::<String>();
    let hits = rolls.iter().filter(|roll| roll.is_hit()).count();
    rolls.chunks(LINE).map(line).collect::<String>()
        + &format!("hits (#): {hits} of {}\n", rolls.len())
}
