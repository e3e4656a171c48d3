//! This program as cargo's `RUSTC_WRAPPER`, for the little that cargo cannot be asked to do.

mod call;
mod incremental;

use super::mirror::Mirror;
use crate::os::{files, system};
use call::Call;
use incremental::Cache;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::{env, fs};

/// Holds the [`Wrapper`], and makes this program one.
const VARIABLE: &str = "AOC_SLEIGH_WRAPPER";

/// Where the published macros write, below rustc's working directory.
const LISTING: &str = "target/aoc/completed.json";

/// Starts every function on a cache line. Otherwise an edit to one function moves the loops of the
/// others, which alone can change their time by a third.
const STEADY_LAYOUT: &str = "-Cllvm-args=-align-all-functions=6";

/// Has the host install the allocator that counts.
const COUNT_HEAP: &str = "--cfg=aoc_count_heap";

/// We add dependencies, and leave out the days that use others.
const SPARE_DEPENDENCIES: &str = "--force-warn=unused_crate_dependencies";

#[derive(Serialize, Deserialize)]
pub struct Wrapper {
    pub mirror: Mirror,
    /// Tells this call of cargo from all others.
    pub turn: String,
    /// In a stage, code that knows its package's folder must find the stage's.
    pub shows_real_folders: bool,
    /// The crate that is a host, and where its [`Note`] goes.
    pub host: Option<(String, PathBuf)>,
    pub for_benchmark: bool,
    pub debug_info: bool,
    /// The player's `build.rustc` and `build.rustc-wrapper`.
    pub compiler: Option<PathBuf>,
    pub users_wrapper: Option<PathBuf>,
    pub scratch: PathBuf,
}

/// What only the host's last compilation showed.
#[derive(Default, Serialize, Deserialize)]
pub struct Note {
    /// The list of solvers that the published macros wrote.
    pub listing: Option<String>,
    /// It links the standard library as a shared one.
    pub is_dynamic: bool,
}

/// Does rustc's work and gives its exit code, if cargo started us in its place. A build script
/// inherits the wrapper's environment, and may start us for our own sake.
pub fn intercept() -> Option<io::Result<i32>> {
    let wrapper: Wrapper = serde_json::from_str(&env::var(VARIABLE).ok()?).ok()?;
    // A workspace wrapper may come before the compiler.
    let is_compiler = |word: OsString| {
        wrapper.compiler.as_deref() == Some(word.as_ref())
            || Path::new(&word).file_stem().is_some_and(|stem| stem == "rustc")
    };
    let is_call = env::args_os().skip(1).take(2).any(is_compiler);
    is_call.then(|| Ok(wrapper.compile(Call::intercepted()?)?.code().unwrap_or(1)))
}

impl Wrapper {
    fn turn_file(&self) -> PathBuf {
        self.mirror.home.join("turn")
    }

    /// Comes before the mirror is changed. A cargo that a killed run has left behind then fails,
    /// instead of compiling this build's edits as its own.
    pub fn take_turn(&self) -> io::Result<()> {
        fs::create_dir_all(&self.mirror.home)?;
        fs::write(self.turn_file(), &self.turn)
    }

    /// The environment that has cargo call us.
    pub fn environment(&self) -> io::Result<Vec<(&'static str, OsString)>> {
        let mut variables = vec![
            (VARIABLE, serde_json::to_string(self)?.into()),
            ("RUSTC_WRAPPER", env::current_exe()?.into()),
        ];
        // Cargo cannot see when the player's wrapper changes, and with it perhaps the compiler.
        variables.extend(self.users_wrapper.iter().map(|_| ("CARGO_CACHE_RUSTC_INFO", "0".into())));
        Ok(variables)
    }

    fn command(&self, call: &Call) -> io::Result<Command> {
        call.command(self.users_wrapper.as_deref(), &self.scratch)
    }

    fn compile(&self, mut call: Call) -> io::Result<ExitStatus> {
        // A build script that probes the compiler has no crate's name.
        let name =
            env::var("CARGO_CRATE_NAME").ok().filter(|name| name == call.value("--crate-name"));
        let folder = env::var_os("CARGO_MANIFEST_DIR");
        let package = folder.and_then(|folder| self.mirror.original(folder.as_ref()));
        let Some((name, package)) = name.zip(package) else { return self.command(&call)?.status() };

        let is_primary = env::var_os("CARGO_PRIMARY_PACKAGE").is_some();
        let host = self
            .host
            .as_ref()
            .filter(|(host, _)| is_primary && *host == name && call.value("--crate-type") == "bin");
        self.add_flags(&mut call, is_primary);
        // A build script writes where it runs, in the mirror.
        let package =
            (self.shows_real_folders && !name.starts_with("build_script_")).then_some(package);
        let cache = Cache::take_over(&mut call)?;
        if host.is_some() {
            // Another year's library may have left its own. If there is none, all is well.
            let _ = fs::remove_file(LISTING);
        }
        let (status, has_source_error) = self.run(&call, package.as_deref(), host.is_some())?;
        cache.map(|cache| cache.close(status.code(), has_source_error)).transpose()?;
        if fs::read_to_string(self.turn_file())? != self.turn {
            return Err(io::Error::other("another build has changed the mirror"));
        }
        if let Some((_, path)) = host {
            let is_dynamic = call.arguments.iter().any(|word| word.contains("prefer-dynamic"));
            files::remember(path, &Note { listing: fs::read_to_string(LISTING).ok(), is_dynamic })?;
        }
        Ok(status)
    }

    fn add_flags(&self, call: &mut Call, is_primary: bool) {
        // Panics and debuggers then name the player's files.
        let (copy, disk) = self.mirror.disk();
        let remapping = format!("--remap-path-prefix={}={}", copy.display(), disk.display());
        let is_measured = is_primary && self.for_benchmark && self.host.is_some();
        // A flame graph walks the stack, and reads the names from the executable itself.
        let is_sampled = is_measured && self.debug_info;
        let flags = [
            (remapping.as_str(), true),
            (SPARE_DEPENDENCIES, is_primary),
            (STEADY_LAYOUT, is_measured),
            ("-Cforce-unwind-tables=yes", is_sampled),
            ("-Csplit-debuginfo=off", is_sampled && system::HAS_ELF_PROGRAMS),
        ];
        let chosen = flags.into_iter().filter(|(_, is_on)| *is_on);
        call.arguments.extend(chosen.map(|(flag, _)| flag.to_owned()));
    }

    /// Also says whether rustc found an error in the source.
    fn run(
        &self,
        call: &Call,
        package: Option<&Path>,
        is_host: bool,
    ) -> io::Result<(ExitStatus, bool)> {
        let command = || {
            let mut command = self.command(call)?;
            command.envs(package.map(|folder| ("CARGO_MANIFEST_DIR", folder)));
            command.envs(package.map(|folder| ("CARGO_MANIFEST_PATH", folder.join("Cargo.toml"))));
            io::Result::Ok(command)
        };
        // A program has one allocator, so this fails at once where the project has its own.
        if self.for_benchmark && is_host {
            let output = command()?.arg(COUNT_HEAP).output()?;
            if output.status.success() {
                return io::stderr().write_all(&output.stderr).map(|()| (output.status, false));
            }
        }
        let (mut child, mut has_source_error) = (command()?.stderr(Stdio::piped()).spawn()?, false);
        for line in
            child.stderr.take().into_iter().flat_map(|pipe| BufReader::new(pipe).split(b'\n'))
        {
            let line = String::from_utf8_lossy(&line?).into_owned() + "\n";
            has_source_error |= [r#""level":"error""#, r#""is_primary":true"#]
                .iter()
                .all(|part| line.contains(part));
            io::stderr().write_all(line.as_bytes())?;
        }
        Ok((child.wait()?, has_source_error))
    }
}
