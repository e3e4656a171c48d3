//! The solvers of Sleigh's own macros, which list themselves when the program starts.

use crate::os::give_up;
use crate::solver::{Outcome, Prepared, Solver};
use aoc_runner::__host as runtime;
use aoc_runner::ArcStr;
use std::hint::black_box;
use std::{env, fs};

/// Runs the solver that the arguments name. `host --list FILE` writes the list of them instead.
pub fn main_linked(library: runtime::Library) {
    let mut arguments = env::args_os().skip(1);
    if let (Some("--list"), Some(path)) =
        (arguments.next().as_ref().and_then(|it| it.to_str()), arguments.next())
    {
        let written = fs::write(path, listing(&library));
        return written.unwrap_or_else(|error| give_up(&format!("could not list: {error}")));
    }
    let symbols: Vec<_> = library.solvers.iter().map(|solver| symbol(solver)).collect();
    let mut table: Vec<(&str, &'static dyn Solver)> = Vec::new();
    for (symbol, &solver) in symbols.iter().zip(&library.solvers) {
        table.push((symbol, solver));
    }
    crate::run::main(&table);
}

fn symbol(solver: &runtime::Solver) -> String {
    let name = solver.name.map(|name| format!("_{}", name.to_lowercase())).unwrap_or_default();
    match solver.parts {
        [part] => format!("day{}_part{part}{name}", solver.day),
        _ => format!("day{}_both{name}", solver.day),
    }
}

/// The JSON that the published macros write, and `both`. A name is an identifier, and so needs no
/// escapes.
fn listing(library: &runtime::Library) -> String {
    let mut rows = String::new();
    for runtime::Solver { day, parts, name, .. } in &library.solvers {
        let name = name.map_or("null".to_owned(), |name| format!("\"{name}\""));
        let both = parts.len() > 1;
        for part in *parts {
            rows += &format!(r#"{{"day":{day},"part":{part},"name":{name},"both":{both}}},"#);
        }
    }
    format!(r#"{{"year":{},"parts":[{}]}}"#, library.year, rows.trim_end_matches(','))
}

impl Solver for runtime::Solver {
    fn generate(&self, input: &ArcStr, then: &mut dyn FnMut(&mut dyn Prepared)) -> Outcome {
        then(&mut black_box((self.prepare)(input)?));
        Ok(())
    }
}

impl Prepared for Box<dyn runtime::Prepared + '_> {
    fn needs_refresh(&self) -> bool {
        (**self).needs_refresh()
    }

    fn refresh(&mut self) {
        (**self).refresh();
    }

    fn solve(&mut self, take: &mut dyn FnMut(&[&dyn std::fmt::Display])) -> Outcome {
        (**self).solve(take)
    }

    fn bench(&mut self) {
        // Both ends are opaque on every call, or LTO hoists a pure solver out of the loop.
        let outcome = black_box(&mut **self).solve(black_box(&mut |answers| {
            black_box(answers);
        }));
        if let Err(error) = outcome {
            panic!("the solver failed: {error}");
        }
    }

    fn boxed_bytes(&self) -> usize {
        std::mem::size_of_val(&**self)
    }
}
