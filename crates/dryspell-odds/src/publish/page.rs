//! A whole HTML page, which needs no other file and runs no script.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::words::inert;

pub(super) fn page(title: &str, class: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (inert(title)) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body { main class=(class) { (body) } }
        }
    };
    page.into_string() + "\n"
}
