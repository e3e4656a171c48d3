//! Starts a day.

use crate::failure::{Exit, Result};
use crate::os::path::from_here;
use crate::project::layout::Pattern;
use crate::project::scaffold::{self, Change, Neighbour, NewDay};
use crate::puzzle::{Day, Puzzle};
use crate::session::account;
use crate::session::context::Context;
use crate::store::Store;

/// The day after the last one, or once the year is through, the first that was skipped.
pub fn next_day(context: &Context, store: &Store) -> Result<Day> {
    let existing = context.project.existing_days();
    let last_day = account::calendar()?.last_day(store.year);
    let after =
        existing.last().map_or(Some(Day::FIRST), |day| day.next()).filter(|day| *day <= last_day);
    after.or_else(|| last_day.and_earlier().find(|day| !existing.contains(day))).ok_or_else(|| {
        let hint =
            "`cargo aoc new -d DAY` fetches what a day lacks; `cargo aoc init -y YEAR` adds a year";
        Exit::Usage.because(format!("every day of {} has a module", store.year), hint)
    })
}

pub fn add_day(context: &Context, store: &Store, day: Day) -> Result<()> {
    let (project, puzzle) = (&context.project, store.puzzle(day));
    project.library.iter().try_for_each(|library| library.require_library().map(drop))?;
    account::require_exists(puzzle)?;
    let is_finale = account::calendar()?.is_finale(puzzle);
    let changes = match (&project.library, &project.layout.days) {
        (Some(library), _) => scaffold::add_day_on_macros(library, puzzle, is_finale)?,
        (None, Some(pattern)) => follow_layout(context, store, pattern, puzzle, is_finale)?,
        (None, None) => Vec::new(),
    };
    for change in changes {
        let listener = context.listener;
        match change {
            Change::Created(path) => listener.did("Created", &from_here(&path)),
            Change::Kept(path) => {
                listener.did("Kept", &format!("{}, which exists already", from_here(&path)))
            }
            Change::Added(what, path) => {
                listener.did("Added", &format!("{what} {}", from_here(&path)))
            }
            Change::Left(what) => listener.note(&what),
        }
    }
    Ok(())
}

fn follow_layout(
    context: &Context,
    store: &Store,
    pattern: &Pattern,
    puzzle: Puzzle,
    is_finale: bool,
) -> Result<Vec<Change>> {
    let layout = &*context.project.layout;
    if let present @ [_, ..] = layout.sources(puzzle) {
        return Ok(present.iter().map(|it| Change::Kept(it.path.clone())).collect());
    }
    let new = NewDay { layout, pattern, puzzle, is_finale, input: store.inputs.path(puzzle.day) };
    // The last one before it in its year, or else the first after it, or else another year's last.
    let nearness = |it: &Puzzle| {
        let is_later = it.year == puzzle.year && it.day > puzzle.day;
        let day = i32::from(it.day.number());
        (
            it.year == puzzle.year,
            !is_later,
            it.year,
            layout.sources(*it).len(),
            if is_later { -day } else { day },
        )
    };
    // A day that lies otherwise than most is no model.
    let is_usual =
        |it: &Puzzle| pattern.captures(&layout.name_of(&layout.sources(*it)[0].path)).is_some();
    let Some(nearest) = layout.puzzles().into_iter().filter(is_usual).max_by_key(nearness) else {
        return new.add_first();
    };
    let mut changes = Vec::new();
    for source in layout.sources(nearest).iter().take(if is_finale { 1 } else { 2 }) {
        let (metadata, package) = context.package_of(&source.path)?;
        let workspace_root = metadata.workspace_root.clone().into();
        changes.extend(new.add_after(&Neighbour {
            puzzle: nearest,
            source,
            package,
            workspace_root,
        })?);
    }
    Ok(changes)
}
