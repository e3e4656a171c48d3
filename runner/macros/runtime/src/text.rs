//! The puzzle's input.

use std::borrow::Borrow;
use std::sync::{Arc, OnceLock};

/// A puzzle's input, which is cheap to clone. It lends itself as `&str` or as `&[u8]`.
///
/// ```
/// # use aoc_sleigh_runtime::ArcStr;
/// use std::borrow::Borrow;
///
/// let input = ArcStr::from("1\n2\n\n");
/// let text: &str = input.borrow();
/// assert_eq!(text, "1\n2");
/// ```
#[derive(Clone, Debug)]
pub struct ArcStr(Arc<Text>);

#[derive(Debug)]
struct Text {
    whole: String,
    /// A copy for the rare function that takes `&Arc<str>`, as aoc-runner allows.
    shared: OnceLock<Arc<str>>,
}

impl ArcStr {
    /// Copies `text`, without the line feeds at its end. The feature `whole-text` keeps them.
    #[inline]
    #[must_use]
    pub fn from(text: &str) -> Self {
        let text = if cfg!(feature = "whole-text") { text } else { text.trim_end_matches('\n') };
        Self(Arc::new(Text { whole: text.to_owned(), shared: OnceLock::new() }))
    }
}

impl Borrow<str> for ArcStr {
    #[inline]
    fn borrow(&self) -> &str {
        &self.0.whole
    }
}

impl Borrow<[u8]> for ArcStr {
    #[inline]
    fn borrow(&self) -> &[u8] {
        self.0.whole.as_bytes()
    }
}

impl Borrow<Arc<str>> for ArcStr {
    #[inline]
    fn borrow(&self) -> &Arc<str> {
        self.0.shared.get_or_init(|| self.0.whole.as_str().into())
    }
}

/// An argument's type that the text itself can fill.
#[diagnostic::on_unimplemented(
    message = "this function is given the puzzle's text, but takes `{Self}`",
    label = "take `&str`, `&[u8]` or `String` here",
    note = "to give a solver another type, return it from an `#[aoc_generator(dayN)]` function \
            for the same day"
)]
pub trait FromText<'a> {
    fn from_text(text: &'a ArcStr) -> Self;
}

#[diagnostic::do_not_recommend]
impl<'a, T: ?Sized> FromText<'a> for &'a T
where
    ArcStr: Borrow<T>,
{
    #[inline]
    fn from_text(text: &'a ArcStr) -> Self {
        text.borrow()
    }
}

/// This is no `Borrow`, or a variant that takes a generator's `String` could be handed the text.
#[diagnostic::do_not_recommend]
impl<'a> FromText<'a> for &'a String {
    #[inline]
    fn from_text(text: &'a ArcStr) -> Self {
        &text.0.whole
    }
}

#[diagnostic::do_not_recommend]
impl FromText<'_> for String {
    #[inline]
    fn from_text(text: &ArcStr) -> Self {
        text.0.whole.clone()
    }
}
