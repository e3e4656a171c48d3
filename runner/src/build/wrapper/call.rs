//! One call of rustc, as cargo made it.

use crate::os::path::real;
use crate::os::process;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

pub struct Call {
    program: String,
    pub arguments: Vec<String>,
    pub folder: PathBuf,
}

impl Call {
    /// The call that this process stands in for.
    pub fn intercepted() -> io::Result<Self> {
        let mut words = env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
        let (program, mut arguments) = (words.next().unwrap_or_default(), Vec::from_iter(words));
        // Cargo puts them in a file when they are too long for the system.
        if let [only] = &arguments[..]
            && let Some(file) = only.strip_prefix('@')
        {
            arguments = fs::read_to_string(file)?.lines().map(Into::into).collect();
        }
        Ok(Self { program, arguments, folder: env::current_dir()? })
    }

    /// Each value of a flag such as `--extern`.
    pub fn values<'a>(&'a self, flag: &'a str) -> impl Iterator<Item = &'a str> {
        self.arguments.windows(2).filter(move |pair| pair[0] == flag).map(|pair| pair[1].as_str())
    }

    pub fn value<'a>(&'a self, flag: &'a str) -> &'a str {
        self.values(flag).next().unwrap_or_default()
    }

    /// The name that cargo gives this compilation's files.
    pub fn stem(&self) -> String {
        let suffix = self.values("-C").find_map(|it| it.strip_prefix("extra-filename="));
        [self.value("--crate-name"), suffix.unwrap_or_default()].concat()
    }

    /// Tells this compilation from the package's others. A program, such as a build script, may
    /// have its hash in the name of its folder alone.
    pub fn unit(&self) -> String {
        match self.stem() {
            stem if stem.contains('-') || self.value("--crate-type") != "bin" => stem,
            stem => format!("{stem}-{}", crate::digest::of(self.value("--out-dir"))),
        }
    }

    pub fn output_folder(&self) -> PathBuf {
        self.folder.join(self.value("--out-dir"))
    }

    /// The folder of the package, if cargo is compiling one, and no build script is probing.
    pub fn package_root(&self) -> Option<PathBuf> {
        let name = env::var("CARGO_CRATE_NAME").ok()?;
        (name == self.value("--crate-name")).then_some(env::var_os("CARGO_MANIFEST_DIR")?.into())
    }

    /// Has diagnostics, panics and `file!()` name the files below `to` for those below `from`.
    pub fn remap(&mut self, from: &Path, to: &Path) {
        let is_scope =
            |it: &String| it.trim_start_matches(['-', 'Z']).starts_with("remap-path-scope");
        // A narrower scope would leave some of them out.
        while let Some(at) = self.arguments.iter().position(is_scope) {
            let first = at - usize::from(self.arguments[at].starts_with("remap"));
            let last = at + usize::from(!self.arguments[at].contains('='));
            self.arguments.drain(first..=last.min(self.arguments.len() - 1));
        }
        self.arguments.push(format!("--remap-path-prefix={}={}", from.display(), to.display()));
    }

    /// Which argument is the file `root`.
    pub fn position_of(&self, root: &Path) -> Option<usize> {
        let root = real(root).ok()?;
        let is_it = |word: &String| {
            word.ends_with(".rs") && real(&self.folder.join(word)).is_ok_and(|path| path == root)
        };
        self.arguments.iter().position(is_it)
    }

    /// Long arguments go through a file in `scratch`, as they do with cargo.
    pub fn command(&self, wrappers: &[&Path], scratch: &Path) -> io::Result<Command> {
        /// Windows allows 32,767 characters in all, and less through a batch file.
        const LONGEST_LINE: usize = 30_000;
        let programs = [wrappers, &[self.program.as_ref()]].concat();
        let mut command = process::compiler(programs[0]);
        command.args(&programs[1..]).current_dir(&self.folder);
        if self.arguments.iter().map(|word| word.len() + 3).sum::<usize>() < LONGEST_LINE {
            command.args(&self.arguments);
        } else {
            let (_, file) = tempfile::NamedTempFile::new_in(scratch)?.keep()?;
            fs::write(&file, self.arguments.join("\n"))?;
            command.arg(format!("@{}", file.display()));
        }
        Ok(command)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn call(line: &str) -> Call {
        let arguments = line.split(' ').map(Into::into).collect();
        Call { program: "rustc".into(), arguments, folder: PathBuf::new() }
    }

    #[test]
    fn build_scripts_with_one_name_are_told_apart_by_their_folders() {
        let unit = |rest| call(&format!("--crate-name build --crate-type bin {rest}")).unit();
        assert_ne!(unit("--out-dir p/1/out"), unit("--out-dir p/2/out"));
        assert_eq!(unit("--out-dir p-1 -C extra-filename=-1"), "build-1");
    }

    #[test]
    fn a_remapping_has_every_scope() {
        for flag in ["--remap-path-scope=x", "--remap-path-scope x", "-Z remap-path-scope=x"] {
            let mut call = call(&format!("a.rs {flag} -g"));
            call.remap("from".as_ref(), "to".as_ref());
            assert_eq!(call.arguments, ["a.rs", "-g", "--remap-path-prefix=from=to"]);
        }
    }
}
