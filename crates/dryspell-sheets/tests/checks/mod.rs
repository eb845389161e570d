//! What must hold of any file at all. The fuzzer in `fuzz/` runs these checks too.
#![allow(clippy::unwrap_used)]

use dryspell_sheets::{Log, Source};

/// The rules of a sheet as text, unless it is refused.
pub(crate) fn sheet(bytes: &[u8]) -> Option<String> {
    imported(&Source::sheet("wolf.csv", bytes, &[], &[("luck", "1")]).ok()?)
}

/// The same for a rules file, in which every name under `sheets` opens `sheet`.
pub(crate) fn file(bytes: &[u8], sheet: &[u8]) -> Option<String> {
    imported(&Source::file("rules.toml", bytes, &[], |_| Ok(sheet.into())).ok()?)
}

fn imported(source: &Source) -> Option<String> {
    let text = source.to_text();
    match source.rules() {
        Ok(rules) => {
            let summary = |rule: &dryspell::Rule| (rule.name().to_string(), rule.to_string());
            let again = dryspell::Rules::parse(&text).unwrap();
            assert!(again.iter().map(summary).eq(rules.iter().map(summary)));
            Some(text)
        }
        Err(mistake) => {
            assert!(mistake.excerpt().is_none_or(|(text, span)| span.end <= text.len()));
            None
        }
    }
}

/// Whether it is a log of `item` by `table`.
pub(crate) fn log(bytes: &[u8]) -> bool {
    let logs = [None, Some("table")].map(|player| Log::read("log.csv", bytes, "item", player));
    for log in logs.iter().flatten() {
        assert!(log.rows().all(|(_, _, outcome)| !outcome.is_empty()));
        assert!(log.rows().is_sorted_by(|a, b| a.0 < b.0));
    }
    logs[1].is_ok()
}

pub(crate) const PARTS: [(&str, &str); 6] = [
    (
        "xl/worksheets/sheet1.xml",
        "<worksheet><sheetData><row r='1'><c r='A1' t='s'><v>0</v></c><c t='s'><v>1</v></c>\
         <c t='inlineStr'><is><t>weight</t></is></c></row><row><c t='str'><v>wolf</v></c>\
         <c t='b'><v>1</v></c><c s='0'><v>2.5</v></c><c s='1'><v>46000</v></c>\
         <c t='e'><v>#N/A</v></c></row></sheetData></worksheet>",
    ),
    ("xl/sharedStrings.xml", "<sst><si><t>table</t></si><si><r><t>item</t></r></si></sst>"),
    (
        "xl/styles.xml",
        "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='d-mmm'/></numFmts>\
         <cellXfs><xf numFmtId='0'/><xf numFmtId='164'/></cellXfs></styleSheet>",
    ),
    (
        "xl/workbook.xml",
        "<workbook xmlns:r='http://schemas.openxmlformats.org/officeDocument/2006/relationships'>\
         <sheets><sheet name='wolf' r:id='a'/></sheets></workbook>",
    ),
    (
        "xl/_rels/workbook.xml.rels",
        "<Relationships><Relationship Id='a' Target='worksheets/sheet1.xml' Type=\
         'http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet'/></Relationships>",
    ),
    (
        "_rels/.rels",
        "<Relationships><Relationship Id='a' Target='xl/workbook.xml' Type=\
         'http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument'/></Relationships>",
    ),
];

/// A workbook with these texts for [`PARTS`], not compressed and with true checksums.
pub(crate) fn workbook(texts: impl IntoIterator<Item: AsRef<[u8]>>) -> Vec<u8> {
    let (mut zip, mut directory, mut parts) = (Vec::new(), Vec::new(), 0u16);
    let length = |bytes: &[u8]| (bytes.len() as u32).to_le_bytes();
    for ((name, _), text) in PARTS.iter().zip(texts) {
        let (name, text) = (name.as_bytes(), text.as_ref());
        let shift = |sum: u32, _| (sum >> 1) ^ ((sum & 1) * 0xedb8_8320);
        let sum = !text.iter().fold(!0, |sum, &byte| (0..8).fold(sum ^ u32::from(byte), shift));
        let sizes = [sum.to_le_bytes(), length(text), length(text), length(name)];
        let shared = [&[20, 0, 0, 0, 0, 0, 0, 0, 33, 0], sizes.as_flattened()].concat();
        directory.extend([b"PK\x01\x02\x14\0", &*shared, &[0; 10], &length(&zip), name].concat());
        zip.extend([b"PK\x03\x04", &*shared, name, text].concat());
        parts += 1;
    }
    let (parts, place) = (parts.to_le_bytes(), [length(&directory), length(&zip)]);
    [&*zip, &directory, b"PK\x05\x06\0\0\0\0", &parts, &parts, place.as_flattened(), &[0; 2]]
        .concat()
}
