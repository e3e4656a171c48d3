//! What a build leaves to be run.

use crate::build::{self, Event, Host, OnEvent, OwnMacros};
use crate::exec::Executable;
use crate::failure::{Exit, Result};
use crate::project::macros;
use crate::puzzle::{Day, Part, SolverId, Year};
use crate::session::context::Context;
use crate::term::Listener;
use std::collections::BTreeMap;
use std::path::Path;

/// One day's share of the work.
#[derive(Clone)]
pub struct Task {
    pub day: Day,
    /// What runs each part. Empty if the day does not build.
    pub executables: BTreeMap<Part, Executable>,
    /// Those that the flags select.
    pub solvers: Vec<SolverId>,
}

impl Task {
    pub fn only(&self, part: Part) -> Self {
        let solvers = self.solvers.iter().filter(|solver| solver.part == part).cloned().collect();
        Self { solvers, ..self.clone() }
    }

    pub fn is_built(&self) -> bool {
        !self.executables.is_empty()
    }

    /// The first one's, if all are programs that read nothing.
    pub fn source_with_input(&self) -> Option<&Path> {
        let sources = self
            .executables
            .values()
            .map(|executable| executable.program.as_ref()?.source_with_input.as_deref());
        sources.collect::<Option<Vec<_>>>()?.first().copied()
    }

    /// Each solver with what runs it.
    pub fn runnable(&self) -> impl Iterator<Item = (&SolverId, &Executable)> {
        self.solvers.iter().filter_map(|solver| Some((solver, self.executables.get(&solver.part)?)))
    }
}

pub struct Tasks {
    pub year: Year,
    /// Never empty.
    pub list: Vec<Task>,
    /// Not `Done` if some of the project does not build.
    pub exit: Exit,
    /// For a benchmark, the compiler's version and the features.
    pub built_with: (String, String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Answers,
    Benchmark,
}

pub fn with_status<T>(listener: &dyn Listener, build: impl FnOnce(OnEvent) -> T) -> T {
    let status = listener.progress(None);
    build(&|event| match event {
        Event::Status(line) => status.say(line),
        Event::Note(text) => {
            status.clear();
            listener.note_once(text);
        }
    })
}

pub fn own_macros(context: &Context) -> Result<OwnMacros> {
    context.scratch()?;
    let folder = macros::unpack(&build::sleigh_folder(&context.project.target_folder))?;
    Ok(OwnMacros { folder, is_unedited_copy: macros::is_unedited })
}

/// The `host`, to be run in `folder`.
pub fn executable(host: &Host, folder: &Path) -> Executable {
    Executable {
        path: host.executable.clone(),
        host: host.clone(),
        folder: folder.to_owned(),
        none_means_unsolved: false,
        program: None,
        readings: Default::default(),
    }
}
