//! Typed, located access to the values of a rules file.

use alloc::{format, string::String, vec::Vec};
use core::ops::Range;

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use crate::{
    Chance, Dice, Name, Number,
    error::{Error, Result, quote},
};

/// A value, with the key that it stands under.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

/// A key that the user chose, such as a try of a curve or the name of an item.
#[derive(Clone)]
pub(crate) struct Key<'a> {
    pub(crate) text: &'a str,
    pub(crate) span: Range<usize>,
}

/// A table.
#[derive(Clone)]
pub(crate) struct Fields<'a> {
    pub(super) table: &'a DeTable<'a>,
    span: Range<usize>,
    /// Keys that are allowed beside those passed to [`Self::allow`].
    common: &'static [&'static str],
}

impl<'a> Fields<'a> {
    pub(super) fn new(table: &'a DeTable<'a>, span: Range<usize>) -> Self {
        Self { table, span, common: &[] }
    }

    pub(super) fn with_common(self, common: &'static [&'static str]) -> Self {
        Self { common, ..self }
    }

    /// Refuses any other key. Call it first, so that a misspelt key is not reported as a missing one.
    pub(crate) fn allow(&self, keys: &[&str]) -> Result<()> {
        let known = || keys.iter().chain(self.common);
        match self.iter().find(|(key, _)| !known().any(|known| *known == key.text)) {
            Some((key, _)) => Err(Error::unknown("key", key.text, known()).at(key.span)),
            None => Ok(()),
        }
    }

    pub(crate) fn get(&self, key: &str) -> Option<Field<'a>> {
        self.table.get_key_value(key).map(|(key, value)| Field { key: key.get_ref(), value })
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.table.contains_key(key)
    }

    pub(crate) fn need(&self, key: &'static str) -> Result<Field<'a>> {
        Ok(self.one_of(&[key])?.1)
    }

    /// The one key of these that must be present.
    pub(crate) fn one_of(&self, keys: &[&'static str]) -> Result<(&'static str, Field<'a>)> {
        self.at_most_one(keys)?.ok_or_else(|| {
            let keys: Vec<String> = keys.iter().map(|key| quote(key)).collect();
            Error::new(format!("{} is missing", keys.join(" or "))).at(self.span.clone())
        })
    }

    pub(crate) fn at_most_one(
        &self,
        keys: &[&'static str],
    ) -> Result<Option<(&'static str, Field<'a>)>> {
        let mut present = keys.iter().filter_map(|&key| Some((key, self.get(key)?)));
        match (present.next(), present.next()) {
            (Some((first, _)), Some((second, field))) => {
                Err(Error::new(format!("`{first}` and `{second}` cannot both be given"))
                    .with_help("remove one of them")
                    .at(field.span()))
            }
            (only, _) => Ok(only),
        }
    }

    pub(crate) fn whole_or(&self, key: &str, default: u32) -> Result<u32> {
        self.get(key).map_or(Ok(default), Field::whole)
    }

    pub(crate) fn flag_or(&self, key: &str, default: bool) -> Result<bool> {
        self.get(key).map_or(Ok(default), Field::flag)
    }

    /// The earlier names under `was`.
    pub(crate) fn old_names(&self) -> Result<Vec<Name>> {
        let names = self.get("was").into_iter().flat_map(Field::one_or_more);
        names.map(|old| old.name().map(Name::from)).collect()
    }

    /// The entries, in no order that may be relied on.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Key<'a>, Field<'a>)> + use<'a> {
        self.table.iter().map(|(key, value)| {
            (Key { text: key.get_ref(), span: key.span() }, Field { key: key.get_ref(), value })
        })
    }

    /// Places a constructor's error at the key that it is about, or else at this table.
    pub(crate) fn blame(&self, error: Error) -> Error {
        let field = error.key().and_then(|key| self.get(key));
        error.at(field.map_or(self.span.clone(), Field::span))
    }
}

impl Key<'_> {
    pub(crate) fn number(&self) -> Result<Number> {
        self.text.parse().map_err(|error: Error| error.at(self.span.clone()))
    }

    pub(crate) fn whole(&self) -> Result<u32> {
        whole(self.number()?).map_err(|error| error.at(self.span.clone()))
    }
}

fn whole(number: Number) -> Result<u32> {
    (number.whole().and_then(|whole| u32::try_from(whole).ok()))
        .ok_or_else(|| Error::new(format!("{number} is not a whole number from 0 to {}", u32::MAX)))
}

impl<'a> Field<'a> {
    pub(crate) fn span(self) -> Range<usize> {
        self.value.span()
    }

    /// Places an error here, under this key's name.
    pub(crate) fn blame(self, error: Error) -> Error {
        match error.span() {
            Some(_) => error,
            None => error.within(&quote(self.key)).at(self.span()),
        }
    }

    pub(crate) fn expected(self, what: &str) -> Error {
        let found = match self.value.get_ref() {
            DeValue::String(_) => "text",
            DeValue::Integer(_) | DeValue::Float(_) => "a number",
            DeValue::Boolean(_) => "true or false",
            DeValue::Datetime(_) => "a date",
            DeValue::Array(_) => "a list",
            DeValue::Table(_) => "a table",
        };
        Error::new(format!("{} must be {what}, but is {found}", quote(self.key))).at(self.span())
    }

    pub(crate) fn text(self) -> Result<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| self.expected("text in quotes"))
    }

    /// One of these words, in any letter case, with `_` or a space for `-`.
    pub(crate) fn word(self, words: &[&'static str]) -> Result<&'static str> {
        let text = self.text()?;
        find_word(text, words).ok_or_else(|| Error::unknown(self.key, text, words).at(self.span()))
    }

    pub(crate) fn is_word(self, words: &[&'static str]) -> bool {
        self.text().is_ok_and(|text| find_word(text, words).is_some())
    }

    pub(crate) fn flag(self) -> Result<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.expected("true or false"))
    }

    /// A number's digits as they were written, so that no float rounds them.
    pub(crate) fn digits(self, what: &str) -> Result<&'a str> {
        match self.value.get_ref() {
            DeValue::String(text) => Ok(text),
            DeValue::Float(float) => Ok(float.as_str()),
            DeValue::Integer(integer) if integer.radix() == 10 => Ok(integer.as_str()),
            DeValue::Integer(_) => Err(self.blame(Error::new("write numbers in decimal"))),
            _ => Err(self.expected(what)),
        }
    }

    pub(crate) fn number(self) -> Result<Number> {
        self.digits("a number")?.parse().map_err(|error| self.blame(error))
    }

    pub(crate) fn whole(self) -> Result<u32> {
        whole(self.number()?).map_err(|error| self.blame(error))
    }

    pub(crate) fn chance(self) -> Result<Chance> {
        self.digits("a chance such as \"25%\"")?.parse().map_err(|error| self.blame(error))
    }

    pub(crate) fn chance_as_number(self) -> Result<Number> {
        self.chance().map(Chance::to_number)
    }

    pub(crate) fn weight(self) -> Result<Number> {
        crate::draw::weight(self.number()?).map_err(|error| error.at(self.span()))
    }

    pub(crate) fn dice(self) -> Result<Dice> {
        Dice::new(self.digits("dice such as \"2d6\"")?).map_err(|error| error.at(self.span()))
    }

    /// The name of an item, which may be written as a number.
    pub(crate) fn name(self) -> Result<&'a str> {
        match self.digits("a name in quotes")? {
            "" => Err(self.blame(Error::new("a name cannot be empty"))),
            name => Ok(name),
        }
    }

    pub(crate) fn list(self) -> Result<impl Iterator<Item = Self>> {
        self.value.get_ref().as_array().ok_or_else(|| self.expected("a list"))?;
        Ok(self.one_or_more())
    }

    /// The values of a list, or else this one alone.
    pub(crate) fn one_or_more(self) -> impl Iterator<Item = Self> {
        let list = self.value.get_ref().as_array();
        let values = list.map_or(core::slice::from_ref(self.value), |list| &list[..]);
        values.iter().map(move |value| Self { value, ..self })
    }

    pub(crate) fn fields(self) -> Result<Fields<'a>> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.expected("a table"))?;
        Ok(Fields::new(table, self.span()))
    }
}

fn find_word(text: &str, words: &[&'static str]) -> Option<&'static str> {
    let plain = text.trim().to_lowercase().replace(['_', ' '], "-");
    words.iter().copied().find(|word| *word == plain)
}
