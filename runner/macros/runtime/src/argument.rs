//! Turns a generator's output into the argument that a solver takes.

use crate::text::{ArcStr, FromText};
use std::borrow::{Borrow, BorrowMut};

/// The output, for a solver that takes a shared reference.
pub struct Lent<'a, G>(pub(crate) &'a G);

/// The output, for a solver that takes `&mut`.
pub struct LentMut<'a, G>(pub(crate) &'a mut G);

/// The output, for a solver that takes it by value.
pub struct Given<G>(pub(crate) G);

/// The usual case. The inherent methods below come first.
pub trait Argument<P> {
    fn __aoc_argument(self) -> P;
}

/// `Borrow`, with an error that says what to write.
#[diagnostic::on_unimplemented(
    message = "the generator gives `{Self}`, but this solver takes a reference to `{T}`",
    label = "take `&{Self}` here",
    note = "to skip the generator and take the puzzle's text, write `#[raw] input: &str`"
)]
pub trait Lends<T: ?Sized> {
    fn lend(&self) -> &T;
}

#[diagnostic::do_not_recommend]
impl<G: Borrow<T> + ?Sized, T: ?Sized> Lends<T> for G {
    #[inline]
    fn lend(&self) -> &T {
        self.borrow()
    }
}

impl<'a, G: Lends<T>, T: ?Sized> Argument<&'a T> for Lent<'a, G> {
    #[inline]
    fn __aoc_argument(self) -> &'a T {
        self.0.lend()
    }
}

impl<'a, G: BorrowMut<T>, T: ?Sized> Argument<&'a mut T> for LentMut<'a, G> {
    #[inline]
    fn __aoc_argument(self) -> &'a mut T {
        self.0.borrow_mut()
    }
}

impl<G> Argument<G> for Given<G> {
    #[inline]
    fn __aoc_argument(self) -> G {
        self.0
    }
}

/// A generator that returns a reference lends what it points to.
impl<'a, G: ?Sized> Lent<'_, &'a G> {
    #[inline]
    pub fn __aoc_argument<T: ?Sized>(self) -> &'a T
    where
        G: Lends<T>,
    {
        G::lend(self.0)
    }
}

// With no generator, the output is the text. These three make a mismatch say so.

impl<'a> Lent<'a, ArcStr> {
    #[inline]
    pub fn __aoc_argument<P: FromText<'a>>(self) -> P {
        P::from_text(self.0)
    }
}

impl<'a> LentMut<'a, ArcStr> {
    pub fn __aoc_argument<P: FromText<'a>>(self) -> P {
        P::from_text(self.0)
    }
}

impl Given<ArcStr> {
    pub fn __aoc_argument<P: for<'a> FromText<'a>>(self) -> P {
        P::from_text(&self.0)
    }
}
