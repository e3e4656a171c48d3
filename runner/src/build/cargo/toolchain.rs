//! Which toolchain builds. As with cargo, the folder that the user stands in decides.

use super::config::Config;
use crate::os::process;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const CHOICE: &str = "RUSTUP_TOOLCHAIN";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Toolchain {
    Callers,
    /// The one that the package asks for, tried where it does not build with the caller's.
    Pinned,
}

fn pin_of(folder: &Path) -> Option<PathBuf> {
    let names = ["rust-toolchain", "rust-toolchain.toml"];
    let mut paths = folder.ancestors().flat_map(|folder| names.map(|name| folder.join(name)));
    paths.find(|path| path.is_file())
}

fn is_pinned_otherwise(folder: &Path) -> bool {
    pin_of(folder) != env::current_dir().ok().and_then(|here| pin_of(&here))
}

/// The file that pins a toolchain for `folder`, if it has no say where the user stands.
pub fn unheeded_pin(folder: &Path) -> Option<PathBuf> {
    pin_of(folder).filter(|_| is_pinned_otherwise(folder))
}

impl Toolchain {
    /// Cargo, in `folder`, whose configuration then applies.
    pub fn cargo(self, folder: &Path) -> Command {
        let callers = env::var_os("CARGO").filter(|_| self == Self::Callers);
        self.command(callers.unwrap_or("cargo".into()), folder)
    }

    /// What the compiler prints for `flag`, or nothing if it cannot be run.
    pub fn ask_rustc(self, config: &Config, folder: &Path, flag: &str) -> String {
        let rustc = config.tool("rustc").unwrap_or("rustc".into());
        let output = self.command(rustc.into(), folder).arg(flag).output();
        String::from_utf8_lossy(&output.map(|output| output.stdout).unwrap_or_default())
            .trim()
            .to_owned()
    }

    fn command(self, program: OsString, folder: &Path) -> Command {
        let mut command = process::command(program);
        command.current_dir(folder).stdin(Stdio::null());
        if self == Self::Pinned {
            command.env_remove(CHOICE).env_remove("CARGO");
        } else if env::var_os(CHOICE).is_none() && is_pinned_otherwise(folder) {
            // Rustup sets this for what it starts, but we were started directly.
            command.envs(active().map(|name| (CHOICE, name)));
        }
        command
    }
}

fn active() -> Option<String> {
    let output = process::command("rustup").args(["show", "active-toolchain"]).output().ok()?;
    let text = String::from_utf8(output.stdout).ok().filter(|_| output.status.success())?;
    text.split_whitespace().next().map(Into::into)
}
