//! Bounds what a workbook unzips to, which its reader does not.

use std::{
    collections::BTreeMap,
    io::{self, Cursor, Read, Seek, SeekFrom},
};

/// The most bytes of sheets, once they are unzipped.
pub(crate) const LARGEST: u64 = 256 << 20;
/// A style takes 30 times as much memory as its shortest spelling.
const STYLE_WEIGHT: u64 = 8;

pub(crate) fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// What a file counts for against [`LARGEST`].
///
/// The reader holds each part to the size in its directory entry. Everything that looks like such
/// an entry is counted, so it makes no difference which directory the reader finds.
pub(crate) fn size(bytes: &[u8]) -> u64 {
    if !is_zip(bytes) {
        return bytes.len() as u64;
    }
    let entries =
        (0..bytes.len()).map(|at| &bytes[at..]).filter(|rest| rest.starts_with(b"PK\x01\x02"));
    // Entries that overlap would take long to go through, and no true ones do.
    let mut room = bytes.len();
    entries
        .filter_map(Part::at)
        .try_fold(0u64, |sum, part| {
            room = room.checked_sub(part.name.len() + part.extra.len())?;
            sum.checked_add(part.size()?)
        })
        .unwrap_or(u64::MAX)
}

/// An entry of a zip file's central directory.
struct Part<'a> {
    size: u32,
    name: &'a [u8],
    extra: &'a [u8],
}

impl<'a> Part<'a> {
    /// `None` unless it is stored or deflated, which also passes over a chance likeness.
    fn at(bytes: &'a [u8]) -> Option<Self> {
        let (head, rest) = bytes.split_first_chunk::<46>()?;
        let short = |at: usize| usize::from(u16::from_le_bytes([head[at], head[at + 1]]));
        let (name, rest) = rest.split_at_checked(short(28))?;
        let (size, extra) =
            (u32::from_le_bytes(*head[24..].first_chunk()?), rest.get(..short(30))?);
        matches!(short(10), 0 | 8).then_some(Self { size, name, extra })
    }

    fn size(&self) -> Option<u64> {
        let (is_wide, mut extra) = (self.size == u32::MAX, self.extra);
        let mut size = (!is_wide).then_some(self.size.into());
        while let Some((&[a, b, c, d], rest)) = extra.split_first_chunk() {
            let (field, rest) = rest.split_at(rest.len().min(u16::from_le_bytes([c, d]).into()));
            // This is zip64's field.
            if [a, b] == [1, 0] && is_wide {
                size = size.max(field.first_chunk().copied().map(u64::from_le_bytes));
            }
            extra = rest;
        }
        // An extra field can give a part another name.
        let mut words = [self.name, self.extra].into_iter().flat_map(|text| text.windows(10));
        let is_styles = words.any(|word| word.eq_ignore_ascii_case(b"styles.xml"));
        size?.checked_mul(if is_styles { STYLE_WEIGHT } else { 1 })
    }
}

/// A workbook's bytes, which fail if many worksheets lead to one part.
pub(crate) struct Archive<'a> {
    bytes: Cursor<&'a [u8]>,
    visits: BTreeMap<u64, u32>,
}

impl<'a> Archive<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes: Cursor::new(bytes), visits: BTreeMap::new() }
    }
}

impl Read for Archive<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(into)
    }
}

impl Seek for Archive<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        const MOST_VISITS: u32 = 8;
        if let SeekFrom::Start(place) = to {
            let visits = self.visits.entry(place).or_default();
            *visits += 1;
            if *visits > MOST_VISITS {
                return Err(io::Error::other("it uses one part over and over"));
            }
        }
        self.bytes.seek(to)
    }
}
