//! Writes the words of sibling streams side by side and without end, for a battery of tests:
//! `siblings | dieharder -g 200 -a`.

use std::io::{self, ErrorKind, IsTerminal, Write};

use dryspell::{Seed, Stream, rand_core::Rng};

/// The siblings that are read side by side.
const WIDTH: u64 = 256;
/// The words from each. They are few, since a link between siblings would show at their start.
const DEPTH: usize = 8;

fn write(out: &mut impl Write) -> io::Result<()> {
    let seed = Seed::from(1);
    let sorts: [&dyn Fn(u64) -> Stream; 3] = [
        &|number| Stream::new(seed, &format!("perk{number}")),
        &|number| Stream::new(number, "crit"),
        // Each batch is 16 rolls of 16 players.
        &|number| {
            Stream::at(seed, "crit", number / 16 % 1024, 0, number / 16_384 * 16 + number % 16)
        },
    ];
    let mut bytes = Vec::new();
    for first in (0..).step_by(WIDTH as usize) {
        for sort in sorts {
            let mut siblings: Vec<Stream> = (first..first + WIDTH).map(sort).collect();
            for _ in 0..DEPTH {
                siblings.iter_mut().for_each(|one| bytes.extend(one.next_u64().to_le_bytes()));
            }
        }
        out.write_all(&bytes)?;
        bytes.clear();
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let mut out = io::stdout().lock();
    if out.is_terminal() {
        return Ok(());
    }
    write(&mut out).or_else(|error| match error.kind() {
        ErrorKind::BrokenPipe => Ok(()),
        _ => Err(error),
    })
}
