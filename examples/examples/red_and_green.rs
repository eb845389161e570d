//! Fifty red and fifty green, ordered up front, with never more than five of one in a row.

use dryspell::{Facts, Modifiers, Result, StreakBreaker, Stream};

fn main() -> Result<()> {
    let modifiers = Modifiers::new(["0%", "0%", "20%", "30%", "50%"])?;
    let pool = StreakBreaker::once([('R', 50), ('g', 50)], |&colour| colour, modifiers)?;
    let order = pool.order(Facts::NONE, &mut Stream::new(42, "colours"));
    assert!(order.chunk_by(|a, b| a == b).all(|streak| streak.len() <= 5));
    println!("{}", String::from_iter(order));
    Ok(())
}

#[test]
fn runs() -> Result<()> {
    main()
}
