//! A coin, some dice, and rock-paper-scissors.

use dryspell::{Dice, Draw, Result, Stream};

fn main() -> Result<()> {
    let mut luck = Stream::new(42, "everyday");
    println!("{}", if luck.coin() { "heads" } else { "tails" });

    let strength = Dice::new("4d6kh3")?.roll_showing(&mut luck, |die| print!("{} ", die.value()));
    println!("make {strength}");

    let throws = ["rock", "paper", "scissors"];
    let [mine, yours] = [(); 2].map(|()| luck.below(3) as usize);
    let result = ["a draw", "I win", "you win"][(3 + mine - yours) % 3];
    println!("{} against {}: {result}", throws[mine], throws[yours]);
    Ok(())
}

#[test]
fn runs() -> Result<()> {
    main()
}
