//! What players will really get, worked out from the code that rolls it.
//!
//! ```
//! use dryspell::YesNo;
//! use dryspell_odds::{Figure, Question};
//!
//! let crit = YesNo::prd("25%")?;
//! let odds = Question::yes_no(&crit).rolls(200).drought(10).odds()?;
//! assert!(odds.is_exact());
//! assert_eq!(odds.get(Figure::LongestDrought), Some(11.0));
//! assert!(odds.get(Figure::DroughtChance) < Some(0.025));
//! # Ok::<(), dryspell::Error>(())
//! ```
//!
//! A [`Question`] works for any [`Mechanic`](dryspell::Mechanic), your own included. The crate does
//! no I/O.

mod banner;
mod count;
mod dice;
mod distribution;
mod exact;
mod figure;
mod named;
mod odds;
mod overview;
mod question;
mod simulate;
mod subject;
mod table;

pub use crate::{
    count::Count, dice::DiceOdds, distribution::Distribution, figure::Figure, odds::Odds,
    overview::Overview, question::Question, simulate::Simulation,
};
