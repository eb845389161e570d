//! The choice of generator, made at run time.

use alloc::boxed::Box;
use core::convert::Infallible;

use rand_core::TryRng;

use crate::{SecureStream, Seed, Stream};

/// Which generator a game's streams use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Generator {
    /// [`Stream`].
    #[default]
    Fast,
    /// [`SecureStream`], for when a player could profit from predicting a roll.
    Secure,
}

#[derive(Clone, Debug)]
pub(super) enum AnyStream {
    Fast(Stream),
    Secure(Box<SecureStream>),
}

impl AnyStream {
    pub(super) fn new(generator: Generator, seed: Seed, name: &str) -> Self {
        match generator {
            Generator::Fast => Self::Fast(Stream::new(seed, name)),
            Generator::Secure => Self::Secure(Box::new(SecureStream::new(seed, name))),
        }
    }
}

impl TryRng for AnyStream {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        rand_core::utils::next_word_via_fill(self)
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        match self {
            Self::Fast(stream) => stream.try_next_u64(),
            Self::Secure(stream) => stream.try_next_u64(),
        }
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        rand_core::utils::fill_bytes_via_next_word(bytes, || self.try_next_u64())
    }
}
