//! One build, whole or narrow. It can be made again later: with another input, or with debug info.

use super::cargo::diagnostics::{self, BuildError};
use super::cargo::{self, CargoOutput, Toolchain};
use super::compile::{Compiler, Staging};
use super::edits::{Edits, Main};
use super::errors::{Author, Sources};
use super::event::OnEvent;
use super::host_code::{self, Listing, Macros};
use super::mirror::{Habits, Mirror};
use super::narrow::Selection;
use super::request::{Subject, UserCrate};
use super::wrapper::Note;
use super::{copies, environment};
use crate::failure::{Exit, OnFile, Result};
use crate::os::files;
use crate::os::path::without_parents;
use crate::puzzle::{Day, SolverId, Year};
use crate::source::Outline;
use cargo_metadata::Artifact;
use cargo_metadata::diagnostic::Diagnostic;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A program that is built: a host, one of the player's own, or their tests.
#[derive(Clone)]
pub struct Host {
    /// A copy that no build replaces while this run lasts.
    pub executable: PathBuf,
    /// What `cargo run` would set.
    pub environment: Vec<(String, OsString)>,
    pub year: Year,
    /// Empty unless it is a host.
    pub solvers: Vec<SolverId>,
    /// The compiler's warnings, if the crate was compiled just now.
    pub warnings: Option<String>,
    /// The player's files that it was made from, and what their code does.
    pub files_read: Arc<BTreeSet<PathBuf>>,
    pub habits: Habits,
    pub(super) recipe: Arc<Recipe>,
}

#[derive(Clone)]
pub struct Recipe {
    pub user: Arc<UserCrate>,
    toolchain: Toolchain,
    /// The one that a narrow build is for.
    day: Option<Day>,
    edits: Edits,
    /// The solvers that the source shows.
    spelled_out: Vec<SolverId>,
}

impl Host {
    pub fn days(&self) -> BTreeSet<Day> {
        self.solvers.iter().map(|solver| solver.day).collect()
    }

    /// The folder that panics and `file!()` name files from.
    pub fn workspace(&self) -> &Path {
        &self.recipe.user.mirror.workspace
    }

    /// A process has one logger, so the host's must then stay out of the way.
    pub fn has_own_logger(&self) -> bool {
        let is_logger = |package: &str| {
            ["fern", "femme", "tracing-subscriber"].contains(&package)
                || (package != "log" && package.ends_with("log"))
                || ["logg", "log4"].iter().any(|part| package.contains(part))
        };
        self.habits.sets_logger || self.recipe.user.linked().into_iter().any(is_logger)
    }

    /// The same source, built so that a backtrace has its lines.
    pub fn with_debug_info(&self) -> Result<Self> {
        let mut user = UserCrate::clone(&self.recipe.user);
        user.options.debug_info = true;
        let _lock = user.folders.lock(|| {})?;
        let recipe = Recipe { user: Arc::new(user), ..Recipe::clone(&self.recipe) };
        recipe.build(&|_| false, &|_| {}).map_err(|error| error.failure)
    }
}

type Built = Result<Host, Box<BuildError>>;

impl Recipe {
    pub fn new(
        user: Arc<UserCrate>,
        toolchain: Toolchain,
        outline: &Outline,
        selection: Option<&Selection>,
    ) -> Self {
        Self {
            toolchain,
            day: selection.map(|selection| selection.day),
            edits: Edits::new(&user, outline, selection),
            spelled_out: selection
                .map_or_else(|| Vec::from_iter(outline.solvers()), Selection::solvers),
            user,
        }
    }

    /// Builds in the workspace's own mirror, and keeps the warnings that are `wanted`.
    pub fn build(self, wanted: &dyn Fn(&Diagnostic) -> bool, on_event: OnEvent) -> Built {
        let user = self.user.clone();
        let missing = user.missing_inputs.iter().map(|path| (path.as_path(), Some(&[][..])));
        let staging = Staging { substitutes: missing.collect(), ..Staging::default() };
        let host = self.build_in(&user.mirror, &staging, wanted, on_event)?;
        let (folders, mut read) = (&user.folders, BTreeSet::clone(&host.files_read));
        read.extend(files::recall::<Vec<PathBuf>>(&folders.files_read()).unwrap_or_default());
        folders.on_disk(files::remember(&folders.files_read(), &read))?;
        Ok(host)
    }

    /// Fills a stage for a program that need not be built there.
    pub fn fill(&self, mirror: &Mirror, staging: &Staging) -> Result<()> {
        let mut compiler = Compiler::new(&self.user, self.toolchain, self.day, mirror);
        compiler.update_mirror(&self.edits, staging).map(drop)
    }

    pub fn build_in(
        mut self,
        mirror: &Mirror,
        staging: &Staging,
        wanted: &dyn Fn(&Diagnostic) -> bool,
        on_event: OnEvent,
    ) -> Built {
        let user = &*self.user.clone();
        let mut compiler = Compiler::new(user, self.toolchain, self.day, mirror);
        let mut findings = compiler.update_mirror(&self.edits, staging)?;
        if self.edits.main == Main::ByMacro && !findings.has_main_macro {
            self.edits.drop_main_macros(user.target.src_path.as_ref());
            findings = compiler.update_mirror(&self.edits, staging)?;
        }
        let (output, note) = self.call_cargo(&compiler, on_event)?;
        let sources = Sources { user, edits: &self.edits, generated: &compiler.generated_file() };
        let product = output.product(&user.target, user.options.for_tests);
        let lacks_aoc_lib = Macros::of(user) == Macros::Published && note.listing.is_none();
        let product = product.filter(|_| !lacks_aoc_lib);
        let Some((product, built)) = product.and_then(|own| Some((own, own.executable.as_ref()?)))
        else {
            return Err(sources.explain(&output, lacks_aoc_lib).into());
        };
        let built = built.as_std_path();
        let is_shown = |warning: &Diagnostic| {
            diagnostics::code(warning) != "unused_crate_dependencies"
                && sources.author(warning) == Author::Player
                && wanted(warning)
        };
        let warnings =
            (!product.fresh).then(|| diagnostics::warnings(&output, &product.package_id, is_shown));
        let executable = copy(user, product, &format!("{}-{}", compiler.name, mirror.feature()))?;
        let environment =
            environment::variables(user, self.toolchain, &output, built, note.is_dynamic);
        let Listing { year, parts: mut solvers } = match user.subject {
            Subject::Program { year } | Subject::Tests { year } => {
                Listing { year, parts: Vec::new() }
            }
            _ => {
                let ask =
                    || host_code::ask(&executable, &user.scratch.join("solvers"), &environment);
                let published = note.listing.filter(|_| Macros::of(user) == Macros::Published);
                let text = published.map_or_else(ask, Ok);
                listing(&text.on_file(Exit::Project, "list the solvers of", built)?, &sources)?
            }
        };
        solvers.sort();

        let original = |file: PathBuf| without_parents(&mirror.original(&file).unwrap_or(file));
        let mut files_read: BTreeSet<_> =
            cargo::files_read(built).into_iter().map(original).collect();
        files_read.retain(|file| !file.starts_with(&user.folders.sleigh));
        let habits = files_read.iter().filter_map(|file| findings.habits.get(file).copied());
        let habits = habits.fold(Habits::default(), Habits::or);
        let (files_read, recipe) = (Arc::new(files_read), Arc::new(self));
        Ok(Host { executable, environment, year, solvers, warnings, files_read, habits, recipe })
    }

    /// The table for the published macros is a guess from the source, until they have listed their
    /// solvers. Where a macro or a `cfg` made it wrong, cargo is called once more.
    fn call_cargo(&self, compiler: &Compiler, on_event: OnEvent) -> Result<(CargoOutput, Note)> {
        let (user, generated) = (&*self.user, compiler.generated_file());
        let call = |table: &[SolverId]| {
            let items = host_code::items(user, self.edits.main, table);
            let text = format!("// {}\n{items}", self.edits.digest());
            user.folders.on_disk(files::refresh(&generated, text))?;
            let output = compiler.call_cargo(on_event)?;
            Ok((
                output,
                files::recall::<Note>(&generated.with_extension("json")).unwrap_or_default(),
            ))
        };
        let correction = generated.with_extension("table");
        let known = files::recall::<[Vec<SolverId>; 2]>(&correction);
        let known = known.filter(|[spelled_out, _]| *spelled_out == self.spelled_out);
        let guess = known.map_or_else(|| self.spelled_out.clone(), |[_, listed]| listed);
        let (output, note) = call(&guess)?;
        let listed =
            note.listing.as_deref().and_then(|text| serde_json::from_str::<Listing>(text).ok());
        let sources = Sources { user, edits: &self.edits, generated: &generated };
        let is_broken =
            diagnostics::errors(&output).any(|error| sources.author(error) == Author::Player);
        match listed.filter(|_| !is_broken && Macros::of(user) == Macros::Published) {
            Some(Listing { parts, .. })
                if host_code::symbols(&parts) != host_code::symbols(&guess) =>
            {
                user.folders.on_disk(files::remember(&correction, &[&self.spelled_out, &parts]))?;
                call(&parts)
            }
            _ => Ok((output, note)),
        }
    }
}

/// Runs use a copy of what was built, which is kept under `name`.
fn copy(user: &UserCrate, product: &Artifact, name: &str) -> Result<PathBuf> {
    let built = product.executable.as_deref().map_or(Path::new(""), AsRef::as_ref);
    let symbols = product.filenames.iter().filter(|file| file.extension() == Some("pdb"));
    let symbols: Vec<_> = symbols.map(AsRef::as_ref).collect();
    let folder = user.folders.home.join("copies").join(crate::digest::of(name));
    user.folders.on_disk(copies::take(built, &symbols, &folder, &user.scratch))
}

fn listing(text: &str, sources: &Sources) -> Result<Listing> {
    match serde_json::from_str::<Listing>(text) {
        Ok(listing) if listing.parts.is_empty() => Err(sources.nothing_to_run(
            "has no solver",
            "run `cargo aoc new`, or put `#[aoc(day1, part1)]` on a function above `aoc_lib!`",
        )),
        Ok(listing) => Ok(listing),
        Err(_) => Err(Exit::Project.because(
            "a solver is for a day or part that no event has",
            "use day1 to day25, and part1 or part2, in each `#[aoc(…)]`",
        )),
    }
}
