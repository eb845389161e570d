//! Numbers and names as people read them.

use dryspell::Chance;

/// A user's text with nothing left in it that a terminal would obey.
pub(crate) fn inert(text: &str) -> String {
    let turns_text = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let shown = |c: char| match c.is_control() || turns_text(c) {
        true => c.escape_default().to_string(),
        false => c.to_string(),
    };
    text.chars().map(shown).collect()
}

/// A percentage with at least `places` decimals. Only what is certain shows as 0% or 100%.
pub(crate) fn percent(chance: f64, places: usize) -> String {
    let (value, unit) = (chance * 100.0, 0.1f64.powi(places as i32));
    match value {
        0.0 => "0%".into(),
        _ if chance >= 1.0 => "100%".into(),
        ..1e-9 => "<0.000000001%".into(),
        ..1.0 => format!("{value:.*}%", places + (-value.log10()).ceil() as usize),
        _ if value >= 100.0 - unit / 2.0 => format!(">{:.places$}%", 100.0 - unit),
        _ => format!("{value:.places$}%"),
    }
}

/// A chance as it was written, if that is short.
pub(crate) fn short_percent(chance: Chance) -> String {
    Some(chance.to_string()).filter(|text| text.len() <= 9).unwrap_or(percent(chance.to_f64(), 2))
}

/// A number with four significant digits or more, and its thousands marked.
pub(crate) fn number(value: f64) -> String {
    if !value.is_finite() {
        return "no limit".into();
    }
    let places = (3.0 - value.abs().log10().floor()).clamp(0.0, 12.0) as usize;
    let digits = format!("{:.places$}", value.abs());
    let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
    let fraction = fraction.trim_end_matches('0');
    let sign = if value < 0.0 && (whole != "0" || !fraction.is_empty()) { "-" } else { "" };
    format!("{sign}{}{}{fraction}", thousands(whole), if fraction.is_empty() { "" } else { "." })
}

/// Marks the thousands in a row of digits.
pub(crate) fn thousands(digits: &str) -> String {
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_certainty_rounds_to_an_end() {
        let shown = [0.0, 1e-30, 0.000_012_34, 0.25, 0.999_99, 1.0].map(|p| percent(p, 1));
        assert_eq!(shown, ["0%", "<0.000000001%", "0.0012%", "25.0%", ">99.9%", "100%"]);
    }

    #[test]
    fn numbers_keep_four_digits() {
        let shown = [0.0, -1e-17, 0.012_345_6, -62.297, 42_726_306.0].map(number);
        assert_eq!(shown, ["0", "0", "0.01235", "-62.3", "42,726,306"]);
    }
}
