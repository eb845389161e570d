//! Deals a round of draw poker, and works out the chance of two aces or more.

use dryspell::{Card, Deck, Mechanic, Rank, Result, Stream};
use dryspell_odds::{Figure, Question};

fn main() -> Result<()> {
    let mut table = Deck::standard().roller(Stream::new(42, "poker"));
    let mut dealer = table.dealer();
    for mut hand in dealer.deal(4, 5)? {
        hand.sort();
        dealer.discard(&hand.remove(0))?;
        hand.extend(dealer.draw());
        println!("{}", hand.iter().map(Card::to_string).collect::<Vec<_>>().join(", "));
    }

    let aces = Question::new(table.mechanic(), |card| matches!(card, Some(Card(Rank::Ace, _))));
    let chance = aces.rolls(5).copies(2).odds()?.get(Figure::SessionChance).unwrap_or_default();
    println!("two aces or more in five cards: {:.2}%", 100.0 * chance);
    Ok(())
}

#[test]
fn runs() -> Result<()> {
    main()
}
