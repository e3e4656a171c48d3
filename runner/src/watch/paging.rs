//! The keys that show files in the pager.

use super::view;
use crate::failure::{Exit, OnFile, Result};
use crate::os::pager;
use crate::pass::screen::Output;
use crate::term::{self, BOLD, paint};
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

/// In bytes. Printing more would keep the terminal busy, and the player from the keys.
const LARGEST_PRINTED: u64 = 16 << 20;

/// All that the solvers printed, each under its name.
pub fn outputs(outputs: &[Output], scratch: &Path) -> Result<()> {
    if outputs.is_empty() {
        term::note("the last run's solvers printed nothing");
        return Ok(());
    }
    let join = || -> io::Result<_> {
        let mut joined = tempfile::NamedTempFile::new_in(scratch)?;
        for Output { solver, path, .. } in outputs {
            let name = path.file_name().unwrap_or_default().display();
            writeln!(joined, "{}", paint(BOLD, format_args!("Output of {solver} ({name})")))?;
            io::copy(&mut File::open(path)?, &mut joined)?;
            writeln!(joined)?;
        }
        Ok(joined)
    };
    file(join().on_file(Exit::Project, "read", &outputs[0].path)?.path())
}

/// Without a pager, the file is printed.
pub fn file(path: &Path) -> Result<()> {
    let show = || -> io::Result<()> {
        if pager::show(File::open(path)?).is_ok() {
            return Ok(());
        }
        if path.metadata()?.len() > LARGEST_PRINTED {
            term::note("it is over 16 MiB; name a pager in PAGER to see it");
        } else {
            term::verbatim(String::from_utf8_lossy(&std::fs::read(path)?).trim_end());
            view::end_line();
        }
        Ok(())
    };
    show().on_file(Exit::Input, "read", path)
}
