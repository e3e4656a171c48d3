//! What generators and solvers return: `Result` and `Option` told by type, and answers.

use crate::text::{ArcStr, FromText};
use std::convert::Infallible;
use std::error::Error;
use std::fmt::Display;
use std::marker::PhantomData;
use std::ops::Deref;

pub type Made<T> = Result<T, Box<dyn Error>>;

/// Is handed one answer, or one for each part.
pub type Take<'a> = &'a mut dyn FnMut(&[&dyn Display]);

/// The name that a type is written with, such as `Tree` for `Tree<T>`. See `spelling` in the macros.
pub struct Named<const KEY: u64>;

/// An argument that could be a `Result` or an `Option` as well as what is in one: `&impl Debug`.
pub struct Anything;

/// How a generator's return type is written, `G`, and how a solver's generic argument is, `S`.
///
/// aoc-runner opens no alias. So one stays closed for a generic solver that could take it whole.
pub struct Written<G, S, R, P>(Fit<R, P>, PhantomData<(G, S)>);

/// A generator's return type `R`, beside the type `P` of a solver's argument.
///
/// A solver that asks for `R` itself gets it unopened, as for `type Tree = Option<Box<Node>>`.
pub struct Fit<R, P>(Wrapped<R>, PhantomData<P>);

/// A return type that may be a `Result` or an `Option`.
pub struct Wrapped<R>(PhantomData<R>);

pub struct Plain;

#[inline]
pub fn fit<G, S, R, P>(returned: &R, _written: G) -> Written<G, S, R, P> {
    Written(Fit(wrapped(returned), PhantomData), PhantomData)
}

#[inline]
pub fn wrapped<R>(_returned: &R) -> Wrapped<R> {
    Wrapped(PhantomData)
}

macro_rules! unopened_for {
    ($([$($generics:tt)*] $marker:ty;)*) => {$(
        impl<$($generics)*> $marker {
            #[inline]
            pub fn __aoc_open(&self, returned: R) -> Result<R, Infallible> {
                Ok(returned)
            }
        }
    )*};
}

unopened_for! {
    [const KEY: u64, R, P] Written<Named<KEY>, Anything, R, P>;
    [const KEY: u64, R, P] Written<Named<KEY>, Named<KEY>, R, P>;
    [R] Fit<R, R>;
    [R] Fit<R, &R>;
    [R] Fit<R, &mut R>;
}

/// The copy stands in for a generator, so that it is not counted as the solver's time.
impl Fit<ArcStr, String> {
    #[inline]
    pub fn __aoc_open(&self, text: ArcStr) -> Result<String, Infallible> {
        Ok(String::from_text(&text))
    }
}

impl<G, S, R, P> Deref for Written<G, S, R, P> {
    type Target = Fit<R, P>;

    #[inline]
    fn deref(&self) -> &Fit<R, P> {
        &self.0
    }
}

impl<R, P> Deref for Fit<R, P> {
    type Target = Wrapped<R>;

    #[inline]
    fn deref(&self) -> &Wrapped<R> {
        &self.0
    }
}

impl<T, E> Wrapped<Result<T, E>> {
    #[inline]
    pub fn __aoc_open(&self, returned: Result<T, E>) -> Result<T, E> {
        returned
    }
}

impl<T> Wrapped<Option<T>> {
    #[inline]
    pub fn __aoc_open(&self, returned: Option<T>) -> Result<T, &'static str> {
        returned.ok_or("the function returned `None`")
    }
}

impl<R> Deref for Wrapped<R> {
    type Target = Plain;

    #[inline]
    fn deref(&self) -> &Plain {
        &Plain
    }
}

impl Plain {
    #[inline]
    pub fn __aoc_open<R>(&self, returned: R) -> Result<R, Infallible> {
        Ok(returned)
    }
}

/// `Display`, with an error that says what to write.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be printed as an answer",
    label = "return a type with `Display`, such as a number or a `String`",
    note = "to answer both parts with a pair, leave the part out: `#[aoc(dayN)]`"
)]
pub trait Answer: Display {}

#[diagnostic::do_not_recommend]
impl<T: Display> Answer for T {}

#[diagnostic::on_unimplemented(
    message = "a solver with no part answers both, but `{Self}` is not a pair of answers",
    label = "return two types with `Display`, such as `(u64, String)`",
    note = "to answer one part, name it after the day: `#[aoc(dayN, part1)]`"
)]
pub trait Answers {
    fn each(&self) -> [&dyn Display; 2];
}

#[diagnostic::do_not_recommend]
impl<A: Display, B: Display> Answers for (A, B) {
    #[inline]
    fn each(&self) -> [&dyn Display; 2] {
        [&self.0, &self.1]
    }
}

#[inline]
pub fn answer<T: Answer>(answer: &T, take: Take<'_>) {
    take(&[answer]);
}

#[inline]
pub fn answers<T: Answers>(answers: &T, take: Take<'_>) {
    take(&answers.each());
}
