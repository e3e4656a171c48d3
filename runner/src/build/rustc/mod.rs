//! This program as cargo's `RUSTC_WRAPPER`.
//!
//! It records what each local crate was made from. For the user's library it also provides the
//! overlay. To cargo that stays the user's package, so build scripts, features and
//! `CARGO_MANIFEST_DIR` are those of the full build.

mod call;
mod dep_info;
mod incremental;
mod unit;

pub use call::Call;
pub use unit::compile;

use super::freshness::{Audit, BuildRecords};
use super::narrow::overlay::Contents;
use crate::digest;
use crate::os::{files, process};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, io};

/// Names the file with the [`WrapperConfig`], and makes this program the wrapper.
const ORDERS: &str = "AOC_SLEIGH_WRAPPER";

/// What the runner tells the wrapper.
#[derive(Serialize, Deserialize)]
pub struct WrapperConfig {
    /// Tells this build from all others.
    pub build: String,
    /// Tells this call of cargo from all others.
    pub round: String,
    pub mode: String,
    /// The mode, and which modules are left out.
    pub identity: String,
    pub library_root: PathBuf,
    /// The library's files, as far as they are known.
    pub modules: Vec<PathBuf>,
    pub contents: Contents,
    /// The name of the host's executable.
    pub binary: String,
    pub records: BuildRecords,
    /// Holds an overlay for each package while it is compiled.
    pub overlays: PathBuf,
    pub scratch: PathBuf,
    /// What lies there is downloaded, and never changes.
    pub cargo_home: PathBuf,
    pub for_benchmark: bool,
    pub debug_info: bool,
    /// The wrapper that the user has configured.
    pub users_wrapper: Option<PathBuf>,
    /// Digests of the runner's own variables, which a replay has without being told.
    pub inherited: BTreeSet<String>,
}

/// The two calls that a replay makes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Library,
    Host,
}

/// Does rustc's work and gives its exit code, if cargo started us in its place.
pub fn intercept() -> Option<io::Result<i32>> {
    let path = env::var_os(ORDERS)?;
    let call = Call::intercepted()?;
    Some(call.and_then(|call| {
        let orders: WrapperConfig = serde_json::from_slice(&std::fs::read(path)?)?;
        orders.keep_for_replay(&call)?;
        Ok(compile(&orders, call, None)?.code().unwrap_or(1))
    }))
}

/// The variables that are text, each with a digest that does not give its value away.
pub fn variables() -> impl Iterator<Item = (String, (String, String))> {
    env::vars_os().filter_map(|(name, value)| {
        let pair = (name.into_string().ok()?, value.into_string().ok()?);
        Some((digest::of(format!("{pair:?}")), pair))
    })
}

impl WrapperConfig {
    /// Writes them down, and gives the environment that has cargo call us.
    pub fn environment(&self) -> io::Result<Vec<(&'static str, OsString)>> {
        let path = self.scratch.join(format!("orders-{}.json", self.build));
        std::fs::write(&path, serde_json::to_vec(self)?)?;
        Ok(vec![("RUSTC_WRAPPER", env::current_exe()?.into()), (ORDERS, path.into())])
    }

    /// What the artifacts of this round must have been made with.
    pub fn audit(&self) -> Audit<'_> {
        let Self { records, round, mode, identity, .. } = self;
        Audit { records, round, mode, identity }
    }

    fn role_of(&self, call: &Call) -> Option<Role> {
        call.package_root()?;
        if call.variable("CARGO_BIN_NAME").as_ref() == Some(&self.binary) {
            return Some(Role::Host);
        }
        call.position_of(&self.library_root).map(|_| Role::Library)
    }

    fn kept_call(&self, role: Role) -> PathBuf {
        self.scratch.join(format!("call-{}-{}.json", self.build, role as u8))
    }

    /// How cargo called rustc in this build, if it did.
    pub fn call_made(&self, role: Role) -> Option<Call> {
        files::recall(&self.kept_call(role))
    }

    /// Only what cargo added to the environment is written down: the rest may hold secrets.
    fn keep_for_replay(&self, call: &Call) -> io::Result<()> {
        let Some(role) = self.role_of(call) else { return Ok(()) };
        let added = variables().filter(|it| !self.inherited.contains(&it.0)).map(|it| it.1);
        let added = added.filter(|(name, _)| !process::is_secret(name));
        // The first names descriptors that are open only while cargo runs.
        let lasting = added.filter(|(name, _)| !["CARGO_MAKEFLAGS", ORDERS].contains(&&**name));
        files::remember(
            &self.kept_call(role),
            &Call { environment: lasting.collect(), ..call.clone() },
        )
    }

    /// A hit in a compiler cache would skip the macros, and with them the list of solvers.
    fn wrapper(&self, allows_cache: bool) -> Option<&Path> {
        let is_cache = |wrapper: &Path| {
            wrapper.file_stem().is_some_and(|name| name.to_string_lossy().contains("ache"))
        };
        self.users_wrapper.as_deref().filter(|wrapper| allows_cache || !is_cache(wrapper))
    }
}
