//! The same calls for GameMaker, which passes only doubles and strings, and at most four arguments
//! if their types differ. A handle is a number here. A call that fails gives -1 or an empty string.

use std::{
    collections::BTreeMap,
    ffi::{CString, c_char},
    sync::{Mutex, PoisonError},
};

use dryspell::Rules;
use dryspell_binding::{Play, Value};

use crate::{
    boundary::{DRYSPELL_OK, Result, bad, dryspell_error, guard, text},
    entries::{number_of, text_of},
    handles::start,
};

struct Registry {
    rules: BTreeMap<u64, Rules>,
    games: BTreeMap<u64, Play>,
    /// No number is used twice, so a stale handle is an error.
    last: u64,
    /// What was last returned. GameMaker copies it at once.
    reply: Option<CString>,
}

static REGISTRY: Mutex<Registry> =
    Mutex::new(Registry { rules: BTreeMap::new(), games: BTreeMap::new(), last: 0, reply: None });

fn with<T>(failed: T, call: impl FnOnce(&mut Registry) -> Result<T>) -> T {
    let mut result = None;
    let status = guard(|| {
        call(&mut REGISTRY.lock().unwrap_or_else(PoisonError::into_inner))
            .map(|value| result = Some(value))
    });
    result.filter(|_| status == DRYSPELL_OK).unwrap_or(failed)
}

fn whole<T: TryFrom<u64>>(number: f64) -> Result<T> {
    Ok(Value::Number(number).whole()?)
}

impl Registry {
    fn rules(&self, handle: Value) -> Result<Rules> {
        self.rules.get(&handle.whole()?).cloned().ok_or_else(|| bad("the handle is not rules"))
    }

    fn game(&mut self, handle: f64) -> Result<&mut Play> {
        self.games.get_mut(&whole(handle)?).ok_or_else(|| bad("the handle is not a game"))
    }

    fn add(&mut self, play: Play) -> f64 {
        self.last += 1;
        self.games.insert(self.last, play);
        self.last as f64
    }

    /// Gives the call's own number, or else how many entries there are.
    fn call(&mut self, handle: f64, call: &str, name: &str, value: Value) -> Result<f64> {
        let made = match call {
            "free" => {
                let key = whole(handle)?;
                let freed = self.rules.remove(&key).is_some() || self.games.remove(&key).is_some();
                return freed.then_some(0.0).ok_or_else(|| bad("the handle is not live"));
            }
            "reload" => {
                let (rules, game) = (self.rules(value)?, self.game(handle)?);
                game.reload(&rules)?;
                return Ok(game.answer().entries().len() as f64);
            }
            "copy" => self.game(handle)?.copy(),
            "scope" => self.game(handle)?.scope(name, value.whole()?)?,
            _ => return Ok(self.game(handle)?.call(call, name, value)?),
        };
        Ok(self.add(made))
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn dryspell_gm_error() -> *const c_char {
    dryspell_error()
}

/// With no `kind`, `keys` is a whole rules file. An empty `chance` is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryspell_gm_rules(
    keys: *const c_char,
    name: *const c_char,
    kind: *const c_char,
    chance: *const c_char,
) -> f64 {
    with(-1.0, |all| {
        // SAFETY: GameMaker's strings end in a zero byte, and last for the call.
        let [keys, name, kind, chance] =
            unsafe { [text(keys)?, text(name)?, text(kind)?, text(chance)?] };
        let rules = match kind {
            "" => Rules::parse(keys),
            _ => dryspell_binding::mechanic(
                name,
                kind,
                Some(chance).filter(|text| !text.is_empty()),
                keys,
            ),
        };
        all.last += 1;
        all.rules.insert(all.last, rules?);
        Ok(all.last as f64)
    })
}

/// An empty seed takes one from the system.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryspell_gm_open(rules: f64, seed: *const c_char, flags: f64) -> f64 {
    with(-1.0, |all| {
        // SAFETY: as above.
        let seed = unsafe { text(seed) }?;
        let play = start(&all.rules(Value::Number(rules))?, Some(seed), whole(flags)?)?;
        Ok(all.add(play))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryspell_gm_call(
    game: f64,
    call: *const c_char,
    name: *const c_char,
    value: *const c_char,
) -> f64 {
    // SAFETY: as above.
    with(-1.0, |all| unsafe { all.call(game, text(call)?, text(name)?, Value::Text(text(value)?)) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryspell_gm_call_number(
    game: f64,
    call: *const c_char,
    name: *const c_char,
    value: f64,
) -> f64 {
    // SAFETY: as above.
    with(-1.0, |all| unsafe { all.call(game, text(call)?, text(name)?, Value::Number(value)) })
}

/// `what` is `save`, `hash`, or an entry's `name` or `tier`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryspell_gm_text(
    game: f64,
    what: *const c_char,
    index: f64,
) -> *const c_char {
    with(c"".as_ptr(), |all| {
        // SAFETY: as above.
        let (game, what) = (all.game(game)?, unsafe { text(what) }?);
        let reply = match what {
            "save" => game.save()?.to_json(),
            "hash" => game.state_hash()?.to_string(),
            "name" | "tier" => {
                text_of(game.answer(), whole(index)?, (what == "tier").into())?.into()
            }
            _ => return Err(bad("there is no such text")),
        };
        Ok(all
            .reply
            .insert(CString::new(reply).map_err(|_| bad("the text holds a zero byte"))?)
            .as_ptr())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn dryspell_gm_number(game: f64, index: f64, field: f64) -> f64 {
    with(-1.0, |all| number_of(all.game(game)?.answer(), whole(index)?, whole(field)?))
}
