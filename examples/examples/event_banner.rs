//! Makes ten-pulls on the banner of `event.toml` until the hero comes.

use dryspell::{Game, Result, Rules};

fn main() -> Result<()> {
    let mut game = Game::new(&Rules::parse(include_str!("../event.toml"))?, 42);
    loop {
        let pulls = game.multi_pull("event")?;
        let items = pulls.iter().filter_map(|pull| pull.prize().item());
        let items: Vec<&str> = items.map(|item| item.as_str()).collect();
        println!("pity {:2}: {}", game.counters("event")?[0].misses(), items.join(", "));
        if items.contains(&"hero") {
            return Ok(());
        }
    }
}

#[test]
fn runs() -> Result<()> {
    main()
}
