//! From bytes to rows of cells.

use std::{borrow::Cow, collections::BTreeMap, path::Path};

use calamine::{DataRef, Reader, Xlsx};
use dryspell::{Error, Number, Rules};

use crate::{
    archive::{self, Archive},
    mistake::{Mistake, Result},
};

/// The most cells with something in them, in one file or in the sheets of one rules file.
pub(crate) const MOST_CELLS: usize = 5_000_000;
/// The reader searches through them all for each one.
const MOST_WORKSHEETS: usize = 10_000;
/// A row to end the text with. A quote that never closes takes it into its cell.
const END: &str = "\n\0";

/// One worksheet, or one way to split a text file.
pub(crate) struct Grid {
    /// How a message names it.
    pub(crate) place: String,
    /// The name of its table, if no column gives one.
    pub(crate) name: String,
    pub(crate) separator: Option<u8>,
    /// By number from 1. A row holds its cells that are not empty, by column from 0.
    pub(crate) rows: BTreeMap<u64, Vec<(usize, Cell)>>,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Cell {
    Text(String),
    /// As a decimal with a point.
    Number(String),
    Date(String),
    Broken(String),
}

impl Cell {
    pub(crate) fn text(&self) -> &str {
        let (Self::Text(text) | Self::Number(text) | Self::Date(text) | Self::Broken(text)) = self;
        text
    }

    fn typed(text: &str) -> Option<Self> {
        let text =
            text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
        (!text.is_empty()).then(|| Self::Text(text.into()))
    }
}

impl Grid {
    /// The first cell of a row that shows that the file was not saved as it was meant.
    pub(crate) fn flaw(
        &self,
        cells: &[(usize, Cell)],
        width: usize,
        is_read: impl Fn(usize) -> bool,
    ) -> Option<(usize, Error)> {
        cells.iter().find_map(|&(column, ref cell)| {
            let (cause, help) = match self.separator {
                _ if matches!(cell, Cell::Broken(_))
                    && (self.separator.is_some() || is_read(column)) =>
                {
                    (format!("the cell holds {}", cell.text()), "mend it and save again")
                }
                Some(separator) if holds_a_row(cell.text(), separator.into(), width) => {
                    ("the cell seems to hold later rows".into(), "look for a stray quote")
                }
                Some(b',') if column >= width => (
                    "the row has more cells than the header".into(),
                    "put quotes round a cell with a comma in it, or give the column a name",
                ),
                _ => return None,
            };
            Some((column, Error::new(cause).with_help(help)))
        })
    }
}

/// Whether a line of a cell, after its first, is as wide as a row and has a number in it.
fn holds_a_row(text: &str, separator: char, width: usize) -> bool {
    let is_row = |line: &str| {
        line.split(separator).count() >= width
            && line.split(separator).any(|part| part.parse::<Number>().is_ok())
    };
    text.lines().skip(1).any(is_row)
}

/// Gives `read` each worksheet of a workbook. Of a text file it gives each way to split it, until
/// `read` says that it has found its header.
pub(crate) fn each(
    file: &str,
    bytes: &[u8],
    mut read: impl FnMut(&Grid) -> Result<bool>,
) -> Result<()> {
    if bytes.len() > Rules::LARGEST {
        return Err(too_many(file));
    }
    if archive::is_zip(bytes) {
        return workbook(file, bytes)?.iter().try_for_each(|grid| read(grid).map(drop));
    }
    let text = text(file, bytes)?;
    for separator in *b",;\t|" {
        if read(&split(file, &text, separator)?)? {
            break;
        }
    }
    Ok(())
}

/// A byte-order mark chooses UTF-16.
pub(crate) fn text<'a>(file: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>> {
    let (text, _, garbled) = encoding_rs::UTF_8.decode(bytes);
    if garbled || text.contains('\0') {
        let line = text.lines().take_while(|line| !line.contains(['\u{fffd}', '\0'])).count() + 1;
        let error = Error::new(format!("line {line} is not UTF-8 text"));
        return Err(Mistake::at(
            file,
            error.with_help("save the file as UTF-8, or a spreadsheet as xlsx"),
        ));
    }
    Ok(text)
}

fn too_many(file: &str) -> Mistake {
    let limits = format!("{MOST_CELLS} cells or {} MiB of text", Rules::LARGEST >> 20);
    Mistake::at(file, Error::new(format!("the sheet is past the limit of {limits}")))
}

fn split(file: &str, text: &str, separator: u8) -> Result<Grid> {
    let name = Path::new(file).file_stem().unwrap_or_default().to_string_lossy().into();
    let mut grid =
        Grid { place: file.into(), name, separator: Some(separator), rows: BTreeMap::new() };
    // With one kind of line end, rows can be counted even though the reader skips empty ones.
    let text = text.replace("\r\n", "\n").replace('\r', "\n") + END;
    let mut reader = csv::ReaderBuilder::new();
    let mut reader =
        reader.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut record, mut number, mut cells) = (csv::StringRecord::new(), 0, 0);
    let unreadable = |cause: csv::Error| Mistake::at(file, Error::new(cause.to_string()));
    while reader.read_record(&mut record).map_err(unreadable)? {
        let rest = &text[record.position().map_or(0, |position| position.byte() as usize)..];
        number += 1 + rest.bytes().take_while(|&byte| byte == b'\n').count() as u64;
        let cell = |(column, field): (usize, &str)| {
            let cell = match field.strip_suffix(END) {
                Some(open) if open.contains('\n') => {
                    Some(Cell::Broken("a quote that is never closed".into()))
                }
                Some(last) => Cell::typed(last),
                None => Cell::typed(field.trim_end_matches('\0')),
            };
            Some((column, cell?))
        };
        let row: Vec<_> = record.iter().enumerate().filter_map(cell).take(MOST_CELLS + 1).collect();
        cells += row.len();
        if cells > MOST_CELLS {
            return Err(too_many(file));
        }
        grid.rows.extend((!row.is_empty()).then_some((number, row)));
    }
    Ok(grid)
}

fn workbook(file: &str, bytes: &[u8]) -> Result<Vec<Grid>> {
    let unreadable = |cause: calamine::XlsxError| {
        let error = Error::new(format!("it cannot be read as a workbook: {cause}"));
        Mistake::at(file, error.with_help("save it as xlsx or CSV"))
    };
    let past = |limit: String| {
        Mistake::at(file, Error::new(format!("the workbook is past the limit of {limit}")))
    };
    if archive::size(bytes) > archive::LARGEST {
        return Err(past(format!("{} MiB when it is unzipped", archive::LARGEST >> 20)));
    }
    let mut book = Xlsx::new(Archive::new(bytes)).map_err(unreadable)?;
    if book.sheets_metadata().len() > MOST_WORKSHEETS {
        return Err(past(format!("{MOST_WORKSHEETS} worksheets")));
    }
    let sheets =
        book.sheets_metadata().iter().filter(|sheet| sheet.typ == calamine::SheetType::WorkSheet);
    let names: Vec<String> = sheets.map(|sheet| sheet.name.clone()).collect();
    let (mut grids, mut cells, mut letters) = (Vec::new(), 0, 0);
    for name in names {
        let mut rows: BTreeMap<u64, Vec<_>> = BTreeMap::new();
        let mut reader = book.worksheet_cells_reader(&name).map_err(unreadable)?;
        while let Some(found) = reader.next_cell().map_err(unreadable)? {
            let cell = cell(found.get_value());
            cells += usize::from(cell.is_some());
            letters += match found.get_value() {
                // Any number of cells can share one long run of spaces.
                DataRef::SharedString(text) => text.len(),
                _ => cell.as_ref().map_or(0, |cell| cell.text().len()),
            };
            if cells > MOST_CELLS || letters > Rules::LARGEST {
                return Err(too_many(file));
            }
            let Some(cell) = cell else { continue };
            let (row, column) = found.get_position();
            rows.entry(u64::from(row) + 1).or_default().push((column as usize, cell));
        }
        grids.push(Grid { place: format!("{file}, sheet {name}"), name, separator: None, rows });
    }
    Ok(grids)
}

fn cell(value: &DataRef) -> Option<Cell> {
    match value {
        DataRef::Empty => None,
        DataRef::String(text) => Cell::typed(text),
        DataRef::SharedString(text) => Cell::typed(text),
        DataRef::Bool(flag) => Some(Cell::Text(flag.to_string())),
        DataRef::Int(whole) => Some(Cell::Number(whole.to_string())),
        // A spreadsheet shows 15 digits, and those after them are the noise of its formulas.
        DataRef::Float(float) => {
            Some(Cell::Number(format!("{float:.14e}").parse().unwrap_or(*float).to_string()))
        }
        DataRef::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            Some(Cell::Date(format!("{year}-{month:02}-{day:02}")))
        }
        DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => Some(Cell::Date(text.clone())),
        DataRef::Error(error) => Some(Cell::Broken(format!("the error {error}"))),
    }
}
