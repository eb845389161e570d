//! Numbers as people write them: `0.25`, `0,4%`, `1/42.67`, `1 in 8,192`.

use alloc::format;
use core::{
    fmt::{self, Write},
    str::FromStr,
};

use super::{Number, WIDEST};
use crate::error::{Error, Result, quote, refuse};

/// A decimal: `digits` × 10^`exponent`.
struct Decimal {
    digits: i128,
    exponent: i32,
}

/// What the mark in `8,192` means. A comma before any other count of digits is a decimal comma.
#[derive(Clone, Copy, PartialEq)]
enum Comma {
    Thousands,
    Decimal,
    Ambiguous,
}

impl FromStr for Number {
    type Err = Error;

    /// Reads a decimal (with a point or a comma), a percentage, `A/B` or `A in B`.
    fn from_str(text: &str) -> Result<Self> {
        let bare = text.trim();
        let (num, den) = if let Some(percent) = bare.strip_suffix('%') {
            (decimal(percent, Comma::Decimal, text)?, Decimal { digits: 1, exponent: 2 })
        } else if let Some((num, den)) = split_fraction(bare) {
            (decimal(num, Comma::Thousands, text)?, decimal(den, Comma::Thousands, text)?)
        } else {
            (decimal(bare, Comma::Ambiguous, text)?, Decimal { digits: 1, exponent: 0 })
        };
        if den.digits == 0 {
            refuse!("{} divides by zero", quote(text));
        }
        divide(&num, &den).ok_or_else(|| {
            Error::new(format!("{} is too large, too small or too long", quote(text)))
                .with_help("numbers run from 1e-18 to 1e18, with up to 36 digits")
        })
    }
}

fn split_fraction(text: &str) -> Option<(&str, &str)> {
    text.split_once('/').or_else(|| {
        let at = text.as_bytes().windows(2).position(|pair| pair.eq_ignore_ascii_case(b"in"))?;
        Some((&text[..at], &text[at + 2..])).filter(|(num, _)| !num.is_empty())
    })
}

fn divide(num: &Decimal, den: &Decimal) -> Option<Number> {
    if num.digits == 0 {
        return Some(Number::ZERO);
    }
    let shift = num.exponent.checked_sub(den.exponent)?;
    let scaled = |digits: i128, by: i32| digits.checked_mul(10i128.checked_pow(by.max(0) as u32)?);
    let (top, bottom) = (scaled(num.digits, shift)?, scaled(den.digits, shift.checked_neg()?)?);
    let fits = |a: i128, b: i128| a.unsigned_abs() / b.unsigned_abs() <= WIDEST.into();
    (fits(top, bottom) && fits(bottom, top)).then(|| Number::nearest(top, bottom))
}

fn decimal(part: &str, comma: Comma, whole_text: &str) -> Result<Decimal> {
    let unreadable = || Error::new(format!("{} is not a number", quote(whole_text)));
    let part = part.trim();
    let (sign, part) = match part.strip_prefix(['-', '\u{2212}']) {
        Some(rest) => (-1, rest),
        None => (1, part.strip_prefix('+').unwrap_or(part)),
    };
    let (part, exponent) = match part.split_once(['e', 'E']) {
        Some((part, exponent)) => (part, exponent.parse::<i32>().map_err(|_| unreadable())?),
        None => (part, 0),
    };
    let (whole, fraction) = match part.rfind(['.', ',']) {
        Some(at) if is_grouped(part) => {
            let lone = part.find(['.', ',']) == Some(at) && part.trim_matches(is_digit).len() == 1;
            match (lone, &part[at..=at], comma) {
                (true, ".", _) | (true, _, Comma::Decimal) => (&part[..at], &part[at + 1..]),
                (true, _, Comma::Ambiguous) => return Err(ambiguous(part)),
                _ => (part, ""),
            }
        }
        // `1,000,00` has lost a digit, and is not a thousand.
        Some(at) if part[..at].contains(&part[at..=at]) => return Err(unreadable()),
        Some(at) => (&part[..at], &part[at + 1..]),
        None => (part, ""),
    };
    let plain = |text: &str| text.chars().all(is_digit);
    if !(plain(whole) || is_grouped(whole)) || !plain(fraction) || whole.len() + fraction.len() == 0
    {
        return Err(unreadable());
    }
    let fraction = fraction.trim_end_matches('0');
    let digits = (whole.chars().chain(fraction.chars()))
        .filter_map(|c| c.to_digit(10))
        .try_fold(0i128, |sum, digit| sum.checked_mul(10)?.checked_add(digit.into()));
    let places = i32::try_from(fraction.len()).ok();
    match digits.zip(places.and_then(|places| exponent.checked_sub(places))) {
        Some((digits, exponent)) => Ok(Decimal { digits: sign * digits, exponent }),
        None => refuse!("{} has too many digits", quote(whole_text)),
    }
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

/// Whether this is a whole number in groups of three, with one kind of mark between them.
fn is_grouped(text: &str) -> bool {
    let Some(mark) = text.chars().find(|&c| !is_digit(c)) else { return false };
    let mut groups = text.split(mark);
    let first = groups.next().unwrap_or_default();
    (matches!(mark, ',' | '.' | '_' | '\'' | '\u{2019}') || mark.is_whitespace())
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && groups.all(|group| group.len() == 3 && group.chars().all(is_digit))
}

fn ambiguous(part: &str) -> Error {
    Error::new(format!("{} is ambiguous: the comma could mark thousands or decimals", quote(part)))
        .with_help(format!("write {} or {}", part.replace(',', ""), part.replace(',', ".")))
}

/// Reads a float as its shortest decimal, without allocating.
pub(super) fn from_float(float: impl fmt::LowerExp) -> Result<Number> {
    struct Buffer([u8; 32], usize);
    impl Write for Buffer {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            let room = self.0.get_mut(self.1..self.1 + text.len()).ok_or(fmt::Error)?;
            room.copy_from_slice(text.as_bytes());
            self.1 += text.len();
            Ok(())
        }
    }
    let mut buffer = Buffer([0; 32], 0);
    let text =
        write!(buffer, "{float:e}").ok().and_then(|()| str::from_utf8(&buffer.0[..buffer.1]).ok());
    text.unwrap_or_default().parse()
}

impl fmt::Display for Number {
    /// A decimal if one is exact and short, else `A/B`. Either reads back as the same number.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (num, den) = (u128::from(self.num.unsigned_abs()), self.den as u128);
        let sign = if self.num < 0 { "-" } else { "" };
        match (0..=18).find(|&places| 10u128.pow(places).is_multiple_of(den)) {
            Some(0) => write!(f, "{}", self.num),
            Some(places) => {
                let fraction = num % den * (10u128.pow(places) / den);
                write!(f, "{sign}{}.{fraction:0width$}", num / den, width = places as usize)
            }
            None => write!(f, "{}/{den}", self.num),
        }
    }
}
