//! Turns whatever a function has in its `Err` into an error that can be reported.

use std::error::Error;
use std::fmt::{self, Debug, Display};
use std::marker::PhantomData;
use std::ops::Deref;

/// An error's type, which may be a proper error, or only have `Display` or `Debug`.
pub struct Failed<E>(OnlyDisplay<E>);

pub struct OnlyDisplay<E>(PhantomData<E>);

pub struct OnlyDebug;

pub fn failed<E>(_error: &E) -> Failed<E> {
    Failed(OnlyDisplay(PhantomData))
}

impl<'a, E: Into<Box<dyn Error + 'a>>> Failed<E> {
    #[cold]
    pub fn __aoc_describe(&self, error: E) -> Box<dyn Error> {
        Description::of(&*error.into())
    }
}

impl<E> Deref for Failed<E> {
    type Target = OnlyDisplay<E>;

    fn deref(&self) -> &OnlyDisplay<E> {
        &self.0
    }
}

impl<E: Display> OnlyDisplay<E> {
    #[cold]
    pub fn __aoc_describe(&self, error: E) -> Box<dyn Error> {
        error.to_string().into()
    }
}

impl<E> Deref for OnlyDisplay<E> {
    type Target = OnlyDebug;

    fn deref(&self) -> &OnlyDebug {
        &OnlyDebug
    }
}

impl OnlyDebug {
    #[cold]
    pub fn __aoc_describe(&self, error: impl Debug) -> Box<dyn Error> {
        format!("{error:?}").into()
    }
}

/// An error's texts. The error itself may borrow the input, as a parser's often does.
struct Description {
    message: String,
    details: String,
    cause: Option<Box<Description>>,
}

impl Description {
    fn of(error: &dyn Error) -> Box<Self> {
        let cause = error.source().map(Self::of);
        Box::new(Self { message: error.to_string(), details: format!("{error:#?}"), cause })
    }
}

impl Display for Description {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl Debug for Description {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.details)
    }
}

impl Error for Description {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        self.cause.as_deref().map(|cause| cause as _)
    }
}
