//! The inputs that a corpus starts from.

use std::fs;

use dryspell::{Draw, Game, Generator, Roster, Rules, Save, Stream};
use serde_json::Value;

use crate::sheets::{PARTS, workbook};

const PROMISES: &str = "facts.luck = 1
a = { kind = 'dice', roll = '2d6', promise = { total = 7, at_least = '1 in 1.7', mean = [6, 8] } }
b = { kind = 'deck', was = 'c', promise = [{ of = 'ace', facts.luck = 2, wait.p90 = 30 }] }";

fn golden() -> Value {
    serde_json::from_str(include_str!("../../vectors/golden.json")).expect("it is JSON")
}

pub fn golden_rules() -> Vec<String> {
    serde_json::from_value(golden()["rules"].take()).expect("they are lines")
}

fn examples(ending: &str) -> Vec<Vec<u8>> {
    let paths =
        fs::read_dir("../examples").expect("it runs in fuzz/").flatten().map(|at| at.path());
    paths
        .filter(|path| path.extension().is_some_and(|own| own == ending))
        .flat_map(fs::read)
        .collect()
}

/// Each golden mechanic that can stand alone, and then all of them.
fn rules() -> Vec<String> {
    let lines = golden_rules();
    let alone = lines.iter().map(|line| format!("{}\n{line}", lines[1]));
    alone.filter(|text| Rules::parse(text).is_ok()).chain([lines.join("\n")]).collect()
}

fn saves() -> Vec<Save> {
    let mut saves = Vec::new();
    for (text, generator) in rules().iter().zip([Generator::Fast, Generator::Secure].iter().cycle())
    {
        let rules = Rules::parse(text).expect("they are valid");
        let (mut game, mut roster) =
            (Game::with_generator(&rules, 1, *generator), Roster::new(&rules, 1));
        for rule in rules.iter().flat_map(|rule| [rule; 5]) {
            _ = (game.roll(rule.name()), roster.roll(7, rule.name()));
            _ = game.dealer(rule.name()).map(|mut dealer| (dealer.draw(), dealer.peek(2)));
        }
        saves.extend([game.save(), roster.save(7)]);
    }
    saves
}

/// `accepts` guards against seeds that no longer reach what the target is for.
pub fn write(target: &str, accepts: fn(&[u8]) -> bool) {
    let listed = |texts: &str| texts.split(';').map(Vec::from).collect();
    let (parts, mut stream) = (PARTS.map(|(_, text)| text), Stream::new(1, "seeds"));
    let seeds: Vec<Vec<u8>> = match target {
        "chance" => listed("25%;0,4 %;1 in 8,192;1/42.67;2.5e-3;1 000 000.5;-3"),
        "dice" => listed("4d6kh3;max(1,2d%-dF)*3;ceil(d8!/2);10d10ro<3>=8;3d6r1dl"),
        "condition" => listed("turns <= 1/2;not (boss and killed_by == 'fire') or turns != 5%"),
        "rules" | "import" => {
            let listed = "sheets = [{ file = 'a', gate = 'Notes', count = 'Count' }]\n[b]".into();
            let own = rules().into_iter().chain([PROMISES.into(), listed]);
            own.map(Vec::from).chain(examples("toml")).collect()
        }
        "sheet" => {
            let european = "Item;Chance;When\r\n\"a\nb\";0,4%;luck > 1\r\nTotal;;".into();
            examples("csv").into_iter().chain([european, workbook(parts)]).collect()
        }
        "workbook" => vec![parts.join("\0").into()],
        "json" => saves().iter().map(|save| save.to_json().into()).collect(),
        "bytes" => {
            let unsummed = |bytes: Vec<u8>| bytes[..bytes.len() - 8].into();
            saves().iter().map(Save::to_bytes).map(unsummed).collect()
        }
        _ => (0..64).map(|_| (0..200).map(|_| stream.below(256) as u8).collect()).collect(),
    };
    assert!(seeds.iter().any(|seed| accepts(seed)), "every seed is refused");
    for (place, seed) in seeds.iter().enumerate() {
        fs::write(format!("corpus/{target}/seed-{place}"), seed)
            .expect("fuzz/run makes the folder");
    }
}
