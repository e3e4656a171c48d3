//! This program as cargo's `RUSTC_WRAPPER`.
//!
//! It records what each local crate was made from. For the user's library it also provides the
//! overlay. To cargo that stays the user's package, so build scripts, features and
//! `CARGO_MANIFEST_DIR` are those of the full build.

mod call;
mod config;
mod dep_info;
mod incremental;
mod overlay;
mod unit;

pub use config::WrapperConfig;

use call::Call;
use std::{env, fs, io};

/// Does rustc's work and gives its exit code, if cargo started us in its place. A build script
/// inherits the wrapper's environment, and may start us for our own sake.
pub fn intercept() -> Option<io::Result<i32>> {
    let config = fs::read(env::var_os(config::VARIABLE)?)
        .and_then(|json| Ok(serde_json::from_slice::<WrapperConfig>(&json)?));
    let first = env::args_os().nth(1)?;
    let word = first.to_string_lossy();
    // None of our own first arguments is a path or has such a name.
    let is_compiler = (word.contains(std::path::is_separator) || word.contains("rustc"))
        || config.as_ref().is_ok_and(|it| it.compiler.as_deref() == Some(first.as_ref()));
    (is_compiler && !word.starts_with('-'))
        .then(|| Ok(unit::compile(&config?, Call::intercepted()?)?.code().unwrap_or(1)))
}
