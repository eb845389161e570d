//! The WebAssembly under `src/index.ts`. A refusal is thrown as its message.

#![allow(missing_docs)]

use dryspell::Save;
use dryspell_binding::Value;
use wasm_bindgen::prelude::*;

fn thrown<T>(result: dryspell::Result<T>) -> Result<T, String> {
    result.map_err(|error| error.to_string())
}

#[wasm_bindgen]
pub fn mechanic(name: &str, kind: &str, chance: Option<String>, keys: &str) -> String {
    dryspell_binding::mechanic_text(name, kind, chance.as_deref(), keys)
}

#[wasm_bindgen]
pub struct Rules(dryspell::Rules);

#[wasm_bindgen]
impl Rules {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Result<Self, String> {
        thrown(dryspell::Rules::parse(text)).map(Self)
    }
}

#[wasm_bindgen]
pub struct Play(dryspell_binding::Play);

#[wasm_bindgen]
impl Play {
    #[wasm_bindgen(constructor)]
    pub fn new(rules: &Rules, seed: &str, secure: bool, roster: bool) -> Self {
        Self(dryspell_binding::Play::seeded(&rules.0, seed.into(), secure, roster))
    }

    pub fn hit(&mut self, name: &str) -> Result<bool, String> {
        thrown(self.0.hit(name))
    }

    pub fn call(
        &mut self,
        call: &str,
        name: &str,
        text: Option<String>,
        number: f64,
    ) -> Result<f64, String> {
        thrown(self.0.call(call, name, text.as_deref().map_or(Value::Number(number), Value::Text)))
    }

    pub fn rows(&self) -> String {
        serde_json::to_string(&self.0.answer().rows().collect::<Vec<_>>()).unwrap_or_default()
    }

    pub fn copy(&self) -> Self {
        Self(self.0.copy())
    }

    pub fn scope(&mut self, name: &str, epoch: &str) -> Result<Self, String> {
        thrown(Value::Text(epoch).whole().and_then(|epoch| self.0.scope(name, epoch))).map(Self)
    }

    pub fn save_json(&self) -> Result<String, String> {
        Ok(thrown(self.0.save())?.to_json())
    }

    pub fn save_bytes(&self) -> Result<Vec<u8>, String> {
        Ok(thrown(self.0.save())?.to_bytes())
    }

    pub fn load_bytes(&mut self, bytes: &[u8]) -> Result<(), String> {
        thrown(Save::from_bytes(bytes).and_then(|save| self.0.load(&save)))
    }

    pub fn reload(&mut self, rules: &Rules) -> Result<(), String> {
        thrown(self.0.reload(&rules.0))
    }

    pub fn state_hash(&mut self) -> Result<u64, String> {
        thrown(self.0.state_hash())
    }
}
