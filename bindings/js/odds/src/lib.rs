//! The WebAssembly under `src/odds.ts`. A refusal is thrown as JSON, with its message and its place.

#![allow(missing_docs)]

use std::collections::BTreeMap;

use dryspell::Error;
use dryspell_workbench::units;
use serde_json::json;
use wasm_bindgen::prelude::*;

fn thrown<T>(result: dryspell::Result<T>, text: &str) -> Result<T, String> {
    result.map_err(|error| {
        let span = error.span().map(|span| [span.start, span.end].map(|at| units(text, at)));
        json!({ "message": error.to_string(), "span": span }).to_string()
    })
}

#[wasm_bindgen]
pub struct Rules(dryspell::Rules);

#[wasm_bindgen]
impl Rules {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Result<Self, String> {
        thrown(dryspell::Rules::parse(text), text).map(Self)
    }

    pub fn ask(&self, call: &str, options: &str, log: &[u8]) -> Result<String, String> {
        thrown(dryspell_workbench::ask(&self.0, call, options, log), "")
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Files(BTreeMap<String, Vec<u8>>);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, name: String, bytes: Vec<u8>) {
        self.0.insert(name, bytes);
    }

    pub fn import(self, file: &str, options: &str) -> Result<String, String> {
        // A browser gives a file's name without its folder.
        let open = |path: &str| {
            let found = self.0.get(path).or_else(|| self.0.get(path.rsplit(['/', '\\']).next()?));
            found
                .cloned()
                .ok_or_else(|| Error::new(format!("`{path}` is not among the files given")))
        };
        thrown(dryspell_workbench::import(file, options, open), "").map(|(text, _)| text)
    }
}
