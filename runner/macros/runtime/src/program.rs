//! The `main` that `aoc_main!` defines. It prints what aoc-runner's does.
//!
//! Everything here is `#[inline]`, so that only a project with `aoc_main!` waits for its code.

use crate::registry::{Library, Solver};
use crate::text::ArcStr;
use std::any::TypeId;
use std::error::Error;
use std::iter::successors;
use std::path::{Path, PathBuf};
use std::time::Instant;

/// Runs every solver, year by year. `source` is the file that calls the macro, in `package`.
#[inline]
pub fn main<Factory: 'static>(own_year: u32, package: Option<&str>, source: &str) {
    let inputs = inputs(Path::new(package.unwrap_or(".")), Path::new(source));
    let factory = TypeId::of::<Factory>();
    let first = Library::after(factory, 0).unwrap_or_else(|| Library::of(factory, own_year));
    let mut lacks_input = false;
    for library in successors(Some(first), |last| Library::after(factory, last.year)) {
        lacks_input |= !run_year(&library, &inputs);
    }
    if lacks_input {
        std::process::exit(1);
    }
}

/// Says whether each day had its input.
#[inline]
fn run_year(library: &Library, inputs: &Path) -> bool {
    let year = library.year;
    println!("Advent of code {year}");
    let mut lacks_input = false;
    for day in 1..=25 {
        let mut solvers = library.solvers.iter().filter(|solver| solver.day == day).peekable();
        if solvers.peek().is_none() {
            continue;
        }
        let path = inputs.join(year.to_string()).join(format!("day{day}.txt"));
        match std::fs::read_to_string(&path) {
            Ok(text) => solvers.for_each(|solver| run(solver, &ArcStr::from(&text))),
            Err(error) => {
                let path = path.display();
                eprintln!(
                    "Day {day}: cannot read {path}: {error}; try `cargo aoc input -y {year} -d {day}`\n"
                );
                lacks_input = true;
            }
        }
    }
    !lacks_input
}

/// The folder `../input` as seen from `source`, else the package's, else the working directory's.
#[inline]
fn inputs(package: &Path, source: &Path) -> PathBuf {
    // The compiler names a file from the root of the workspace.
    let source = package.ancestors().map(|root| root.join(source)).find(|path| path.is_file());
    let beside_source = source.as_deref().and_then(|source| source.ancestors().nth(2));
    let folders = [beside_source.unwrap_or(package).join("input"), package.join("input")];
    folders.into_iter().find(|folder| folder.is_dir()).unwrap_or_else(|| "input".into())
}

#[inline]
fn run(solver: &Solver, input: &ArcStr) {
    let title = |part: &u8| match solver.name {
        Some(name) => format!("Day {} - Part {part} - {name}", solver.day),
        None => format!("Day {} - Part {part}", solver.day),
    };
    let fail = |step: &str, error: Box<dyn Error>| {
        for part in solver.parts {
            eprintln!("{}: FAILED while {step}:\n{error:#?}\n", title(part));
        }
    };
    let start = Instant::now();
    let mut prepared = match (solver.prepare)(input) {
        Ok(prepared) => prepared,
        Err(error) => return fail("generating", error),
    };
    let generated = Instant::now();
    let outcome = prepared.solve(&mut |answers| {
        let (runner, generator) = (generated.elapsed(), generated - start);
        for (part, answer) in solver.parts.iter().zip(answers) {
            println!("{}: {answer}", title(part));
        }
        println!("\tgenerator: {generator:?},\n\trunner: {runner:?}\n");
    });
    if let Err(error) = outcome {
        fail("running", error);
    }
}
