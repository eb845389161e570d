//! Headings, text and tables, written as Markdown or HTML. Nothing in the text is ever markup.

use maud::{Markup, html};

use crate::words::inert;

pub(super) enum Block {
    Heading(usize, String),
    /// It must begin with a word of ours, and so must each item of a list.
    Text(String),
    List(Vec<String>),
    /// The first row is the header, and the first column holds names.
    Table(Vec<Vec<String>>),
}

pub(super) fn markdown(blocks: &[Block]) -> String {
    let row = |cells: &Vec<String>| {
        format!("| {} |\n", cells.iter().map(|cell| escaped(cell)).collect::<Vec<_>>().join(" | "))
    };
    let block = |block: &Block| match block {
        Block::Heading(level, text) => format!("{} {}\n", "#".repeat(*level), escaped(text)),
        Block::Text(text) => escaped(text) + "\n",
        Block::List(items) => items.iter().map(|item| format!("- {}\n", escaped(item))).collect(),
        Block::Table(rows) => {
            let rule = format!("|{}\n", "---|".repeat(rows[0].len()));
            [row(&rows[0]), rule].into_iter().chain(rows[1..].iter().map(row)).collect()
        }
    };
    blocks.iter().map(block).collect::<Vec<_>>().join("\n")
}

fn escaped(text: &str) -> String {
    let (text, mut out) = (inert(text), String::new());
    for (at, c) in text.char_indices() {
        let starts_link = (c == ':' && !text[at + 1..].starts_with(' '))
            || (c == '.' && out.to_ascii_lowercase().ends_with("www"));
        let is_in_word = text[..at].ends_with(char::is_alphanumeric)
            && text[at + c.len_utf8()..].starts_with(char::is_alphanumeric);
        let is_markup = "\\`*[]<|~&#$".contains(c) || (c == '_' && !is_in_word);
        out.extend((starts_link || is_markup).then_some('\\'));
        out.push(c);
        // No escape stops a mention or a link to an issue, but an invisible joiner does.
        out.extend(matches!(c, '@' | '#').then_some('\u{2060}'));
    }
    out
}

pub(super) fn html(blocks: &[Block]) -> Markup {
    html! {
        @for block in blocks {
            @match block {
                Block::Heading(1, text) => h1 { (inert(text)) },
                Block::Heading(2, text) => h2 { (inert(text)) },
                Block::Heading(_, text) => h3 { (inert(text)) },
                Block::Text(text) => p { (inert(text)) },
                Block::List(items) => ul { @for item in items { li { (inert(item)) } } },
                Block::Table(rows) => (table(rows)),
            }
        }
    }
}

pub(super) fn table(rows: &[Vec<String>]) -> Markup {
    html! {
        div.scroll tabindex="0" { table {
            thead { tr { @for title in &rows[0] { th scope="col" { (inert(title)) } } } }
            tbody { @for row in &rows[1..] {
                tr { th.within[row[0].starts_with("  ")] scope="row" { (inert(&row[0])) } @for cell in &row[1..] { td { (inert(cell)) } } }
            } }
        } }
    }
}
