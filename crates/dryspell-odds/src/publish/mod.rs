//! Odds for other people to read: the team's report, the players' sheet, and what an edit changed.

mod chart;
mod comparison;
mod definition;
mod disclosure;
mod document;
mod figures;
mod guarantees;
mod items;
pub(crate) mod page;
mod report;
pub(crate) mod section;
mod strip;

pub use self::{comparison::Comparison, disclosure::Disclosure, report::Report};
