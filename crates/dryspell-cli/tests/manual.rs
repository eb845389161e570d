//! The manual's commands and rules. `TRYCMD=overwrite` rewrites the output that it shows.

use std::{fs, path::Path};

#[test]
fn the_manual_is_true() {
    let root = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).canonicalize().unwrap();
    let files = |folder| fs::read_dir(root.join(folder)).unwrap().map(|file| file.unwrap().path());
    // Some commands write files, so all run beside a copy of the examples.
    let copy = tempfile::TempDir::new().unwrap();
    std::env::set_current_dir(&copy).unwrap();
    fs::create_dir("examples").unwrap();
    for file in files("examples").filter(|file| file.is_file()) {
        fs::copy(&file, file.strip_prefix(&root).unwrap()).unwrap();
    }
    let pages = files("docs").filter(|file| file.extension().is_some_and(|end| end == "md"));
    let cases = trycmd::TestCases::new();
    cases.register_bin("dryspell", Path::new(env!("CARGO_BIN_EXE_dryspell")));
    for page in pages.chain([root.join("README.md")]) {
        for block in fs::read_to_string(&page).unwrap().split("```toml\n").skip(1) {
            let rules = dryspell::Rules::parse(block.split("```").next().unwrap());
            assert!(rules.is_ok(), "{}: {rules:?}", page.display());
        }
        cases.case(page);
    }
    cases.run();
}
