//! What a number in a cell means.

use std::sync::LazyLock;

use dryspell::{Error, Number, Result};
use regex_lite::Regex;

use crate::grid::Cell;

macro_rules! patterns {
    ($($name:ident = $pattern:literal;)*) => {$(
        static $name: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).expect("it is valid"));
    )*};
}

patterns! {
    // 3/10/2026, 2026-03-10.
    DATE = r"^(\d{4}[-./]\d\d?[-./]\d\d?|\d\d?[-./]\d\d?[-./](\d\d|\d{4}))([ T]\d.*)?$";
    // 10-Mar, Mar-10, 10. März, in the larger European languages.
    MONTH = r"(?i)^(\d\d?[-. /]+)?(jan|ene|gen|f[eé][bv]|m[aä][riyg]|mrz|a[pvb]r|ju[nli]|giu|lug|a[ugo][goû]|se[pt]|o[cktu]t|nov|d[eéi][cz])[^\d]*\d*";
    // One mark before three digits, which could be for thousands or for decimals.
    TWO_FACED = r"(^|[^\d.,])[1-9]\d{0,2}[.,]\d{3}($|[^\d.,%\s]|\s+[^%\s])";
    DECIMAL_COMMA = r"(^|[^\d])0,\d|\d,(\d{1,2}|\d{4,})($|[^\d])|\d,\d+\s*%";
    THOUSANDS = r"^\d{1,3}(,\d{3})+$";
    RANGE = r"^(\d{1,9}) ?(?:-|–|\.\.|to) ?(\d{1,9})$";
}

/// How a file writes its numbers.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    decimal_commas: bool,
    thousands_commas: bool,
}

impl Style {
    pub(crate) fn of<'a>(
        separator: Option<u8>,
        mut numbers: impl Iterator<Item = &'a Cell>,
    ) -> Self {
        let decimal_commas =
            separator == Some(b';') || numbers.any(|cell| DECIMAL_COMMA.is_match(cell.text()));
        Self { decimal_commas, thousands_commas: separator == Some(b',') && !decimal_commas }
    }

    /// The cell as a rules file would spell it.
    pub(crate) fn number(self, key: &str, cell: &Cell) -> Result<String> {
        let text = cell.text();
        let shown: String = text.chars().take(40).collect();
        match cell {
            // This is how a workbook stores 100%.
            Cell::Number(_) if key == "chance" && text == "1" => return Ok("100%".into()),
            Cell::Number(_) => return Ok(text.into()),
            Cell::Text(_) if !DATE.is_match(text) && !is_month(text) => {}
            _ => {
                let help = "a spreadsheet turns 3/10 into one: format the column as text, and type it again";
                return Err(Error::new(format!("`{shown}` is a date")).with_help(help));
            }
        }
        if self.decimal_commas && TWO_FACED.is_match(text) {
            let cause =
                format!("`{shown}` is ambiguous: its mark could be for thousands or for decimals");
            return Err(
                Error::new(cause).with_help("leave out a thousands mark, or add a fourth decimal")
            );
        }
        let text = if self.thousands_commas && THOUSANDS.is_match(text) {
            text.replace(',', "")
        } else {
            text.into()
        };
        if key != "count" {
            return Ok(text);
        }
        let ends = RANGE
            .captures(&text)
            .and_then(|ends| ends[1].parse::<i64>().ok().zip(ends[2].parse::<i64>().ok()));
        Ok(match ends.map(|(a, b)| (a.min(b), a.max(b))) {
            Some((1, high)) => format!("d{high}"),
            Some((low, high)) => format!("d{}{:+}", high - low + 1, low - 1),
            None => match text.parse::<Number>() {
                Ok(number) if number.denominator() == 1 => number.to_string(),
                Ok(number) => {
                    return Err(Error::new(format!(
                        "a count is a whole number, a range or dice, not {number}"
                    )));
                }
                Err(_) => text,
            },
        })
    }
}

fn is_month(text: &str) -> bool {
    MONTH.is_match(text) && text.contains(|c: char| c.is_ascii_digit())
}
