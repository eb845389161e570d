//! A log of real rolls, one to a row.

use dryspell::{Error, Rule};

use crate::{
    grid::{self, Cell, Grid},
    header::{TITLE_ROWS, letters},
    mistake::{Mistake, Result},
};

/// One column of outcomes from a spreadsheet, and perhaps one of players.
///
/// ```
/// let log = dryspell_sheets::Log::read("log.csv", b"Who;Result\nAnn;hit\n", "result", Some("who"))?;
/// assert!(log.rows().eq([(2, "Ann", "hit")]));
/// # Ok::<(), dryspell_sheets::Mistake>(())
/// ```
#[derive(Clone, Debug)]
pub struct Log {
    rows: Vec<(u64, String, String)>,
    /// In a log of one column, the first row that was passed over as empty.
    blank: Option<String>,
}

impl Log {
    /// Reads the columns of these names, in any letter case.
    ///
    /// # Errors
    /// If no row names them, several worksheets do, or a row under them lacks one of its cells.
    pub fn read(file: &str, bytes: &[u8], outcome: &str, player: Option<&str>) -> Result<Self> {
        let names: Vec<&str> = [outcome].into_iter().chain(player).collect();
        let (mut log, mut titles) = (None, Vec::new());
        grid::each(file, bytes, |grid| {
            let mut top = grid.rows.iter().take(TITLE_ROWS);
            let widest = top.clone().map(|(_, cells)| cells).rev().max_by_key(|cells| cells.len());
            if let Some(cells) = widest.filter(|cells| cells.len() > titles.len()) {
                titles = cells.iter().map(|(_, cell)| cell.text().to_string()).collect();
            }
            let Some((&row, _)) =
                top.find(|(_, cells)| names.iter().all(|name| named(cells, name).next().is_some()))
            else {
                return Ok(false);
            };
            match log.replace(Self::under(grid, row, &names)?) {
                None => Ok(true),
                Some(_) => Err(Mistake::at(
                    &grid.place,
                    Error::new("another worksheet has these columns too")
                        .with_help("save the one to audit as a file of its own"),
                )),
            }
        })?;
        let missing = names.iter().find(|name| !titles.iter().any(|title| is_named(title, name)));
        log.ok_or_else(|| {
            Mistake::at(file, Error::unknown("column", missing.unwrap_or(&outcome), &titles))
        })
    }

    fn under(grid: &Grid, top: u64, names: &[&str]) -> Result<Self> {
        let header = &grid.rows[&top];
        let refuse = |row, column, error| {
            Mistake::at(format!("{}, row {row}, column {}", grid.place, letters(column)), error)
        };
        if let Some((name, twice)) =
            names.iter().find_map(|name| Some((name, named(header, name).nth(1)?)))
        {
            return Err(refuse(top, twice, Error::new(format!("two columns are named `{name}`"))));
        }
        let columns: Vec<usize> = names.iter().flat_map(|name| named(header, name)).collect();
        let (width, mut rows) = (header.last().map_or(0, |(column, _)| column + 1), Vec::new());
        // A header that is repeated is passed over, unless it is one word, which could be an outcome.
        for (&row, cells) in
            grid.rows.range(top + 1..).filter(|(_, cells)| *cells != header || header.len() == 1)
        {
            if let Some((column, error)) =
                grid.flaw(cells, width, |column| columns.contains(&column))
            {
                return Err(refuse(row, column, error));
            }
            let text = |&column: &usize| match cells.iter().find(|cell| cell.0 == column) {
                Some((_, cell)) => Ok(cell.text().to_string()),
                None => Err(refuse(
                    row,
                    column,
                    Error::new("the cell is empty")
                        .with_help("fill it in, with `nothing` for no drop, or remove the row"),
                )),
            };
            rows.push((
                row,
                columns.get(1).map(text).transpose()?.unwrap_or_default(),
                text(&columns[0])?,
            ));
        }
        let blank = (top + 1..).zip(&rows).find(|(due, row)| row.0 != *due && header.len() == 1);
        Ok(Self { blank: blank.map(|(due, _)| format!("{}, row {due}", grid.place)), rows })
    }

    /// The rows, as rolls of this mechanic.
    ///
    /// # Errors
    /// If it is a table, and a log of one column has an empty row.
    pub fn of(&self, rule: &Rule) -> Result<impl Iterator<Item = (u64, &str, &str)>> {
        let Some(place) = self.blank.as_ref().filter(|_| rule.kind() == "table") else {
            return Ok(self.rows());
        };
        let error = Error::new("an empty row could be a roll with no drop");
        Err(Mistake::at(place, error.with_help("write `nothing` there, or remove the row")))
    }

    /// Each row's number, its player or else nothing, and its outcome.
    pub fn rows(&self) -> impl Iterator<Item = (u64, &str, &str)> {
        self.rows.iter().map(|(row, player, outcome)| (*row, player.as_str(), outcome.as_str()))
    }
}

fn is_named(title: &str, name: &str) -> bool {
    title.to_lowercase() == name.trim().to_lowercase()
}

fn named(cells: &[(usize, Cell)], name: &str) -> impl Iterator<Item = usize> {
    cells.iter().filter(move |(_, cell)| is_named(cell.text(), name)).map(|&(column, _)| column)
}
