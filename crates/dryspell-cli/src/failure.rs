//! Why a command stopped.

use std::io;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use dryspell::Error;
use dryspell_sheets::Mistake;

use crate::show::words::inert;

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

pub(crate) enum Failure {
    /// Bad input, with the whole message.
    Refused(String),
    /// A promise, a target or an audit failed, as the answer has said.
    Unmet,
    /// The reader has seen enough, as with `| head`.
    ClosedPipe,
}

impl Failure {
    fn render(
        error: &Error,
        prefix: &str,
        excerpt: Option<Snippet<annotate_snippets::Annotation>>,
    ) -> Self {
        let title = inert(&format!("{prefix}{}", error.message()));
        let help = error.help().map(|help| Level::HELP.message(inert(help)));
        let group = Group::with_title(Level::ERROR.primary_title(title));
        Self::Refused(Renderer::styled().render(&[group.elements(excerpt).elements(help)]))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::render(&error, "", None)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Error::new(format!("cannot write the answer: {error}")).into(),
        }
    }
}

impl From<Mistake> for Failure {
    fn from(mistake: Mistake) -> Self {
        let (error, place) = (mistake.error(), inert(mistake.place()));
        let Some((text, span)) = mistake.excerpt() else {
            return Self::render(error, &format!("{place}: "), None);
        };
        let text = text.trim_end();
        let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end);
        let excerpt = Snippet::source(text).path(&place);
        Self::render(error, "", Some(excerpt.annotation(AnnotationKind::Primary.span(span))))
    }
}
