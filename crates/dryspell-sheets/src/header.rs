//! Finds the header row.

use dryspell::Error;

use crate::{
    grid::{Cell, Grid},
    mistake::{Mistake, Result},
};

pub(crate) const KEYS: [&str; 8] =
    ["table", "item", "weight", "chance", "count", "rolls", "when", "gate"];

const REMARKS: [&str; 4] = ["note", "comment", "remark", "description"];

/// The header is looked for among this many rows that are not empty.
pub(crate) const TITLE_ROWS: usize = 100;

/// The name that each key goes by, in lower case.
pub(crate) struct Names([String; 8]);

pub(crate) struct Header {
    pub(crate) row: u64,
    pub(crate) width: usize,
    columns: [Option<usize>; 8],
}

impl Names {
    /// `renamed` pairs a key with its name in the sheet.
    pub(crate) fn new(file: &str, renamed: &[(&str, &str)]) -> Result<Self> {
        let mut names = KEYS.map(String::from);
        for (key, name) in renamed {
            let place = KEYS.iter().position(|known| known.eq_ignore_ascii_case(key.trim()));
            let place =
                place.ok_or_else(|| Mistake::at(file, Error::unknown("column", key, KEYS)))?;
            let name = name.trim().to_lowercase();
            names.iter_mut().filter(|other| **other == name).for_each(String::clear);
            names[place] = name;
        }
        Ok(Self(names))
    }

    pub(crate) fn find(&self, grid: &Grid) -> Result<Option<Header>> {
        for (&row, cells) in grid.rows.iter().take(TITLE_ROWS) {
            let named = |name: &String| {
                let found = cells.iter().filter(|(_, cell)| cell.text().to_lowercase() == *name);
                found.map(|&(column, _)| column).collect::<Vec<_>>()
            };
            let found = self.0.each_ref().map(named);
            let width = cells.last().map_or(0, |(column, _)| column + 1);
            let header =
                Header { row, width, columns: found.each_ref().map(|all| all.first().copied()) };
            let has = |key| header.column(key).is_some();
            if has("item") && (has("weight") || has("chance") || has("gate")) {
                return match found.iter().position(|all| all.len() > 1) {
                    None => Ok(Some(header)),
                    Some(twice) => {
                        let error =
                            Error::new(format!("two columns are named `{}`", self.0[twice]));
                        Err(Mistake::at(format!("{}, row {row}", grid.place), error))
                    }
                };
            }
        }
        Ok(None)
    }

    pub(crate) fn missing(&self, file: &str) -> Mistake {
        let [_, item, weight, chance, ..] = &self.0;
        let error =
            Error::new(format!("no header row names `{item}`, and `{weight}` or `{chance}`"));
        Mistake::at(
            file,
            error.with_help("rename the columns, or map them as in `--header item=Drop`"),
        )
    }
}

impl Header {
    pub(crate) fn reads(&self, column: usize) -> bool {
        self.columns.contains(&Some(column))
    }

    /// Names the columns that are not read, unless they plainly hold remarks.
    pub(crate) fn unread(&self, grid: &Grid) -> Option<String> {
        let is_remark = |title: &str| REMARKS.contains(&title.to_lowercase().trim_end_matches('s'));
        let unread = grid.rows[&self.row]
            .iter()
            .filter(|(column, cell)| !self.reads(*column) && !is_remark(cell.text()));
        let shown =
            |text: &str| text.chars().filter(|c| !c.is_control()).take(100).collect::<String>();
        let titles: Vec<String> = unread.take(20).map(|(_, cell)| shown(cell.text())).collect();
        (!titles.is_empty()).then(|| {
            format!("{}: these columns are not read: {}", shown(&grid.place), titles.join(", "))
        })
    }

    pub(crate) fn column(&self, key: &str) -> Option<usize> {
        self.columns[KEYS.iter().position(|known| *known == key)?]
    }

    pub(crate) fn cell<'a>(&self, cells: &'a [(usize, Cell)], key: &str) -> Option<&'a Cell> {
        let column = self.column(key)?;
        cells.iter().find(|cell| cell.0 == column).map(|cell| &cell.1)
    }
}

/// A column's letters: A, B ... AA.
pub(crate) fn letters(column: usize) -> String {
    let before = (column / 26).checked_sub(1).map_or(String::new(), letters);
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}
