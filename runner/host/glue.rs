//! The macros that join the player's crate to the host. They expand at the end of its root, where
//! `aoc_runner` is whichever crate the player's own code knows by that name.
//!
//! Each defines `__sleigh_main`, which the crate's `main` calls first.

use crate::os::give_up;
use std::{env, fs};

/// What the expansions use, under names that the player cannot have given to something else.
pub mod names {
    pub use crate::measure::Counting;
    pub use crate::run::main;
    pub use crate::solver::{Loaded, Outcome, Prepared, Solver};
    pub use std::boxed::Box;
    pub use std::fmt::Display;
    pub use std::hint::black_box;
    pub use std::mem::size_of_val;

    pub type Fallible<T> = Result<T, Box<dyn std::error::Error>>;
}

#[doc(hidden)]
#[macro_export]
macro_rules! host_module {
    ($($items:item)*) => {
        #[allow(dead_code)]
        fn __sleigh_main() {
            self::__sleigh_host::main();
        }

        #[allow(warnings, unexpected_cfgs)]
        mod __sleigh_host {
            use aoc_runner::ArcStr;
            use $crate::glue::names::*;

            // It is set for a benchmark, unless the project has an allocator of its own.
            #[cfg(aoc_count_heap)]
            #[global_allocator]
            static HEAP: Counting = Counting;

            $($items)*
        }
    };
}

/// For the published macros, with the name of each function that they put on `Factory`.
#[macro_export]
#[allow(clippy::crate_in_macro_def)]
macro_rules! published {
    ($($symbol:ident)*) => {
        $crate::host_module! {
            use aoc_runner::Runner;

            type Generate = fn(ArcStr) -> Fallible<Box<dyn Runner>>;

            struct WithInput(Generate, ArcStr);

            struct Generated(Box<dyn Runner>);

            fn find(symbol: &str) -> Option<Generate> {
                use crate::*;
                match symbol {
                    $(stringify!($symbol) => Some(Factory::$symbol),)*
                    _ => None,
                }
            }

            pub(crate) fn main() {
                $crate::glue::names::main(&|symbol, text| {
                    Some(Box::new(WithInput(find(symbol)?, ArcStr::from(text))))
                });
            }

            impl Solver for WithInput {
                fn generate(&self, then: &mut dyn FnMut(&mut dyn Prepared)) -> Outcome {
                    then(&mut Generated(black_box((self.0)(self.1.clone())?)));
                    Ok(())
                }
            }

            impl Prepared for Generated {
                fn solve(&mut self, take: &mut dyn FnMut(&[&dyn Display])) -> Outcome {
                    take(&[&self.0.try_run()?]);
                    Ok(())
                }

                fn bench(&mut self) {
                    // Both ends are opaque on every call, or LTO hoists a pure solver out of the loop.
                    Runner::bench(black_box(&*self.0), black_box($crate::glue::consume));
                }

                fn boxed_bytes(&self) -> usize {
                    size_of_val(&*self.0)
                }
            }
        }
    };
}

/// For Sleigh's macros, whose solvers list themselves when the program starts.
#[macro_export]
#[allow(clippy::crate_in_macro_def)]
macro_rules! linked {
    ($year:expr) => {
        $crate::host_module! {
            use aoc_runner::__host as runtime;

            struct WithInput(&'static runtime::Solver, ArcStr);

            struct Generated<'a>(Box<dyn runtime::Prepared + 'a>);

            pub(crate) fn main() {
                let library = crate::__aoc_lib::library_of($year);
                let describe = |index: usize| {
                    let solver = library.solvers.get(index)?;
                    Some((solver.day, solver.parts, solver.name))
                };
                $crate::glue::main_linked(library.year, &describe, &|index, text| {
                    Box::new(WithInput(library.solvers[index], ArcStr::from(text)))
                });
            }

            impl Solver for WithInput {
                fn generate(&self, then: &mut dyn FnMut(&mut dyn Prepared)) -> Outcome {
                    then(&mut Generated(black_box((self.0.prepare)(&self.1)?)));
                    Ok(())
                }
            }

            impl Prepared for Generated<'_> {
                fn needs_refresh(&self) -> bool {
                    self.0.needs_refresh()
                }

                fn refresh(&mut self) {
                    self.0.refresh();
                }

                fn solve(&mut self, take: &mut dyn FnMut(&[&dyn Display])) -> Outcome {
                    self.0.solve(take)
                }

                fn bench(&mut self) {
                    // Both ends are opaque on every call, or LTO hoists a pure solver out of the loop.
                    let mut take = $crate::glue::consume_all;
                    if let Err(error) = black_box(&mut *self.0).solve(black_box(&mut take)) {
                        $crate::glue::fail(error);
                    }
                }

                fn boxed_bytes(&self) -> usize {
                    size_of_val(&*self.0)
                }
            }
        }
    };
}

pub fn consume(answer: &dyn names::Display) {
    names::black_box(answer);
}

pub fn consume_all(answers: &[&dyn names::Display]) {
    names::black_box(answers);
}

pub fn fail(error: Box<dyn std::error::Error>) -> ! {
    panic!("the solver failed: {error}");
}

/// A solver's day, parts and name.
type Description = (u8, &'static [u8], Option<&'static str>);

/// Runs the solver that the arguments name. `host --list FILE` writes the list of them instead.
///
/// The solvers are given by their index, which leaves the player's crate the least to compile.
pub fn main_linked(
    year: u32,
    describe: &dyn Fn(usize) -> Option<Description>,
    load: &dyn Fn(usize, &str) -> names::Loaded,
) {
    let solvers: Vec<_> = (0..).map_while(describe).collect();
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    if arguments.len() == 2 && arguments[0] == "--list" {
        let written = fs::write(&arguments[1], listing(year, &solvers));
        written.unwrap_or_else(|error| give_up(&format!("could not list: {error}")));
        std::process::exit(0);
    }
    names::main(&|wanted, text| {
        Some(load(solvers.iter().position(|solver| symbol(solver) == wanted)?, text))
    });
}

fn symbol((day, parts, name): &Description) -> String {
    let name = name.map(|name| format!("_{}", name.to_lowercase())).unwrap_or_default();
    match parts {
        [part] => format!("day{day}_part{part}{name}"),
        _ => format!("day{day}_both{name}"),
    }
}

/// The JSON that the published macros write, and `both`. A name is an identifier, and so needs no
/// escapes.
fn listing(year: u32, solvers: &[Description]) -> String {
    let mut rows = String::new();
    for (day, parts, name) in solvers {
        let name = name.map_or("null".to_owned(), |name| format!("\"{name}\""));
        let both = parts.len() > 1;
        for part in *parts {
            rows += &format!(r#"{{"day":{day},"part":{part},"name":{name},"both":{both}}},"#);
        }
    }
    format!(r#"{{"year":{year},"parts":[{}]}}"#, rows.trim_end_matches(','))
}
