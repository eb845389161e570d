//! A tower that spares the losing army. Its rules are in `many.toml`.

use dryspell::{Game, Result, Rules};

fn main() -> Result<()> {
    let rules = Rules::parse(include_str!("../many.toml"))?;
    let (mut game, mut facts) = (Game::new(&rules, 42), rules.facts().clone());
    let (mut red, mut blue) = (8, 14);
    while red > 0 && blue > 0 {
        let target = game.roll_with("tower", facts.set("red_lead", red - blue)?)?;
        *(if target.item() == Some("red") { &mut red } else { &mut blue }) -= 1;
        println!("shoots {target:4}  red {red:2}  blue {blue:2}");
    }
    Ok(())
}

#[test]
fn runs() -> Result<()> {
    main()
}
