//! The one place where the order of items matters.
//!
//! With aoc-runner, a named solver that stands above its day's generator gets the text. That is
//! how projects write a raw variant there, and switching must not change what it is given. So a
//! named solver that takes text still gets it if it stands above the generator. Which of two files
//! came first cannot be known, so across files the types decide. Where both readings compile,
//! there is a warning.

use crate::outcome::Made;
use crate::text::ArcStr;
use std::borrow::Borrow;
use std::marker::PhantomData;
use std::ops::Deref;

/// Where an attribute stands: its file, line and column.
#[derive(Clone, Copy)]
pub struct Place(pub &'static str, pub u32, pub u32);

/// A level with a generator has an inherent constant of this name, which comes first.
pub trait Unplaced {
    const __AOC_GENERATOR: Option<Place> = None;
}

impl<T> Unplaced for T {}

/// How a solver stands to the nearest of `generators`, which has one entry for each level:
/// `'^'` above it, `'?'` in another file, or `'='` where there is no question.
pub const fn position(solver: Place, generators: [Option<Place>; 4]) -> char {
    match generators {
        [None, None, Some(generator), _] | [None, None, None, Some(generator)] => {
            if !same_text(solver.0, generator.0) {
                '?'
            } else if solver.1 < generator.1 || (solver.1 == generator.1 && solver.2 < generator.2)
            {
                '^'
            } else {
                '='
            }
        }
        _ => '=',
    }
}

const fn same_text(one: &str, other: &str) -> bool {
    let (one, other) = (one.as_bytes(), other.as_bytes());
    let mut at = 0;
    while at < one.len() && at < other.len() && one[at] == other[at] {
        at += 1;
    }
    at == one.len() && at == other.len()
}

/// The text and the generator's output `G` both fit the solver's argument `P`.
pub struct BothFit<const POSITION: char, G, P>(BothFitByDeref<POSITION, G, P>);

/// The same, where `G` is a wrapper.
pub struct BothFitByDeref<const POSITION: char, G, P>(TextFits<POSITION, P>, PhantomData<G>);

pub struct TextFits<const POSITION: char, P>(PhantomData<P>);

pub struct Usual;

pub fn route<const POSITION: char, G, P, F: Fn() -> Made<G>>(_: &F) -> BothFit<POSITION, G, P> {
    BothFit(BothFitByDeref(TextFits(PhantomData), PhantomData))
}

impl<G: Borrow<T>, T: ?Sized> BothFit<'^', G, &T>
where
    ArcStr: Borrow<T>,
{
    #[deprecated = "this variant stands above its generator, so it gets the puzzle's text. Write \
                    `#[raw]` before its argument if that is meant, or move it below the generator"]
    pub fn __aoc_input<'a, F>(&self, _: F, text: &'a ArcStr) -> impl Fn() -> Made<ArcStr> + 'a {
        move || Ok(text.clone())
    }
}

macro_rules! generator_with_a_warning {
    () => {
        #[deprecated = "this variant gets the output of a generator in another file, but could \
                        take the puzzle's text too. Write `#[raw]` before its argument for the \
                        text, or give the generator a second attribute with the variant's name"]
        pub fn __aoc_input<F>(&self, generate: F, _: &ArcStr) -> F {
            generate
        }
    };
}

impl<G: Borrow<T>, T: ?Sized> BothFit<'?', G, &T>
where
    ArcStr: Borrow<T>,
{
    generator_with_a_warning!();
}

impl<G: Deref, T: ?Sized> BothFitByDeref<'?', G, &T>
where
    ArcStr: Borrow<T>,
    G::Target: Borrow<T>,
{
    generator_with_a_warning!();
}

macro_rules! text_for {
    ($($position:literal),*) => {$(
        impl<T: ?Sized> TextFits<$position, &T>
        where
            ArcStr: Borrow<T>,
        {
            pub fn __aoc_input<'a, F>(&self, _: F, text: &'a ArcStr) -> impl Fn() -> Made<ArcStr> + 'a {
                move || Ok(text.clone())
            }
        }
    )*};
}

text_for!('^', '?');

impl Usual {
    #[inline]
    pub fn __aoc_input<F>(&self, generate: F, _: &ArcStr) -> F {
        generate
    }
}

impl<const POSITION: char, G, P> Deref for BothFit<POSITION, G, P> {
    type Target = BothFitByDeref<POSITION, G, P>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<const POSITION: char, G, P> Deref for BothFitByDeref<POSITION, G, P> {
    type Target = TextFits<POSITION, P>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<const POSITION: char, P> Deref for TextFits<POSITION, P> {
    type Target = Usual;

    fn deref(&self) -> &Usual {
        &Usual
    }
}
