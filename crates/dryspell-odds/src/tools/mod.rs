//! What the command, Python, JavaScript and the playground share. They depend on one exact version
//! of this crate, so nothing here is promised to last.

#![allow(missing_docs)]

mod asking;
mod choice;
mod found;
pub mod tables;
pub mod words;

pub use self::{
    asking::Asking,
    choice::{chosen, only},
    found::Found,
};
pub use crate::{
    check::warnings::all as warnings,
    publish::{page::card, section::Section},
    tune::slider::Slider,
};
