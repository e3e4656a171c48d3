//! What the runner tells the wrapper.

use super::overlay::Contents;
use crate::build::cargo::cargo_home;
use crate::build::freshness::{Audit, BuildRecords};
use crate::build::narrow::Selection;
use crate::build::request::UserPackage;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, io};

/// Names the file with the [`WrapperConfig`], and makes this program the wrapper.
pub const VARIABLE: &str = "AOC_SLEIGH_WRAPPER";

#[derive(Serialize, Deserialize)]
pub struct WrapperConfig {
    pub audit: Audit,
    /// The name of the host's executable.
    pub binary: String,
    pub(super) library_root: PathBuf,
    /// The folder of the package that the library's stands in for.
    pub(super) original_root: Option<PathBuf>,
    pub(super) contents: Contents,
    /// Holds an overlay for each package while it is compiled.
    pub(super) overlays: PathBuf,
    pub(super) scratch: PathBuf,
    /// What lies there is downloaded, and never changes.
    pub(super) cargo_home: PathBuf,
    pub(super) for_benchmark: bool,
    pub(super) debug_info: bool,
    /// The user's `build.rustc`.
    pub(super) compiler: Option<PathBuf>,
    users_wrapper: Option<PathBuf>,
    /// The folders of the packages in the user's workspace.
    members: Vec<PathBuf>,
}

impl WrapperConfig {
    pub fn new(user: &UserPackage, manifest: &toml::Table, selection: Option<&Selection>) -> Self {
        let UserPackage { outline, options, config, folders, .. } = user;
        let scope = selection.map_or("all".to_owned(), |it| format!("day{}", it.day));
        let mode = crate::digest::of(format!("{}{manifest}", user.key()));
        let members = user.metadata.packages.iter().filter_map(|it| it.manifest_path.parent());
        let additions = outline.modules.iter().map(|it| &it.text[it.own_text().len()..]);
        let additions = crate::digest::of(additions.collect::<String>());
        let original_root = user.subject.original().map(|_| user.root.to_owned());
        let own_flags = (options.for_benchmark, options.debug_info);
        let own_program = env::current_exe().ok();
        Self {
            audit: Audit {
                records: BuildRecords(folders.sleigh.join("records")),
                began: SystemTime::now(),
                identity: format!("{:?}", (own_flags, additions, selection.map(Selection::digest))),
                mode,
                workspace_wrapper: config.tool("rustc-workspace-wrapper"),
            },
            binary: format!("host-{scope}-{}", user.key()),
            library_root: user
                .subject
                .program()
                .map_or(outline.root().path.clone(), |_| PathBuf::new()),
            contents: match selection {
                Some(selection) => Contents::narrow(selection, user.root),
                None if original_root.is_some() => {
                    Contents::copied(outline.modules.iter(), user.root)
                }
                None => Contents::whole(outline, user.root),
            },
            original_root,
            overlays: folders.sleigh.join("overlays"),
            scratch: user.scratch.to_owned(),
            cargo_home: cargo_home(),
            for_benchmark: options.for_benchmark,
            debug_info: options.debug_info,
            compiler: config.tool("rustc"),
            users_wrapper: config
                .tool("rustc-wrapper")
                .filter(|it| Some(it) != own_program.as_ref()),
            members: members.map(Into::into).collect(),
        }
    }

    /// Writes itself down, and gives the environment that has cargo call us.
    pub fn environment(&self) -> io::Result<Vec<(&'static str, OsString)>> {
        let path = self.scratch.join("wrapper.json");
        std::fs::write(&path, serde_json::to_vec(self)?)?;
        let mut variables =
            vec![(VARIABLE, path.into()), ("RUSTC_WRAPPER", env::current_exe()?.into())];
        // Cargo would give it the host, as the user's crates are no members of that workspace. Only
        // then is it set, since an empty one has cargo ask rustc about itself anew on every call.
        if self.audit.workspace_wrapper.is_some() {
            variables.push(("RUSTC_WORKSPACE_WRAPPER", OsString::new()));
        }
        // Cargo cannot see when the user's wrapper changes, and with it perhaps the compiler.
        if !self.wrappers(None, false).is_empty() {
            variables.push(("CARGO_CACHE_RUSTC_INFO", "0".into()));
        }
        Ok(variables)
    }

    /// The user's wrappers for a package, the outer one first. A hit in a compiler cache would skip
    /// the macros, and with them the list of solvers.
    pub(super) fn wrappers(&self, package_root: Option<&Path>, allows_cache: bool) -> Vec<&Path> {
        let is_member = self.members.iter().any(|it| Some(it.as_path()) == package_root);
        let inner = self.audit.workspace_wrapper.as_deref().filter(|_| is_member);
        let is_cache = |wrapper: &Path| {
            wrapper.file_stem().is_some_and(|name| name.to_string_lossy().contains("ache"))
        };
        let all = self.users_wrapper.as_deref().into_iter().chain(inner);
        all.filter(|wrapper| allows_cache || !is_cache(wrapper)).collect()
    }
}
