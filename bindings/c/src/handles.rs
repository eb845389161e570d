//! Rules and games: making, copying, saving and freeing them.

use std::ffi::c_char;

use dryspell::{Rules, Save};
use dryspell_binding::Play;

use crate::boundary::{Handle, Result, Status, bad, give, guard, optional, text};

/// The mechanics of a rules file.
pub struct RulesHandle(Rules);

/// Rules in play: a game, or a roster with one of its players selected.
pub struct GameHandle {
    play: Play,
    /// The last save, with a zero byte after it.
    saved: Vec<u8>,
}

impl Handle for RulesHandle {
    const TAG: u64 = u64::from_le_bytes(*b"drsRULES");
    const MISFIT: &'static str = "the handle is null or is not rules";
}

impl Handle for GameHandle {
    const TAG: u64 = u64::from_le_bytes(*b"drs GAME");
    const MISFIT: &'static str = "the handle is null or is not a game";
}

fn game_of(play: Play) -> *mut GameHandle {
    GameHandle { play, saved: Vec::new() }.into_handle()
}

/// The caller promises that the handle is null or live, and that nothing else is using it.
#[inline]
pub(crate) unsafe fn play<'a>(game: *mut GameHandle) -> Result<&'a mut Play> {
    // SAFETY: passed on to the caller.
    unsafe { Ok(&mut (*GameHandle::at(game)?).play) }
}

unsafe fn rules_at<'a>(rules: *const RulesHandle) -> Result<&'a Rules> {
    // SAFETY: passed on to the caller. Rules are only ever read.
    unsafe { Ok(&(*RulesHandle::at(rules)?).0) }
}

/// A flag: use ChaCha, for when a player could profit from predicting a roll.
pub const DRYSPELL_SECURE: u32 = 1;
/// A flag: keep a state for each of many players. See `dryspell_select`.
pub const DRYSPELL_ROSTER: u32 = 2;

pub(crate) fn start(rules: &Rules, seed: Option<&str>, flags: u32) -> Result<Play> {
    if flags > DRYSPELL_SECURE | DRYSPELL_ROSTER {
        return Err(bad("a flag is not known"));
    }
    Ok(Play::new(rules, seed, flags & DRYSPELL_SECURE != 0, flags & DRYSPELL_ROSTER != 0)?)
}

/// Reads the text of a rules file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryspell_rules_parse(
    source: *const c_char,
    rules: *mut *mut RulesHandle,
) -> Status {
    // SAFETY: the header's rules for pointers.
    guard(|| unsafe { give(rules, || Ok(RulesHandle(Rules::parse(text(source)?)?).into_handle())) })
}

/// Makes rules with one mechanic, such as "crit", "prd" and "25%". `keys` are more lines of a rules
/// file, such as "pity.hard = 40". `chance` and `keys` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryspell_rules_make(
    name: *const c_char,
    kind: *const c_char,
    chance: *const c_char,
    keys: *const c_char,
    rules: *mut *mut RulesHandle,
) -> Status {
    // SAFETY: the header's rules for pointers.
    guard(|| unsafe {
        let keys = optional(keys)?.unwrap_or_default();
        let made = dryspell_binding::mechanic(text(name)?, text(kind)?, optional(chance)?, keys)?;
        give(rules, || Ok(RulesHandle(made).into_handle()))
    })
}

/// Frees rules, or does nothing for null. Games that were made from them go on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryspell_rules_free(rules: *mut RulesHandle) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { RulesHandle::free(rules) }
}

/// Starts a game. A seed is a number or any text; null or empty takes one from the system.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryspell_game_new(
    rules: *const RulesHandle,
    seed: *const c_char,
    flags: u32,
    game: *mut *mut GameHandle,
) -> Status {
    // SAFETY: the header's rules for pointers.
    guard(|| unsafe {
        give(game, || Ok(game_of(start(rules_at(rules)?, optional(seed)?, flags)?)))
    })
}

/// Makes a copy that will roll the same, for rollback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryspell_game_copy(
    game: *mut GameHandle,
    copy: *mut *mut GameHandle,
) -> Status {
    // SAFETY: the header's rules for pointers.
    guard(|| unsafe { give(copy, || Ok(game_of(play(game)?.copy()))) })
}

/// Makes an empty roster for a zone or a match of this one. Another epoch gives other rolls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryspell_scope(
    game: *mut GameHandle,
    name: *const c_char,
    epoch: u64,
    scope: *mut *mut GameHandle,
) -> Status {
    // SAFETY: the header's rules for pointers.
    guard(|| unsafe { give(scope, || Ok(game_of(play(game)?.scope(text(name)?, epoch)?))) })
}

/// Frees a game, or does nothing for null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryspell_game_free(game: *mut GameHandle) -> Status {
    // SAFETY: the header's rules for pointers.
    unsafe { GameHandle::free(game) }
}

/// Saves the game or the selected player, as JSON or as compact bytes. A zero byte follows the
/// `length` bytes, which last until the next save of this game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryspell_save(
    game: *mut GameHandle,
    json: bool,
    bytes: *mut *const u8,
    length: *mut usize,
) -> Status {
    // SAFETY: the header's rules for pointers.
    guard(|| unsafe {
        let GameHandle { play, saved } = &mut *GameHandle::at(game)?;
        *saved = if json { play.save()?.to_json().into_bytes() } else { play.save()?.to_bytes() };
        saved.push(0);
        give(length, || Ok(saved.len() - 1))?;
        give(bytes, || Ok(saved.as_ptr()))
    })
}

/// Replaces the game or the selected player with a save, which may be from earlier rules. The
/// entries' names are notes of what was adapted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryspell_load(
    game: *mut GameHandle,
    json: bool,
    bytes: *const u8,
    length: usize,
) -> Status {
    // SAFETY: the header's rules for pointers.
    guard(|| unsafe {
        if bytes.is_null() || length > Save::LARGEST {
            return Err(bad("the save is null or too long"));
        }
        let bytes = std::slice::from_raw_parts(bytes, length);
        let save = match json {
            true => {
                Save::from_json(str::from_utf8(bytes).map_err(|_| bad("the save is not UTF-8"))?)
            }
            false => Save::from_bytes(bytes),
        };
        Ok(play(game)?.load(&save?)?)
    })
}

/// Changes the rules of a running game, with notes as for a load. It resets the facts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryspell_reload(
    game: *mut GameHandle,
    rules: *const RulesHandle,
) -> Status {
    // SAFETY: the header's rules for pointers.
    guard(|| unsafe { Ok(play(game)?.reload(rules_at(rules)?)?) })
}

/// A hash of a game's whole state. Peers whose hashes differ are out of step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryspell_state_hash(game: *mut GameHandle, hash: *mut u64) -> Status {
    // SAFETY: the header's rules for pointers.
    guard(|| unsafe { give(hash, || Ok(play(game)?.state_hash()?)) })
}
