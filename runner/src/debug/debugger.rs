//! Finds a debugger, and tells it what to run and where to stop.

use super::entry::Entry;
use crate::exec::Launch;
use crate::failure::{Exit, Result, join};
use crate::os::path::shown;
use crate::os::process;
use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

/// Rust's wrappers come first, as they show a `Vec` or a `String` by its content.
const KNOWN: [&str; 4] = ["rust-gdb", "gdb", "rust-lldb", "lldb"];

/// A program, and the arguments that the player gave it.
pub struct Debugger {
    program: String,
    arguments: Vec<String>,
}

impl Debugger {
    /// The `chosen` command, or else the first of those known that works.
    pub fn find(chosen: Option<&str>) -> Result<Self> {
        let Some(chosen) = chosen else {
            // Rustup has the wrappers whether or not their debuggers are installed.
            let works = |name: &&str| {
                process::command(name)
                    .arg("--version")
                    .output()
                    .is_ok_and(|output| output.status.success())
            };
            let program = KNOWN.into_iter().find(works).ok_or_else(|| {
                let hint = "install gdb or lldb: `apt install gdb` on Debian and Ubuntu, \
                            `xcode-select --install` on macOS, `winget install LLVM.LLVM` on \
                            Windows; or name another with --debugger";
                Exit::Usage.because("no debugger was found", hint)
            })?;
            return Ok(Self { program: program.into(), arguments: Vec::new() });
        };
        // The path of a file may have spaces and backslashes.
        let is_file = chosen.contains(std::path::is_separator) && Path::new(chosen).is_file();
        let words = if is_file { Some(vec![chosen.to_owned()]) } else { shlex::split(chosen) };
        let mut words = words.unwrap_or_default().into_iter();
        let mut program = words.next().ok_or_else(|| {
            let hint = "give a command, with its quotes closed, such as --debugger \"gdb -tui\"";
            Exit::Usage.because(format!("--debugger cannot run `{chosen}`"), hint)
        })?;
        // It starts in the solver's folder.
        if program.contains(std::path::is_separator) {
            program = std::path::absolute(&program).map_or(program, |path| shown(&path));
        }
        Ok(Self { program, arguments: words.collect() })
    }

    /// `lldb_script` is a file with what [`lldb_script`] gives. Our commands come before the
    /// player's, which so find the solver stopped. One that we do not know gets only the program.
    pub fn command(&self, launch: &Launch, entry: Option<&Entry>, lldb_script: &Path) -> Command {
        let mut command = launch.command(&self.program);
        let name = Path::new(&self.program).file_name().unwrap_or_default().to_string_lossy();
        let mut own = self.arguments.clone();
        let last_flag = if name.contains("lldb") {
            command.arg("--source-quietly").arg("--source").arg(lldb_script);
            Some("--")
        } else if name.contains("gdb") {
            command.arg("-q");
            gdb_commands(launch, entry).iter().for_each(|line| _ = command.args(["-ex", line]));
            Some("--args")
        } else {
            None
        };
        own.pop_if(|word| Some(word.as_str()) == last_flag);
        command.args(own).args(last_flag).arg(&launch.program).args(&launch.arguments);
        command
    }
}

fn gdb_commands(launch: &Launch, entry: Option<&Entry>) -> Vec<String> {
    let stop = entry.map(|Entry { file, line, path }| {
        if let Some(path) = path {
            return format!("tbreak {path}");
        }
        let file = shown(file);
        // Gdb has no escapes here, so it gets the end of the path that needs none.
        let steps: Vec<_> =
            file.rsplit('/').take_while(|step| !step.contains(['"', '\''])).collect();
        format!("tbreak -source \"{}\" -line {line}", join(steps.iter().rev(), "/"))
    });
    // What follows `run` replaces the arguments.
    let run = launch
        .stdin
        .as_ref()
        .map_or("run".to_owned(), |_| format!("run {}", launch.shell_arguments()));
    stop.into_iter().chain([run]).collect()
}

/// The commands that start the program once lldb has loaded it. They set all that it needs, so an
/// editor can run them too.
pub fn lldb_script(launch: &Launch, entry: Option<&Entry>) -> String {
    let quoted = |word: &OsStr| {
        let text = word.to_string_lossy().replace('\\', "\\\\");
        format!("\"{}\"", text.replace('"', "\\\"").replace('`', "\\`"))
    };
    let stop = entry.map(|Entry { file, line, path }| {
        let place = match path {
            // Lldb may know a function by a name that ends in a hash.
            Some(path) => format!("--func-regex ^{path}(::h[0-9a-f]+)?$"),
            None => format!("--file {} --line {line}", quoted(file.as_ref())),
        };
        format!("breakpoint set --one-shot true {place}\n")
    });
    // A line break would start another command.
    let variables = launch.variables.iter().map(|(name, it)| format!("{name}={}", it.display()));
    let variables = variables.filter(|variable| !variable.contains(['\n', '\r']));
    let mut words = vec!["process launch --working-dir".to_owned(), quoted(launch.folder.as_ref())];
    words.extend(variables.map(|variable| format!("--environment {}", quoted(variable.as_ref()))));
    words.extend(launch.stdin.iter().map(|path| format!("--stdin {}", quoted(path.as_ref()))));
    words.push("--".into());
    words.extend(launch.arguments.iter().map(|argument| quoted(argument)));
    format!("{}{}\n", stop.unwrap_or_default(), words.join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn launch() -> Launch {
        Launch {
            program: "solver".into(),
            arguments: vec!["a b".into()],
            variables: [("W".to_owned(), "\"`\\".into()), ("X".to_owned(), "\nquit".into())].into(),
            folder: "here".into(),
            stdin: Some("in put".into()),
        }
    }

    #[test]
    fn each_debugger_is_addressed_in_its_own_way() {
        let entry = Entry { file: "/it's/src/day1.rs".into(), line: 3, path: None };
        let words = |chosen| {
            let debugger = Debugger::find(Some(chosen)).unwrap();
            let command = debugger.command(&launch(), Some(&entry), "script".as_ref());
            join(command.get_args().map(OsStr::display), "|")
        };
        assert_eq!(
            words("gdb-multiarch -tui --args"),
            "-q|-ex|tbreak -source \"src/day1.rs\" -line 3|-ex|run 'a b' < 'in put'|-tui|--args|solver|a b"
        );
        assert_eq!(words("lldb-19"), "--source-quietly|--source|script|--|solver|a b");
        assert_eq!(words("rr record"), "record|solver|a b");
        assert!(Debugger::find(Some("gdb '")).is_err() && Debugger::find(Some("")).is_err());
    }

    #[test]
    fn text_stays_text_in_the_script() {
        assert_eq!(
            lldb_script(&launch(), None),
            "process launch --working-dir \"here\" --environment \"W=\\\"\\`\\\\\" --stdin \"in put\" -- \"a b\"\n"
        );
    }
}
