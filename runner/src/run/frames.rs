//! `--frames`: runs a day, and makes a page or a GIF of the grids that it prints.

use super::accepted;
use super::cases::Policy;
use super::options::RunOptions;
use super::solving::Solving;
use super::solving::camera::Camera;
use super::tasks::Purpose;
use crate::failure::{Exit, OnFile, Result};
use crate::frames::{self, Recorder, Recording};
use crate::os::path::{from_here, real_so_far};
use crate::os::{browser, files, interrupts};
use crate::pass::screen::Output;
use crate::puzzle::{Part, Puzzle, SolverId};
use crate::session::Call;
use crate::session::context::Context;
use crate::store::Store;
use crate::store::examples::label_of;
use crate::store::private::Private;
use crate::term::json::JsonRun;
use crate::term::run::{Reporter, complain};
use crate::term::{Audience, json};
use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::{env, io};

/// The value of `--frames`.
pub fn file(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    let is_known = ["html", "htm", "gif"].iter().any(|known| has_extension(&path, known));
    is_known.then_some(path).ok_or("the file's name must end in .html or .gif")
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub fn run(call: &Call, solve: &RunOptions, file: Option<&Path>) -> Result<Exit> {
    if solve.all {
        return Err(Exit::Usage.because("--frames shows one day", "give -d one day"));
    }
    let solve = &RunOptions {
        forces_colour: env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
        ..solve.clone()
    };
    let context = &call.context()?;
    let solving = Solving::build(context, solve, Purpose::Answers, false)?;
    let puzzle = solving.store.puzzle(solving.tasks[0].day);
    let plan = solving.plan(Policy::InputOrExamples)?;
    let lacks_input = !solve.example && plan.iter().all(|(_, case)| case.is_example());
    let mut reporter = Reporter::new(call.audience, puzzle.year, lacks_input);
    let status = context.listener.progress(None);
    let camera = Camera::new(&*status);
    // A simulation that never ends has frames too.
    interrupts::catch();
    let (mut runs, mut recordings) = (Vec::new(), Vec::new());
    for (task, case) in plan.iter().take_while(|_| !interrupts::is_caught()) {
        if task.solvers.iter().any(|solver| case.covers(solver.part)) {
            reporter.begin(task.day, &case.input.name, case.is_example(), &task.solvers);
        }
        // One call can give both parts, and then both have its frames.
        let mut counts = BTreeMap::new();
        runs.extend(solving.run(task, case, &camera, |run| {
            status.clear();
            let count = counts.entry(run.solver.symbol()).or_default();
            if let Some((recorder, output)) = camera.take() {
                let example = run.is_example.then_some(&*run.input);
                let recording = finish(recorder, &solving.store, &run.solver, example);
                *count = recording.count();
                if *count == 0 {
                    output.release(&mut *status.relay(&run.solver));
                }
                recordings.push(recording);
            }
            if call.audience == Audience::Json {
                let mut record = JsonRun::of(puzzle.year, run);
                record.frames = Some(*count);
                json::object(&record);
                complain(run);
            } else {
                reporter.show(run);
            }
        })?);
    }
    show(context, puzzle, recordings, file)?;
    if !interrupts::is_caught() {
        accepted::settle_after(&solving, &plan, &runs);
    }
    Ok(solving.conclude(&runs))
}

/// Opens the frames in what a pass of the watch has printed.
pub fn show_outputs(context: &Context, puzzle: Puzzle, outputs: &[Output]) -> Result<()> {
    let store = context.store_of(puzzle.year);
    let record = |Output { solver, example, path }: &Output| {
        let mut recorder = Recorder::default();
        let copied = File::open(path).and_then(|mut file| io::copy(&mut file, &mut recorder));
        copied.on_file(Exit::Project, "read", path)?;
        Ok(finish(recorder, &store, solver, example.as_deref()))
    };
    show(context, puzzle, outputs.iter().map(record).collect::<Result<_>>()?, None)
}

/// Names the frames of one call. Those of an `example` are compared with the puzzle's drawings.
fn finish(
    recorder: Recorder,
    store: &Store,
    solver: &SolverId,
    example: Option<&str>,
) -> Recording {
    let mut title = if solver.both { "both parts".into() } else { format!("part {}", solver.part) };
    title.extend(solver.name.iter().map(|name| format!(", {name}")));
    let Some(example) = example else { return recorder.finish(title, &[]) };
    title += &match &*label_of(Path::new(example)) {
        "default" => ", example".to_owned(),
        label => format!(", example {label}"),
    };
    // The frames are worth seeing also if the puzzle's text cannot be read.
    let text = store.texts.read(solver.day).ok().flatten();
    let input = std::fs::read_to_string(example).unwrap_or_default();
    let blocks_of = |part| {
        let markdown = text.as_ref().and_then(|text| text.part(part)).unwrap_or_default();
        frames::blocks_in(markdown, solver.both || part == solver.part, &input)
    };
    recorder.finish(title, &Part::BOTH.into_iter().flat_map(blocks_of).collect::<Vec<_>>())
}

/// Writes `file`, or else opens a page under the target directory.
fn show(
    context: &Context,
    puzzle: Puzzle,
    mut recordings: Vec<Recording>,
    file: Option<&Path>,
) -> Result<()> {
    let listener = context.listener;
    recordings.retain(|recording| recording.count() > 0);
    if recordings.is_empty() {
        listener.note(
            "no frame was printed; a frame is three or more rows of equal length, \
             or a screen between codes that clear it",
        );
        return Ok(());
    }
    let own_file = context.home().join("frames").join(format!("day{}.html", puzzle.day));
    let path = file.unwrap_or(&own_file);
    let content = if has_extension(path, "gif") {
        let gif = frames::gif(&recordings).map_err(io::Error::other);
        gif.on_file(Exit::Input, "write", path)?
    } else {
        // A page holds the input, and the puzzle's drawings, as text.
        if file.is_some_and(|file| real_so_far(file).starts_with(context.project.root())) {
            Private::Puzzle.hide(path)?;
        }
        frames::html(&format!("{} day {}", puzzle.year, puzzle.day), &recordings).into()
    };
    files::replace(path, content).on_file(Exit::Input, "write", path)?;
    let count: usize = recordings.iter().map(Recording::count).sum();
    let noun = if count == 1 { "frame" } else { "frames" };
    listener.did("Wrote", &format!("{}, from {count} {noun}", from_here(path)));
    recordings.iter().filter_map(Recording::remark).for_each(|remark| listener.note(&remark));
    if file.is_none()
        && let Err(error) = browser::open(path)
    {
        listener.note(&format!("could not open a browser ({error}); open that file yourself"));
    }
    Ok(())
}
