//! Pairs each solver with its generator, with no state between the macros' expansions.
//!
//! `aoc_lib!` defines a type for each level that a generator can have, and each derefs to the next
//! wider one. A generator adds an inherent method to the type of its level. A solver calls that
//! method on the narrowest type, and so gets the nearest generator, wherever it stands in the
//! crate. The chain ends in [`Raw`].

use crate::outcome::Made;
use crate::text::ArcStr;

/// Stands in where there is no generator.
#[derive(Clone, Copy)]
pub struct Raw;

impl Raw {
    /// Two generators of one level collide on this name, so it is also the error's advice.
    #[inline]
    pub fn one_generator_for_each_day_or_give_it_a_part(self, input: &ArcStr) -> Made<ArcStr> {
        Ok(input.clone())
    }
}

/// The expansion of `aoc_lib!`. Only a crate's own types can take its inherent methods.
#[doc(hidden)]
#[macro_export]
macro_rules! __library {
    ($year:literal) => {
        #[doc(hidden)]
        pub use self::{__aoc_lib as __aoc_lib_is_missing_from_the_crate_root, __aoc_lib::root::*};

        #[doc(hidden)]
        pub mod __aoc_lib {
            pub mod root {
                pub use $crate::__private::traits::*;

                pub static YEAR: u32 = $year;

                #[derive(Clone, Copy, Debug)]
                pub struct Factory();
            }

            use $crate::__private::{enter, Library, Raw, TypeId};

            $crate::__before_main!(enter(TypeId::of::<root::Factory>(), None));

            #[must_use]
            pub fn library() -> Library {
                Library::of(TypeId::of::<root::Factory>(), $year)
            }

            $crate::__level!(Named<DAY: u8, PART: u8, NAME: u64> => Variant<DAY, PART, NAME>);
            // A generator with a name and no part implements this for every `PART`.
            $crate::__level!(Variant<DAY: u8, PART: u8, NAME: u64> => ForPart<DAY, PART>);
            $crate::__level!(ForPart<DAY: u8, PART: u8> => ForDay<DAY>);
            $crate::__level!(ForDay<DAY: u8> => Raw);
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __level {
    ($level:ident<$($key:ident: $type:ty),*> => $next:ident$(<$($kept:ident),*>)?) => {
        #[derive(Clone, Copy, Debug)]
        pub struct $level<$(const $key: $type),*>;

        impl<$(const $key: $type),*> ::std::ops::Deref for $level<$($key),*> {
            type Target = $next$(<$($kept),*>)?;

            #[inline]
            fn deref(&self) -> &Self::Target {
                &$next
            }
        }
    };
}

/// Makes a generator's method visible to the whole crate, even if it returns a private type.
///
/// With `cfg` in place of `cfg_attr`, editors would remark on the one that is left out.
#[cfg_attr(private_types_may_leak, macro_export)]
#[doc(hidden)]
#[allow(unused_macros)]
macro_rules! __visible {
    ([$($own:tt)*] $($method:tt)*) => { pub(crate) $($method)* };
}

/// An older compiler refuses that, so the method is as visible as the generator.
#[cfg_attr(not(private_types_may_leak), macro_export)]
#[doc(hidden)]
#[allow(unused_macros)]
macro_rules! __visible {
    ([$($own:tt)*] $($method:tt)*) => { $($own)* $($method)* };
}
