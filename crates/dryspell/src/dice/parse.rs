//! Reads dice notation.

use alloc::boxed::Box;
use core::ops::Range;

use super::{
    pool::{MOST_SORTED, Pool},
    sum::{GREATEST, Operator, Sum},
};
use crate::{
    error::{Result, refuse},
    scanner::Scanner,
};

const MOST_DICE: i64 = 10_000;
const MOST_SIDES: i64 = 1_000_000;

pub(super) fn sum(text: &str) -> Result<Sum> {
    let mut scanner = Scanner::new(text)?;
    let sum = terms(&mut scanner, Operator::DivideDown)?;
    if scanner.sees("<") || scanner.sees(">") {
        let help = "a comparison counts dice, so it stands right after them; for a total, ask `--at-least`";
        return Err(scanner.expected("an operator").with_help(help));
    }
    scanner.end("an operator")?;
    if sum.dice() > MOST_DICE as u64 {
        refuse!("{} dice are past the limit of {MOST_DICE}", sum.dice());
    }
    Ok(sum)
}

fn both(operator: Operator, a: Sum, b: Sum) -> Sum {
    Sum::Both(operator, Box::new([a, b]))
}

/// `divide` is what `/` means here.
fn terms(scanner: &mut Scanner, divide: Operator) -> Result<Sum> {
    let mut sum = factors(scanner, divide)?;
    while let Some(operator) = scanner.choice([("+", Operator::Add), ("-", Operator::Subtract)]) {
        sum = both(operator, sum, factors(scanner, divide)?);
    }
    Ok(sum)
}

fn factors(scanner: &mut Scanner, divide: Operator) -> Result<Sum> {
    let mut product = signed(scanner, divide)?;
    while let Some(operator) = scanner.choice([("*", Operator::Multiply), ("/", divide)]) {
        product = both(operator, product, signed(scanner, divide)?);
    }
    Ok(product)
}

fn signed(scanner: &mut Scanner, divide: Operator) -> Result<Sum> {
    match scanner.choice([("-", true), ("+", false)]) {
        Some(true) => Ok(both(Operator::Subtract, Sum::Number(0), atom(scanner, divide)?)),
        _ => atom(scanner, divide),
    }
}

fn atom(scanner: &mut Scanner, divide: Operator) -> Result<Sum> {
    if let Some(operator) = scanner.choice([("min", Operator::Min), ("max", Operator::Max)]) {
        return scanner.bracketed(|scanner| {
            let mut sum = terms(scanner, divide)?;
            while scanner.eat(",") {
                sum = both(operator, sum, terms(scanner, divide)?);
            }
            Ok(sum)
        });
    }
    let rounding = scanner.choice([("ceil", Operator::DivideUp), ("floor", Operator::DivideDown)]);
    if rounding.is_some() || scanner.sees("(") {
        return scanner.bracketed(|scanner| terms(scanner, rounding.unwrap_or(divide)));
    }
    match (whole(scanner)?, scanner.eat("d")) {
        (count, true) => pool(scanner, count.unwrap_or(1)).map(Sum::Pool),
        (Some(number), false) => Ok(Sum::Number(number)),
        (None, false) => Err(scanner.expected("a number or dice such as `2d6`")),
    }
}

fn whole(scanner: &mut Scanner) -> Result<Option<i64>> {
    match scanner.take_while(|c| c.is_ascii_digit()) {
        "" => Ok(None),
        digits => match digits.parse() {
            Ok(number @ ..=GREATEST) => Ok(Some(number)),
            _ => refuse!("a number is past the limit of {GREATEST}"),
        },
    }
}

fn pool(scanner: &mut Scanner, count: i64) -> Result<Pool> {
    if count > MOST_DICE {
        refuse!("{count} dice are past the limit of {MOST_DICE}");
    }
    let faces = match scanner.choice([("%", 1..101), ("f", -1..2)]) {
        Some(faces) => faces,
        None => match whole(scanner)?.ok_or_else(|| scanner.expected("a number of sides"))? {
            sides @ 1..=MOST_SIDES => 1..sides + 1,
            sides => refuse!("a die has from 1 to {MOST_SIDES} sides, not {sides}"),
        },
    };
    let (count, reroll) = (count as u32, faces.end..faces.end);
    let (kept, success) = (0..count, None);
    let mut pool =
        Pool { count, faces, reroll, reroll_once: false, explodes: false, kept, success };
    while modifier(scanner, &mut pool)? {}
    pool.success = comparison(scanner)?;
    let stays = |face| pool.reroll_once || !pool.reroll.contains(&face);
    // The faces that are rerolled are one run, so these stand for all the others.
    let mut lower = [pool.faces.start, pool.highest() - 1]
        .into_iter()
        .filter(|_| pool.highest() > pool.faces.start);
    match (lower.any(stays), stays(pool.highest())) {
        (false, false) => refuse!("they would never finish, since every face is rerolled"),
        (false, true) if pool.explodes => refuse!("they would never finish exploding"),
        _ if pool.explodes && pool.faces.start < 1 => refuse!("Fudge dice cannot explode"),
        _ if pool.kept != (0..count) && count as usize > MOST_SORTED => {
            refuse!("keeping or dropping works on up to {MOST_SORTED} dice, not {count}")
        }
        _ => Ok(pool),
    }
}

/// Reads one modifier, if there is one.
fn modifier(scanner: &mut Scanner, pool: &mut Pool) -> Result<bool> {
    let keeps = ["kh", "kl", "dh", "dl", "k"].map(|word| (word, word));
    if let Some(word) = scanner.choice(keeps) {
        let (Range { start, end }, number) = (pool.kept.clone(), whole(scanner)?.unwrap_or(1));
        if number > i64::from(end - start) {
            refuse!("`{word}{number}` keeps or drops more than the {} dice there are", end - start);
        }
        pool.kept = match (word, number as u32) {
            ("kl", number) => start..start + number,
            ("dh", number) => start..end - number,
            ("dl", number) => start + number..end,
            (_, number) => end - number..end,
        };
    } else if let Some(once) = scanner.choice([("ro", true), ("r", false)]) {
        let faces = match comparison(scanner)? {
            Some(faces) => faces,
            None => target(scanner).map(|face| face..face + 1)?,
        };
        if !pool.reroll.is_empty() {
            refuse!("dice take one reroll; for several faces write a comparison such as `r<=2`");
        }
        let faces = faces.start.max(pool.faces.start)..faces.end.min(pool.faces.end);
        if !faces.is_empty() {
            (pool.reroll, pool.reroll_once) = (faces, once);
        }
    } else if !pool.explodes && scanner.eat("!") {
        pool.explodes = true;
    } else {
        return Ok(false);
    }
    Ok(true)
}

/// The values that a comparison such as `>=8` is true of.
fn comparison(scanner: &mut Scanner) -> Result<Option<Range<i64>>> {
    const FAR: i64 = 2 * GREATEST;
    let signs = [">=", "<=", ">", "<", "==", "="].map(|sign| (sign, sign));
    let Some(sign) = scanner.choice(signs) else { return Ok(None) };
    let target = target(scanner)?;
    Ok(Some(match sign {
        ">=" => target..FAR,
        ">" => target + 1..FAR,
        "<=" => -FAR..target + 1,
        "<" => -FAR..target,
        _ => target..target + 1,
    }))
}

fn target(scanner: &mut Scanner) -> Result<i64> {
    let sign = if scanner.eat("-") { -1 } else { 1 };
    Ok(sign * whole(scanner)?.ok_or_else(|| scanner.expected("a number to compare with"))?)
}
