//! A roll allocates nothing.

use dryspell::{Game, Rules};

#[test]
fn no_kind_allocates_when_it_rolls() {
    let rules = Rules::parse(include_str!("../../../examples/many.toml")).unwrap();
    let mut game = Game::new(&rules, 1);
    for rule in rules.iter() {
        let rolls = || (0..1000).for_each(|_| assert!(game.roll(rule.name()).is_ok()));
        assert_eq!(allocation_counter::measure(rolls).count_total, 0, "{rule}");
    }
}
