//! Conditions on facts.

use alloc::{boxed::Box, format, sync::Arc};
use core::{cmp::Ordering, fmt};

use super::{Fact, Facts, Known, Value};
use crate::{
    Name,
    error::{Error, Result, quote, refuse},
    scanner::Scanner,
};

/// Comparisons of facts, joined by `and`, `or`, `not` and brackets.
#[derive(Clone, Debug)]
pub(crate) struct Condition {
    pub(crate) text: Name,
    test: Arc<Test>,
}

#[derive(Debug)]
enum Test {
    /// Whether the first may be less than, equal to and greater than the second.
    Compare([Operand; 2], [bool; 3]),
    Not(Box<Test>),
    And(Box<[Test; 2]>),
    Or(Box<[Test; 2]>),
}

#[derive(Debug)]
enum Operand {
    Fact(Fact),
    Value(Value),
}

impl Condition {
    pub(crate) fn new(text: &str, facts: &Facts) -> Result<Self> {
        let read = || {
            let mut scanner = Scanner::new(text)?;
            let test = any(&mut scanner, facts)?;
            scanner.end("`and` or `or`")?;
            Ok(Self { text: text.trim().into(), test: Arc::new(test) })
        };
        read().map_err(|error: Error| error.within(&format!("the condition {}", quote(text))))
    }

    pub(crate) fn holds(&self, known: &impl Known) -> bool {
        self.test.holds(known)
    }

    pub(crate) fn each_fact(&self, each: &mut impl FnMut(&Fact)) {
        self.test.each_fact(each);
    }
}

impl Test {
    fn holds(&self, known: &impl Known) -> bool {
        match self {
            Self::Not(test) => !test.holds(known),
            Self::And(both) => both.iter().all(|test| test.holds(known)),
            Self::Or(either) => either.iter().any(|test| test.holds(known)),
            Self::Compare([a, b], allowed) => {
                let order = match (a.value(known.facts()), b.value(known.facts())) {
                    (Value::Text(a), Value::Text(b)) => a.cmp(b),
                    (Value::Flag(a), Value::Flag(b)) => a.cmp(b),
                    (a, b) => known.number_in(a).cmp(&known.number_in(b)),
                };
                allowed[(order as i8 - Ordering::Less as i8) as usize]
            }
        }
    }

    fn each_fact(&self, each: &mut impl FnMut(&Fact)) {
        match self {
            Self::Not(test) => test.each_fact(each),
            Self::And(parts) | Self::Or(parts) => {
                parts.iter().for_each(|test| test.each_fact(each))
            }
            Self::Compare(operands, _) => operands.iter().for_each(|operand| match operand {
                Operand::Fact(fact) => each(fact),
                Operand::Value(_) => {}
            }),
        }
    }
}

impl Operand {
    fn value<'a>(&'a self, facts: &'a Facts) -> &'a Value {
        match self {
            Self::Fact(fact) => fact.value(facts),
            Self::Value(value) => value,
        }
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fact(fact) => f.write_str(&quote(&fact.name)),
            Self::Value(value) => f.write_str(&quote(&format!("{value}"))),
        }
    }
}

fn any(scanner: &mut Scanner, facts: &Facts) -> Result<Test> {
    let mut test = all(scanner, facts)?;
    while scanner.keyword("or") {
        test = Test::Or(Box::new([test, all(scanner, facts)?]));
    }
    Ok(test)
}

fn all(scanner: &mut Scanner, facts: &Facts) -> Result<Test> {
    let mut test = single(scanner, facts)?;
    while scanner.keyword("and") {
        test = Test::And(Box::new([test, single(scanner, facts)?]));
    }
    Ok(test)
}

fn single(scanner: &mut Scanner, facts: &Facts) -> Result<Test> {
    if scanner.keyword("not") {
        return Ok(Test::Not(Box::new(single(scanner, facts)?)));
    }
    if scanner.sees("(") {
        return scanner.bracketed(|scanner| any(scanner, facts));
    }
    let (equal, unequal) = ([false, true, false], [true, false, true]);
    let first = operand(scanner, facts)?;
    let sort = first.value(facts).sort();
    let sign = scanner.choice([
        ("==", equal),
        ("=", equal),
        ("!=", unequal),
        ("<>", unequal),
        ("<=", [true, true, false]),
        (">=", [false, true, true]),
        ("<", [true, false, false]),
        (">", [false, false, true]),
    ]);
    let (allowed, second) = match (sign, first.value(facts)) {
        (None, Value::Flag(_)) => (equal, Operand::Value(Value::Flag(true))),
        (None, _) => return Err(scanner.expected("a comparison such as `==`")),
        (Some(sign), Value::Text(_) | Value::Flag(_)) if sign[0] != sign[2] => {
            refuse!("{first} is {sort}, which takes only `==` and `!=`")
        }
        (Some(sign), _) => (sign, operand(scanner, facts)?),
    };
    match second.value(facts).sort() {
        other if other != sort => refuse!("{first} is {sort}, but {second} is {other}"),
        _ => Ok(Test::Compare([first, second], allowed)),
    }
}

fn operand(scanner: &mut Scanner, facts: &Facts) -> Result<Operand> {
    if let Some(text) = scanner.quoted()? {
        return Ok(Operand::Value(Value::Text(Arc::new(text.into()))));
    }
    let word = scanner.take_while(|c| c.is_alphanumeric() || "_.-%/".contains(c));
    let is_numeral = word.starts_with(|c: char| c.is_ascii_digit() || "-.".contains(c));
    match super::flag(word) {
        _ if word.is_empty() => Err(scanner.expected("a fact, a number or text in quotes")),
        Some(flag) => Ok(Operand::Value(Value::Flag(flag))),
        None if is_numeral && facts.value(word).is_none() => {
            word.parse().map(Value::Number).map(Operand::Value)
        }
        None => facts.fact(word).map(Operand::Fact),
    }
}
