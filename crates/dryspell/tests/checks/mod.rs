//! What must hold of any input at all. The fuzzer in `fuzz/` runs these checks too.
#![allow(clippy::unwrap_used)]

use dryspell::{
    Chance, Dice, Draw, Entry, Facts, Game, Generator, Mechanic, Number, Outcome, Roster, Rules,
    Save, Stream, Table, YesNo,
};

const NUMBERS: &str = "0 1 2 3 -1 64 65 999 1000 1001 1000000 4294967295 4294967296 0.5 1e-18 1e18 \
    9007199254740992 9223372036854775807 18446744073709551615 0.000000001 99.9999999999999999";
const WORDS: &str = "pure prd curve bag true-hit accumulator window balanced history deck weighted \
    streak-breaker bands dice table chain banner kind chance constant size real rolls spread start \
    steady pity hard soft step items repeat refill memory tries modifiers cap strict by replace \
    roll entries unique enemy item weight gate count when base steps times levels tiers multi \
    pulls floor spark at counter name was featured share guarantee duplicates reset_by_rarer facts \
    promise of collect copies drought run rate wait gap mean total true false not and or min max \
    ceil in d kh dl ro misses scale number counts list dealt seen held % ! / , ( ) <= == ' \" é";

/// The text with one word or number changed, or a few of them removed or repeated.
pub(crate) fn mangled(text: &str, draw: &mut Stream) -> String {
    let sort = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_alphabetic() || *byte == b'_');
    let alike = |a: &u8, b: &u8| !b.is_ascii() || (sort(a) == sort(b) && sort(a) != (false, false));
    let parts = text.as_bytes().chunk_by(alike);
    let mut parts: Vec<&str> = parts.map(|part| str::from_utf8(part).unwrap()).collect();
    let (wanted, how) = (draw.choose(&[(true, false), (false, true)]).unwrap(), draw.below(8));
    let fits = |&at: &usize| how < 2 || sort(&parts[at].as_bytes()[0]) == *wanted;
    let places: Vec<usize> = (0..parts.len()).filter(fits).collect();
    let Some(&at) = draw.choose(&places) else { return text.into() };
    let run = at..parts.len().min(at + 1 + draw.below(12) as usize);
    let known: Vec<&str> = if wanted.0 { NUMBERS } else { WORDS }.split(' ').collect();
    match how {
        0 => drop(parts.drain(run)),
        1 => drop(parts.splice(at..at, parts[run].to_vec())),
        2 | 3 => parts[at] = parts[*draw.choose(&places).unwrap()],
        _ => parts[at] = draw.choose(&known).unwrap(),
    }
    parts.concat()
}

/// Each check returns whether its input was accepted.
pub(crate) fn chance(text: &str) -> bool {
    let Ok(number) = text.parse::<Number>() else { return false };
    assert_eq!(number.to_string().parse(), Ok(number));
    if let Ok(float) = text.trim().parse::<f64>() {
        assert!((number.to_f64() - float).abs() <= 2e-19 + float.abs() * 1e-15, "{number}");
    }
    let Ok(chance) = Chance::new(text) else { return true };
    assert_eq!((chance.to_string().parse(), chance.to_number()), (Ok(chance), number));
    let kinds = [
        YesNo::pure,
        YesNo::prd,
        YesNo::bag,
        YesNo::true_hit,
        YesNo::accumulator,
        YesNo::window,
        YesNo::balanced,
    ];
    for mechanic in kinds.into_iter().flat_map(|kind| kind(chance)) {
        let mut roller = mechanic.roller(Stream::new(1, "chance"));
        for _ in 0..4 {
            let (before, hit) = (roller.progress(), roller.roll());
            assert_ne!(before.next_chance(), if hit { Chance::NEVER } else { Chance::ALWAYS });
            assert!(hit || before.rolls_left() != Some(1));
        }
    }
    true
}

pub(crate) fn dice(text: &str) -> bool {
    let Ok(dice) = Dice::new(text) else { return false };
    let total = dice.roll(&mut Stream::new(1, text));
    assert_eq!(dice.roll_showing(&mut Stream::new(1, text), drop), total);
    assert!((dice.min().unwrap_or(-1 << 53)..=dice.max().unwrap_or(1 << 53)).contains(&total));
    true
}

pub(crate) fn condition(text: &str) -> bool {
    let facts = Rules::parse("facts = { turns = 5, killed_by = 'fire', boss = true }").unwrap();
    let holds = |text: &str| {
        let entry = Entry::item(()).chance("100%").unwrap().when(facts.facts(), text).ok()?;
        let table = Table::named("t").build([entry]).unwrap();
        Some(!table.roller(Stream::new(1, "t")).roll().is_empty())
    };
    let Some(held) = holds(text) else { return false };
    assert_ne!(holds(&format!("not ({text})")), Some(held));
    true
}

pub(crate) fn rules(text: &str) -> bool {
    let rules = match Rules::parse(text) {
        Ok(rules) => rules,
        Err(error) => {
            assert!(error.span().is_none_or(|span| span.end <= text.len()), "{error}");
            return false;
        }
    };
    let generator = [Generator::Fast, Generator::Secure][text.len() % 2];
    game(Game::with_generator(&rules, 1, generator));
    roster(&rules, Roster::with_generator(&rules, 1, generator));
    true
}

/// The save of a game, or of player 7.
pub(crate) fn save(rules: &Rules, save: dryspell::Result<Save>) -> bool {
    let Ok(save) = save else { return false };
    let mut players = Roster::new(rules, 1);
    match Game::load(rules, &rewritten(&save)) {
        Ok((loaded, _)) => game(loaded),
        Err(_) if players.load(7, &save).is_ok() => roster(rules, players),
        Err(_) => return false,
    }
    true
}

fn rewritten(save: &Save) -> Save {
    let read = Save::from_bytes(&Save::from_json(&save.to_json()).unwrap().to_bytes()).unwrap();
    assert_eq!(read, *save);
    read
}

/// Every number at its least or its greatest.
fn extreme(rules: &Rules, value: &str) -> Facts {
    let mut facts = rules.facts().clone();
    rules.facts().iter().for_each(|(name, _)| _ = facts.set(name, value));
    facts
}

fn game(mut game: Game) {
    let rules = game.rules().clone();
    let facts = [rules.facts().clone(), extreme(&rules, "9e18"), extreme(&rules, "1e-18")];
    for (rule, facts) in rules.iter().flat_map(|rule| facts.iter().map(move |own| (rule, own))) {
        let chances = game.chances(rule.name(), facts).unwrap_or_default();
        assert!(chances.iter().all(|(_, chance)| (0.0..=1.0).contains(chance)), "{chances:?}");
        let is_possible = |name: &str| {
            chances.is_empty() || chances.iter().any(|(own, chance)| *own == name && *chance > 0.0)
        };
        _ = (game.progress(rule.name()), game.counters(rule.name()));
        match game.roll_with(rule.name(), facts).unwrap() {
            Outcome::Drops(drops) => assert!(drops.iter().all(|drop| is_possible(drop.item()))),
            Outcome::Nothing | Outcome::Total(_) => {}
            named => assert!(is_possible(&named.to_string()), "{named} from {chances:?}"),
        }
    }
    let (mut loaded, changes) = Game::load(&rules, &rewritten(&game.save())).unwrap();
    assert_eq!((changes, loaded.state_hash()), (vec![], game.state_hash()));
    rules.iter().for_each(|rule| assert_eq!(loaded.roll(rule.name()), game.roll(rule.name())));
}

fn roster(rules: &Rules, mut roster: Roster) {
    let round = |roster: &mut Roster| -> Vec<Outcome> {
        rules.iter().map(|rule| roster.roll(7, rule.name()).unwrap()).collect()
    };
    round(&mut roster);
    let mut loaded = roster.clone();
    assert_eq!(loaded.load(7, &rewritten(&roster.save(7))), Ok(vec![]));
    assert_eq!(round(&mut loaded), round(&mut roster));
}
