//! From seeds and words to outcomes.
#![allow(clippy::unwrap_used)]

use std::convert::Infallible;

use dryspell::{
    Chance, Draw, Mechanic, SecureStream, Seed, Stream, Weights, YesNo,
    rand_core::{Rng, TryRng, utils},
};

/// Gives its word first, and after it words next to that one.
struct Words(u64, u64);

impl TryRng for Words {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.1 += 1;
        Ok(self.0 ^ (self.1 - 1))
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u64())
    }
}

#[test]
fn the_lowest_and_highest_words_give_the_ends() {
    let (low, high) = (|| Words(0, 0), || Words(u64::MAX, 0));
    for n in [1, 2, 6, 1000, 1 << 40] {
        assert_eq!((low().below(n), high().below(n)), (0, n - 1));
    }
    assert_eq!((low().range(-3, 3), high().range(3, -3)), (-3, 3));
    assert_eq!(low().range(i64::MIN, i64::MAX), i64::MIN);
    assert_eq!(high().range(i64::MIN, i64::MAX), i64::MAX);
    let [rare, common] = ["1e-18", "0.999999999999999999"].map(|text| Chance::new(text).unwrap());
    assert!(low().chance(rare) && !high().chance(common));
    let weights = Weights::new([0, 1, 5, 0]).unwrap();
    for mut words in [low(), high()] {
        assert!([1, 2].contains(&words.pick(&weights)));
    }
}

#[test]
fn no_word_makes_never_hit_or_always_miss() {
    let kinds: [fn(&'static str) -> _; 7] = [
        YesNo::pure,
        YesNo::prd,
        YesNo::bag,
        YesNo::true_hit,
        YesNo::accumulator,
        YesNo::window,
        YesNo::balanced,
    ];
    for (kind, word) in kinds.into_iter().flat_map(|kind| [(kind, 0), (kind, u64::MAX)]) {
        assert_eq!(kind("0%").unwrap().roller(Words(word, 0)).hits(20), 0);
        assert_eq!(kind("100%").unwrap().roller(Words(word, 0)).hits(20), 20);
    }
}

#[test]
fn a_word_that_ties_with_a_chance_is_settled_by_the_next() {
    // A third is 0.0101... in binary, and the second word is one bit below or above that.
    let third = Chance::ratio(1, 3).unwrap();
    let mut words = Words(u64::MAX / 3, 0);
    assert!(words.chance(third));
    assert_eq!(words.1, 2);
    let mut words = Words(u64::MAX / 3 * 2, 0);
    assert!(!words.ratio(2, 3));
    assert_eq!(words.1, 2);
}

#[test]
fn sibling_streams_are_unrelated() {
    let mut pairs = [0.0; 36];
    for seed in 0..100_000 {
        let [a, b] = ["perk1", "perk2"].map(|name| Stream::new(seed, name).below(6) as usize);
        pairs[a * 6 + b] += 1.0;
    }
    let even = 100_000.0 / 36.0;
    let chi_squared: f64 = pairs.iter().map(|seen| (seen - even) * (seen - even) / even).sum();
    // The central 99.8% for 35 degrees of freedom.
    assert!((14.7..66.6).contains(&chi_squared), "{chi_squared}");
}

#[test]
fn a_stream_depends_on_its_seed_its_name_and_its_generator() {
    let word = |seed: Seed, name| Stream::new(seed, name).next_u64();
    let mut words = vec![
        word("ab".into(), "c"),
        word("a".into(), "bc"),
        word(1.into(), "c"),
        word(Seed::from(1).child("c"), ""),
        SecureStream::new(1, "c").next_u64(),
    ];
    assert_eq!(words[2], word("1".into(), "c"));
    words.sort_unstable();
    words.dedup();
    assert_eq!(words.len(), 5);
    assert_ne!(Seed::from_system().unwrap(), Seed::from_system().unwrap());
}

#[test]
fn every_spelling_of_a_chance_is_exact() {
    let spellings = ["0.4%", "0,4%", " 0.4 % ", "1/250", "1 IN 250", "0.004", "4e-3", "4 in 1,000"];
    for spelling in spellings {
        assert_eq!(Chance::new(spelling), Chance::ratio(1, 250), "{spelling}");
    }
    assert_eq!(Chance::new("1/42.67"), Chance::ratio(100, 4267));
    assert_eq!(Chance::new(0.1_f32), Chance::ratio(1, 10));
    for bad in ["25", "1", "", "-1%", "101%", "1/0", "nan", "inf", "1e999999999999", "5%%"] {
        assert!(Chance::new(bad).is_err(), "{bad}");
    }
}

#[test]
fn the_batched_shuffle_is_even_across_its_batches() {
    // Twenty items take two batches of eight and a last one. The pair shows any link between two.
    let (mut stream, mut pairs) = (Stream::new(1, "shuffle"), [0.0_f64; 400]);
    for _ in 0..380_000 {
        let mut items: [usize; 20] = std::array::from_fn(|item| item);
        stream.shuffle(&mut items);
        pairs[items[0] * 20 + items[12]] += 1.0;
    }
    let seen = pairs.iter().enumerate().filter(|(pair, _)| pair % 21 != 0);
    let chi_squared: f64 = seen.map(|(_, seen)| (seen - 1000.0).powi(2) / 1000.0).sum();
    // The central 99.8% for 379 degrees of freedom.
    assert!((299.0..470.0).contains(&chi_squared), "{chi_squared}");
}

/// Draws this ticket, and is left at the first that wins something else.
struct Ticket(u64);

impl Draw for Ticket {
    fn ticket<T>(&mut self, total: u64, owner: impl FnOnce(u64) -> (T, u64)) -> T {
        let prize;
        (prize, self.0) = owner(self.0);
        assert!(self.0 <= total, "the prize ends at ticket {} of {total}", self.0);
        prize
    }
}

fn tickets<const N: usize>(weights: [&str; N]) -> [u64; N] {
    let weights_with_tickets = weights.iter().filter(|&&weight| weight != "0").count();
    let (weights, mut tickets, mut at) = (Weights::new(weights).unwrap(), [0; N], Ticket(0));
    for _ in 0..weights_with_tickets {
        let start = at.0;
        let index = at.pick(&weights);
        tickets[index] += at.0 - start;
    }
    tickets
}

#[test]
fn weights_are_exact_until_they_outgrow_a_word() {
    assert_eq!(tickets(["2", "2/3", "0", "5/3", "2.5", "3/4"]), [24, 8, 0, 20, 30, 9]);
    assert_eq!(tickets(["9223372036854775806", "1"]), [u64::MAX / 2 - 1, 1]);
    assert_eq!(tickets(["1/2", "4611686018427387903"]), [1, u64::MAX / 2 - 1]);
    let [quarter, none, least, rest] = tickets(["3e18", "0", "1e-9", "9e18"]);
    assert_eq!((none, least), (0, 1));
    assert!(quarter.abs_diff(1 << 60) < 1 << 10 && rest.abs_diff(3 << 60) < 1 << 10);
}

#[test]
fn a_draw_that_has_only_tickets_gets_the_other_methods() {
    let first = |ticket, draw: fn(&mut Ticket) -> bool| {
        let mut at = Ticket(ticket);
        (draw(&mut at), at.0)
    };
    assert_eq!([2, 3].map(|at| first(at, |at| at.ratio(3, 7))), [(true, 3), (false, 7)]);
    assert_eq!([0, 1].map(|at| first(at, Draw::coin)), [(true, 1), (false, 2)]);
    let (mut faces, mut order) = (Vec::new(), ['a', 'b', 'c', 'd']);
    Ticket(1).below_each(6, 3, |face| faces.push(face));
    assert_eq!(faces, [1, 2, 3]);
    Ticket(0).shuffle(&mut order[..3]);
    assert_eq!(order, ['c', 'b', 'a', 'd']);
}

#[test]
fn a_shuffle_of_one_item_takes_no_word() {
    let mut stream = Stream::new(1, "shuffle");
    stream.shuffle(&mut [1]);
    assert_eq!(stream, Stream::new(1, "shuffle"));
}
