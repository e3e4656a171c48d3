//! The values of `#[param]` arguments, which an example sets through the environment.

use crate::outcome::Made;
use std::marker::PhantomData;
use std::ops::Deref;
use std::str::FromStr;
use std::sync::{Mutex, PoisonError};

const PREFIX: &str = "AOC_PARAM_";

/// Each parameter's name and text. They are read once, so that no timed call has to.
pub(crate) fn all() -> &'static [(String, String)] {
    static ALL: Mutex<Option<&[(String, String)]>> = Mutex::new(None);
    ALL.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert_with(|| {
        let mut all = Vec::new();
        for (variable, text) in std::env::vars_os() {
            if let Some(name) = variable.to_string_lossy().strip_prefix(PREFIX) {
                all.push((name.to_owned(), text.to_string_lossy().into_owned()));
            }
        }
        all.leak()
    })
}

pub(crate) fn text_of(name: &str) -> Option<&'static str> {
    all().iter().find(|(own, _)| own == name).map(|(_, text)| text.as_str())
}

/// A parameter of the type `T`, which is `&str` or can be parsed.
pub struct Parameter<T>(Parsed<T>);

pub struct Parsed<T>(PhantomData<T>);

pub fn parameter<T>() -> Parameter<T> {
    Parameter(Parsed(PhantomData))
}

impl Parameter<&str> {
    pub fn __aoc_read(&self, name: &str) -> Made<Option<&'static str>> {
        Ok(text_of(name))
    }
}

impl<T> Deref for Parameter<T> {
    type Target = Parsed<T>;

    fn deref(&self) -> &Parsed<T> {
        &self.0
    }
}

impl<T> Parsed<T> {
    pub fn __aoc_read(&self, name: &str) -> Made<Option<T>>
    where
        T: FromStr,
    {
        let parse =
            |text: &str| text.parse().map_err(|_| unfit(name, text, std::any::type_name::<T>()));
        text_of(name).map(parse).transpose()
    }
}

pub(crate) fn unfit(name: &str, text: &str, kind: &str) -> Box<dyn std::error::Error> {
    let key = name.to_lowercase();
    format!(
        "the parameter `{key}` is {text:?}, which is not a `{kind}`; correct it in the example's \
             .toml file, or in {PREFIX}{name}"
    )
    .into()
}
