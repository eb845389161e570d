//! What the game tells a roll.

mod chain;
mod condition;
mod varying;

use alloc::{string::String, sync::Arc, vec::Vec};
use core::{cmp::Ordering, fmt, mem::discriminant};

pub(crate) use self::condition::Condition;
pub use self::{
    chain::{Chain, ChainState},
    varying::{IntoVarying, Varying},
};
use crate::{
    IntoNumber, Name, Number,
    error::{Error, Result, quote, refuse},
};

/// Named values that a roll can depend on: how the enemy died, the player's luck.
///
/// Declare each with its default, then [`set`](Self::set) what differs for a roll. A clone can be
/// reused from roll to roll, and setting a number never allocates.
///
/// ```
/// use dryspell::Facts;
///
/// let mut facts = Facts::new().declare("killed_by", "blade")?.declare("turns", 5)?;
/// facts.set("killed_by", "fire")?;
/// assert_eq!(facts.text("killed_by"), Some("fire"));
/// assert!(facts.set("truns", 1).is_err());
/// # Ok::<(), dryspell::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Facts(Vec<(Name, Value)>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Number(Number),
    /// Shared, since each mention in a condition holds the default.
    Text(Arc<String>),
    Flag(bool),
    Kills(Chain),
    Level(Chain),
}

/// A mechanic's reference to a fact, with the default for a roll that is not given it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fact {
    pub(crate) name: Name,
    default: Value,
}

impl Fact {
    #[inline]
    pub(crate) fn value<'a>(&'a self, facts: &'a Facts) -> &'a Value {
        let same_sort = |value: &&Value| discriminant(*value) == discriminant(&self.default);
        facts.value(&self.name).filter(same_sort).unwrap_or(&self.default)
    }

    pub(crate) fn chain(&self) -> Option<&Chain> {
        if let Value::Kills(chain) | Value::Level(chain) = &self.default {
            Some(chain)
        } else {
            None
        }
    }

    pub(crate) fn not_a_chain(&self) -> Result<()> {
        match self.chain() {
            Some(_) => {
                refuse!("{} belongs to a chain, which only a table can read", about(&self.name))
            }
            None => Ok(()),
        }
    }
}

impl Ord for Fact {
    fn cmp(&self, other: &Self) -> Ordering {
        self.name.cmp(&other.name)
    }
}

impl PartialOrd for Fact {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// What a roll knows: the facts that it was given, and those that the library keeps.
pub(crate) trait Known {
    fn facts(&self) -> &Facts;
    fn kills(&self, chain: &Chain) -> u32;

    #[inline]
    fn number_in(&self, value: &Value) -> Number {
        match value {
            Value::Number(number) => *number,
            Value::Kills(chain) => self.kills(chain).into(),
            Value::Level(chain) => chain.level(self.kills(chain)).into(),
            Value::Text(_) | Value::Flag(_) => Number::ZERO,
        }
    }

    #[inline]
    fn number_of(&self, fact: &Fact) -> Number {
        self.number_in(fact.value(self.facts()))
    }
}

impl Known for Facts {
    fn facts(&self) -> &Facts {
        self
    }

    fn kills(&self, _: &Chain) -> u32 {
        0
    }
}

impl Facts {
    /// No facts: a roll then uses the defaults that its mechanic was made with.
    pub const NONE: &'static Self = &Self::new();

    /// No facts yet.
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// Adds a fact. The default also fixes whether it is a number, text, or true or false.
    ///
    /// # Errors
    /// If the name is taken, the default is a float that is not finite, or there are 10,000 already.
    pub fn declare(self, name: &str, default: impl FactValue) -> Result<Self> {
        let value = match default.read()? {
            Given::Number(number) => Value::Number(number),
            Given::Text(text) => Value::Text(Arc::new(text.into())),
            Given::Flag(flag) => Value::Flag(flag),
        };
        self.insert(name, value)
    }

    fn insert(mut self, name: &str, value: Value) -> Result<Self> {
        const MOST: usize = 10_000;
        match self.find(name) {
            Ok(_) => refuse!("the fact {} is declared twice", quote(name)),
            Err(_) if self.0.len() == MOST => {
                refuse!("the facts, with two for each chain, are past the limit of {MOST}")
            }
            Err(place) => self.0.insert(place, (name.into(), value)),
        }
        Ok(self)
    }

    /// Changes a fact. Text is read as whatever the fact was declared to be, so `"3"` sets a number.
    ///
    /// # Errors
    /// If the fact is not declared, or the value is of another sort. Nothing changes then.
    pub fn set(&mut self, name: &str, value: impl FactValue) -> Result<&mut Self> {
        let place = self.find(name).map_err(|_| self.unknown(name))?;
        match (&mut self.0[place].1, value.read()?) {
            (Value::Number(old), Given::Number(new)) => *old = new,
            (Value::Number(old), Given::Text(new)) => {
                *old = new.parse().map_err(|error: Error| error.within(&about(name)))?;
            }
            (Value::Text(old), Given::Text(new)) => Arc::make_mut(old).replace_range(.., new),
            (Value::Flag(old), Given::Flag(new)) => *old = new,
            (Value::Flag(old), Given::Text(new)) if flag(new).is_some() => {
                *old = flag(new) == Some(true);
            }
            (Value::Kills(_) | Value::Level(_), _) => {
                refuse!("{} is kept by its chain", about(name))
            }
            (old, _) => refuse!("{} must be {}", about(name), old.sort()),
        }
        Ok(self)
    }

    /// The value of a fact that is a number.
    pub fn number(&self, name: &str) -> Option<Number> {
        if let Value::Number(number) = self.value(name)? { Some(*number) } else { None }
    }

    /// The value of a fact that is text.
    pub fn text(&self, name: &str) -> Option<&str> {
        if let Value::Text(text) = self.value(name)? { Some(text) } else { None }
    }

    /// The value of a fact that is true or false.
    pub fn flag(&self, name: &str) -> Option<bool> {
        if let Value::Flag(flag) = self.value(name)? { Some(*flag) } else { None }
    }

    /// Each fact's name and value, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, impl fmt::Display)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    pub(crate) fn value(&self, name: &str) -> Option<&Value> {
        self.find(name).ok().map(|place| &self.0[place].1)
    }

    pub(crate) fn fact(&self, name: &str) -> Result<Fact> {
        let (name, default) = self.0[self.find(name).map_err(|_| self.unknown(name))?].clone();
        Ok(Fact { name, default })
    }

    pub(crate) fn numeric(&self, name: &str) -> Result<Fact> {
        match self.fact(name)? {
            fact if matches!(fact.default, Value::Number(_)) || fact.chain().is_some() => Ok(fact),
            fact => refuse!("{} must be a number, but is {}", about(name), fact.default.sort()),
        }
    }

    fn unknown(&self, name: &str) -> Error {
        let error = Error::unknown("fact", name, self.0.iter().map(|(name, _)| name));
        error.or_help("declare it with a default, under [facts] in a rules file")
    }

    fn find(&self, name: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|(known, _)| known.as_str().cmp(name))
    }
}

fn about(name: &str) -> String {
    alloc::format!("the fact {}", quote(name))
}

pub(crate) fn flag(text: &str) -> Option<bool> {
    let is = |word: &str| text.trim().eq_ignore_ascii_case(word);
    (is("true") || is("false")).then(|| is("true"))
}

impl Value {
    pub(crate) fn sort(&self) -> &'static str {
        match self {
            Self::Number(_) | Self::Kills(_) | Self::Level(_) => "a number",
            Self::Text(_) => "text",
            Self::Flag(_) => "true or false",
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Flag(flag) => flag.fmt(f),
            Self::Kills(_) | Self::Level(_) => f.write_str("kept by a chain"),
        }
    }
}

/// What a fact can hold: any number, text or a `bool`.
pub trait FactValue: sealed::Read {}
impl<T: sealed::Read> FactValue for T {}

use sealed::Given;

mod sealed {
    use super::{IntoNumber, Number, Result};

    pub enum Given<'a> {
        Number(Number),
        Text(&'a str),
        Flag(bool),
    }

    pub trait Read {
        fn read(&self) -> Result<Given<'_>>;
    }

    impl Read for &str {
        fn read(&self) -> Result<Given<'_>> {
            Ok(Given::Text(self))
        }
    }

    impl Read for bool {
        fn read(&self) -> Result<Given<'_>> {
            Ok(Given::Flag(*self))
        }
    }

    macro_rules! numbers {
        ($($number:ty),*) => {$(
            impl Read for $number {
                fn read(&self) -> Result<Given<'_>> {
                    self.into_number().map(Given::Number)
                }
            }
        )*};
    }
    numbers!(Number, i8, i16, i32, i64, u8, u16, u32, u64, usize, f32, f64);
}
