//! Reads any bytes as a sequence of calls. The fuzzer in `fuzz/` runs this too.

use std::{
    ffi::{CStr, CString, c_char},
    ptr,
};

use crate::{boundary::*, calls::*, entries::*, gamemaker::*, handles::*};

const RULES: [&str; 4] = [
    include_str!("../../../../examples/many.toml"),
    include_str!("../../../../examples/rpg.toml"),
    include_str!("../../../../examples/event.toml"),
    include_str!("../../../../examples/rules.toml"),
];
const NAMES: &str = "pieces arcade_pieces colours tower reply cards weather strength gems hunt \
    relic_luck mandrake wolf dragon event rerun crit legendary five_star hat";
const WORDS: &str = "wits|red_lead|luck|killed_by|misses|five|five.losses|spark|relic_luck|mage|\
    ace of spades|prd|bag|balanced|35%|1/3|1e-18|9e18|-1|0|7|true|pity.hard = 3|misses=4294967295|";
const CALLS: &str = "hit hit_at cards_left select forget players set_fact reset_facts roll \
    roll_dice pull multi_pull chances pity set_counter reset own draw draw_anywhere peek discard \
    shuffle load reload";

struct Script<'a> {
    bytes: &'a [u8],
    /// What the calls' pointers lead to.
    texts: Vec<CString>,
    /// Live handles of both kinds, and nulls.
    handles: [*mut GameHandle; 4],
    saved: Vec<u8>,
}

impl Script<'_> {
    fn byte(&mut self) -> usize {
        self.bytes.split_off_first().map_or(0, |&byte| byte.into())
    }

    fn whole(&mut self) -> u64 {
        match self.byte() {
            small @ ..200 => small as u64 % 4,
            ..230 => u64::MAX >> (self.byte() % 64),
            _ => u64::from_le_bytes([(); 8].map(|()| self.byte() as u8)),
        }
    }

    fn number(&mut self) -> f64 {
        let odd = [0.0, -0.0, 0.35, 1.0, 2.0, -1.0, 1e-300, 9e18, f64::INFINITY, f64::NAN];
        odd.get(self.byte() % 12).copied().unwrap_or_else(|| f64::from_bits(self.whole()))
    }

    /// One of those that are `known`, any bytes, or null.
    fn text<'a>(&mut self, known: impl Iterator<Item = &'a str> + Clone) -> *const c_char {
        let text = match self.byte() {
            place @ ..224 => known.cycle().nth(place).unwrap_or_default().into(),
            224..228 => return ptr::null(),
            length => (228..length).map(|_| self.byte().max(1) as u8).collect::<Vec<_>>(),
        };
        self.texts.push(CString::new(text).unwrap_or_default());
        self.texts[self.texts.len() - 1].as_ptr()
    }

    fn word(&mut self) -> *const c_char {
        self.text(WORDS.split('|'))
    }

    fn place<T>(&mut self, place: &mut T) -> *mut T {
        if self.byte() < 240 { place } else { ptr::null_mut() }
    }

    /// Frees what stood at this place. Exactly one of the two calls must take it.
    fn keep(&mut self, place: usize, handle: *mut GameHandle) {
        let old = std::mem::replace(&mut self.handles[place], handle);
        // SAFETY: it is null or live, and a call that refuses it leaves it so.
        unsafe {
            if dryspell_rules_free(old.cast()) != DRYSPELL_OK {
                assert_eq!(dryspell_game_free(old), DRYSPELL_OK);
            }
        }
    }

    fn call(&mut self, numbered: f64) -> Status {
        let (call, name) = (self.byte() % 34, self.text(NAMES.split(' ')));
        let game = self.handles[[1, 1, 1, 1, 1, 2, 3, 0][self.byte() % 8]];
        let (flag, mut made) = (self.byte() % 2 == 1, ptr::null_mut::<GameHandle>());
        // SAFETY: every pointer is null, or is to a live local or a live handle of some kind.
        let status = unsafe {
            match call {
                0 => {
                    dryspell_rules_parse(self.text(RULES.into_iter()), self.place(&mut made).cast())
                }
                1 => {
                    let [kind, chance, keys] = [(); 3].map(|()| self.word());
                    dryspell_rules_make(name, kind, chance, keys, self.place(&mut made).cast())
                }
                2 => {
                    // A null seed would make the script play differently each time.
                    let (rules, flags) = (self.handles[self.byte() % 4], self.whole() as u32);
                    dryspell_game_new(rules.cast(), c"1".as_ptr(), flags, self.place(&mut made))
                }
                3 => dryspell_game_copy(game, self.place(&mut made)),
                4 => dryspell_scope(game, name, self.whole(), self.place(&mut made)),
                5 => {
                    let (mut bytes, mut length) = (ptr::null(), 0);
                    let places = (self.place(&mut bytes), self.place(&mut length));
                    let status = dryspell_save(game, flag, places.0, places.1);
                    if status == DRYSPELL_OK {
                        self.saved = std::slice::from_raw_parts(bytes, length).into();
                    }
                    status
                }
                6 => {
                    if let Some(byte) = { self.whole() as usize }.checked_sub(4) {
                        let (to, length) = (self.byte() as u8, self.saved.len().max(1));
                        self.saved.get_mut(byte % length).into_iter().for_each(|own| *own = to);
                    }
                    dryspell_load(game, flag, self.saved.as_ptr(), self.saved.len())
                }
                7 => dryspell_reload(game, self.handles[self.byte() % 4].cast()),
                8 => dryspell_state_hash(game, self.place(&mut 0)),
                9 => dryspell_select(game, self.whole()),
                10 => dryspell_forget(game, self.whole()),
                11 => dryspell_players(game),
                12 => dryspell_set_fact(game, self.word(), self.word()),
                13 => dryspell_set_fact_number(game, self.word(), self.number()),
                14 => dryspell_reset_facts(game),
                15 => dryspell_hit(game, name, self.place(&mut false)),
                16 => dryspell_hit_at(game, name, self.word(), self.place(&mut false)),
                17 => dryspell_hit_at_number(game, name, self.number(), self.place(&mut false)),
                18 => dryspell_hits(game, name, self.byte() as u32, self.place(&mut 0)),
                19 => {
                    dryspell_hit_each(game, name, self.place(&mut [0u8; 255]).cast(), self.byte())
                }
                20 => dryspell_roll(game, name),
                21 => dryspell_roll_dice(game, name),
                22 => dryspell_pull(game, name, flag),
                23 => dryspell_preview(game, name, [0, 1, 30, 100_001, u32::MAX][self.byte() % 5]),
                24 => dryspell_chances(game, name),
                25 => dryspell_progress(game, name),
                26 => dryspell_set_counter(game, name, self.word(), self.whole() as u32),
                27 => dryspell_reset(game, name),
                28 => dryspell_own(game, self.word()),
                29 if flag => dryspell_peek(game, name, self.whole() as u32),
                29 => dryspell_draw(game, name, self.whole() as u32, self.byte() < 128),
                30 if flag => dryspell_discard(game, name, self.word()),
                30 => dryspell_cards_left(game, name, self.place(&mut 0)),
                31 => dryspell_shuffle(game, name, self.whole() as u32),
                32 => {
                    let (index, field) = (self.whole() as usize, self.byte() as u32 % 16);
                    let text = dryspell_entry_text(game, index, field);
                    let is_text = !text.is_null() && CStr::from_ptr(text).to_str().is_ok();
                    let is_number = !dryspell_entry_number(game, index, field).is_nan();
                    let is_there =
                        index < dryspell_entries(game) && field <= DRYSPELL_FIELD_DROPPED;
                    assert_eq!(u8::from(is_text) + u8::from(is_number), u8::from(is_there));
                    DRYSPELL_REFUSED
                }
                _ => {
                    let game = if self.byte() < 240 { numbered } else { -self.number().abs() };
                    let (call, word, number) =
                        (self.text(CALLS.split(' ')), self.word(), self.number());
                    match flag {
                        true => dryspell_gm_call(game, call, name, word),
                        false => dryspell_gm_call_number(game, call, name, number),
                    };
                    dryspell_gm_text(game, self.text(["name", "tier"].into_iter()), number);
                    dryspell_gm_number(game, number, self.number());
                    DRYSPELL_REFUSED
                }
            }
        };
        assert_eq!(made.is_null(), call > 4 || status != DRYSPELL_OK);
        if !made.is_null() {
            let place = self.byte() % 4;
            self.keep(place, made);
        }
        status
    }
}

/// Returns how many of the calls worked.
pub(crate) fn play(bytes: &[u8]) -> usize {
    let mut script =
        Script { bytes, texts: Vec::new(), handles: [ptr::null_mut(); 4], saved: Vec::new() };
    let (text, flags, mut worked) = (script.text(RULES.into_iter()), script.byte() as u32 % 4, 0);
    let (none, seed) = (c"".as_ptr(), c"1".as_ptr());
    // SAFETY: as in `call`.
    unsafe {
        let [rules, game, ..] = &mut script.handles;
        dryspell_rules_parse(text, ptr::from_mut(rules).cast());
        dryspell_game_new(rules.cast(), seed, flags, game);
        dryspell_select(*game, 0);
        let rules = dryspell_gm_rules(text, none, none, none);
        let game = dryspell_gm_open(rules, seed, flags.into());
        while !script.bytes.is_empty() {
            let status = script.call(game);
            assert_ne!(status, DRYSPELL_INTERNAL);
            // GameMaker's calls have no status.
            assert_ne!(CStr::from_ptr(dryspell_gm_error()), c"dryspell panicked");
            worked += usize::from(status == DRYSPELL_OK);
        }
        for handle in [rules, game] {
            dryspell_gm_call_number(handle, c"free".as_ptr(), none, 0.0);
        }
    }
    (0..4).for_each(|place| script.keep(place, ptr::null_mut()));
    worked
}
