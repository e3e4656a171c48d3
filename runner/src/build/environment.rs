//! What a host is run with, and what it was built with.

use super::Builder;
use super::cargo::CargoOutput;
use crate::failure::join;
use crate::os::libraries;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

impl Builder<'_> {
    /// The variables that `cargo run` would give the user's program.
    pub fn run_environment(&self) -> Vec<(String, OsString)> {
        let mut variables = self.config.environment();
        variables.retain(|(name, _)| !crate::os::process::is_secret(name));
        variables.push(("CARGO_MANIFEST_DIR".to_owned(), self.package_root.into()));
        variables.extend(libraries::search_path(&self.library_folders.borrow()));
        variables
    }

    /// Notes where the shared libraries of the host at `built` are. Most hosts have none, and start
    /// sooner without a search.
    pub(super) fn learn_libraries(&self, report: &CargoOutput, built: &Path, is_dynamic: bool) {
        let linked = report.scripts.iter().flat_map(|run| &run.linked_paths);
        // Each may start with its kind, as in `native=`.
        let linked = linked.map(|it| it.as_str().split_once('=').map_or(it.as_str(), |it| it.1));
        let mut found: Vec<PathBuf> = linked.map(Into::into).collect();
        found.retain(|folder| folder.starts_with(self.folders.artifacts()));

        let shared = report.artifacts.iter().filter(|it| it.target.is_dylib());
        let shared: Vec<_> =
            shared.flat_map(|it| &it.filenames).filter_map(|it| it.parent()).collect();
        if is_dynamic || !shared.is_empty() {
            found.extend(shared.into_iter().map(Into::into));
            found.extend([built.with_file_name("deps"), built.with_file_name("")]);
            found.push(self.ask_rustc(&["--print", "target-libdir"]).into());
        }
        let mut folders = self.library_folders.borrow_mut();
        found.retain(|folder| !folders.contains(folder));
        folders.extend(found);
    }

    /// The compiler's version, the profile and the features, in words.
    pub fn describe(&self) -> (String, String, String) {
        (self.ask_rustc(&["--version"]), self.options.mode(), join(&self.features, ","))
    }

    fn ask_rustc(&self, arguments: &[&str]) -> String {
        let rustc = self.config.tool("rustc").unwrap_or("rustc".into());
        let output =
            self.toolchain.get().command(rustc.into(), self.package_root).args(arguments).output();
        String::from_utf8_lossy(&output.map(|it| it.stdout).unwrap_or_default()).trim().to_owned()
    }
}
