//! A rules file with the sheets that it takes in, or a sheet alone.

use std::{collections::BTreeSet, ops::Range, path::Path};

use dryspell::{Error, Rules};
use toml::de::{DeTable, DeValue};
use toml_writer::ToTomlKey;

use crate::{
    grid,
    mistake::{Mistake, Result},
    rows::Tables,
    tidy::{Tidy, literal},
};

/// Whether a file of this name is a spreadsheet, and not a rules file.
pub fn is_sheet(file: &Path) -> bool {
    let sheets = ["csv", "tsv", "tab", "txt", "xlsx", "xlsm", "xls", "ods"];
    file.extension().is_some_and(|end| sheets.iter().any(|known| end.eq_ignore_ascii_case(known)))
}

/// The text of one rules file that needs no other, and where each part of it came from.
#[derive(Debug)]
pub struct Source {
    file: String,
    tidy: Tidy,
    /// The bytes of the `sheets` key, which are blank in the text so that nothing moves.
    blanked: Range<usize>,
}

impl Source {
    /// [`Self::sheet`] or [`Self::file`], by the file's extension.
    ///
    /// # Errors
    /// As there.
    pub fn read(
        file: &str,
        bytes: &[u8],
        headers: &[(String, String)],
        facts: &[(String, String)],
        open: impl FnMut(&str) -> dryspell::Result<Vec<u8>>,
    ) -> Result<Self> {
        let [headers, facts] = [headers, facts]
            .map(|pairs| pairs.iter().map(|(name, value)| (&**name, &**value)).collect::<Vec<_>>());
        match is_sheet(file.as_ref()) {
            true => Self::sheet(file, bytes, &headers, &facts),
            false => Self::file(file, bytes, &headers, open),
        }
    }

    /// A spreadsheet alone. `headers` pairs a key, such as `item`, with its column's name in the
    /// sheet. `facts` declares the facts that its conditions read, with their defaults.
    ///
    /// # Errors
    /// If it has no header, or a cell is ambiguous.
    pub fn sheet(
        file: &str,
        bytes: &[u8],
        headers: &[(&str, &str)],
        facts: &[(&str, &str)],
    ) -> Result<Self> {
        let (mut tables, mut tidy) = (Tables::default(), Tidy::default());
        tables.read(file, bytes, headers)?;
        tables.check_found(file, headers)?;
        tidy.text += if facts.is_empty() { "format = 1\n" } else { "format = 1\n\n[facts]\n" };
        for &(name, value) in facts {
            let flag = Some(value.to_lowercase()).filter(|flag| flag == "true" || flag == "false");
            let number =
                value.parse::<dryspell::Number>().map(|number| number.to_f64().to_string());
            let value = flag.or(number.ok()).unwrap_or_else(|| literal(value));
            tidy.text += &format!("{} = {value}\n", name.to_toml_key());
        }
        tidy.append(&tables, &BTreeSet::new());
        Ok(Self { file: file.into(), tidy, blanked: 0..0 })
    }

    /// A rules file. `open` is given the name of each file in its `sheets`, and returns its bytes.
    ///
    /// # Errors
    /// If it is not text, or as for [`Self::sheet`] and `open`.
    pub fn file(
        file: &str,
        bytes: &[u8],
        headers: &[(&str, &str)],
        mut open: impl FnMut(&str) -> dryspell::Result<Vec<u8>>,
    ) -> Result<Self> {
        let text = grid::text(file, bytes)?;
        let mut source = Self {
            file: file.into(),
            tidy: Tidy { text: text.to_string(), ..Tidy::default() },
            blanked: 0..0,
        };
        // A mistake in the syntax is left for the rules' own reader, which explains it.
        let Some(Ok(top)) = text.contains("sheets").then(|| DeTable::parse(&text)) else {
            return Ok(source);
        };
        let top = top.get_ref();
        let Some((key, sheets)) =
            top.get_key_value("sheets").filter(|(_, value)| !value.get_ref().is_table())
        else {
            return Ok(source);
        };
        let mut tables = Tables::default();
        for sheet in
            sheets.get_ref().as_array().map_or(std::slice::from_ref(sheets), |list| &list[..])
        {
            let here = |error| Mistake::in_text(file, &text, sheet.span(), error);
            let usage =
                "write a sheet as \"drops.csv\", or { file = \"drops.csv\", item = \"Drop\" }";
            let is_inline = !text[sheet.span()].starts_with('[');
            let (name, own) = listed(sheet.get_ref())
                .filter(|_| is_inline)
                .ok_or_else(|| here(Error::new(usage)))?;
            tables.read(name, &open(name).map_err(here)?, &[headers, &own].concat())?;
            tables.check_found(name, &own)?;
        }
        tables.check_found(file, headers)?;
        if let Some((key, _)) = tables.all.iter().find_map(|own| top.get_key_value(&*own.name.text))
        {
            let error = Error::new(format!("a sheet has a table `{}` too", key.get_ref()))
                .with_help("rename one; to promise something of a sheet's table, roll it from a table here");
            return Err(Mistake::in_text(file, &text, key.span(), error));
        }
        source.blanked = key.span().start..sheets.span().end;
        let blank: String = text[source.blanked.clone()]
            .bytes()
            .map(|byte| if byte == b'\n' { '\n' } else { ' ' })
            .collect();
        source.tidy.text.replace_range(source.blanked.clone(), &blank);
        source.tidy.text += "\n";
        let is_table = |value: &DeValue| {
            let kind = value.as_table().and_then(|keys| keys.get("kind")?.get_ref().as_str());
            kind.is_some_and(|kind| kind.trim().eq_ignore_ascii_case("table"))
        };
        let others = top
            .iter()
            .filter(|(_, value)| is_table(value.get_ref()))
            .map(|(key, _)| &**key.get_ref());
        source.tidy.append(&tables, &others.collect());
        Ok(source)
    }

    /// The rules.
    ///
    /// # Errors
    /// At the first mistake, placed at the line or the cell that it came from.
    pub fn rules(&self) -> Result<Rules> {
        let Tidy { text, origins, .. } = &self.tidy;
        Rules::parse(text).map_err(|error| {
            let Some(span) = error.span() else { return Mistake::at(&self.file, error) };
            match origins.partition_point(|(offset, _)| *offset <= span.start).checked_sub(1) {
                Some(origin) => Mistake::at(&origins[origin].1, error),
                None => Mistake::in_text(&self.file, text, span, error),
            }
        })
    }

    /// What was passed over. The text holds each as a comment too.
    pub fn notes(&self) -> &[String] {
        &self.tidy.notes
    }

    /// The text of a rules file for the game to load.
    pub fn to_text(&self) -> String {
        let text = &self.tidy.text;
        let (before, after) = (&text[..self.blanked.start], &text[self.blanked.end..]);
        format!("{before}{}", after.trim_start_matches(['\r', '\n']))
    }
}

/// A sheet's file, and the columns that it renames.
fn listed<'a>(sheet: &'a DeValue) -> Option<(&'a str, Vec<(&'a str, &'a str)>)> {
    let Some(keys) = sheet.as_table() else { return Some((sheet.as_str()?, Vec::new())) };
    let pairs = keys.iter().map(|(key, value)| Some((&**key.get_ref(), value.get_ref().as_str()?)));
    let mut pairs = pairs.collect::<Option<Vec<_>>>()?;
    let (_, file) = pairs.remove(pairs.iter().position(|(key, _)| *key == "file")?);
    Some((file, pairs))
}
