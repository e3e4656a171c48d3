//! Shows a file in the user's browser.

use super::process;
use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::Stdio;

/// Uses the program that `BROWSER` names, or else the system's choice.
pub fn open(file: &Path) -> io::Result<()> {
    // A relative path could pass for an option, or for an address to look up.
    let file = super::path::real_so_far(file);
    let candidates = match std::env::var_os("BROWSER").filter(|name| !name.is_empty()) {
        Some(name) => {
            let mut browser = process::command(&name);
            browser.arg(path_under_wsl(&name, &file).unwrap_or(file.into()));
            vec![browser]
        }
        None => open::commands(file).into_iter().map(process::adopt).collect(),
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
    Path::new(browser).extension().filter(|it| cfg!(target_os = "linux") && *it == "exe")?;
    let output = process::command("wslpath").arg("-w").arg(file).output().ok()?;
    Some(String::from_utf8(output.stdout).ok()?.lines().next()?.into())
}
