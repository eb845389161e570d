//! Writes a sheet's tables as rules, and remembers which cell each part came from.

use std::collections::{BTreeMap, BTreeSet};

use toml_writer::{ToTomlKey, ToTomlValue};

use crate::rows::{Place, Table, Tables, Value};

/// Rules text, and the place that stands behind the bytes from each offset on.
#[derive(Debug, Default)]
pub(crate) struct Tidy {
    pub(crate) text: String,
    pub(crate) notes: Vec<String>,
    pub(crate) origins: Vec<(usize, Place)>,
}

impl Tidy {
    /// `others` are the tables that the rules define themselves.
    pub(crate) fn append(&mut self, tables: &Tables, others: &BTreeSet<&str>) {
        let mut spellings: BTreeMap<String, &str> = BTreeMap::new();
        for item in
            tables.all.iter().flat_map(|table| &table.entries).map(|entry| &*entry.item.text)
        {
            spellings
                .entry(item.to_lowercase())
                .and_modify(|old| *old = item.min(old))
                .or_insert(item);
        }
        // A table `Gold` may hold the item `gold`. Otherwise letter case makes no difference.
        let holds_namesake = |table: &Table| {
            let (name, mut items) =
                (&table.name.text, table.entries.iter().map(|entry| &entry.item.text));
            items.any(|item| item != name && item.to_lowercase() == name.to_lowercase())
        };
        let namesakes: Vec<bool> = tables.all.iter().map(holds_namesake).collect();
        self.notes.clone_from(&tables.notes);
        self.text.extend(tables.notes.iter().map(|note| format!("\n# {note}\n")));
        for table in &tables.all {
            self.push(
                &table.name,
                &format!("\n[{}]\nkind = \"table\"\n", table.name.text.to_toml_key()),
            );
            if let Some(rolls) = table.rolls.as_ref().filter(|rolls| rolls.text != "1") {
                self.push(rolls, &format!("rolls = {}\n", literal(&rolls.text)));
            }
            self.push(&table.name, "entries = [\n");
            for entry in &table.entries {
                let (item, plain) = (&*entry.item.text, entry.item.text.to_lowercase());
                let nested = tables
                    .places
                    .get(&plain)
                    .map(|&at| (&*tables.all[at].name.text, namesakes[at]));
                let gives = match nested {
                    Some((name, namesake)) if name == item || !namesake => Some(("table", name)),
                    Some(_) => Some(("item", item)),
                    None if others.contains(item) => Some(("table", item)),
                    None if dryspell::structure::is_no_drop(item) => None,
                    None => Some(("item", spellings[&plain])),
                };
                let gives = gives
                    .map(|(key, name)| (format!("{key} = {}", name.to_toml_value()), &entry.item));
                let keys =
                    entry.keys.iter().filter(|(key, value)| (*key, &*value.text) != ("count", "1"));
                let keys =
                    keys.map(|(key, value)| (format!("{key} = {}", literal(&value.text)), value));
                self.push(&entry.item, "  {");
                for (place, (text, value)) in gives.into_iter().chain(keys).enumerate() {
                    self.push(value, &format!("{} {text}", if place == 0 { "" } else { "," }));
                }
                self.text += " },\n";
            }
            self.text += "]\n";
        }
    }

    fn push(&mut self, from: &Value, text: &str) {
        self.origins.push((self.text.len(), from.place.clone()));
        self.text += text;
    }
}

/// A plain decimal as it is, and anything else in quotes.
pub(crate) fn literal(text: &str) -> String {
    let is_plain = text.len() < 16
        && text.parse::<f64>().is_ok_and(|number| number.is_finite() && number.to_string() == text);
    if is_plain { text.into() } else { text.to_toml_value() }
}
