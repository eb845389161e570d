//! Loots some monsters of `rpg.toml`, into one buffer.

use dryspell::{Game, Result, Rules};

fn main() -> Result<()> {
    let rules = Rules::parse(include_str!("../rpg.toml"))?;
    let (mut game, mut facts, mut drops) =
        (Game::new(&rules, 42), rules.facts().clone(), Vec::new());
    for (monster, weapon) in [("mandrake", "blade"), ("mandrake", "fire"), ("dragon", "blade")] {
        game.roll_into(monster, facts.set("killed_by", weapon)?, &mut drops)?;
        println!("{monster}, killed by {weapon}:");
        drops.iter().for_each(|drop| println!("  {} x{}", drop.item(), drop.count()));
    }
    Ok(())
}

#[test]
fn runs() -> Result<()> {
    main()
}
