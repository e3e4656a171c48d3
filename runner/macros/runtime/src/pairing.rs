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
    pub fn one_generator_for_each_day_or_give_it_a_part(
        self,
        input: &ArcStr,
    ) -> Made<(ArcStr, ())> {
        Ok((input.clone(), ()))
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

                pub type Factory = super::FactoryOf<0>;

                /// In aoc-runner, `Factory` is a tuple struct.
                #[must_use]
                pub const fn Factory() -> Factory {
                    super::FactoryOf
                }
            }

            use $crate::__private::{enter, Library, Raw, TypeId};

            pub const OWN_YEAR: u32 = $year;

            /// A year as the types below carry it. The crate's own is 0, written or not.
            #[must_use]
            pub const fn key(year: u32) -> u32 {
                if year == OWN_YEAR {
                    0
                } else {
                    year
                }
            }

            #[derive(Clone, Copy, Debug)]
            pub struct FactoryOf<const YEAR: u32>;

            $crate::__before_main!(enter(TypeId::of::<root::Factory>(), None));

            #[must_use]
            pub fn library() -> Library {
                library_of(OWN_YEAR)
            }

            #[must_use]
            pub fn library_of(year: u32) -> Library {
                Library::of(TypeId::of::<root::Factory>(), year)
            }

            $crate::__level!(Named<YEAR: u32, DAY: u8, PART: u8, NAME: u64> => Variant<YEAR, DAY, PART, NAME>);
            // A generator with a name and no part implements this for every `PART`.
            $crate::__level!(Variant<YEAR: u32, DAY: u8, PART: u8, NAME: u64> => ForPart<YEAR, DAY, PART>);
            $crate::__level!(ForPart<YEAR: u32, DAY: u8, PART: u8> => ForDay<YEAR, DAY>);
            $crate::__level!(ForDay<YEAR: u32, DAY: u8> => Raw);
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
