//! Rolls, laid out so that streaks are seen.

use dryspell::{Die, Outcome};

use super::words::inert;

const LINE: usize = 80;

pub(crate) fn listing(rolls: &[Outcome]) -> String {
    if !matches!(rolls, [Outcome::Hit | Outcome::Miss, ..]) {
        return rolls.iter().map(|roll| inert(&line_of(roll)) + "\n").collect();
    }
    let mark = |roll: &Outcome| if roll.is_hit() { '#' } else { '.' };
    let line = |rolls: &[Outcome]| rolls.iter().map(mark).chain(['\n']).collect::<String>();
    let hits = rolls.iter().filter(|roll| roll.is_hit()).count();
    rolls.chunks(LINE).map(line).collect::<String>()
        + &format!("hits (#): {hits} of {}\n", rolls.len())
}

/// A total and its dice. Those that were dropped are in brackets.
pub(crate) fn showing(total: i64, dice: &[Die]) -> String {
    let die = |die: &Die| match die.is_kept() {
        true => format!(" {}", die.value()),
        false => format!(" ({})", die.value()),
    };
    format!("{total:>4}  from{}\n", dice.iter().map(die).collect::<String>())
}

fn line_of(roll: &Outcome) -> String {
    let Outcome::Prize(prize) = roll else { return roll.to_string() };
    let tier = prize.item().map_or(String::new(), |_| format!(" ({})", prize.tier()));
    format!("{prize}{tier}{}", if prize.sparked() { ", and a spark" } else { "" })
}
