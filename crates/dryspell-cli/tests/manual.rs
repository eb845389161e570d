//! The manual's commands and rules. `TRYCMD=overwrite` rewrites the output that it shows.

use std::fs;

#[test]
fn the_manual_is_true() {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).unwrap();
    let pages = fs::read_dir("docs").unwrap().map(|page| page.unwrap().path());
    let cases = trycmd::TestCases::new();
    cases.register_bin("dryspell", std::path::Path::new(env!("CARGO_BIN_EXE_dryspell")));
    for page in pages.chain(["README.md".into()]) {
        for block in fs::read_to_string(&page).unwrap().split("```toml\n").skip(1) {
            let rules = dryspell::Rules::parse(block.split("```").next().unwrap());
            assert!(rules.is_ok(), "{}: {rules:?}", page.display());
        }
        cases.case(page);
    }
    cases.run();
}
