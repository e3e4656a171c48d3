//! Every call of cargo is put together here.

use super::toolchain::{Toolchain, unheeded_pin};
use crate::build::options::Options;
use crate::failure::{Exit, Failure, Result};
use crate::os::path::shown;
use cargo_metadata::diagnostic::Diagnostic;
use cargo_metadata::{Artifact, BuildScript, Message, Metadata, Package, PackageId, Target};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::{env, thread};

fn could_not_start(error: io::Error) -> Failure {
    Exit::Project
        .because(format!("could not run cargo: {error}"), "check that cargo is on the PATH")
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

/// One call of cargo on a mirror.
pub struct Build<'a> {
    pub options: &'a Options,
    pub toolchain: Toolchain,
    /// The real one, whose configuration and toolchain apply.
    pub package_root: &'a Path,
    pub package: &'a Package,
    pub target: &'a Target,
    pub features: &'a str,
    pub manifest: &'a Path,
    pub target_folder: &'a Path,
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
    /// The program or the tests that were asked for.
    pub fn product(&self, target: &Target, is_tests: bool) -> Option<&Artifact> {
        self.artifacts.iter().rfind(|artifact| {
            artifact.executable.is_some()
                && artifact.target.name == target.name
                && artifact.profile.test == is_tests
        })
    }
}

/// The files that the program at `built` was made from, as cargo lists them beside it.
pub fn files_read(built: &Path) -> Vec<PathBuf> {
    let text = std::fs::read_to_string(built.with_extension("d")).unwrap_or_default();
    // It has the syntax of a makefile.
    let text = text.lines().next().unwrap_or_default().replace("\\ ", "\0");
    text.split(' ').skip(1).map(|file| file.replace('\0', " ").into()).collect()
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
        let (Self { package, target, .. }, is_tests) = (self, self.options.for_tests);
        command.args(if is_tests { &["test", "--no-run"][..] } else { &["build"] });
        command.arg(match &target.name {
            name if target.is_example() => format!("--example={name}"),
            name if target.is_test() => format!("--test={name}"),
            // The mirror has made a program of a library.
            name if target.is_bin() || !is_tests => format!("--bin={name}"),
            _ => "--lib".to_owned(),
        });
        command.arg(format!("--package={}@{}", package.name, package.version));
        command.args(["--no-default-features", "--features", self.features]);
        command.args(["--color=never", "--message-format=json-diagnostic-rendered-ansi"]);
        command.args(["--profile", self.options.profile()]);
        command.arg("--manifest-path").arg(self.manifest);
        command.arg("--target-dir").arg(self.target_folder);
        command.args(self.options.offline.then_some("--offline"));
        command.args(self.settings.iter().flat_map(|setting| ["--config", setting]));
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
