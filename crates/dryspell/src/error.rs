//! The one error type.

use alloc::{
    boxed::Box,
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::{fmt, ops::Range};

use textdistance::{Algorithm, Levenshtein};

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// Why a definition, a name or a question was refused.
///
/// ```
/// let error = dryspell::YesNo::prd("25").unwrap_err();
/// assert_eq!(error.help(), Some("for a percentage, write \"25%\""));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    message: String,
    help: Option<String>,
    /// The key of the rules file that a constructor's complaint is about.
    key: Option<&'static str>,
    span: Option<Range<usize>>,
    line: Option<usize>,
}

impl Error {
    /// An error with this cause.
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), ..Details::default() }))
    }

    /// The error for a `name` that is not among the `known` ones. It suggests the nearest.
    ///
    /// ```
    /// let error = dryspell::Error::unknown("mechanic", "crti", ["crit", "dodge"]);
    /// assert_eq!(error.to_string(), "unknown mechanic `crti`: did you mean `crit`?");
    /// ```
    pub fn unknown(what: &str, name: &str, known: impl IntoIterator<Item: AsRef<str>>) -> Self {
        const LISTED: usize = 20;
        let known: Vec<_> = known.into_iter().collect();
        let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
        let error = Self::new(format!("unknown {what} {}", quote(name)));
        if let Some(near) = nearest(name, &known) {
            return error.with_help(format!("did you mean {}?", quote(near)));
        }
        if known.is_empty() {
            return error;
        }
        let listed: Vec<_> = known.iter().take(LISTED).map(|name| quote(name)).collect();
        let more = if known.len() > LISTED { ", ..." } else { "" };
        error.with_help(format!("choose from {}{more}", listed.join(", ")))
    }

    /// Adds the likely fix.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// The cause.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The likely fix.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The bytes at fault, if the error comes from a rules file.
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.span.clone()
    }

    /// The line at fault, from 1, if the error comes from a rules file.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    pub(crate) fn or_help(mut self, help: &str) -> Self {
        self.0.help.get_or_insert_with(|| help.into());
        self
    }

    pub(crate) fn within(mut self, context: &str) -> Self {
        self.0.message = format!("{context}: {}", self.0.message);
        self
    }

    pub(crate) fn about(mut self, key: &'static str) -> Self {
        self.0.key.get_or_insert(key);
        self
    }
}

#[cfg(feature = "rules")]
impl Error {
    pub(crate) fn key(&self) -> Option<&'static str> {
        self.0.key
    }

    /// Sets the place, unless a narrower one is known already.
    pub(crate) fn at(mut self, span: Range<usize>) -> Self {
        self.0.span.get_or_insert(span);
        self
    }

    pub(crate) fn in_text(mut self, text: &str) -> Self {
        let breaks = |end| text.bytes().take(end).filter(|&byte| byte == b'\n').count();
        self.0.line = self.0.span.as_ref().map(|span| breaks(span.start) + 1);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line() {
            write!(f, "line {line}: ")?;
        }
        f.write_str(self.message())?;
        self.help().map_or(Ok(()), |help| write!(f, ": {help}"))
    }
}

/// As `Display`, since this is what `?` in `main` prints.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for Error {}

/// The most characters of a user's text that a message repeats or compares.
const QUOTED: usize = 60;

/// A user's text as a message shows it: short, and with no control characters.
pub(crate) fn quote(text: &str) -> String {
    let shown = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    let start: String = text.chars().take(QUOTED).map(shown).collect();
    let cut = if text.chars().nth(QUOTED).is_some() { "..." } else { "" };
    format!("`{start}{cut}`")
}

fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let plain = |text: &str| -> Vec<char> {
        text.trim().chars().take(QUOTED).flat_map(char::to_lowercase).collect()
    };
    let name = plain(name);
    let reach = (name.len() / 3).clamp(1, 4);
    // Two letters that changed places are one slip of the hand, not two.
    let slips = |letters: &[char]| {
        let edits = Levenshtein::default().for_vec(&name, letters).dist();
        let differing = name.iter().zip(letters).filter(|(a, b)| a != b);
        let swapped = name.len() == letters.len()
            && matches!(differing.collect::<Vec<_>>()[..], [(a, b), (c, d)] if a == d && b == c);
        edits - usize::from(swapped)
    };
    known
        .iter()
        .map(|&other| (plain(other), other))
        .filter(|(letters, _)| letters.len().abs_diff(name.len()) <= reach)
        .map(|(letters, other)| (slips(&letters), other))
        .filter(|&(distance, _)| distance <= reach && distance < name.len().max(1))
        .min()
        .map(|(_, other)| other)
}

/// Returns an error with a formatted message. `key =>` names the rules key at fault.
macro_rules! refuse {
    ($key:literal => $($message:tt)*) => {
        return Err($crate::Error::new(alloc::format!($($message)*)).about($key))
    };
    ($($message:tt)*) => {
        return Err($crate::Error::new(alloc::format!($($message)*)))
    };
}
pub(crate) use refuse;
