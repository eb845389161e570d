//! Arithmetic on dice.

use alloc::boxed::Box;

use super::{Die, pool::Pool};
use crate::{
    Draw,
    error::{Result, refuse},
};

/// Totals stay within this, so that every language can hold them.
pub(super) const GREATEST: i64 = 1 << 53;

/// Dice notation as a tree.
#[derive(Debug)]
pub enum Sum {
    /// A constant.
    Number(i64),
    /// Some dice.
    Pool(Pool),
    /// Two independent parts.
    Both(Operator, Box<[Sum; 2]>),
}

/// What joins two parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    DivideDown,
    DivideUp,
    Min,
    Max,
}

impl Operator {
    /// `b` is not zero in a division.
    #[inline]
    pub fn apply(self, a: i64, b: i64) -> i64 {
        let down = |a: i64| if b < 0 { (-a).div_euclid(-b) } else { a.div_euclid(b) };
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a.saturating_mul(b),
            Self::DivideDown => down(a),
            Self::DivideUp => -down(-a),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
        }
    }
}

impl Sum {
    pub(super) fn roll(&self, draw: &mut impl Draw, show: &mut Option<impl FnMut(Die)>) -> i64 {
        match self {
            Self::Number(number) => *number,
            Self::Pool(pool) => pool.roll(draw, show),
            Self::Both(operator, parts) => {
                operator.apply(parts[0].roll(draw, show), parts[1].roll(draw, show))
            }
        }
    }

    /// How many dice it rolls, explosions aside.
    pub fn dice(&self) -> u64 {
        match self {
            Self::Number(_) => 0,
            Self::Pool(pool) => pool.count.into(),
            Self::Both(_, parts) => parts.iter().map(Self::dice).sum(),
        }
    }

    /// The least and greatest total. Every operator has its extremes at those of its parts.
    pub(super) fn range(&self, explosions: u32) -> Result<(i64, i64)> {
        let (operator, (a, b), (c, d)) = match self {
            Self::Number(number) => return Ok((*number, *number)),
            Self::Pool(pool) => return Ok(pool.range(explosions)),
            Self::Both(operator, parts) => {
                (*operator, parts[0].range(explosions)?, parts[1].range(explosions)?)
            }
        };
        if matches!(operator, Operator::DivideDown | Operator::DivideUp) && (c..=d).contains(&0) {
            refuse!("they could divide by zero, since a divisor runs from {c} to {d}");
        }
        let mut corners = [(a, c), (a, d), (b, c), (b, d)].map(|(a, b)| operator.apply(a, b));
        corners.sort_unstable();
        if corners[0] < -GREATEST || corners[3] > GREATEST {
            refuse!("they could overflow the limit of {GREATEST}");
        }
        Ok((corners[0], corners[3]))
    }
}
