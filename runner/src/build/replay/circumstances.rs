//! What a build goes by that is in no file of the project.

use crate::build::Builder;
use crate::build::toolchain::Toolchain;
use crate::digest;
use crate::os::files;
use crate::os::process::WATCH_VARIABLE;
use std::collections::BTreeMap;
use std::env;
use std::path::PathBuf;

pub fn watch_folder() -> Option<PathBuf> {
    env::var_os(WATCH_VARIABLE).map(PathBuf::from).filter(|it| it.is_absolute() && it.is_dir())
}

/// A digest of the environment and the tools. `None` if the toolchain is not known without asking.
pub fn of(builder: &Builder) -> Option<String> {
    let is_callers = builder.toolchain.get() == Toolchain::Callers;
    // The passes of one watch have one toolchain, whichever it is.
    let toolchain = own_toolchain().filter(|_| is_callers).or_else(|| {
        watch_folder().map(|folder| format!("{folder:?} {:?}", builder.toolchain.get()))
    })?;
    let tools = [builder.config.tool("rustc"), env::current_exe().ok()];
    let tools: Vec<_> = tools.iter().flatten().map(|tool| files::stamp(tool)).collect();
    let variables: BTreeMap<_, _> = env::vars_os()
        .filter(|(name, _)| !name.to_string_lossy().starts_with(WATCH_VARIABLE))
        .collect();
    Some(digest::of(format!("{toolchain}{tools:?}{variables:?}{:?}", env::current_dir().ok())))
}

/// The stamps of cargo and rustc, if cargo itself started us and not a proxy that picks one.
fn own_toolchain() -> Option<String> {
    let cargo = PathBuf::from(env::var_os("CARGO")?);
    let rustc = cargo.with_file_name(format!("rustc{}", env::consts::EXE_SUFFIX));
    let is_toolchain = cargo.parent()?.with_file_name("lib").join("rustlib").is_dir();
    is_toolchain.then(|| format!("{:?}", [cargo, rustc].map(|tool| files::stamp(&tool))))
}
