//! The variables that `cargo run` would give the user's program.

use crate::build::cargo::CargoOutput;
use crate::build::request::UserPackage;
use crate::os::{libraries, process};
use std::cell::RefCell;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub struct RunEnvironment {
    configured: Vec<(String, OsString)>,
    artifacts: PathBuf,
    /// Where the hosts' shared libraries are.
    library_folders: RefCell<Vec<PathBuf>>,
}

impl RunEnvironment {
    pub fn new(user: &UserPackage) -> Self {
        let mut configured = user.config.environment();
        configured.retain(|(name, _)| !process::is_secret(name));
        configured.push(("CARGO_MANIFEST_DIR".to_owned(), user.root.into()));
        Self {
            configured,
            artifacts: user.folders.artifacts(),
            library_folders: RefCell::default(),
        }
    }

    pub fn variables(&self) -> Vec<(String, OsString)> {
        let search_path = libraries::search_path(&self.library_folders.borrow());
        self.configured.iter().cloned().chain(search_path).collect()
    }

    /// Notes where the shared libraries of the host at `built` are. Most hosts have none, and start
    /// sooner without a search.
    pub fn add_libraries(
        &self,
        report: &CargoOutput,
        built: &Path,
        is_dynamic: bool,
        standard_library: impl FnOnce() -> String,
    ) {
        let linked = report.scripts.iter().flat_map(|run| &run.linked_paths);
        // Each may start with its kind, as in `native=`.
        let linked = linked.map(|it| it.as_str().split_once('=').map_or(it.as_str(), |it| it.1));
        let mut found: Vec<PathBuf> = linked.map(Into::into).collect();
        found.retain(|folder| folder.starts_with(&self.artifacts));

        let shared = report.artifacts.iter().filter(|it| it.target.is_dylib());
        let shared: Vec<_> =
            shared.flat_map(|it| &it.filenames).filter_map(|it| it.parent()).collect();
        if is_dynamic || !shared.is_empty() {
            found.extend(shared.into_iter().map(Into::into));
            found.extend([built.with_file_name("deps"), built.with_file_name("")]);
            found.push(standard_library().into());
        }
        let mut folders = self.library_folders.borrow_mut();
        found.retain(|folder| !folders.contains(folder));
        folders.extend(found);
    }
}
