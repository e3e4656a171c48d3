//! The puzzle's input.

use std::borrow::Borrow;
use std::sync::Arc;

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
pub struct ArcStr(Arc<str>);

impl ArcStr {
    /// Copies `text`, without the line feeds at its end.
    #[inline]
    #[must_use]
    pub fn from(text: &str) -> Self {
        Self(text.trim_end_matches('\n').into())
    }
}

impl Borrow<str> for ArcStr {
    #[inline]
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl Borrow<[u8]> for ArcStr {
    #[inline]
    fn borrow(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

impl Borrow<Arc<str>> for ArcStr {
    #[inline]
    fn borrow(&self) -> &Arc<str> {
        &self.0
    }
}

/// An argument's type that the text itself can fill.
#[cfg_attr(
    custom_errors,
    diagnostic::on_unimplemented(
        message = "this function is given the puzzle's text, but takes `{Self}`",
        label = "take `&str` or `&[u8]` here",
        note = "to give a solver another type, return it from an `#[aoc_generator(dayN)]` function \
                for the same day"
    )
)]
pub trait FromText<'a> {
    fn from_text(text: &'a ArcStr) -> Self;
}

#[cfg_attr(custom_errors, diagnostic::do_not_recommend)]
impl<'a, T: ?Sized> FromText<'a> for &'a T
where
    ArcStr: Borrow<T>,
{
    #[inline]
    fn from_text(text: &'a ArcStr) -> Self {
        text.borrow()
    }
}
