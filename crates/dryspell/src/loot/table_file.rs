//! Tables in a rules file, which name each other.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    format,
    string::String,
    vec::Vec,
};

use super::{Entry, Gate, Loot, Table, table::DEEPEST};
use crate::{
    Chain, Facts, Name, Named, Outcome, Varying, YesNo,
    error::{Error, Result, quote},
    rules::{Context, Field, Fields, Kind, NOTHING},
};

/// What has been read so far, so that each is read once however often it is named.
#[derive(Default)]
pub(crate) struct Loaded {
    tables: BTreeMap<Name, Table<Name>>,
    gates: BTreeMap<Name, Gate>,
    /// The file's facts and those of its chains.
    facts: Option<Facts>,
    /// The tables that are being read, outermost first.
    open: Vec<Name>,
}

impl Context<'_> {
    /// The table that a field names.
    pub(super) fn table(&mut self, field: Field) -> Result<Table<Name>> {
        let (name, _, fields) = self.sibling(field, "table", Table::KINDS)?;
        let open = &self.loot.open;
        if let Some(first) = open.iter().position(|open| *open == name) {
            let path: Vec<String> = open[first..].iter().take(8).map(|name| quote(name)).collect();
            let more = if open.len() - first > 8 { " > ..." } else { "" };
            let message =
                format!("tables form a cycle: {}{more} > {}", path.join(" > "), quote(&name));
            return Err(Error::new(message).at(field.span()));
        }
        if open.len() >= DEEPEST as usize {
            let message = format!("tables are nested past the limit of {DEEPEST} deep");
            return Err(Error::new(message).at(field.span()));
        }
        self.table_in(name, &fields)
    }

    fn table_in(&mut self, name: Name, fields: &Fields) -> Result<Table<Name>> {
        if let Some(table) = self.loot.tables.get(&name) {
            return Ok(table.clone());
        }
        fields.allow(&["entries", "rolls", "duplicates", "chain", "enemy"])?;
        // This is the only recursion, and it holds little on the stack.
        self.loot.open.push(name.clone());
        for entry in fields.need("entries")?.list()? {
            entry.fields()?.get("table").map(|nested| self.table(nested)).transpose()?;
        }
        self.loot.open.pop();
        let table = self.read_table(&name, fields).map_err(|error| fields.blame(error))?;
        self.loot.tables.insert(name, table.clone());
        Ok(table)
    }

    #[inline(never)]
    fn read_table(&mut self, name: &str, fields: &Fields) -> Result<Table<Name>> {
        let mut table = Table::named(name).rolls(fields.whole_or("rolls", 1)?);
        table.unique = !fields.flag_or("duplicates", true)?;
        if fields.has("chain") || fields.has("enemy") {
            let (chain, _, own) = self.sibling(fields.need("chain")?, "chain", Chain::KINDS)?;
            let enemy = fields.get("enemy").map_or(Ok(name), Field::name)?;
            table = table.kill(&self.read_as(chain, "chain", &own)?, enemy);
        }
        let entries = fields.need("entries")?.list()?.map(|entry| {
            let entry = entry.fields()?;
            self.entry(&entry).map_err(|error| entry.blame(error))
        });
        table.build(entries.collect::<Result<Vec<_>>>()?)
    }

    fn entry(&mut self, fields: &Fields) -> Result<Entry<Name>> {
        fields.allow(&["item", "table", "weight", "chance", "gate", "count", "when"])?;
        let mut entry = match fields.at_most_one(&["item", "table"])? {
            Some(("item", item)) if item.name()? == NOTHING => Entry::nothing(),
            Some(("item", item)) => Entry::item(item.name()?.into()),
            Some((_, table)) => Entry::table(&self.table(table)?),
            None => Entry::nothing(),
        };
        entry = match fields.one_of(&["weight", "chance", "gate"])? {
            ("gate", gate) => entry.gate(&self.gate(gate)?)?,
            ("weight", weight) => {
                entry.weight(Varying::read(weight, self.table_facts()?, Field::weight)?)?
            }
            (_, chance) => entry.chance(Varying::read(
                chance,
                self.table_facts()?,
                Field::chance_as_number,
            )?)?,
        };
        if let Some(count) = fields.get("count") {
            entry = entry.count(count.digits("a number or dice")?)?;
        }
        match fields.get("when") {
            Some(when) => entry.when(self.table_facts()?, when.text()?),
            None => Ok(entry),
        }
    }

    fn gate(&mut self, field: Field) -> Result<Gate> {
        let (name, kind, fields) = self.sibling(field, "gate", YesNo::KINDS)?;
        if !self.loot.gates.contains_key(&name) {
            let gate = Gate::new(&name, self.read_as(name.clone(), kind, &fields)?);
            self.loot.gates.insert(name.clone(), gate);
        }
        Ok(self.loot.gates[&name].clone())
    }

    fn table_facts(&mut self) -> Result<&Facts> {
        let facts = self.loot.facts.take().map_or_else(|| self.facts_with_chains(), Ok)?;
        Ok(self.loot.facts.insert(facts))
    }

    fn facts_with_chains(&mut self) -> Result<Facts> {
        let mut facts = self.facts.clone();
        for (name, fields) in self.siblings(Chain::KINDS) {
            let chain = self.read_as(name, "chain", &fields)?;
            facts = facts.with_chain(&chain).map_err(|error| fields.blame(error))?;
        }
        Ok(facts)
    }
}

impl Kind for Table<Name> {
    const KINDS: &'static [&'static str] = &["table"];

    fn read(_: &str, fields: &Fields, context: &mut Context) -> Result<Self> {
        context.table_in(context.name.clone(), fields)
    }

    fn outcomes(&self) -> Vec<Name> {
        let entries = self.family().into_iter().flat_map(|table| &table.0.entries);
        entries
            .filter_map(|entry| entry.prize().0)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .cloned()
            .collect()
    }

    fn summary(&self) -> String {
        let (options, entries) = (&self.0.options, self.0.entries.len());
        let picks =
            if options.rolls == 1 { String::new() } else { format!(", {} picks", options.rolls) };
        format!("table of {entries}{picks}{}", if options.unique { ", no duplicates" } else { "" })
    }
}

impl Named for Vec<Loot<Name>> {
    #[inline]
    fn each_name(&self, mut each: impl FnMut(&str, u64)) {
        self.iter().for_each(|drop| each(drop.item(), drop.count()));
    }
}

impl From<Vec<Loot<Name>>> for Outcome {
    fn from(drops: Vec<Loot<Name>>) -> Self {
        Self::Drops(drops)
    }
}
