//! The rules file.

pub(crate) mod chances;
mod context;
mod fields;
pub(crate) mod figure;
mod fingerprint;
mod kind;
mod outcome;
pub(crate) mod promise;
mod read;
mod restore;

use alloc::{collections::BTreeMap, sync::Arc, vec::Vec};
use core::fmt;

use siphasher::sip::SipHasher13;

pub use self::outcome::{Named, Outcome};
pub(crate) use self::{
    context::Context,
    fields::{Field, Fields, Key},
    kind::{AnyMechanic, AnyState, Kind},
    outcome::NOTHING,
};
use self::{figure::Figure, promise::Promise};
use crate::{Banner, Error, Facts, Mechanic, Name, Result};

/// The named mechanics of a rules file. Cloning shares them.
///
/// ```
/// use dryspell::{Rules, YesNo};
///
/// let rules = Rules::parse("[crit]\nkind = \"prd\"\nchance = \"25%\"")?;
/// let crit: &YesNo = rules.get("crit")?.mechanic()?;
/// assert_eq!(crit.kind(), "prd");
/// # Ok::<(), dryspell::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rules(Arc<Book>);

#[derive(Debug)]
struct Book {
    /// Tools edit and hash this.
    text: Name,
    /// In order of name.
    rules: Vec<Rule>,
    facts: Facts,
    /// The banners under each shared counter.
    sharing: BTreeMap<Name, Vec<usize>>,
}

/// One named mechanic. `Display` gives its kind and settings on one line.
#[derive(Debug)]
pub struct Rule {
    name: Name,
    tag: u64,
    kind: &'static str,
    fingerprint: u32,
    /// Where its name stands in the file.
    place: usize,
    /// Its earlier names, whose saved state it takes.
    pub(crate) was: Vec<Name>,
    pub(crate) promises: Vec<Promise>,
    pub(crate) mechanic: AnyMechanic,
}

/// A mechanic's name, looked up ahead of time. It works with any rules that have that name.
#[derive(Clone, Copy, Debug)]
pub struct Handle {
    index: u32,
    tag: u64,
}

impl Rules {
    /// The most bytes in a rules file.
    #[doc(hidden)]
    pub const LARGEST: usize = 64 << 20;

    /// Reads the text of a rules file.
    ///
    /// # Errors
    /// At the first mistake, with its line, its cause and the likely fix.
    pub fn parse(text: &str) -> Result<Self> {
        read::book(text).map(Arc::new).map(Self).map_err(|error| error.in_text(text))
    }

    /// Every value of `kind`.
    pub fn kinds() -> impl Iterator<Item = &'static str> {
        AnyMechanic::kinds().into_iter()
    }

    /// The mechanics, in the order of the file.
    pub fn iter(&self) -> impl Iterator<Item = &Rule> {
        let mut rules: Vec<&Rule> = self.0.rules.iter().collect();
        rules.sort_by_key(|rule| rule.place);
        rules.into_iter()
    }

    /// One mechanic.
    ///
    /// # Errors
    /// If there is none of that name. The error suggests the nearest.
    pub fn get(&self, name: impl Lookup) -> Result<&Rule> {
        Ok(&self.0.rules[name.index(self)?])
    }

    /// A handle that makes each roll skip the search for `name`.
    ///
    /// # Errors
    /// As for [`Self::get`].
    pub fn handle(&self, name: &str) -> Result<Handle> {
        Ok(self.handle_at(sealed::Find::index(&name, self)?))
    }

    /// The declared facts at their defaults. Clone them, and set what differs for a roll.
    pub fn facts(&self) -> &Facts {
        &self.0.facts
    }

    pub(crate) fn text(&self) -> &str {
        &self.0.text
    }

    pub(crate) fn handle_at(&self, index: usize) -> Handle {
        Handle { index: index as u32, tag: self.0.rules[index].tag }
    }

    #[inline]
    pub(crate) fn index_of(&self, name: &str) -> Option<usize> {
        self.0.rules.binary_search_by(|rule| rule.name().cmp(name)).ok()
    }

    /// The banners that have the same counter as this one, itself included.
    pub(crate) fn sharing(&self, index: usize) -> &[usize] {
        self.0.rules[index].counter().map_or(&[], |counter| &self.0.sharing[counter])
    }

    /// The banners that have an item, each with its index. There must be one.
    pub(crate) fn banners_with(&self, item: &str) -> Result<Vec<(usize, &Banner<Name>)>> {
        let all = self.0.rules.iter().enumerate();
        let all =
            all.filter_map(|(index, rule)| Some((index, rule.mechanic.typed::<Banner<Name>>()?)));
        let has = |(_, banner): &(usize, &Banner<Name>)| {
            banner.groups().any(|all| all.binary_search_by(|own| own.as_str().cmp(item)).is_ok())
        };
        let found: Vec<_> = all.clone().filter(has).collect();
        match found.is_empty() {
            true => Err(Error::unknown(
                "item",
                item,
                all.flat_map(|(_, banner)| banner.groups().flatten()),
            )),
            false => Ok(found),
        }
    }

    #[inline]
    pub(crate) fn by_index(&self) -> &[Rule] {
        &self.0.rules
    }
}

impl Rule {
    /// Its name in the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its `kind`, in lower case.
    pub fn kind(&self) -> &str {
        self.kind
    }

    /// Every name that one of its outcomes can answer to.
    pub fn outcomes(&self) -> Vec<Name> {
        self.mechanic.outcomes()
    }

    /// The typed mechanic, such as a [`YesNo`](crate::YesNo). The items of a table or a banner
    /// are [`Name`]s, and those of other kinds [`Item`](crate::Item)s.
    ///
    /// # Errors
    /// If it is of another type.
    #[inline]
    pub fn mechanic<M: Mechanic + 'static>(&self) -> Result<&M> {
        self.mechanic.typed().ok_or_else(|| self.wrong_kind())
    }

    /// Hands the typed mechanic to code that works for every kind.
    #[doc(hidden)]
    pub fn visit<'a, V: Visitor<'a>>(&'a self, visitor: V) -> V::Output {
        self.mechanic.visit(visitor)
    }

    pub(crate) fn fingerprint(&self) -> alloc::string::String {
        alloc::format!("{:08x}", self.fingerprint)
    }

    fn counter(&self) -> Option<&Name> {
        if let AnyMechanic::Banner(banner) = &self.mechanic {
            banner.counter.as_ref()
        } else {
            None
        }
    }

    /// Whether a roll reads or changes the state of other mechanics.
    #[inline]
    pub(crate) fn is_linked(&self) -> bool {
        self.counter().is_some()
            || matches!(&self.mechanic, AnyMechanic::Table(table) if table.0.linked)
    }

    #[cold]
    pub(crate) fn wrong_kind(&self) -> Error {
        let name = crate::error::quote(&self.name);
        Error::new(alloc::format!("this call is for another kind of mechanic: {name} is {self}"))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.mechanic.summary())
    }
}

/// Code that works for a mechanic of any kind. See [`Rule::visit`].
#[doc(hidden)]
pub trait Visitor<'a> {
    /// What it makes of the mechanic.
    type Output;

    /// Receives the typed mechanic.
    fn visit<M>(self, mechanic: &'a M) -> Self::Output
    where
        M: Mechanic<Outcome: Named, State: Send + Sync> + Sync + 'static;
}

/// What names a mechanic: its name as text, or a [`Handle`].
pub trait Lookup: sealed::Find {}
impl<T: sealed::Find> Lookup for T {}

fn tag(name: &str) -> u64 {
    SipHasher13::new().hash(name.as_bytes())
}

mod sealed {
    use super::{Error, Handle, Result, Rules};

    pub trait Find {
        fn index(&self, rules: &Rules) -> Result<usize>;
    }

    impl Find for &str {
        fn index(&self, rules: &Rules) -> Result<usize> {
            let names = rules.by_index().iter().map(|rule| rule.name());
            rules.index_of(self).ok_or_else(|| Error::unknown("mechanic", self, names))
        }
    }

    impl Find for Handle {
        #[inline]
        fn index(&self, rules: &Rules) -> Result<usize> {
            match rules.by_index().get(self.index as usize) {
                Some(rule) if rule.tag == self.tag => Ok(self.index as usize),
                _ => search(self.tag, rules),
            }
        }
    }

    #[cold]
    fn search(tag: u64, rules: &Rules) -> Result<usize> {
        (rules.by_index().iter().position(|rule| rule.tag == tag))
            .ok_or_else(|| Error::new("the handle's mechanic is not in these rules"))
    }
}
