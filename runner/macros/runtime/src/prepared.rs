//! A solver together with its generator's output.

use crate::argument::{Given, Lent, LentMut};
use crate::outcome::{Made, Take};
use crate::text::ArcStr;
use std::cell::{Ref, RefCell};
use std::marker::PhantomData;
use std::ops::Deref;

/// A solver whose generator has run.
pub trait Prepared {
    /// Whether a call changes or consumes the input.
    fn needs_refresh(&self) -> bool {
        false
    }

    /// Runs the generator again if the input was used up, so that the next call need not.
    fn refresh(&mut self) {}

    /// Calls the solver, and hands its answer, or one for each part, to `take`.
    fn solve(&mut self, take: Take<'_>) -> Made<()>;
}

/// A prepared solver, which may borrow the text.
pub type Ready<'a> = Box<dyn Prepared + 'a>;

/// Runs one solver's generator.
pub type Prepare = for<'a> fn(&'a ArcStr) -> Made<Ready<'a>>;

/// Chooses how to hold the input by the type `P` of the solver's argument.
pub struct Takes<P>(PhantomData<P>);

pub struct TakesValue;

pub fn takes<P>() -> Takes<P> {
    Takes(PhantomData)
}

impl<P> Deref for Takes<P> {
    type Target = TakesValue;

    fn deref(&self) -> &TakesValue {
        &TakesValue
    }
}

impl<T: ?Sized> Takes<&T> {
    #[inline]
    pub fn __aoc_prepare<'a, G: 'a>(
        &self,
        generate: impl Fn() -> Made<G>,
        call: impl Fn(Lent<'_, G>, Take<'_>) -> Made<()> + 'a,
    ) -> Made<Ready<'a>> {
        Ok(Box::new(Shared { input: generate()?, call }))
    }
}

impl<T: ?Sized> Takes<&mut T> {
    pub fn __aoc_prepare<'a, G: 'a>(
        &self,
        generate: impl Fn() -> Made<G> + 'a,
        call: impl Fn(LentMut<'_, G>, Take<'_>) -> Made<()> + 'a,
    ) -> Made<Ready<'a>> {
        // The changed input is put back, so that freeing it falls to the untimed refresh.
        fresh(generate, move |input, used, take| call(LentMut(used.insert(input)), take))
    }
}

/// aoc-runner calls `borrow` on the generator's output, and a `RefCell` has a method of that name.
impl<T> Takes<Ref<'_, T>> {
    pub fn __aoc_prepare<'a>(
        &self,
        generate: impl Fn() -> Made<RefCell<T>>,
        call: impl Fn(Given<Ref<'_, T>>, Take<'_>) -> Made<()> + 'a,
    ) -> Made<Ready<'a>>
    where
        T: 'a,
    {
        takes::<&T>().__aoc_prepare(generate, move |cell, take| call(Given(cell.0.borrow()), take))
    }
}

impl TakesValue {
    pub fn __aoc_prepare<'a, G: 'a>(
        &self,
        generate: impl Fn() -> Made<G> + 'a,
        call: impl Fn(Given<G>, Take<'_>) -> Made<()> + 'a,
    ) -> Made<Ready<'a>> {
        fresh(generate, move |input, _, take| call(Given(input), take))
    }
}

struct Shared<G, C> {
    input: G,
    call: C,
}

impl<G, C: Fn(Lent<'_, G>, Take<'_>) -> Made<()>> Prepared for Shared<G, C> {
    fn solve(&mut self, take: Take<'_>) -> Made<()> {
        (self.call)(Lent(&self.input), take)
    }
}

/// Each call's input comes from the generator, so that it need not be `Clone`.
struct Fresh<G, F, C> {
    unused: Option<G>,
    used: Option<G>,
    generate: F,
    call: C,
}

fn fresh<'a, G: 'a>(
    generate: impl Fn() -> Made<G> + 'a,
    call: impl Fn(G, &mut Option<G>, Take<'_>) -> Made<()> + 'a,
) -> Made<Ready<'a>> {
    Ok(Box::new(Fresh { unused: Some(generate()?), used: None, generate, call }))
}

impl<G, F, C> Prepared for Fresh<G, F, C>
where
    F: Fn() -> Made<G>,
    C: Fn(G, &mut Option<G>, Take<'_>) -> Made<()>,
{
    fn needs_refresh(&self) -> bool {
        true
    }

    fn refresh(&mut self) {
        self.used = None;
        if self.unused.is_none() {
            // After a failure the next call tries again, and reports it.
            self.unused = (self.generate)().ok();
        }
    }

    fn solve(&mut self, take: Take<'_>) -> Made<()> {
        let input = self.unused.take().map_or_else(&self.generate, Ok)?;
        (self.call)(input, &mut self.used, take)
    }
}
