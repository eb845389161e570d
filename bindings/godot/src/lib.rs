//! The Godot class `Dryspell`.

use std::cell::RefCell;

use dryspell::{Error, Result, Rules, Save};
use dryspell_binding::{Play, Shuffle, Value};
use godot::prelude::*;

#[allow(unsafe_code)]
mod entry {
    use godot::prelude::*;

    struct Extension;

    #[gdextension]
    unsafe impl ExtensionLibrary for Extension {}
}

/// Chance that feels fair: a game, or a roster of players.
///
/// A call that fails changes nothing, pushes an error, and returns null, false, 0 or an empty array.
/// A list is an array of dictionaries with `name`, `tier`, `count`, `roll`, `chance`, `misses`,
/// `losses`, `rolls_left`, `featured`, `sparked`, `guaranteed` and `dropped`.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
struct Dryspell {
    play: Play,
}

thread_local! {
    static LAST_ERROR: RefCell<String> = RefCell::default();
}

type List = Array<VarDictionary>;

fn checked<T: Default>(result: Result<T>) -> T {
    LAST_ERROR.with_borrow_mut(String::clear);
    result.unwrap_or_else(|error| {
        godot_error!("dryspell: {error}");
        LAST_ERROR.set(error.to_string());
        T::default()
    })
}

fn done(result: Result<()>) -> bool {
    checked(result.map(|()| true))
}

fn made(play: Result<Play>) -> Option<Gd<Dryspell>> {
    checked(play.map(|play| Some(Gd::from_object(Dryspell { play }))))
}

fn start(rules: Result<Rules>, seed: &Variant, flags: i64) -> Option<Gd<Dryspell>> {
    let has = |flag| flags & flag != 0;
    let seed = match seed.get_type() {
        VariantType::NIL => None,
        // Godot's JSON gives every number as a float, which it would spell 42.0.
        VariantType::FLOAT => Some(seed.to::<f64>().to_string()),
        _ => Some(seed.to_string()),
    };
    made(rules.and_then(|rules| {
        if flags & !(Dryspell::SECURE | Dryspell::ROSTER) != 0 {
            return Err(Error::new("a flag is not known"));
        }
        Play::new(&rules, seed.as_deref(), has(Dryspell::SECURE), has(Dryspell::ROSTER))
    }))
}

fn with_value<T>(value: &Variant, call: impl FnOnce(Value) -> T) -> T {
    match value.get_type() {
        VariantType::INT => call(Value::Number(value.to::<i64>() as f64)),
        VariantType::FLOAT => call(Value::Number(value.to())),
        _ => call(Value::Text(&value.to_string())),
    }
}

fn whole(number: i64) -> Result<u32> {
    number.try_into().map_err(|_| Error::new(format!("{number} is not a count")))
}

impl Dryspell {
    fn list(&mut self, call: impl FnOnce(&mut Play) -> Result<()>) -> List {
        let (is_done, answer) = (done(call(&mut self.play)), self.play.answer());
        let entries = answer.entries().iter().filter(|_| is_done).map(|entry| {
            let [name, tier] = answer.names(entry);
            vdict! {
                "name" => name, "tier" => tier, "count" => entry.count as i64, "roll" => entry.roll,
                "chance" => entry.chance, "misses" => entry.misses as i64, "losses" => entry.losses,
                "rolls_left" => entry.rolls_left as i64, "featured" => entry.featured, "sparked" => entry.sparked,
                "guaranteed" => entry.guaranteed, "dropped" => entry.dropped,
            }
        });
        entries.collect()
    }
}

#[godot_api]
impl Dryspell {
    /// A flag: use ChaCha, for when a player could profit from predicting a roll.
    #[constant]
    const SECURE: i64 = 1;
    /// A flag: keep a state for each of many players.
    #[constant]
    const ROSTER: i64 = 2;

    /// Starts the text of a rules file. The seed is a whole number, text, or null for one from the system.
    #[func]
    fn from_rules(text: String, seed: Variant, #[opt(default = 0)] flags: i64) -> Option<Gd<Self>> {
        start(Rules::parse(&text), &seed, flags)
    }

    /// Starts one mechanic. `keys` are more lines of a rules file, such as `pity.hard = 40`.
    #[func]
    fn from_mechanic(
        name: String,
        kind: String,
        chance: Variant,
        seed: Variant,
        #[opt(default = "")] keys: GString,
    ) -> Option<Gd<Self>> {
        let spelt = |value: Value| match value {
            Value::Number(number) => dryspell::Chance::new(number)
                .map_or(number.to_string(), |chance| chance.to_string()),
            Value::Text(text) => text.into(),
        };
        let chance = (!chance.is_nil()).then(|| with_value(&chance, spelt));
        start(
            dryspell_binding::mechanic(&name, &kind, chance.as_deref(), &keys.to_string()),
            &seed,
            0,
        )
    }

    /// Why the last call failed, or empty if it did not.
    #[func]
    fn last_error() -> String {
        LAST_ERROR.with_borrow(String::clone)
    }

    /// The library's version.
    #[func]
    fn version() -> String {
        dryspell_binding::VERSION.into()
    }

    /// A copy that will roll the same, for rollback.
    #[func]
    fn copy(&self) -> Option<Gd<Self>> {
        made(Ok(self.play.copy()))
    }

    /// An empty roster for a zone or a match of this one.
    #[func]
    fn scope(&mut self, name: String, epoch: i64) -> Option<Gd<Self>> {
        made(self.play.scope(&name, epoch as u64))
    }

    /// Makes the calls on a roster be about this player.
    #[func]
    fn select(&mut self, player: i64) -> bool {
        done(self.play.select(player as u64))
    }

    /// Drops a player's state from a roster.
    #[func]
    fn forget(&mut self, player: i64) -> bool {
        done(self.play.forget(player as u64))
    }

    /// A roster's players, with their ids as names.
    #[func]
    fn players(&mut self) -> List {
        self.list(Play::players)
    }

    /// Sets a fact for all later rolls.
    #[func]
    fn set_fact(&mut self, name: String, value: Variant) -> bool {
        done(with_value(&value, |value| self.play.set_fact(&name, value)))
    }

    /// Puts every fact back to its default.
    #[func]
    fn reset_facts(&mut self) {
        self.play.reset_facts();
    }

    /// Rolls a yes/no mechanic.
    #[func]
    fn hit(&mut self, name: String) -> bool {
        checked(self.play.hit(&name))
    }

    /// Rolls it at another chance: a float, or text such as `35%`.
    #[func]
    fn hit_at(&mut self, name: String, chance: Variant) -> bool {
        checked(with_value(&chance, |chance| self.play.hit_at(&name, chance)))
    }

    /// Rolls it so many times, and counts the hits.
    #[func]
    fn hits(&mut self, name: String, tries: i64) -> u32 {
        checked(whole(tries).and_then(|tries| self.play.hits(&name, tries)))
    }

    /// Rolls any mechanic, and lists its outcome or its drops. The total of dice is a `count`.
    #[func]
    fn roll(&mut self, name: String) -> List {
        self.list(|play| play.roll(&name))
    }

    /// Rolls dice. The first entry is the total, and each die follows.
    #[func]
    fn roll_dice(&mut self, name: String) -> List {
        self.list(|play| play.roll_dice(&name))
    }

    /// A single pull on a banner, or a whole multi-pull.
    #[func]
    fn pull(&mut self, name: String, #[opt(default = false)] multi: bool) -> List {
        self.list(|play| play.pull(&name, multi))
    }

    /// The next rolls. Looking changes nothing.
    #[func]
    fn preview(&mut self, name: String, count: i64) -> List {
        self.list(|play| play.preview(&name, whole(count)?))
    }

    /// Each outcome with its `chance` on the next roll.
    #[func]
    fn chances(&mut self, name: String) -> List {
        self.list(|play| play.chances(&name))
    }

    /// Where the player stands in a yes/no mechanic, or in each tier of a banner.
    #[func]
    fn progress(&mut self, name: String) -> List {
        self.list(|play| play.progress(&name))
    }

    /// Sets a counter, such as `misses`.
    #[func]
    fn set_counter(&mut self, name: String, counter: String, value: i64) -> bool {
        done(whole(value).and_then(|value| self.play.set_counter(&name, &counter, value)))
    }

    /// Starts one mechanic again.
    #[func]
    fn reset(&mut self, name: String) -> bool {
        done(self.play.reset(&name))
    }

    /// Notes that the player owns an item, for the tiers that give no duplicates.
    #[func]
    fn own(&mut self, item: String) -> bool {
        done(self.play.own(&item))
    }

    /// Takes cards of a deck into a hand, from the top or from anywhere.
    #[func]
    fn draw(&mut self, name: String, count: i64, #[opt(default = false)] anywhere: bool) -> List {
        self.list(|play| play.draw(&name, whole(count)?, anywhere))
    }

    /// The top cards of a deck.
    #[func]
    fn peek(&mut self, name: String, count: i64) -> List {
        self.list(|play| play.peek(&name, whole(count)?))
    }

    /// The cards in a deck's pile.
    #[func]
    fn cards_left(&mut self, name: String) -> u32 {
        checked(self.play.cards_left(&name))
    }

    /// Moves a card from a hand to the discards.
    #[func]
    fn discard(&mut self, name: String, card: String) -> bool {
        done(self.play.discard(&name, &card))
    }

    /// Shuffles a deck's `pile`, its `discards` into the pile, or `all` its cards.
    #[func]
    fn shuffle(&mut self, name: String, which: String) -> bool {
        let all = [("pile", Shuffle::Pile), ("discards", Shuffle::Discards), ("all", Shuffle::All)];
        let cards = all
            .iter()
            .find(|(word, _)| *word == which)
            .ok_or_else(|| Error::unknown("cards", &which, all.map(|one| one.0)));
        done(cards.and_then(|&(_, cards)| self.play.shuffle(&name, cards)))
    }

    /// The game or the selected player, as JSON.
    #[func]
    fn save_json(&self) -> String {
        checked(self.play.save().map(|save| save.to_json()))
    }

    /// The same, as compact bytes.
    #[func]
    fn save_bytes(&self) -> PackedByteArray {
        checked(self.play.save().map(|save| save.to_bytes().into()))
    }

    /// Goes on from a save, which may be from earlier rules. The names are notes of what was adapted.
    #[func]
    fn load_json(&mut self, json: String) -> List {
        self.list(|play| play.load(&Save::from_json(&json)?))
    }

    /// The same, from bytes.
    #[func]
    fn load_bytes(&mut self, bytes: PackedByteArray) -> List {
        self.list(|play| play.load(&Save::from_bytes(bytes.as_slice())?))
    }

    /// Changes the rules of a running game, with notes as for a load.
    #[func]
    fn reload(&mut self, text: String) -> List {
        self.list(|play| play.reload(&Rules::parse(&text)?))
    }

    /// A hash of the whole state, in decimal. Peers whose hashes differ are out of step.
    #[func]
    fn state_hash(&mut self) -> String {
        checked(self.play.state_hash().map(|hash| hash.to_string()))
    }
}
