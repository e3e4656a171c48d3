//! Builds one solver for a debugger, and leaves all that starting it takes in one folder.

use super::debugger::{self, Debugger};
use super::entry::Entry;
use crate::build;
use crate::exec::{Job, Launch};
use crate::failure::{Exit, OnFile, Result};
use crate::os::{files, handover, system};
use crate::project::plain::RunMode;
use crate::puzzle::{Puzzle, SolverId};
use crate::run::cases::Policy;
use crate::run::options::RunOptions;
use crate::run::solving::Solving;
use crate::run::tasks::{Purpose, plain};
use crate::session::context::Context;
use crate::source::Facts;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// The `launch.json` of `init` has these names too.
const PROGRAM: &str = "solver";
const LLDB_SCRIPT: &str = "start.lldb";

pub struct Prepared {
    pub launch: Launch,
    pub entry: Option<Entry>,
    script: PathBuf,
}

/// For the first solver and input that the flags select.
pub fn prepare(context: &Context, solve: &RunOptions) -> Result<Prepared> {
    let solving = Solving::build(context, solve, Purpose::Answers, false)?;
    let plan = solving.plan(Policy::InputOrExamples)?;
    let chosen = plan.iter().find_map(|(task, case)| {
        Some((task.runnable().find(|(solver, _)| case.covers(solver.part))?, case))
    });
    let ((solver, executable), case) = chosen.ok_or_else(|| {
        let hint = "`cargo aoc example` shows which parts each example is for, and -i takes a file";
        Exit::Input.because("there is no input for this solver", hint)
    })?;
    let folder = build::sleigh_folder(&context.project.target_folder).join("debug");
    let (input, conditions) = (&case.input.path, &case.conditions_for(solver.part));
    let job = Job { executable, solver, input, conditions };
    let mut launch = solving.launch(job, &folder.join("files"))?;
    // One that makes a path from its own must stay where it is.
    if !executable.host.habits.knows_executable {
        let built =
            std::mem::replace(&mut launch.program, folder.join(system::program_name(PROGRAM)));
        replace_program(&built, &launch.program).on_file(
            Exit::Project,
            "write",
            &launch.program,
        )?;
    }

    let entry = entry(context, solve, solving.store.puzzle(solver.day), solver)?;
    let script = folder.join(LLDB_SCRIPT);
    let commands = debugger::lldb_script(&launch, entry.as_ref());
    files::refresh(&script, commands).on_file(Exit::Project, "write", &script)?;
    context.listener.did("Prepared", &format!("{solver} on {}", case.input.name));
    if entry.is_none() {
        context.listener.note("a macro writes this solver, so set a breakpoint and `run` again");
    }
    Ok(Prepared { launch, entry, script })
}

/// A debugger that still has the old one keeps it. On Windows the symbols are in a file beside the
/// program, which it names.
fn replace_program(built: &Path, place: &Path) -> io::Result<()> {
    fs::create_dir_all(place.with_file_name(""))?;
    for entry in built.with_file_name("").read_dir()? {
        let file = entry?.path();
        let name = file.file_name().unwrap_or_default();
        let copy = if file == built { place.to_owned() } else { place.with_file_name(name) };
        match fs::remove_file(&copy) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => fs::copy(&file, copy)?,
        };
    }
    Ok(())
}

fn entry(
    context: &Context,
    solve: &RunOptions,
    puzzle: Puzzle,
    solver: &SolverId,
) -> Result<Option<Entry>> {
    if let Some(library) = &context.project.library {
        let is_of_year = |attribute: &Facts| match attribute.years().next() {
            Some(year) => year == puzzle.year,
            None => library.other_year().is_none(),
        };
        let (outline, mut targets) = (&library.outline, library.package.targets.iter());
        let name =
            targets.find(|target| target.src_path == outline.root().path).map(build::crate_name);
        return Ok(Entry::of_solver((&name.unwrap_or_default(), outline), solver, is_of_year));
    }
    let mut sources = context.project.layout.sources(puzzle).iter();
    let source = sources.find(|source| source.part.is_none_or(|part| part == solver.part));
    let unit = source
        .map(|source| plain::Unit::of(context, puzzle, source, solve, &Default::default()))
        .transpose()?;
    Ok(unit.and_then(|unit| match unit.mode {
        RunMode::Program(_) => Entry::of_program(unit.target.src_path.into()),
        RunMode::Functions { functions, .. } => {
            let located = functions.solver(solver.part)?.clone();
            Some(Entry { file: located.file, line: located.function.line, path: None })
        }
    }))
}

impl Prepared {
    /// Hands the terminal over to the debugger. If that starts, this does not return.
    pub fn start(&self, debugger: &Debugger) -> Result<Exit> {
        let command = debugger.command(&self.launch, self.entry.as_ref(), &self.script);
        let name = command.get_program().display().to_string();
        let message = format!("could not start {name}: {}", handover::to(command));
        Err(Exit::Usage.because(message, "install it, or name another with --debugger"))
    }
}
