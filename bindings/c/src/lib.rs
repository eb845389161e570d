//! The C interface. `include/dryspell.h` is generated from it, and states the rules for pointers that
//! every `unsafe` function here relies on.

#![allow(clippy::missing_safety_doc)]

mod boundary;
mod calls;
mod entries;
mod gamemaker;
mod handles;
#[cfg(test)]
mod tests;

use std::ffi::c_char;

use dryspell::IntoNumber;

/// The library's version, such as "1.2.3".
#[unsafe(no_mangle)]
pub extern "C" fn dryspell_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The double with a float's shortest decimal, so that 0.1f is one in ten.
#[unsafe(no_mangle)]
pub extern "C" fn dryspell_widen(value: f32) -> f64 {
    value.into_number().map_or(value.into(), |number| number.to_f64())
}
