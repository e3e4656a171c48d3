//! Shows a file or a page in the user's browser.

use super::process;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::Path;
use std::process::Stdio;

pub fn open(file: &Path) -> io::Result<()> {
    // A relative path could pass for an option, or for an address to look up.
    let file = super::path::real_so_far(file);
    let for_windows = chosen_browser().and_then(|name| path_under_wsl(&name, &file));
    start(&for_windows.unwrap_or(file.into()))
}

pub fn open_address(address: &str) -> io::Result<()> {
    start(address.as_ref())
}

fn chosen_browser() -> Option<OsString> {
    std::env::var_os("BROWSER").filter(|name| !name.is_empty())
}

/// Uses the program that `BROWSER` names, or else the system's choice.
fn start(target: &OsStr) -> io::Result<()> {
    let candidates = match chosen_browser() {
        Some(name) => {
            let mut browser = process::command(&name);
            browser.arg(target);
            vec![browser]
        }
        None => open::commands(target).into_iter().map(process::adopt).collect(),
    };
    let mut started = Err(io::ErrorKind::NotFound.into());
    for mut command in candidates {
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        started = started.or_else(|_| command.spawn().map(drop));
    }
    started
}

/// A Windows browser needs Windows' name for the file.
fn path_under_wsl(browser: &OsString, file: &Path) -> Option<OsString> {
    Path::new(browser)
        .extension()
        .filter(|ending| cfg!(target_os = "linux") && *ending == "exe")?;
    let output = process::command("wslpath").arg("-w").arg(file).output().ok()?;
    Some(String::from_utf8(output.stdout).ok()?.lines().next()?.into())
}
