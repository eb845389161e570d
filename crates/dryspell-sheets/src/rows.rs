//! From a sheet's rows to tables of entries.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    sync::Arc,
};

use dryspell::{Error, Number};
use unicode_normalization::UnicodeNormalization;

use crate::{
    archive,
    cell::Style,
    grid::{self, Cell, Grid, MOST_CELLS},
    header::{Header, KEYS, Names, letters},
    mistake::{Mistake, Result},
};

const NUMBERS: [&str; 4] = ["weight", "chance", "count", "rolls"];
/// The most characters in a cell that is read, as for any text in a rules file.
const LONGEST: usize = 1000;
const TOTALS: [&str; 5] = ["total", "totals", "subtotal", "grand total", "sum"];

#[derive(Clone, Debug)]
pub(crate) struct Place {
    sheet: Arc<str>,
    row: u64,
    column: Option<usize>,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, row {}", self.sheet, self.row)?;
        self.column.map_or(Ok(()), |column| write!(f, ", column {}", letters(column)))
    }
}

#[derive(Clone)]
pub(crate) struct Value {
    pub(crate) text: String,
    pub(crate) place: Place,
}

pub(crate) struct Table {
    pub(crate) name: Value,
    pub(crate) rolls: Option<Value>,
    pub(crate) entries: Vec<Entry>,
    /// The sum of their weights.
    weight: f64,
}

pub(crate) struct Entry {
    pub(crate) item: Value,
    pub(crate) keys: Vec<(&'static str, Value)>,
}

/// The tables of every sheet so far.
#[derive(Default)]
pub(crate) struct Tables {
    pub(crate) all: Vec<Table>,
    /// By name in lower case.
    pub(crate) places: BTreeMap<String, usize>,
    /// The first name with each look, to catch a slip that would split a table in two.
    looks: BTreeMap<String, Value>,
    /// The title of every column so far, in lower case.
    titles: BTreeSet<String>,
    pub(crate) notes: Vec<String>,
    /// A rules file can list one sheet any number of times, so these count across them all.
    bytes: u64,
    cells: usize,
    entries: usize,
}

impl Tables {
    pub(crate) fn read(
        &mut self,
        file: &str,
        bytes: &[u8],
        renamed: &[(&str, &str)],
    ) -> Result<()> {
        let (names, before) = (Names::new(file, renamed)?, self.entries);
        let is_first = self.bytes == 0;
        self.bytes = self.bytes.saturating_add(archive::size(bytes));
        if !is_first && self.bytes > archive::LARGEST {
            let cause =
                format!("the sheets together are past the limit of {} MiB", archive::LARGEST >> 20);
            return Err(Mistake::at(file, Error::new(cause)));
        }
        let mut found = false;
        grid::each(file, bytes, |grid| {
            let header = names.find(grid)?;
            found |= header.is_some();
            header.map_or(Ok(false), |header| self.read_grid(grid, &header).map(|()| true))
        })?;
        match (found, self.entries > before) {
            (false, _) => Err(names.missing(file)),
            (_, false) => {
                Err(Mistake::at(file, Error::new("there are no entries under the header")))
            }
            _ => Ok(()),
        }
    }

    /// Refuses a column that was asked for by name, and that no sheet so far has.
    pub(crate) fn check_found(&self, file: &str, renamed: &[(&str, &str)]) -> Result<()> {
        match renamed.iter().find(|(_, name)| !self.titles.contains(&name.trim().to_lowercase())) {
            Some((_, name)) => Err(Mistake::at(file, Error::unknown("column", name, &self.titles))),
            None => Ok(()),
        }
    }

    fn read_grid(&mut self, grid: &Grid, header: &Header) -> Result<()> {
        self.titles
            .extend(grid.rows[&header.row].iter().map(|(_, cell)| cell.text().to_lowercase()));
        self.notes.extend(header.unread(grid));
        let rows = grid.rows.range(header.row + 1..);
        self.cells += rows.clone().map(|(_, cells)| cells.len()).sum::<usize>();
        if self.cells > MOST_CELLS {
            let cause = format!("the sheets together are past the limit of {MOST_CELLS} cells");
            return Err(Mistake::at(&grid.place, Error::new(cause)));
        }
        let is_long = |cell: &Cell| cell.text().chars().nth(LONGEST).is_some();
        let numbers =
            rows.clone().flat_map(|(_, cells)| NUMBERS.map(|key| header.cell(cells, key)));
        let style = Style::of(grid.separator, numbers.flatten().filter(|cell| !is_long(cell)));
        let sheet = Arc::<str>::from(&*grid.place);
        let place = |row, column| Place { sheet: sheet.clone(), row, column };
        // An empty `table` cell, as in a merged one, goes on with the table above.
        let mut table = Value { text: grid.name.clone(), place: place(header.row, None) };
        if table.text.chars().nth(LONGEST).is_some() {
            let cause = format!("the sheet's name is past the limit of {LONGEST} characters");
            return Err(Mistake::at(&table.place, Error::new(cause)));
        }
        for (&row, cells) in rows.filter(|(_, cells)| **cells != grid.rows[&header.row]) {
            if let Some((column, error)) =
                grid.flaw(cells, header.width, |column| header.reads(column))
            {
                return Err(Mistake::at(place(row, Some(column)), error));
            }
            let is_total = |key| {
                let text = header
                    .cell(cells, key)
                    .map(|cell| cell.text().trim_end_matches(':').to_lowercase());
                text.is_some_and(|text| TOTALS.contains(&&*text))
            };
            if is_total("table") && (is_total("item") || header.cell(cells, "item").is_none()) {
                continue;
            }
            let mut keys = Vec::new();
            for key in &KEYS[..if is_total("item") { 1 } else { KEYS.len() }] {
                let key = *key;
                let Some(cell) = header.cell(cells, key) else { continue };
                let place = place(row, header.column(key));
                let text = if is_long(cell) {
                    Err(Error::new(format!("the cell is past the limit of {LONGEST} characters")))
                } else if NUMBERS.contains(&key) {
                    style.number(key, cell)
                } else {
                    Ok(cell.text().into())
                };
                keys.push((
                    key,
                    Value { text: text.map_err(|error| Mistake::at(&place, error))?, place },
                ));
            }
            let mut take =
                |key| keys.extract_if(.., |(own, _)| *own == key).next().map(|(_, value)| value);
            table = take("table").unwrap_or(table);
            let (rolls, item) = (take("rolls"), take("item"));
            if item.is_none() && !keys.is_empty() {
                let error =
                    Error::new("the item is empty").with_help("for no drop, write `nothing`");
                return Err(Mistake::at(place(row, header.column("item")), error));
            }
            if item.is_some() || rolls.is_some() {
                self.entries += usize::from(item.is_some());
                self.named(&table)?.add(rolls, item.map(|item| Entry { item, keys }))?;
            }
        }
        Ok(())
    }

    fn named(&mut self, name: &Value) -> Result<&mut Table> {
        let (plain, look) =
            (name.text.to_lowercase(), name.text.nfkc().collect::<String>().to_lowercase());
        let first =
            self.looks.entry(look.trim_end_matches('.').into()).or_insert_with(|| name.clone());
        if first.text.to_lowercase() != plain {
            let cause = format!(
                "`{}` is nearly the table `{}` of row {}",
                name.text, first.text, first.place.row
            );
            return Err(Mistake::at(
                &name.place,
                Error::new(cause).with_help("spell them alike, or further apart"),
            ));
        }
        let place = *self.places.entry(plain).or_insert_with(|| {
            self.all.push(Table {
                name: name.clone(),
                rolls: None,
                entries: Vec::new(),
                weight: 0.0,
            });
            self.all.len() - 1
        });
        // The spelling must not depend on the order of the rows.
        let table = &mut self.all[place];
        if name.text < table.name.text {
            table.name = name.clone();
        }
        Ok(table)
    }
}

impl Table {
    /// Whether a row such as `Total weight` only adds up those above it. One such as `Total Eclipse`
    /// could as well be an item, and is refused.
    fn is_summed_by(&self, entry: &Entry) -> Result<bool> {
        let name = entry.item.text.to_lowercase();
        let mut words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let adds_up = words.clone().any(|word| TOTALS.contains(&word))
            && self.entries.len() > 1
            && entry.amount().is_some_and(|own| (self.weight / own - 1.0).abs() < 1e-3);
        if adds_up
            && !words
                .all(|word| TOTALS.contains(&word) || ["of", "weight", "weights"].contains(&word))
        {
            let cause =
                format!("`{}` could be an item or the total of the rows above", entry.item.text);
            let help = "name a total `Total`, or move an item to the top of its table";
            return Err(Mistake::at(&entry.item.place, Error::new(cause).with_help(help)));
        }
        Ok(adds_up)
    }

    fn add(&mut self, rolls: Option<Value>, entry: Option<Entry>) -> Result<()> {
        let conflict = |new: &Value, old: &Value, what: &str| {
            let cause =
                format!("`{}` and `{}` in row {} {what}", new.text, old.text, old.place.row);
            Err(Mistake::at(&new.place, Error::new(cause)))
        };
        if let Some((new, old)) = rolls.as_ref().zip(self.rolls.as_ref())
            && new.text.parse::<Number>().ok() != old.text.parse().ok()
        {
            return conflict(new, old, "give one table two numbers of rolls");
        }
        if entry.as_ref().map_or(Ok(false), |entry| self.is_summed_by(entry))? {
            return Ok(());
        }
        let weights = entry
            .as_ref()
            .and_then(Entry::weight)
            .map(|new| (new, self.entries.iter().rev().find_map(Entry::weight)));
        if let Some((new, Some(old))) = weights
            && new.text.ends_with('%') != old.text.ends_with('%')
        {
            return conflict(new, old, "mix percentages and plain weights, which is ambiguous");
        }
        self.rolls = self.rolls.take().or(rolls);
        self.weight += entry.as_ref().and_then(Entry::amount).unwrap_or(0.0);
        self.entries.extend(entry);
        Ok(())
    }
}

impl Entry {
    /// Its weight, unless that is zero, which is the same in any unit.
    fn weight(&self) -> Option<&Value> {
        let (_, weight) = self.keys.iter().find(|(key, _)| *key == "weight")?;
        (weight.text.parse() != Ok(Number::from(0))).then_some(weight)
    }

    fn amount(&self) -> Option<f64> {
        Some(self.weight()?.text.parse::<Number>().ok()?.to_f64())
    }
}
