//! What a mechanic may refer to in the rest of the file.

use alloc::{collections::BTreeMap, format, vec::Vec};

use super::{AnyMechanic, Field, Fields, Kind, read::COMMON};
use crate::{
    Facts, Name,
    error::{Error, Result, quote, refuse},
    loot::Loaded,
};

/// These two bound what a few lines can cost, however often they are repeated.
const MOST_REUSED: usize = 10_000_000;
const MOST_SETTLING: u64 = 200_000_000;

pub(crate) struct Context<'a> {
    /// The mechanic that is being read.
    pub(crate) name: Name,
    pub(crate) facts: Facts,
    pub(crate) loot: Loaded,
    /// The tiers of each counter that banners share.
    pub(crate) counters: BTreeMap<Name, Vec<Name>>,
    top: Fields<'a>,
    reused: usize,
    settling: u64,
}

impl<'a> Context<'a> {
    pub(super) fn new(top: Fields<'a>, facts: Facts) -> Self {
        let (loot, counters) = (Loaded::default(), BTreeMap::new());
        Self { name: "".into(), facts, loot, counters, top, reused: 0, settling: 0 }
    }

    /// Counts the facts or entries that a promise or a tier takes from elsewhere in the file.
    pub(crate) fn reuse(&mut self, count: usize) -> Result<()> {
        self.reused = self.reused.saturating_add(count);
        if self.reused > MOST_REUSED {
            refuse!("promises and tiers take in facts and entries past the limit of {MOST_REUSED}");
        }
        Ok(())
    }

    /// Counts the rolls that a steady start has to follow.
    pub(crate) fn settle(&mut self, rolls: u64) -> Result<()> {
        self.settling += rolls;
        if self.settling > MOST_SETTLING {
            refuse!("start" => "the steady starts together are past the limit of {MOST_SETTLING} rolls");
        }
        Ok(())
    }

    /// The name, kind and keys of the mechanic that a field names as its `role`.
    pub(crate) fn sibling(
        &self,
        field: Field,
        role: &str,
        kinds: &[&'static str],
    ) -> Result<(Name, &'static str, Fields<'a>)> {
        let name = field.name()?;
        let Some(fields) = self.top.get(name).and_then(|other| other.fields().ok()) else {
            let known = self.siblings(kinds).into_iter().map(|(name, _)| name);
            let error = Error::unknown(role, name, known).at(field.span());
            return Err(error.or_help("define it in the rules file"));
        };
        let kind = fields.need("kind")?;
        match kind.word(kinds) {
            Ok(kind) if !fields.has("items") => Ok((name.into(), kind, fields.with_common(COMMON))),
            _ => {
                let kind = kind.word(&AnyMechanic::kinds())?;
                Err(Error::new(format!("{} is a `{kind}` that cannot be a {role}", quote(name)))
                    .at(field.span()))
            }
        }
    }

    /// The mechanics of these kinds.
    pub(crate) fn siblings(&self, kinds: &[&'static str]) -> Vec<(Name, Fields<'a>)> {
        let of_kind = |fields: &Fields| fields.get("kind").is_some_and(|kind| kind.is_word(kinds));
        let tables =
            self.top.iter().filter_map(|(key, field)| Some((key.text, field.fields().ok()?)));
        let wanted = tables.filter(|(name, fields)| *name != "facts" && of_kind(fields));
        wanted.map(|(name, fields)| (name.into(), fields.with_common(COMMON))).collect()
    }

    pub(crate) fn read_as<M: Kind>(
        &mut self,
        name: Name,
        kind: &str,
        fields: &Fields,
    ) -> Result<M> {
        let outer = core::mem::replace(&mut self.name, name);
        let mechanic = M::read(kind, fields, self).map_err(|error| fields.blame(error));
        self.name = outer;
        mechanic
    }
}
