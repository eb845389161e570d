//! Odds for other people to read: the team's report, the players' sheet, and what an edit changed.

mod changes;
mod chart;
mod definition;
mod disclosure;
mod document;
mod guarantees;
mod items;
mod page;
mod report;
mod strip;

pub use self::{changes::Changes, disclosure::Disclosure, report::Report};
