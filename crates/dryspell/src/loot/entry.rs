//! One line of a loot table.

use super::{Gate, Table};
use crate::{
    Chain, Chance, Dice, Facts, IntoVarying, Number, Varying,
    draw::weight,
    error::{Result, refuse},
    facts::{Condition, Fact, Known},
};

/// What a [`Table`] can drop, and when. Give each a weight, a chance or a gate.
#[derive(Clone, Debug)]
pub struct Entry<T> {
    pub(crate) gives: Gives<T>,
    pub(crate) way: Option<Way>,
    /// `None` is one.
    pub(crate) count: Option<Dice>,
    pub(crate) when: Option<Condition>,
}

/// What an entry gives.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum Gives<T> {
    Nothing,
    Item(T),
    Table(Table<T>),
}

#[derive(Clone, Debug)]
pub(crate) enum Way {
    Weight(Varying),
    /// With its value ready, if it is fixed.
    Chance(Varying, Option<Chance>),
    Gate(Gate),
}

impl<T> Entry<T> {
    /// Gives an item.
    pub fn item(item: T) -> Self {
        Self::giving(Gives::Item(item))
    }

    /// Rolls another table.
    pub fn table(table: &Table<T>) -> Self {
        Self::giving(Gives::Table(table.clone()))
    }

    /// Gives nothing.
    pub fn nothing() -> Self {
        Self::giving(Gives::Nothing)
    }

    fn giving(gives: Gives<T>) -> Self {
        Self { gives, way: None, count: None, when: None }
    }

    /// It drops when it wins a pick among the weighted entries.
    ///
    /// # Errors
    /// If the weight cannot be read or is negative, or the entry has a chance or a gate.
    pub fn weight(self, heavy: impl IntoVarying) -> Result<Self> {
        self.by(Way::Weight(heavy.into_varying()?.checked(weight)?))
    }

    /// It drops with this chance, once for each roll of the table. Facts cannot lift it past 100%.
    ///
    /// # Errors
    /// If the chance is not from 0% to 100%, or the entry has a weight or a gate.
    pub fn chance(self, chance: impl IntoVarying) -> Result<Self> {
        let chance = Varying::chance(chance)?;
        let fixed = chance.fixed().map(Chance::clamped);
        self.by(Way::Chance(chance, fixed))
    }

    /// It drops when the gate hits. The gate advances at each visit to this entry.
    ///
    /// # Errors
    /// If the entry has a weight or a chance.
    pub fn gate(self, gate: &Gate) -> Result<Self> {
        self.by(Way::Gate(gate.clone()))
    }

    fn by(self, way: Way) -> Result<Self> {
        if self.way.is_some() {
            refuse!("an entry takes only one of a weight, a chance and a gate");
        }
        Ok(Self { way: Some(way), ..self })
    }

    /// How many of the item, or how many rolls on the table: a number or dice, such as `"2d6"`.
    ///
    /// # Errors
    /// If the dice cannot be read, or could come to less than zero.
    pub fn count(self, count: &str) -> Result<Self> {
        let count = Dice::new(count).map_err(|error| error.about("count"))?;
        if count.range.0 < 0 {
            refuse!("count" => "the count `{count}` could be negative: write dice such as `1d3`, or `max(0, ...)`");
        }
        Ok(Self { count: Some(count), ..self })
    }

    /// Unless the condition holds, it takes no weight and does not advance its gate.
    ///
    /// # Errors
    /// If the condition cannot be read, names a fact that is not among `facts`, or compares
    /// values of two sorts.
    pub fn when(self, facts: &Facts, condition: &str) -> Result<Self> {
        let when = Condition::new(condition, facts).map_err(|error| error.about("when"))?;
        Ok(Self { when: Some(when), ..self })
    }

    #[inline]
    pub(crate) fn is_open(&self, known: &impl Known) -> bool {
        self.when.as_ref().is_none_or(|when| when.holds(known))
    }

    #[inline]
    pub(crate) fn weight_given(&self, known: &impl Known) -> Number {
        match &self.way {
            Some(Way::Weight(weight)) if self.is_open(known) => weight.given(known),
            _ => Number::ZERO,
        }
    }

    #[inline]
    pub(crate) fn chance_given(&self, known: &impl Known) -> Chance {
        match &self.way {
            Some(Way::Chance(_, Some(fixed))) => *fixed,
            Some(Way::Chance(chance, None)) => Chance::clamped(chance.given(known)),
            _ => Chance::NEVER,
        }
    }

    pub(crate) fn varying(&self) -> Option<&Varying> {
        match &self.way {
            Some(Way::Weight(value) | Way::Chance(value, _)) => Some(value),
            _ => None,
        }
    }

    pub(crate) fn own_gate(&self) -> Option<&Gate> {
        if let Some(Way::Gate(gate)) = &self.way { Some(gate) } else { None }
    }

    pub(crate) fn nested(&self) -> Option<&Table<T>> {
        if let Gives::Table(table) = &self.gives { Some(table) } else { None }
    }

    /// Roughly the facts and comparisons that its weight or chance goes through.
    pub(super) fn steps_to_weigh(&self) -> u64 {
        let facts = self.varying().map_or(0, |varying| varying.facts().count());
        (1 + facts + self.when.as_ref().map_or(0, |when| when.text.len() / 8)) as u64
    }

    /// The most steps that it takes once it has won.
    pub(super) fn steps_to_give(&self) -> u64 {
        let (own, times) =
            self.count.as_ref().map_or((0, 1), |count| (count.steps(), count.range.1 as u64));
        self.nested().map_or(0, |table| table.0.steps).saturating_mul(times).saturating_add(own)
    }

    /// Calls `each` with the chains that it reads.
    pub(crate) fn each_chain(&self, mut each: impl FnMut(&Chain)) {
        let mut each = |fact: &Fact| fact.chain().into_iter().for_each(&mut each);
        self.varying().into_iter().flat_map(Varying::facts).for_each(&mut each);
        self.when.iter().for_each(|when| when.each_fact(&mut each));
    }

    /// Equal for entries that give the same thing.
    pub(crate) fn prize(&self) -> (Option<&T>, Option<&str>) {
        let item = if let Gives::Item(item) = &self.gives { Some(item) } else { None };
        (item, self.nested().map(Table::name))
    }
}

impl<T: Ord> Entry<T> {
    /// The order in which entries are rolled, whatever the order in which they were listed.
    pub(super) fn rank(&self) -> impl Ord {
        let (count, when) = (self.count.as_ref(), self.when.as_ref());
        let texts = (count.map(|count| &count.text), when.map(|when| &when.text));
        (self.prize(), self.own_gate().map(Gate::name), self.varying(), texts)
    }
}
