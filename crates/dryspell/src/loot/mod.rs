//! Loot tables and banners.

mod banner;
#[cfg(feature = "rules")]
mod banner_file;
#[cfg(feature = "rules")]
mod chances;
pub(crate) mod entry;
mod focus;
mod links;
mod pull;
#[cfg(feature = "saves")]
mod saved;
pub(crate) mod table;
#[cfg(feature = "rules")]
mod table_file;
mod tier;
pub(crate) mod view;

pub(crate) use self::links::Keeper;
#[cfg(feature = "rules")]
pub(crate) use self::table_file::Loaded;
pub use self::{
    banner::{Banner, BannerState},
    entry::Entry,
    links::{Gate, TableState},
    pull::{Counter, Prize, Pull},
    table::{Loot, Table, TableBuilder},
    tier::Tier,
};
