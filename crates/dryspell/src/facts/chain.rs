//! Kill chains: facts that the library keeps.

use alloc::{format, sync::Arc, vec::Vec};

use super::{Facts, Value};
use crate::{
    Draw, Mechanic, Name,
    error::{Result, refuse},
};

/// Counts the kills of one enemy in a row, up to 999, and starts again at another.
///
/// A table counts its kills through [`TableBuilder::kill`](crate::TableBuilder::kill), and reads
/// them as facts through [`Facts::with_chain`]. Rolling the chain itself gives its kills so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chain {
    pub(crate) name: Name,
    levels: Arc<[u32]>,
}

/// One player's place in a [`Chain`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ChainState {
    pub(crate) enemy: Option<Name>,
    pub(crate) kills: u32,
}

const MOST_KILLS: u32 = 999;

impl Chain {
    /// `levels` are the kills at which levels 1, 2 and so on are reached.
    ///
    /// # Errors
    /// Unless the levels rise, from 1 to 999.
    pub fn new(name: &str, levels: impl IntoIterator<Item = u32>) -> Result<Self> {
        let levels: Vec<u32> = levels.into_iter().take(MOST_KILLS as usize + 1).collect();
        if !levels.is_sorted_by(|a, b| a < b)
            || levels.iter().any(|at| !(1..=MOST_KILLS).contains(at))
        {
            refuse!("levels" => "a chain's levels must rise, from 1 to {MOST_KILLS} kills");
        }
        Ok(Self { name: name.into(), levels: levels.into() })
    }

    pub(crate) fn level(&self, kills: u32) -> u32 {
        self.levels.partition_point(|&at| at <= kills) as u32
    }
}

impl ChainState {
    pub(crate) fn kill(&mut self, enemy: &Name) {
        if self.enemy.as_ref() != Some(enemy) {
            *self = Self { enemy: Some(enemy.clone()), kills: 0 };
        }
        self.kills = self.kills.min(MOST_KILLS - 1) + 1;
    }
}

impl Facts {
    /// Adds two facts for a table's entries to read: the chain's name is its kills, this one
    /// included, and `NAME.level` is its level.
    ///
    /// # Errors
    /// If one of those names is taken, or they make more than 10,000 facts.
    pub fn with_chain(self, chain: &Chain) -> Result<Self> {
        self.insert(&chain.name, Value::Kills(chain.clone()))?
            .insert(&format!("{}.level", chain.name), Value::Level(chain.clone()))
    }
}

impl Mechanic for Chain {
    type State = ChainState;
    type Outcome = i64;

    fn start(&self, _: &mut impl Draw) -> ChainState {
        ChainState::default()
    }

    fn step(&self, state: &mut ChainState, _: &Facts, _: &mut impl Draw) -> i64 {
        state.kills.into()
    }
}

#[cfg(feature = "rules")]
impl crate::rules::Kind for Chain {
    const KINDS: &'static [&'static str] = &["chain"];

    fn read(
        _: &str,
        fields: &crate::rules::Fields,
        context: &mut crate::rules::Context,
    ) -> Result<Self> {
        fields.allow(&["levels"])?;
        let levels = fields.get("levels").into_iter().flat_map(|levels| levels.one_or_more());
        Self::new(&context.name, levels.map(|at| at.whole()).collect::<Result<Vec<_>>>()?)
    }

    fn outcomes(&self) -> Vec<Name> {
        Vec::new()
    }

    fn summary(&self) -> alloc::string::String {
        format!("chain with levels at {:?} kills", self.levels)
    }
}

#[cfg(feature = "saves")]
mod saved {
    use super::{Chain, ChainState, MOST_KILLS};
    use crate::save::{Memory, Remember, key};

    impl Remember for Chain {
        fn remember(&self, state: &ChainState) -> Memory {
            Memory::default()
                .with_list("enemy", state.enemy.iter().map(key))
                .with_number("kills", state.kills)
        }

        fn recall(&self, memory: &Memory) -> ChainState {
            let enemy = memory.list("enemy").first().map(|enemy| enemy.as_str().into());
            ChainState { enemy, kills: memory.at_most("kills", MOST_KILLS) }
        }
    }
}
