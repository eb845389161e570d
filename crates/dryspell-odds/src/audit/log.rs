//! The rows of a log, by player, and what their words mean.

use std::collections::BTreeSet;

use dryspell::{Error, Name, Number, Result, Rule};
use hashbrown::{DefaultHashBuilder, HashMap};
use indexmap::{IndexMap, IndexSet};

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub(super) number: u64,
    /// Its place among the log's different cells.
    pub(super) cell: usize,
}

pub(super) struct Log<'a> {
    /// Each player's rows, in order.
    pub(super) players: IndexMap<&'a str, Vec<Row>, DefaultHashBuilder>,
    /// The different cells, each with the first row that has it.
    pub(super) cells: IndexMap<&'a str, u64, DefaultHashBuilder>,
}

const HITS: [&str; 7] = ["hit", "yes", "y", "true", "1", "success", "win"];
const MISSES: [&str; 9] = ["miss", "no", "n", "false", "0", "fail", "failure", "loss", "lose"];

impl<'a> Log<'a> {
    pub(super) fn new(rows: impl IntoIterator<Item = (u64, &'a str, &'a str)>) -> Self {
        let mut log = Self { players: IndexMap::default(), cells: IndexMap::default() };
        for (number, player, cell) in rows {
            let entry = log.cells.entry(cell.trim());
            log.players.entry(player).or_default().push(Row { number, cell: entry.index() });
            entry.or_insert(number);
        }
        log
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &Row> {
        self.players.values().flatten()
    }

    fn read<T>(&self, read: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
        let placed = |error: Error, row| {
            let placed = Error::new(format!("row {row}: {}", error.message()));
            error.help().into_iter().fold(placed, Error::with_help)
        };
        self.cells
            .iter()
            .map(|(cell, row)| read(cell).map_err(|error| placed(error, row)))
            .collect()
    }

    /// Whether each cell is a hit. If there are `own` words for a hit, all others are misses.
    pub(super) fn hits(&self, own: &[String]) -> Result<Vec<bool>> {
        let is_own =
            |cell: &str| own.iter().any(|word| word.trim().to_lowercase() == cell.to_lowercase());
        if !own.is_empty() && self.cells.len() > 1 && !self.cells.keys().any(|cell| is_own(cell)) {
            return Err(Error::unknown("word for a hit", &own[0], self.cells.keys()));
        }
        self.read(|cell| match &*cell.to_lowercase() {
            _ if !own.is_empty() => Ok(is_own(cell)),
            word if HITS.contains(&word) || MISSES.contains(&word) => Ok(HITS.contains(&word)),
            _ => Err(Error::unknown("outcome", cell, ["hit", "miss"])
                .with_help("write hit and miss, yes and no, or 1 and 0; or name the word for a hit with `--hit`")),
        })
    }

    pub(super) fn totals(&self) -> Result<Vec<i64>> {
        self.read(|cell| match cell.parse::<Number>()? {
            total if total.denominator() == 1 => Ok(total.numerator()),
            total => Err(Error::new(format!("a total of dice is a whole number, not {total}"))),
        })
    }

    /// The outcomes that each cell names, or why the mechanic has none such. A table's cell is a list.
    pub(super) fn names(&self, rule: &Rule) -> Result<Vec<Result<BTreeSet<Name>>>> {
        let outcomes: IndexSet<Name> = rule.outcomes().into_iter().collect();
        let mut lower: HashMap<String, Option<&Name>> = HashMap::new();
        for name in &outcomes {
            lower
                .entry(name.to_lowercase())
                .and_modify(|clash| *clash = None)
                .or_insert(Some(name));
        }
        let known =
            |text: &str| outcomes.get(text).or_else(|| *lower.get(&text.to_lowercase())?).cloned();
        // Only the first few get a suggestion, since finding one takes a search of all the outcomes.
        let unknown = std::cell::Cell::new(0);
        let refuse = |text: &str| {
            Error::unknown("outcome", text, outcomes.iter().take_while(|_| unknown.get() < 20))
        };
        let item = |text: &str| {
            let counted = text
                .rsplit_once(['x', '×'])
                .filter(|(_, count)| count.trim().parse::<u64>().is_ok());
            known(text).or_else(|| known(counted?.0.trim()))
        };
        let drop = |text: &str| match item(text) {
            None if text.is_empty() || dryspell::structure::is_no_drop(text) => None,
            name => Some(name.ok_or_else(|| refuse(text))),
        };
        let names = self.read(|cell| {
            let names = match known(cell) {
                Some(name) => Ok([name].into()),
                None if rule.kind() == "table" => {
                    drops(cell, |text| item(text).is_some()).filter_map(drop).collect()
                }
                None => Err(refuse(cell)),
            };
            unknown.set(unknown.get() + usize::from(names.is_err()));
            Ok(names)
        })?;
        match &names[..] {
            [Err(first), rest @ ..] if rest.iter().all(Result::is_err) => {
                let help =
                    format!("check the column, or {}", first.help().unwrap_or("the mechanic"));
                Err(Error::new(format!("no row holds an outcome of `{}`", rule.name()))
                    .with_help(help))
            }
            _ => Ok(names),
        }
    }
}

/// Splits a list, except within the name of an item.
fn drops(mut list: &str, is_item: impl Fn(&str) -> bool) -> impl Iterator<Item = &str> {
    const MOST_MARKS: usize = 8;
    std::iter::from_fn(move || {
        let ends = list.match_indices([',', ';', '|']).map(|(at, _)| at).chain([list.len()]);
        let ends: Vec<usize> = ends.take(MOST_MARKS).collect();
        let end = ends.iter().rfind(|&&end| is_item(list[..end].trim())).unwrap_or(&ends[0]);
        let first = Some(list[..*end].trim()).filter(|_| !list.is_empty());
        list = list.get(end + 1..).unwrap_or("");
        first
    })
}
