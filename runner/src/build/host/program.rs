//! The host's `main`, and its list of solvers. Only here do the two kinds of macros differ.

use crate::os::process;
use crate::puzzle::{SolverId, Year};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::io;
use std::path::Path;

/// The host's package, and the start of its runtime's name. No player's package is called that.
pub const PACKAGE: &str = "sleigh-generated-host";

/// Builds the user's library before we know its `aoc-runner`.
pub const PROBE: &str = "fn main() {}\n";

/// The `cfg` is set for a benchmark, unless the project has an allocator of its own.
const HEAD: &str = "#![allow(warnings)]\n\n#[cfg(aoc_count_heap)]\n#[global_allocator]\n\
    static HEAP: ::aoc_host_runtime::measure::Counting = ::aoc_host_runtime::measure::Counting;\n\n";

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Macros {
    /// They write the list while they expand, and the host is built with a table of it.
    Published,
    /// They register at link time, and the host tells what it linked.
    Sleigh,
}

/// The year and the solvers of a library.
#[derive(Deserialize)]
pub struct Listing {
    pub year: Year,
    pub parts: Vec<SolverId>,
}

impl Macros {
    /// By the name of the package that stands for `aoc-runner`.
    pub fn of(runtime: &str) -> Self {
        if runtime == "aoc-sleigh-runtime" { Self::Sleigh } else { Self::Published }
    }

    pub fn main(self, solvers: &[SolverId], other_year: Option<Year>) -> String {
        if self == Self::Sleigh {
            // Older copies of the macros have one year, and only the first of these.
            let library =
                other_year.map_or("library()".into(), |year| format!("library_of({year})"));
            let call =
                format!("::aoc_host_runtime::main_linked(::solutions::__aoc_lib::{library})");
            return format!("{HEAD}fn main() {{\n    {call};\n}}\n");
        }
        let mut symbols: Vec<_> =
            solvers.iter().filter(|it| !it.both).map(SolverId::symbol).collect();
        symbols.retain(|symbol| symbol.chars().all(|c| c == '_' || c.is_alphanumeric()));
        symbols.sort();
        let row = |symbol| {
            format!(
                "        ({symbol:?}, &(Factory::{symbol} as ::aoc_host_runtime::solver::Generate)),\n"
            )
        };
        let rows: String = symbols.iter().map(row).collect();
        format!(
            "{HEAD}use ::solutions::*;\n\nfn main() {{\n    ::aoc_host_runtime::main(&[\n{rows}    ]);\n}}\n"
        )
    }
}

/// Has a host with Sleigh's macros list its solvers, by way of `file`.
pub fn ask(
    executable: &Path,
    file: &Path,
    environment: Vec<(String, OsString)>,
) -> io::Result<String> {
    let output = process::command(executable).arg("--list").arg(file).envs(environment).output()?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        return Err(io::Error::other(format!("{}; {}", output.status, said.trim())));
    }
    std::fs::read_to_string(file)
}
