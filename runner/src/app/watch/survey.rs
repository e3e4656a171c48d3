//! Tells the watch which of a project's files matter.

use crate::app::context::Context;
use crate::app::day_sources::{self, DaySources};
use crate::build;
use crate::os::{files, path};
use crate::project::{Library, Project};
use crate::watch::Survey;
use crate::watch::saves::WatchedFiles;
use crate::watch::sources::Sources;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// `input` is the file that `-i` names.
pub fn survey(first: Rc<Context>, input: Option<PathBuf>, is_for_every_year: bool) -> Survey {
    let stamps =
        |first: &Context| first.project.folders().map(|it| files::stamp(&it.join("Cargo.toml")));
    let (mut manifests, mut reopened) = (stamps(&first), None);
    Box::new(move || {
        if std::mem::replace(&mut manifests, stamps(&first)) != manifests {
            // If it is broken, the pass has said so.
            reopened = Context::open(&first.scope, first.listener).ok().or(reopened.take());
        }
        let context = reopened.as_ref().unwrap_or(&first);
        let real = |path: &Path| path::real(path).unwrap_or_else(|_| path.to_owned());
        let Packages { folders, read, target, has_build_script } =
            packages(context, is_for_every_year);
        let DaySources { files: modules, days } = day_sources::read(context);
        let shared = ["Cargo.toml", ".cargo/config.toml", ".env"];
        let shared = shared.map(|name| context.project.workspace_root().join(name));
        let read = read.iter().chain(&shared).chain(&input).map(|it| real(it)).collect();
        let root = real(context.project.root());
        let sources = Sources { root, modules, days, read, has_build_script };
        let files = sources.modules.keys().chain(&sources.read).cloned();
        let files = WatchedFiles::new(folders.into_iter(), files, target);
        (sources, files)
    })
}

/// What cargo knows of the packages that are built.
struct Packages {
    folders: Vec<PathBuf>,
    /// By their builds so far.
    read: Vec<PathBuf>,
    target: PathBuf,
    has_build_script: bool,
}

fn packages(context: &Context, is_for_every_year: bool) -> Packages {
    let Some(Library { metadata, package: own, .. }) = &context.project.library else {
        return of_layout(&context.project);
    };
    let members = metadata.packages.iter();
    let by_path = members.clone().flat_map(|it| &it.dependencies).filter_map(|it| it.path.clone());
    let run = members.clone().filter(|member| is_for_every_year || member.id == own.id);
    let folders = by_path.chain(run.clone().map(|it| it.manifest_path.with_file_name("")));
    Packages {
        folders: folders.map(PathBuf::from).collect(),
        read: run.flat_map(|member| build::files_read(metadata, member)).collect(),
        target: metadata.target_directory.clone().into(),
        has_build_script: members.flat_map(|it| &it.targets).any(|it| it.is_custom_build()),
    }
}

/// All of the repository is watched, with the inputs and examples wherever they lie.
fn of_layout(project: &Project) -> Packages {
    let (layout, puzzles) = (&project.layout, project.layout.puzzles());
    let data =
        puzzles.iter().flat_map(|&it| layout.input(it).into_iter().chain(layout.examples(it)));
    let packages = puzzles.iter().filter_map(|&it| layout.package_of(&layout.sources(it)[0].path));
    Packages {
        folders: vec![project.root().to_owned()],
        read: data.collect(),
        target: project.target_folder.clone(),
        has_build_script: packages.into_iter().any(|it| it.join("build.rs").exists()),
    }
}
