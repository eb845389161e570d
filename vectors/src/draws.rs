//! The calls that no rules file makes.

use dryspell::{
    Deck, Draw, Mechanic, Roster, Rules, SecureStream, Seed, Stream, Urn, Weights, rand_core::Rng,
};

use crate::{Draws, Result};

pub(crate) fn fill(entry: &mut Draws) -> Result<()> {
    let seed = Seed::from(&*entry.seed);
    let child = seed.child("level 2");
    entry.draws = match entry.secure {
        true => {
            draws(SecureStream::new(seed, "draws"), SecureStream::at(child, "at", 1 << 40, 2, 3))?
        }
        false => draws(Stream::new(seed, "draws"), Stream::at(child, "at", 1 << 40, 2, 3))?,
    };
    let rules = Rules::parse("die = { kind = 'dice', roll = '1d1000000' }")?;
    entry
        .draws
        .push(format!("scope: {}", Roster::new(&rules, seed).scope("cave", 5).roll(7, "die")?));
    Ok(())
}

fn draws(mut stream: impl Rng, mut placed: impl Rng) -> Result<Vec<String>> {
    let mut lines = vec![format!("words: {} {}", stream.next_u64(), placed.next_u64())];
    // Half of all words are rejected for the last bound.
    lines.push(format!(
        "below: {:?}",
        [1, 6, 1000, 1 << 40, (1 << 63) + 1].map(|n| stream.below(n))
    ));
    lines.push(format!("range: {} {}", stream.range(-9, 9), stream.range(i64::MIN, i64::MAX)));
    lines.push(format!("coin: {:?}", [(); 8].map(|()| stream.coin())));
    lines.push(format!("choose: {:?}", stream.choose(&[10, 20, 30, 40, 50])));
    let weights = Weights::new((1..=1000u64).map(|weight| weight << 40))?;
    lines.push(format!("pick: {:?}", [(); 8].map(|()| stream.pick(&weights))));
    // The sizes take one, six, four and two places from a word.
    for size in [5, 52, 600, 20_000] {
        let mut items: Vec<u64> = (0..size).collect();
        stream.shuffle(&mut items);
        let sum: u64 = items.iter().zip(1..).map(|(item, place)| item * place).sum();
        lines.push(format!("shuffle {size}: {:?}, weighted sum {sum}", &items[..5]));
    }
    let urn = Urn::new([("a", 5), ("b", 0), ("c", 9), ("d", 1)])?;
    lines.push(format!("urn: {:?}", [(); 6].map(|()| urn.pick(&mut stream).unwrap_or(&"none"))));
    let mut table = Deck::standard().roller(stream);
    let mut dealer = table.dealer();
    let mut cards = dealer.peek(2);
    cards.extend(dealer.deal(2, 2)?.concat().into_iter().chain(dealer.draw_anywhere()));
    dealer.discard(&cards[2])?;
    dealer.reshuffle_discards();
    cards.extend(dealer.draw());
    lines.push(format!("deck: {:?}", cards.iter().map(ToString::to_string).collect::<Vec<_>>()));
    Ok(lines)
}
