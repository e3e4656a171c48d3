//! A project outside the checkout, where it inherits neither our alias nor our workspace.

use super::mock::{Mock, TOKEN};
use super::{Output, Running, sandbox, targets, throttle};
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;

pub const DEPENDENCIES: &str =
    "[dependencies]\naoc-runner = \"0.3\"\naoc-runner-derive = \"0.3\"\n";
pub const AOC_LIB: &str = "aoc_runner_derive::aoc_lib! { year = 2022 }\n";

pub fn package(name: &str, rest: &str) -> String {
    format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2021\"\n{rest}")
}

/// A module whose part 1 is the expression `body`, which can use `input`.
pub fn day(number: u8, body: &str) -> String {
    format!(
        "#[aoc_runner_derive::aoc(day{number}, part1)]\npub fn part1(input: &str) -> String {{\n    let _ = input;\n    ({body}).to_string()\n}}\n"
    )
}

pub struct Project {
    sandbox: TempDir,
    pub root: PathBuf,
    /// Where commands run, below the root.
    pub here: PathBuf,
    pub environment: BTreeMap<&'static str, OsString>,
}

impl Project {
    pub fn empty() -> Self {
        let sandbox = tempfile::tempdir().unwrap();
        let base = sandbox::real(sandbox.path());
        let root =
            base.join("the \"élan\" project".replace('"', if cfg!(unix) { "\"" } else { "" }));
        fs::create_dir(&root).unwrap();
        let environment = sandbox::environment(&base.join("home"), &targets::of_this_test());
        Self { sandbox, root, here: PathBuf::new(), environment }
    }

    /// A package whose `lib.rs` holds `code`, with the input `abc` for days 1 to 4.
    pub fn with_lib(code: &str) -> Self {
        let project = Self::empty();
        project.write("Cargo.toml", package("solutions", DEPENDENCIES)).lib(code);
        for day in 1..=4 {
            project.write(&format!("input/2022/day{day}.txt"), "abc\n");
        }
        project
    }

    /// As [`Self::with_lib`], with a module for each of `bodies`, from day 1 on.
    pub fn with_days(bodies: &[&str]) -> Self {
        let project = Self::with_lib(
            &(1..=bodies.len()).map(|n| format!("pub mod day{n};\n")).collect::<String>(),
        );
        for (number, body) in (1..).zip(bodies) {
            project.day(number, body);
        }
        project
    }

    pub fn on_own_macros(self) -> Self {
        self.aoc("macros sleigh").exits(0);
        self
    }

    pub fn with_automod(mut self) -> Self {
        self.set("CARGO_TARGET_DIR", targets::for_automod());
        self.append("Cargo.toml", "automod = \"1\"\n");
        self
    }

    /// Built as a player's is, for a test that depends on what the optimiser does.
    pub fn optimised(mut self) -> Self {
        for (name, _) in sandbox::QUICK_BUILDS {
            self.environment.remove(name);
        }
        self
    }

    pub fn lib(&self, code: &str) -> &Self {
        self.write(
            "src/lib.rs",
            format!("#[allow(unused_imports)] use aoc_runner_derive::*;\n{code}\n{AOC_LIB}"),
        )
    }

    pub fn day(&self, number: u8, body: &str) -> &Self {
        self.write(&format!("src/day{number}.rs"), day(number, body))
    }

    /// Uses `mock` as the site, with a token that it knows.
    pub fn logged_in(mut self, mock: &Mock) -> Self {
        self.set("AOC_BASE_URL", &mock.address).set("AOC_SESSION", TOKEN);
        self
    }

    pub fn without_inputs(self) -> Self {
        fs::remove_dir_all(self.path("input")).unwrap();
        self
    }

    pub fn set(&mut self, name: &'static str, value: impl Into<OsString>) -> &mut Self {
        self.environment.insert(name, value.into());
        self
    }

    /// A file among the made-up user's settings, as a path for [`Self::write`].
    pub fn config(&self, name: &str) -> String {
        format!("../home/{}/{name}", sandbox::CONFIG)
    }

    /// Likewise, in the tool's cache.
    pub fn cache(&self, name: &str) -> String {
        format!("../home/{}/aoc-sleigh/{name}", sandbox::CACHE)
    }

    /// Likewise, the file that holds the token.
    pub fn credentials(&self) -> String {
        self.config(&format!("{}/credentials.toml", sandbox::CARGO_AOC))
    }

    /// With the system's own separators.
    pub fn path(&self, relative: &str) -> PathBuf {
        self.root.join(relative.replace('/', std::path::MAIN_SEPARATOR_STR))
    }

    pub fn write(&self, relative: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn append(&self, relative: &str, text: &str) -> &Self {
        self.write(relative, self.read(relative) + text)
    }

    #[track_caller]
    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).expect(relative)
    }

    /// Moves the end of the stored lock-out, so that no test races the site's own.
    #[track_caller]
    pub fn end_lock_out_in(&self, seconds: i64) -> &Self {
        const ANSWERS: &str = "input/2022/answers.toml";
        let text = self.read(ANSWERS);
        let stored = text.lines().find(|line| line.starts_with("locked_until")).unwrap();
        let end = jiff::Timestamp::now().as_second() + seconds;
        self.write(ANSWERS, text.replace(stored, &format!("locked_until = {end}")))
    }

    /// The copy of the project's root that cargo builds.
    pub fn mirror(&self) -> PathBuf {
        let mirrors = Path::new(&self.environment["CARGO_TARGET_DIR"]).join("sleigh/mirrors");
        let root = self.root.to_str().unwrap().trim_start_matches('/').replace(':', "");
        let mut copies =
            mirrors.read_dir().unwrap().map(|home| home.unwrap().path().join("tree").join(&root));
        copies.find(|copy| copy.exists()).unwrap()
    }

    /// Every file below `relative`, with its content.
    pub fn files(&self, relative: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        fn walk(folder: &Path, files: &mut BTreeMap<PathBuf, Vec<u8>>) {
            for path in folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()) {
                match fs::read(&path) {
                    Ok(content) => drop(files.insert(path, content)),
                    Err(_) => walk(&path, files),
                }
            }
        }
        let mut files = BTreeMap::new();
        walk(&self.path(relative), &mut files);
        files
    }

    /// As [`Self::files`], without the lists that keep them out of git.
    pub fn stored(&self, relative: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        self.files(relative).into_iter().filter(|(path, _)| !path.ends_with(".gitignore")).collect()
    }

    /// Returns what git printed. `line` is split as a shell would.
    #[track_caller]
    pub fn git(&self, line: &str) -> String {
        let identity = ["-c", "user.name=Player", "-c", "user.email=player@localhost"];
        let output = self.program("git").args(identity).args(shlex::split(line).unwrap()).output();
        Output::from(output.unwrap()).exits(0).stdout
    }

    /// Any program, with the project's environment and nothing of the developer's own.
    pub fn program(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        sandbox::forget_the_developer(&mut command);
        command
            .envs(&self.environment)
            .current_dir(self.root.join(&self.here))
            .stdin(Stdio::null());
        command
    }

    /// `line` is split as a shell would.
    pub fn command(&self, line: &str) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_cargo-aoc"));
        command.arg("aoc").args(shlex::split(line).unwrap());
        command
    }

    /// Runs `cargo aoc` without the throttle's waits. The other ways to start it keep them.
    pub fn aoc(&self, line: &str) -> Output {
        let cache = Path::new(&self.environment["HOME"]).join(sandbox::CACHE).join("aoc-sleigh");
        throttle::lifted(&cache, || self.command(line).output()).unwrap().into()
    }

    pub fn aoc_with_stdin(&self, line: &str, stdin: &[u8]) -> Output {
        let mut child = self.piped(line).stdin(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(stdin).unwrap();
        child.wait_with_output().unwrap().into()
    }

    pub fn piped(&self, line: &str) -> Command {
        let mut command = self.command(line);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs all of `lines` at once.
    pub fn aoc_at_once(&self, lines: impl Iterator<Item = String>) -> Vec<Output> {
        let children: Vec<_> = lines.map(|line| self.piped(&line).spawn().unwrap()).collect();
        children.into_iter().map(|child| child.wait_with_output().unwrap().into()).collect()
    }

    pub fn start(&self, line: &str) -> Running {
        self.start_command(self.command(line))
    }

    pub fn start_command(&self, mut command: Command) -> Running {
        let (file, log) =
            tempfile::NamedTempFile::new_in(self.sandbox.path()).unwrap().keep().unwrap();
        Running {
            child: command.stdout(file.try_clone().unwrap()).stderr(file).spawn().unwrap(),
            log,
        }
    }

    /// `cargo aoc` on a terminal, which util-linux's `script` provides.
    #[cfg(target_os = "linux")]
    pub fn on_terminal(&self, line: &str) -> Command {
        let mut command = self.program("script");
        // Tests that a script starts in the background inherit an ignored Ctrl-C.
        let line = format!("stty cols 120 rows 40; exec env --default-signal=INT \"$AOC\" {line}");
        command.args(["-qefc", &line, "/dev/null"]).env("AOC", env!("CARGO_BIN_EXE_cargo-aoc"));
        command.env("TERM", "xterm").env("SHELL", "/bin/sh");
        command
    }

    pub fn cargo(&self, line: &str) -> Output {
        self.program(&self.environment["CARGO"]).args(line.split(' ')).output().unwrap().into()
    }
}
