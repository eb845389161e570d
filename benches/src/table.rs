//! The rows of the Markdown tables.

/// How our time should stand to the peer's.
#[derive(Clone, Copy)]
pub(crate) enum Aim {
    Within(f64),
    Faster(f64),
    None,
}

pub(crate) fn header(columns: &[&str]) {
    println!("| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

pub(crate) fn comparison() {
    header(&["Work", "dryspell", "Peer", "Its time", "Result", "Aim"]);
}

pub(crate) fn row(work: &str, peer: &str, [ours, theirs]: [f64; 2], aim: Aim) {
    let result = match ours / theirs {
        ratio if ratio < 1.0 => format!("{}× faster", digits(1.0 / ratio)),
        ratio => format!("{}× its time", digits(ratio)),
    };
    let (aim, met) = match aim {
        Aim::Within(most) => (format!("within {most}×"), ours <= most * theirs),
        Aim::None => (String::new(), true),
        Aim::Faster(least) => (format!("{least}× faster"), ours * least <= theirs),
    };
    let (ours, theirs, verdict) = (time(ours), time(theirs), if met { "" } else { ": **missed**" });
    println!("| {work} | {ours} | {peer} | {theirs} | {result} | {aim}{verdict} |");
}

pub(crate) fn time(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|&(size, _)| seconds >= size).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", digits(seconds / size))
}

/// Three significant digits, or the whole number.
pub(crate) fn digits(value: f64) -> String {
    format!("{value:.*}", usize::from(value < 100.0) + usize::from(value < 10.0))
}
