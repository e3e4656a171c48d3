//! One call of rustc, as cargo made it.

use crate::os::process;
use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

pub struct Call {
    program: String,
    pub arguments: Vec<String>,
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
        Ok(Self { program, arguments })
    }

    /// Each value of a flag such as `--extern`.
    fn values<'a>(&'a self, flag: &'a str) -> impl Iterator<Item = &'a str> {
        self.arguments.windows(2).filter(move |pair| pair[0] == flag).map(|pair| pair[1].as_str())
    }

    pub fn value<'a>(&'a self, flag: &'a str) -> &'a str {
        self.values(flag).next().unwrap_or_default()
    }

    /// Tells this compilation from the package's others.
    pub fn unit(&self) -> String {
        let hash = self.values("-C").find_map(|option| option.strip_prefix("metadata="));
        format!("{}-{}", self.value("--crate-name"), hash.unwrap_or_default())
    }

    /// Long arguments go through a file in `scratch`, as they do with cargo.
    pub fn command(&self, wrapper: Option<&Path>, scratch: &Path) -> io::Result<Command> {
        /// Windows allows 32,767 characters in all, and less through a batch file.
        const LONGEST_LINE: usize = 30_000;
        let programs = Vec::from_iter(wrapper.into_iter().chain([self.program.as_ref()]));
        let mut command = process::compiler(programs[0]);
        command.args(&programs[1..]);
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
