//! A 7-bag with a preview of the next pieces, and the proof of its longest drought.

use dryspell::{Bag, Mechanic, Result, Stream};
use dryspell_odds::{Figure, Question};

fn main() -> Result<()> {
    let bag = Bag::new("IOTSZJL".chars())?;
    let odds = Question::new(&bag, |&piece| piece == 'I').odds()?;
    assert_eq!(odds.get(Figure::LongestDrought), Some(12.0));

    let mut pieces = bag.roller(Stream::new(42, "pieces"));
    for _ in 0..10 {
        let falling = pieces.roll();
        println!("{falling}  next: {}", pieces.preview().take(5).collect::<String>());
    }
    Ok(())
}

#[test]
fn runs() -> Result<()> {
    main()
}
