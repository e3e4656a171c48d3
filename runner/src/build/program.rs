//! Builds a day's own program. Cargo compiles the player's package as it is, but from our
//! workspace, so that no lock file is written beside it and all days share their dependencies.

use super::cargo::diagnostics::{self, BuildError};
use super::compile::{Compiler, MOST_REPEATS, restless};
use super::host::{Host, program};
use super::wrapper::WrapperConfig;
use crate::failure::Result;
use crate::puzzle::Year;

/// The result has no solvers, as only the layout knows which parts the program answers.
pub fn build(compiler: &Compiler, year: Year) -> Result<Host> {
    let Compiler { user, workspace, environment, .. } = *compiler;
    let (package, folders) = (user.package, &user.folders);
    let mut wrapper = WrapperConfig::new(user, &workspace.inherited, None);
    let (binary, mut warnings) = (user.subject.program().unwrap_or_default(), None);
    for _ in 0..=MOST_REPEATS {
        wrapper.audit.start_round();
        folders.on_disk(workspace.prepare(&wrapper.binary, &[], None))?;
        let output = compiler.call_cargo(&wrapper, None)?;
        if output.artifacts.iter().any(|it| it.package_id == package.id && !it.fresh) {
            warnings = Some(diagnostics::warnings(&output, &package.id, |_| true));
        }
        let findings = folders.on_disk(wrapper.audit.check(&output, None))?;
        if findings.is_stale {
            continue;
        }
        compiler.note_files_read(findings.files)?;
        let failed = || BuildError::from_report(&output, &package.name, program::PACKAGE).failure;
        let built = output.executable(binary).ok_or_else(failed)?;
        environment
            .add_libraries(&output, built, false, || compiler.ask_rustc("--print=target-libdir"));
        let executable = compiler.copy_of(built, &format!("{binary}-{}", user.key()), &wrapper)?;
        return Ok(Host {
            executable,
            lasting_path: built.into(),
            year,
            solvers: vec![],
            warnings,
        });
    }
    Err(restless())
}
