//! At the root of a project with several years, the player may have meant the newest.

use super::context::Context;
use crate::project::{self, locate};

pub fn mention(context: &Context) {
    let Context { scope, project, listener, .. } = context;
    if scope.year.is_some() || scope.package.is_some() || project.root() != project.top() {
        return;
    }
    let latest = match &project.library {
        Some(library) if library.metadata.packages.len() == 1 => None,
        Some(library) => project::years(&library.metadata).pop().map(|(year, _)| year),
        None => locate::years_in_folders(project.root()).max(),
    };
    if let Some((own, later)) = project.year.zip(latest).filter(|(own, latest)| latest > own) {
        listener.note_once(&format!(
            "this is for {own}; the workspace also has {later}, which `-y {later}` picks"
        ));
    }
}
