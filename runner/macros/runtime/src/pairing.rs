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
    pub const IT: Self = Self;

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

                pub type Factory = super::FactoryOf<super::OwnYear>;

                // In aoc-runner, `Factory` is a tuple struct.
                pub use super::factory as Factory;
            }

            use $crate::__private::{enter, Library, Raw, TypeId};

            pub const OWN_YEAR: u32 = $year;

            /// A year is a type, since editors follow an alias but do not work out a constant.
            #[derive(Clone, Copy, Debug)]
            pub struct Year<const YEAR: u32>;

            pub type OwnYear = Year<$year>;

            #[derive(Clone, Copy, Debug)]
            pub struct FactoryOf<Y>(::std::marker::PhantomData<Y>);

            #[must_use]
            pub const fn factory() -> root::Factory {
                FactoryOf(::std::marker::PhantomData)
            }

            $crate::__before_main!(enter(TypeId::of::<root::Factory>(), None));

            #[must_use]
            pub fn library_of(year: u32) -> Library {
                Library::of(TypeId::of::<root::Factory>(), year)
            }

            $crate::__level!(Named<Y, DAY: u8, PART: u8, NAME: u64> => Variant<Y, DAY, PART, NAME>);
            // A generator with a name and no part implements this for every `PART`.
            $crate::__level!(Variant<Y, DAY: u8, PART: u8, NAME: u64> => ForPart<Y, DAY, PART>);
            $crate::__level!(ForPart<Y, DAY: u8, PART: u8> => ForDay<Y, DAY>);
            $crate::__level!(ForDay<Y, DAY: u8> => Raw);
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __level {
    ($level:ident<Y, $($key:ident: $type:ty),*> => $next:ident$(<$($kept:ident),*>)?) => {
        #[derive(Clone, Copy, Debug)]
        pub struct $level<Y, $(const $key: $type),*>(::std::marker::PhantomData<Y>);

        impl<Y, $(const $key: $type),*> $level<Y, $($key),*> {
            pub const IT: Self = Self(::std::marker::PhantomData);
        }

        impl<Y: 'static, $(const $key: $type),*> ::std::ops::Deref for $level<Y, $($key),*> {
            type Target = $next$(<$($kept),*>)?;

            #[inline]
            fn deref(&self) -> &Self::Target {
                &Self::Target::IT
            }
        }
    };
}
