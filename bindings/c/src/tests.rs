//! What a test in C cannot see.

mod script;

use std::{ffi::CString, ptr};

use dryspell::{Draw, Stream};

use crate::{boundary::*, calls::*, handles::*};

#[test]
fn a_panic_becomes_a_status() {
    assert_eq!(guard(|| panic!("on purpose")), DRYSPELL_INTERNAL);
}

#[test]
fn no_sequence_of_calls_panics() {
    let mut stream = Stream::new(1, "calls");
    let mut bytes = || (0..1000).map(|_| stream.below(256) as u8).collect::<Vec<_>>();
    let worked: usize = (0..500).map(|_| script::play(&bytes())).sum();
    assert!(worked > 2000, "{worked}");
}

#[test]
fn no_roll_allocates() {
    let examples = [
        include_str!("../../../examples/many.toml"),
        include_str!("../../../examples/rpg.toml"),
        include_str!("../../../examples/event.toml"),
        include_str!("../../../examples/rules.toml"),
    ];
    for (source, flags) in
        examples.into_iter().flat_map(|source| [(source, 0), (source, DRYSPELL_SECURE)])
    {
        let (text, mut rules, mut game) =
            (CString::new(source).unwrap(), ptr::null_mut(), ptr::null_mut());
        // SAFETY: every pointer is to a live local or a live handle.
        unsafe {
            assert_eq!(dryspell_rules_parse(text.as_ptr(), &mut rules), DRYSPELL_OK);
            assert_eq!(dryspell_game_new(rules, c"1".as_ptr(), flags, &mut game), DRYSPELL_OK);
            for rule in dryspell::Rules::parse(source).unwrap().iter() {
                let (name, mut hit) = (CString::new(rule.name()).unwrap(), false);
                let roll = |_| {
                    assert_eq!(dryspell_roll(game, name.as_ptr()), DRYSPELL_OK);
                    if rule.kind() == "prd" {
                        assert_eq!(
                            dryspell_hit_at_number(
                                game,
                                name.as_ptr(),
                                crate::dryspell_widen(0.1),
                                &mut hit
                            ),
                            DRYSPELL_OK
                        );
                    }
                };
                assert_eq!(
                    allocation_counter::measure(|| (0..500).for_each(roll)).count_total,
                    0,
                    "{}",
                    rule.name()
                );
            }
            assert_eq!([dryspell_rules_free(rules), dryspell_game_free(game)], [DRYSPELL_OK; 2]);
        }
    }
}
