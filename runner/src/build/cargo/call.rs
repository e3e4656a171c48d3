//! Every call of cargo is put together here.

use super::toolchain::{Toolchain, unheeded_pin};
use crate::build::options::Options;
use crate::failure::{Exit, Failure, Result};
use crate::os::path::shown;
use cargo_metadata::diagnostic::Diagnostic;
use cargo_metadata::{Artifact, BuildScript, Message, Metadata, PackageId};
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;
use std::{env, thread};

fn could_not_start(error: io::Error) -> Failure {
    Exit::Project
        .because(format!("could not run cargo: {error}"), "check that cargo is on the PATH")
}

/// Whether the package is in a folder, where its files can change.
pub fn is_local(package: &PackageId) -> bool {
    package.repr.contains("path+file:")
}

/// The workspace around `manifest`. This resolves nothing, so it writes no lock file.
pub fn metadata(manifest: &Path) -> Result<Metadata> {
    metadata_by(manifest, Toolchain::Callers).or_else(|failure| {
        let pin = manifest.parent().and_then(unheeded_pin);
        pin.and_then(|_| metadata_by(manifest, Toolchain::Pinned).ok()).ok_or(failure)
    })
}

fn metadata_by(manifest: &Path, toolchain: Toolchain) -> Result<Metadata> {
    let folder = manifest.parent().unwrap_or(manifest);
    let mut command = toolchain.cargo(folder);
    // A relative target directory is relative to where the user stands, not to the package.
    if let Some(target) = env::var_os("CARGO_TARGET_DIR").and_then(|t| std::path::absolute(t).ok())
    {
        command.env("CARGO_TARGET_DIR", target);
    }
    command.args([
        "metadata",
        "--no-deps",
        "--format-version=1",
        "--color=never",
        "--manifest-path",
    ]);
    let output = command.arg(manifest).output().map_err(could_not_start)?;
    serde_json::from_slice(&output.stdout).map_err(|_| {
        let message = format!("cargo cannot read {}", shown(manifest));
        let failure = Exit::Project.because(message, "fix what cargo reports above");
        failure.with_details(String::from_utf8_lossy(&output.stderr))
    })
}

/// One `cargo build` of a host.
pub struct Build<'a> {
    pub options: &'a Options,
    pub toolchain: Toolchain,
    pub package_root: &'a Path,
    pub manifest: &'a Path,
    pub target_folder: &'a Path,
    pub binary: &'a str,
    /// The package that has it, if that is not the host's.
    pub package: Option<&'a cargo_metadata::Package>,
    /// Values for `--config`.
    pub settings: &'a [String],
    pub environment: &'a [(&'static str, std::ffi::OsString)],
}

/// What cargo said.
#[derive(Default)]
pub struct CargoOutput {
    pub succeeded: bool,
    /// Also those that were fresh.
    pub artifacts: Vec<Artifact>,
    pub scripts: Vec<BuildScript>,
    pub diagnostics: Vec<(PackageId, Diagnostic)>,
    /// Its standard error, without the lines that tell of progress.
    pub complaints: String,
}

impl CargoOutput {
    pub fn library_of(&self, package: &PackageId) -> Option<&Artifact> {
        let mut own = self.artifacts.iter().filter(|artifact| artifact.package_id == *package);
        own.find(|artifact| !artifact.target.is_custom_build())
    }

    pub fn executable(&self, binary: &str) -> Option<&Path> {
        let artifact = self.artifacts.iter().rfind(|it| it.target.name == binary)?;
        artifact.executable.as_ref().map(AsRef::as_ref)
    }
}

/// How cargo starts a line that tells of progress.
const STATUS_WORDS: &[&str] = &[
    "Adding",
    "Blocking",
    "Compiling",
    "Downloaded",
    "Downloading",
    "Finished",
    "Fresh",
    "Locking",
    "Updating",
];

impl Build<'_> {
    /// Cargo is left to finish if we are killed: it holds the lock that guards its half-done work.
    pub fn run(&self, on_status: &(dyn Fn(&str) + Sync)) -> Result<CargoOutput> {
        let mut command = self.toolchain.cargo(self.package_root);
        command.args(match self.options.for_tests {
            true => ["test", "--no-run", "--lib"],
            false => ["build", "--bin", self.binary],
        });
        command.args(["--color=never", "--message-format=json-diagnostic-rendered-ansi"]);
        command.args(["--profile", self.options.profile()]);
        command.args(self.package.map(|it| format!("--package={}@{}", it.name, it.version)));
        command.arg("--manifest-path").arg(self.manifest);
        command.arg("--target-dir").arg(self.target_folder);
        command.args(self.options.offline.then_some("--offline"));
        command.args(self.settings.iter().flat_map(|setting| ["--config", setting]));
        let debugged = self.settings.iter().filter_map(|it| it.strip_suffix(".debug=true"));
        for package in debugged.filter(|_| self.options.for_debugger) {
            command.args(["--config", &format!("{package}.opt-level=0")]);
        }
        command.envs(self.environment.iter().cloned());
        command.envs(self.options.for_benchmark.then_some(("CARGO_INCREMENTAL", "0")));
        command.stdout(Stdio::piped()).stderr(Stdio::piped());

        let mut child = command.spawn().map_err(could_not_start)?;
        let (stdout, stderr) = (child.stdout.take(), child.stderr.take());
        let mut report = CargoOutput::default();
        thread::scope(|scope| {
            scope.spawn(|| {
                for line in stderr.into_iter().flat_map(|pipe| BufReader::new(pipe).split(b'\n')) {
                    let line = String::from_utf8_lossy(&line.unwrap_or_default()).into_owned();
                    match line.split_whitespace().next() {
                        Some(word) if STATUS_WORDS.contains(&word) => on_status(line.trim()),
                        _ => report.complaints.extend([&line, "\n"]),
                    }
                }
            });
            for message in stdout.into_iter().flat_map(|p| Message::parse_stream(BufReader::new(p)))
            {
                match message {
                    Ok(Message::CompilerArtifact(artifact)) => report.artifacts.push(artifact),
                    Ok(Message::BuildScriptExecuted(run)) => report.scripts.push(run),
                    Ok(Message::CompilerMessage(from)) => {
                        report.diagnostics.push((from.package_id, from.message));
                    }
                    _ => {}
                }
            }
        });
        report.succeeded = child.wait().map_err(could_not_start)?.success();
        // Our settings name the profile, so cargo takes it for one that is half defined.
        let profile = self.options.profile();
        if report.complaints.contains(&format!("profile `{profile}` is missing an `inherits`")) {
            let message = format!("the profile `{profile}` is not defined");
            let hint =
                format!("use dev, release or bench, or add [profile.{profile}] with `inherits`");
            return Err(Exit::Usage.because(message, hint));
        }
        Ok(report)
    }
}
