//! Every target in one binary. `DRYSPELL_FUZZ` names the one to run.
#![no_main]

// The C library cannot be linked as Rust, so its source is built in.
#[path = "../../bindings/c/src/boundary.rs"]
mod boundary;
#[path = "../../bindings/c/src/calls.rs"]
mod calls;
#[path = "../../bindings/c/src/entries.rs"]
mod entries;
#[path = "../../bindings/c/src/gamemaker.rs"]
mod gamemaker;
#[path = "../../bindings/c/src/handles.rs"]
mod handles;

#[path = "../../crates/dryspell/tests/checks/mod.rs"]
mod checks;
#[path = "../../bindings/c/src/tests/script.rs"]
mod script;
#[path = "../../crates/dryspell-sheets/tests/checks/mod.rs"]
mod sheets;

mod seeds;

use std::{
    sync::LazyLock,
    time::{Duration, Instant},
};

use dryspell::{Rules, Save, Stream};
use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target, fuzzer_mutate};
use siphasher::sip::SipHasher13;

static TARGET: LazyLock<String> =
    LazyLock::new(|| std::env::var("DRYSPELL_FUZZ").expect("DRYSPELL_FUZZ names a target"));
static RULES: LazyLock<Rules> =
    LazyLock::new(|| Rules::parse(&seeds::golden_rules().join("\n")).expect("they are valid"));

/// Inputs that are slow within the limits would otherwise crowd out the rest.
const SLOWEST_KEPT: Duration = Duration::from_millis(50);

fn run(bytes: &[u8]) -> bool {
    let text = &*String::from_utf8_lossy(bytes);
    let played = |rules: Option<String>| rules.is_some_and(|rules| checks::rules(&rules));
    let sheet = |bytes: &[u8]| sheets::log(bytes) | played(sheets::sheet(bytes));
    match TARGET.as_str() {
        "chance" => checks::chance(text),
        "dice" => checks::dice(text),
        "condition" => checks::condition(text),
        "rules" => checks::rules(text),
        "import" => played(sheets::file(bytes, include_bytes!("../../examples/chests.csv"))),
        "sheet" => sheet(bytes),
        "workbook" => sheet(&sheets::workbook(bytes.split(|&byte| byte == 0))),
        "json" => checks::save(&RULES, Save::from_json(text)),
        "bytes" => {
            let sum = SipHasher13::new().hash(bytes).to_le_bytes();
            checks::save(&RULES, Save::from_bytes(bytes))
                | checks::save(&RULES, Save::from_bytes(&[bytes, &sum].concat()))
        }
        "c" => script::play(bytes) > 0,
        other => panic!("there is no target `{other}`"),
    }
}

fuzz_target!(init: seeds::write(&TARGET, run), |bytes: &[u8]| -> Corpus {
    let start = Instant::now();
    run(bytes);
    if start.elapsed() < SLOWEST_KEPT { Corpus::Keep } else { Corpus::Reject }
});

fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    let text = str::from_utf8(&bytes[..size]).ok().filter(|_| seed.is_multiple_of(2));
    match text.map(|text| checks::mangled(text, &mut Stream::new(seed, "fuzz"))) {
        Some(text) if text.len() <= most => {
            bytes[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        _ => fuzzer_mutate(bytes, size, most),
    }
});
