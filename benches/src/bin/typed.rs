//! Rolls a mechanic that is made in code.

use dryspell::{Mechanic, Result, Stream, YesNo};

fn main() -> Result<()> {
    let text: String = std::env::args().skip(1).collect();
    println!("{}", YesNo::prd(&*text)?.roller(Stream::new(&*text, "crit")).roll());
    Ok(())
}
