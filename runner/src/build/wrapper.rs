//! This program as cargo's `RUSTC_WRAPPER`. It steps in for the user's library.
//!
//! The macros write the list of solvers under rustc's working directory, where an editor's
//! `cargo check` could overwrite it. So each build of the library works in a folder of its own.
//! And a narrow build compiles the crate's root from a mirror. To cargo it stays the user's
//! package, so build scripts, features and `CARGO_MANIFEST_DIR` are those of the full build.

use super::incremental::Cache;
use super::mirror::Mirror;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// Holds the [`Orders`], and makes this program the wrapper.
const ORDERS: &str = "AOC_SLEIGH_WRAPPER";

/// Where the macros write, below rustc's working directory.
const LISTING: &str = "target/aoc/completed.json";

/// Starts every function on a cache line. Otherwise an edit to one function moves the loops of the
/// others, which alone can change their time by a third.
const STEADY_LAYOUT: &str = "-Cllvm-args=-align-all-functions=6";

#[derive(Serialize, Deserialize)]
pub struct Orders {
    pub workspace_root: PathBuf,
    pub package_root: PathBuf,
    pub library_root: PathBuf,
    /// Holds a working directory for each build of the library that cargo keeps.
    pub units: PathBuf,
    /// The sources of a narrow build.
    pub narrowed: Option<Mirror>,
    pub for_benchmark: bool,
    /// The wrapper that the user has configured.
    pub users_wrapper: Option<PathBuf>,
}

/// Does rustc's work and gives its exit code, if cargo started us in its place.
pub fn intercept() -> Option<io::Result<i32>> {
    let orders: Orders = serde_json::from_str(&env::var(ORDERS).ok()?).ok()?;
    let mut arguments = env::args_os().skip(1);
    Some(orders.compile(arguments.next()?, arguments.collect()))
}

impl Orders {
    /// The environment that has cargo call us.
    pub fn environment(&self) -> io::Result<Vec<(&'static str, OsString)>> {
        let orders = serde_json::to_string(self)?;
        Ok(vec![("RUSTC_WRAPPER", env::current_exe()?.into()), (ORDERS, orders.into())])
    }

    /// The folder of the build that made `artifact`, and where its list of solvers is.
    pub fn listing_of(&self, artifact: &Path) -> io::Result<(PathBuf, PathBuf)> {
        let stem = artifact.file_stem().unwrap_or_default().to_string_lossy();
        let mirror = self.workplace(stem.strip_prefix("lib").unwrap_or(&stem));
        let folder = mirror.place_of(&self.package_root)?;
        Ok((folder.clone(), folder.join(LISTING)))
    }

    fn workplace(&self, unit: &str) -> Mirror {
        Mirror::new(&self.workspace_root, &self.package_root, &self.units.join(unit))
    }

    fn compile(&self, rustc: OsString, mut arguments: Vec<OsString>) -> io::Result<i32> {
        let library = fs::canonicalize(&self.library_root).ok();
        let root = arguments.iter().position(|argument| {
            argument.as_encoded_bytes().ends_with(b".rs")
                && fs::canonicalize(argument).ok() == library
        });
        // A hit in a compiler cache would skip the macros, and with them the list.
        let is_cache = |wrapper: &Path| {
            wrapper.file_stem().is_some_and(|s| s.to_string_lossy().contains("ache"))
        };
        let wrapper =
            self.users_wrapper.as_ref().filter(|wrapper| root.is_none() || !is_cache(wrapper));
        let mut command =
            Command::new(wrapper.map_or(rustc.as_os_str(), |wrapper| wrapper.as_os_str()));
        command.args(wrapper.map(|_| &rustc));

        let unit = unit_of(&arguments);
        let cache = own_cache(&mut arguments, &unit)?;
        // With LTO, the library's code is generated in the host.
        if self.for_benchmark && (root.is_some() || env::var_os("CARGO_BIN_NAME").is_some()) {
            arguments.push(STEADY_LAYOUT.into());
        }
        if let Some(root) = root {
            command.current_dir(self.prepare_workplace(&unit)?);
            if let Some(mirror) = &self.narrowed {
                arguments[root] = mirror.place_of(&self.library_root)?.into();
                // Diagnostics, panics and `file!()` then name the user's real files.
                let mut mapping = OsString::from("--remap-path-prefix=");
                mapping.extend([mirror.copy.as_os_str(), "=".as_ref(), mirror.top.as_os_str()]);
                arguments.push(mapping);
            }
        }
        let code = command.args(arguments).status()?.code();
        cache.map(|cache| cache.close(code)).transpose()?;
        Ok(code.unwrap_or(1))
    }

    /// The folder looks like the package's, for macros that read files by a relative path.
    fn prepare_workplace(&self, unit: &str) -> io::Result<PathBuf> {
        let mirror = self.workplace(unit);
        let folder = mirror.place_of(&self.package_root)?;
        // Where links cannot be made, the list is still written.
        let _ = mirror.update(&[], &[self.package_root.join("target")]);
        fs::create_dir_all(&folder)?;
        match fs::remove_file(folder.join(LISTING)) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => Ok(folder),
        }
    }
}

fn value_of<'a>(flag: &str, arguments: &'a [OsString]) -> &'a str {
    let value = arguments.iter().skip_while(|&argument| argument != flag).nth(1);
    value.and_then(|value| value.to_str()).unwrap_or_default()
}

/// The name that cargo gives this compilation's files.
fn unit_of(arguments: &[OsString]) -> String {
    let suffix = arguments.iter().find_map(|it| it.to_str()?.strip_prefix("extra-filename="));
    [value_of("--crate-name", arguments), suffix.unwrap_or_default()].concat()
}

/// Points an incremental compilation at a cache that is safe to interrupt.
fn own_cache(arguments: &mut [OsString], unit: &str) -> io::Result<Option<Cache>> {
    const OPTION: &str = "incremental=";
    let mut options = arguments.iter().enumerate();
    let found = options.find_map(|(at, it)| Some((at, it.to_str()?.strip_prefix(OPTION)?)));
    let Some((at, parent)) = found else { return Ok(None) };
    let cache = Cache::open(parent.as_ref(), unit, value_of("--out-dir", arguments).as_ref())?;
    arguments[at] = format!("{OPTION}{}", cache.folder.display()).into();
    Ok(Some(cache))
}
