//! Odds for other people to read: the team's report, the players' sheet, and what an edit changed.

mod changes;
mod chart;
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

pub use self::{changes::Changes, disclosure::Disclosure, report::Report};
