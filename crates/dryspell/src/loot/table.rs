//! Loot tables.

use alloc::{collections::BTreeSet, sync::Arc, vec, vec::Vec};
use core::fmt;

use super::{
    Entry, Gate, Keeper, TableState,
    entry::{Gives, Way},
};
use crate::{
    Chain, Draw, Facts, Mechanic, Name, Number, Roller, Weights,
    draw::Scale,
    error::{Result, quote, refuse},
    facts::Known,
    pick::Pile,
};

pub(super) const DEEPEST: u32 = 512;
/// The most entries that one roll can come to, and so the most drops.
const MOST_DROPS: u64 = 1_000_000;
/// Few drops can still take hours, if each rolls many dice or weighs many entries.
const MOST_STEPS: u64 = 100_000_000;
/// The winners of these many picks are held on the stack.
const MOST_UNIQUE: usize = 64;

/// Weighted picks, independent chances and gates, which give items or roll other tables.
///
/// ```
/// use dryspell::{Entry, Facts, Mechanic, Stream, Table};
///
/// let gems = Table::named("gems").build([Entry::item("ruby").weight(1)?, Entry::item("opal").weight(3)?])?;
/// let gold = Entry::item("gold").chance("100%")?.count("2d6")?;
/// let goblin = Table::named("goblin").build([gold, Entry::table(&gems).chance("5%")?])?;
///
/// let (mut kills, mut drops) = (goblin.roller(Stream::new(1, "goblin")), Vec::new());
/// kills.roll_into(Facts::NONE, &mut drops);
/// assert!(drops.iter().any(|drop| *drop.item() == "gold" && drop.count() >= 2));
/// # Ok::<(), dryspell::Error>(())
/// ```
pub struct Table<T>(pub(crate) Arc<Lines<T>>);

pub(crate) struct Lines<T> {
    pub(crate) options: TableBuilder,
    /// The weighted entries come first.
    pub(crate) entries: Vec<Entry<T>>,
    pub(crate) weighted: usize,
    /// Set if every pick has the same weights.
    weights: Option<Weights>,
    /// The same for a table without duplicates, whose picks have to skip the winners.
    pile: Option<Pile>,
    depth: u32,
    pub(crate) most_drops: u64,
    /// Roughly the most tables, entries and dice that one roll goes through.
    pub(super) steps: u64,
    /// Whether a gate or a chain can be reached.
    pub(crate) linked: bool,
}

/// A table's settings, from [`Table::named`].
#[derive(Clone, Debug)]
#[must_use]
pub struct TableBuilder {
    name: Name,
    pub(crate) rolls: u32,
    pub(crate) unique: bool,
    pub(crate) kill: Option<(Chain, Name)>,
}

/// So many of an item. One roll can drop the same item more than once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loot<T> {
    item: T,
    count: u64,
}

impl<T> Loot<T> {
    /// What dropped.
    pub fn item(&self) -> &T {
        &self.item
    }

    /// How many: at least one.
    pub fn count(&self) -> u64 {
        self.count
    }
}

impl Table<()> {
    /// Begins a table. Its name settles its place among another table's entries.
    pub fn named(name: &str) -> TableBuilder {
        TableBuilder { name: name.into(), rolls: 1, unique: false, kill: None }
    }
}

impl TableBuilder {
    /// Makes this many picks among the weighted entries, instead of one.
    pub fn rolls(self, rolls: u32) -> Self {
        Self { rolls, ..self }
    }

    /// No item or table wins more than one of a roll's picks. `nothing` still can.
    pub fn no_duplicates(self) -> Self {
        Self { unique: true, ..self }
    }

    /// Each roll first counts as a kill of this enemy in the chain.
    pub fn kill(self, chain: &Chain, enemy: &str) -> Self {
        Self { kill: Some((chain.clone(), enemy.into())), ..self }
    }

    /// The table with these entries.
    ///
    /// # Errors
    /// If there are none, one has no weight, chance or gate, or all the weights are zero. Also past
    /// a limit: tables nested 512 deep, a million drops or 100 million steps a roll, or 64 picks without duplicates.
    pub fn build<T: Ord>(self, entries: impl IntoIterator<Item = Entry<T>>) -> Result<Table<T>> {
        let name = quote(&self.name);
        let mut entries: Vec<Entry<T>> = entries.into_iter().collect();
        if entries.is_empty() || entries.iter().any(|entry| entry.way.is_none()) {
            refuse!("entries" => "{name} needs entries, each with a weight, a chance or a gate");
        }
        if self.unique && self.rolls as usize > MOST_UNIQUE {
            refuse!("rolls" => "a table without duplicates makes at most {MOST_UNIQUE} picks");
        }
        let is_pick = |entry: &Entry<T>| matches!(entry.way, Some(Way::Weight(_)));
        entries.sort_by(|a, b| (!is_pick(a), a.rank()).cmp(&(!is_pick(b), b.rank())));
        let (picks, others) = entries.split_at(entries.partition_point(is_pick));
        let fixed: Option<Vec<Number>> = picks.iter().map(|pick| pick.varying()?.fixed()).collect();
        let weights = fixed.filter(|fixed| !fixed.is_empty()).map(Weights::new).transpose();
        let weights = weights.map_err(|error| error.within(&name).about("entries"))?;
        let mut weights = weights.filter(|_| picks.iter().all(|pick| pick.when.is_none()));
        let pile = weights.take_if(|_| self.unique).map(|weights| weights.tickets().collect());

        let nested = || entries.iter().filter_map(Entry::nested);
        let depth = 1 + nested().map(|table| table.0.depth).max().unwrap_or(0);
        let drops = |entry: &Entry<T>| {
            let times = entry.count.as_ref().map_or(1, |count| count.range.1 as u64);
            entry.nested().map_or(1, |table| table.0.most_drops.saturating_mul(times).max(1))
        };
        let picked = picks.iter().map(drops).max().unwrap_or(0).saturating_mul(self.rolls.into());
        let most_drops = others.iter().map(drops).fold(picked, u64::saturating_add).max(1);
        if depth > DEEPEST {
            refuse!("{name} nests tables past the limit of {DEEPEST} deep");
        }
        if most_drops > MOST_DROPS {
            refuse!("one roll of {name} could pass the limit of {MOST_DROPS} drops");
        }
        let steps = self.steps(picks, others, weights.is_some() || pile.is_some());
        if steps > MOST_STEPS {
            refuse!(
                "one roll of {name} could pass the limit of {MOST_STEPS} dice rolled and entries weighed"
            );
        }
        let mut linked = self.kill.is_some() || nested().any(|table| table.0.linked);
        for entry in &entries {
            linked |= entry.own_gate().is_some();
            entry.each_chain(|_| linked = true);
        }
        let weighted = picks.len();
        Ok(Table(Arc::new(Lines {
            options: self,
            entries,
            weighted,
            weights,
            pile,
            depth,
            most_drops,
            steps,
            linked,
        })))
    }

    fn steps<T: Ord>(&self, picks: &[Entry<T>], others: &[Entry<T>], is_fixed: bool) -> u64 {
        let (rolls, weigh) = (u64::from(self.rolls), picks.iter().map(Entry::steps_to_weigh));
        let alike = picks.chunk_by(|a, b| a.prize() == b.prize()).map(|run| run.len() as u64);
        let choose = match (is_fixed, self.unique) {
            (true, false) => 1,
            (true, true) => alike.max().unwrap_or(0),
            (false, false) => weigh.sum(),
            // Each entry is also compared with the winners so far.
            (false, true) => weigh.sum::<u64>() * (1 + rolls / 8),
        };
        let give = picks.iter().map(Entry::steps_to_give).max().unwrap_or(0);
        let others = others.iter().flat_map(|own| [own.steps_to_weigh(), own.steps_to_give()]);
        others
            .chain([1])
            .fold(give.saturating_add(choose).saturating_mul(rolls), u64::saturating_add)
    }
}

impl<T> Table<T> {
    /// Its name.
    pub fn name(&self) -> &str {
        &self.0.options.name
    }

    /// This table and all that it can reach, each once.
    pub(crate) fn family(&self) -> Vec<&Self> {
        let (mut family, mut seen, mut next) = (vec![self], BTreeSet::new(), 0);
        while let Some(&table) = family.get(next) {
            let nested = table.0.entries.iter().filter_map(Entry::nested);
            family.extend(nested.filter(|table| seen.insert(Arc::as_ptr(&table.0))));
            next += 1;
        }
        family
    }

    fn linked_family(&self) -> impl Iterator<Item = &Self> {
        if self.0.linked { self.family() } else { Vec::new() }.into_iter()
    }

    /// The chains in which it counts kills.
    pub(crate) fn chains(&self) -> impl Iterator<Item = &Chain> {
        self.linked_family().filter_map(|table| Some(&table.0.options.kill.as_ref()?.0))
    }

    pub(crate) fn gates(&self) -> impl Iterator<Item = &Gate> {
        self.linked_family().flat_map(|table| &table.0.entries).filter_map(Entry::own_gate)
    }

    /// Each weighted entry's tickets in a pick, leaving out those for which `out` is true.
    #[inline]
    pub(crate) fn tickets<'a>(
        &'a self,
        known: &'a impl Known,
        out: impl Fn(&Entry<T>) -> bool + Clone + 'a,
    ) -> impl Iterator<Item = u64> + Clone + 'a {
        let weight =
            move |pick: &Entry<T>| if out(pick) { Number::ZERO } else { pick.weight_given(known) };
        let weights = self.0.entries[..self.0.weighted].iter().map(weight);
        let scale = Scale::of(weights.clone());
        weights.map(move |weight| scale.map_or(0, |scale| scale.tickets(weight)))
    }
}

impl<T: Clone + PartialEq> Table<T> {
    /// One roll, whose drops replace what `drops` held. It allocates only if `drops` must grow.
    pub fn step_into(
        &self,
        state: &mut TableState,
        facts: &Facts,
        draw: &mut impl Draw,
        drops: &mut Vec<Loot<T>>,
    ) {
        drops.clear();
        self.visit(state, facts, draw, drops);
    }

    pub(crate) fn visit(
        &self,
        keeper: &mut impl Keeper,
        facts: &Facts,
        draw: &mut impl Draw,
        drops: &mut Vec<Loot<T>>,
    ) {
        let Lines { options, entries, weighted, weights, pile, .. } = &*self.0;
        if let Some((chain, enemy)) = &options.kill {
            keeper.kill(chain, enemy);
        }
        match (weights, pile) {
            (Some(weights), _) => (0..options.rolls)
                .for_each(|_| give(&entries[draw.pick(weights)], keeper, facts, draw, drops)),
            (_, Some(pile)) => self.pick_unique(pile, keeper, facts, draw, drops),
            _ if *weighted > 0 => self.pick_slowly(keeper, facts, draw, drops),
            _ => {}
        }
        for entry in &entries[*weighted..] {
            let hit = entry.is_open(&(facts, &*keeper))
                && match entry.own_gate() {
                    Some(gate) => keeper.advance(gate, draw),
                    None => draw.chance(entry.chance_given(&(facts, &*keeper))),
                };
            if hit {
                give(entry, keeper, facts, draw, drops);
            }
        }
    }

    #[inline(never)]
    fn pick_unique(
        &self,
        pile: &Pile,
        keeper: &mut impl Keeper,
        facts: &Facts,
        draw: &mut impl Draw,
        drops: &mut Vec<Loot<T>>,
    ) {
        let picks = &self.0.entries[..self.0.weighted];
        let (mut barred, mut won, mut open) = ([const { 0..0 }; MOST_UNIQUE], 0, pile.total());
        for _ in 0..self.0.options.rolls {
            if open == 0 {
                return;
            }
            let winner = pile.pick_outside(barred[..won].iter().cloned(), draw);
            if !matches!(picks[winner].gives, Gives::Nothing) {
                // Entries that give the same thing stand together.
                let same = |other: &&Entry<T>| other.prize() == picks[winner].prize();
                let first = winner - picks[..winner].iter().rev().take_while(same).count();
                barred[won] =
                    pile.slots(first..winner + picks[winner..].iter().take_while(same).count());
                (open, won) = (open - (barred[won].end - barred[won].start), won + 1);
                barred[..won].sort_unstable_by_key(|slots| slots.start);
            }
            give(&picks[winner], keeper, facts, draw, drops);
        }
    }

    /// Works the weights out for each pick.
    #[inline(never)]
    fn pick_slowly(
        &self,
        keeper: &mut impl Keeper,
        facts: &Facts,
        draw: &mut impl Draw,
        drops: &mut Vec<Loot<T>>,
    ) {
        let Lines { options, entries, .. } = &*self.0;
        let (mut winners, mut won) = ([0u32; MOST_UNIQUE], 0);
        for _ in 0..options.rolls {
            let out = |entry: &Entry<T>| {
                winners[..won].iter().any(|&at| entries[at as usize].prize() == entry.prize())
            };
            let Some(winner) = pick(self.tickets(&(facts, &*keeper), out), draw) else { return };
            if options.unique && !matches!(entries[winner].gives, Gives::Nothing) {
                winners[won] = winner as u32;
                won += 1;
            }
            give(&entries[winner], keeper, facts, draw, drops);
        }
    }
}

fn pick(tickets: impl Iterator<Item = u64> + Clone, draw: &mut impl Draw) -> Option<usize> {
    let total = Some(tickets.clone().sum()).filter(|&total: &u64| total > 0)?;
    draw.ticket(total, |ticket| {
        let mut end = 0;
        let winner = { tickets }.position(|own| {
            end += own;
            end > ticket
        });
        (winner, end)
    })
}

fn give<T: Clone + PartialEq, K: Keeper>(
    entry: &Entry<T>,
    keeper: &mut K,
    facts: &Facts,
    draw: &mut impl Draw,
    drops: &mut Vec<Loot<T>>,
) {
    let count = entry.count.as_ref().map_or(1, |count| match entry.gives {
        Gives::Table(_) => count.roll(draw) as u64,
        _ => K::quantity(count, draw),
    });
    match &entry.gives {
        Gives::Item(item) if count > 0 => drops.push(Loot { item: item.clone(), count }),
        Gives::Table(table) => (0..count).for_each(|_| table.visit(keeper, facts, draw, drops)),
        _ => {}
    }
}

impl<T: Clone + PartialEq> Mechanic for Table<T> {
    type State = TableState;
    type Outcome = Vec<Loot<T>>;

    fn start(&self, draw: &mut impl Draw) -> TableState {
        let mut state = TableState::default();
        for gate in self.gates() {
            state.gates.entry(gate.name.clone()).or_insert_with(|| gate.mechanic.start(draw));
        }
        state.chains.extend(self.chains().map(|chain| (chain.name.clone(), chain.start(draw))));
        state
    }

    fn step(&self, state: &mut TableState, facts: &Facts, draw: &mut impl Draw) -> Vec<Loot<T>> {
        let mut drops = Vec::new();
        self.visit(state, facts, draw, &mut drops);
        drops
    }

    fn simplify(&self, state: &mut TableState) {
        for gate in self.gates() {
            state.gates.entry(gate.name.clone()).and_modify(|luck| gate.mechanic.simplify(luck));
        }
    }
}

impl<T: Clone + PartialEq, D: Draw> Roller<Table<T>, D> {
    /// Rolls into a buffer of yours. See [`Table::step_into`].
    pub fn roll_into(&mut self, facts: &Facts, drops: &mut Vec<Loot<T>>) {
        self.mechanic.step_into(&mut self.state, facts, &mut self.stream, drops);
    }
}

impl<T> Clone for Table<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// Nested tables are shared, so spelling them out could take for ever.
impl<T> fmt::Debug for Table<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Table").field(&self.name()).finish()
    }
}
