//! The same calls for GameMaker, which passes only doubles and strings, and at most four arguments
//! if their types differ. A handle is a number here. A call that fails gives -1 or an empty string.

use std::{
    collections::BTreeMap,
    ffi::{CString, c_char},
    sync::{Mutex, PoisonError},
};

use dryspell::{Rules, Save};
use dryspell_binding::{Play, Value};

use crate::{
    boundary::{DRYSPELL_OK, Result, bad, dryspell_error, guard, text},
    calls::cards,
    entries::{number_of, text_of},
    handles::{DRYSPELL_ROSTER, DRYSPELL_SECURE},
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

/// A whole number, or its digits if it is too large for a double.
fn whole<T: TryFrom<u64>>(value: Value) -> Result<T> {
    let whole = match value {
        Value::Text(text) => text.trim().parse().ok(),
        Value::Number(number) => (number.fract() == 0.0 && (0.0..=2f64.powi(53)).contains(&number))
            .then_some(number as u64),
    };
    whole
        .and_then(|whole| whole.try_into().ok())
        .ok_or_else(|| bad("a whole number is out of range, or is not one"))
}

impl Registry {
    fn rules(&self, handle: Value) -> Result<Rules> {
        self.rules.get(&whole(handle)?).cloned().ok_or_else(|| bad("the handle is not rules"))
    }

    fn game(&mut self, handle: f64) -> Result<&mut Play> {
        self.games
            .get_mut(&whole(Value::Number(handle))?)
            .ok_or_else(|| bad("the handle is not a game"))
    }

    fn add(&mut self, play: Play) -> f64 {
        self.last += 1;
        self.games.insert(self.last, play);
        self.last as f64
    }

    /// Gives the call's own number, or else how many entries there are.
    fn call(&mut self, handle: f64, call: &str, name: &str, value: Value) -> Result<f64> {
        if call == "free" {
            let key = whole(Value::Number(handle))?;
            let freed = self.rules.remove(&key).is_some() || self.games.remove(&key).is_some();
            return freed.then_some(0.0).ok_or_else(|| bad("the handle is not live"));
        }
        let rules = (call == "reload").then(|| self.rules(value)).transpose()?;
        let word = || {
            if let Value::Text(text) = value { Ok(text) } else { Err(bad("this call takes text")) }
        };
        let game = self.game(handle)?;
        match call {
            "hit" => return Ok(game.hit(name)?.into()),
            "hit_at" => return Ok(game.hit_at(name, value)?.into()),
            "hits" => return Ok(game.hits(name, whole(value)?)?.into()),
            "cards_left" => return Ok(game.cards_left(name)?.into()),
            "copy" | "scope" => {
                let made =
                    if call == "copy" { game.copy() } else { game.scope(name, whole(value)?)? };
                return Ok(self.add(made));
            }
            "select" => game.select(whole(value)?),
            "forget" => game.forget(whole(value)?),
            "players" => game.players(),
            "set_fact" => game.set_fact(name, value),
            "reset_facts" => {
                game.reset_facts();
                Ok(())
            }
            "roll" => game.roll(name),
            "roll_dice" => game.roll_dice(name),
            "pull" | "multi_pull" => game.pull(name, call != "pull"),
            "preview" => game.preview(name, whole(value)?),
            "chances" => game.chances(name),
            "pity" => game.pity(name),
            "set_counter" => {
                let (counter, to) =
                    word()?.rsplit_once('=').ok_or_else(|| bad("write a counter as misses=30"))?;
                game.set_counter(name, counter, whole(Value::Text(to))?)
            }
            "reset" => game.reset(name),
            "own" => game.own(name),
            "draw" | "draw_anywhere" => game.draw(name, whole(value)?, call != "draw"),
            "peek" => game.peek(name, whole(value)?),
            "discard" => game.discard(name, word()?),
            "shuffle" => game.shuffle(name, cards(whole(value)?)?),
            "load" => game.load(&Save::from_json(word()?)?),
            _ => game.reload(&rules.ok_or_else(|| bad("there is no such call"))?),
        }?;
        Ok(game.answer().entries().len() as f64)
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
        let (seed, flags) = (
            Some(unsafe { text(seed) }?).filter(|seed| !seed.is_empty()),
            whole::<u32>(Value::Number(flags))?,
        );
        let play = Play::new(
            &all.rules(Value::Number(rules))?,
            seed,
            flags & DRYSPELL_SECURE != 0,
            flags & DRYSPELL_ROSTER != 0,
        )?;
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
                text_of(game.answer(), whole(Value::Number(index))?, (what == "tier").into())?
                    .into()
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
    with(-1.0, |all| {
        number_of(
            all.game(game)?.answer(),
            whole(Value::Number(index))?,
            whole(Value::Number(field))?,
        )
    })
}
