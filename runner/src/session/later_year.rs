//! At the root of a workspace, the player may have meant its newest member.

use super::context::Context;
use crate::project;

pub fn mention(context: &Context) {
    let Context { scope, project, listener, .. } = context;
    let is_unnamed = scope.year.is_none() && scope.package.is_none();
    if is_unnamed
        && project.root() == project.workspace_root()
        && let Some(library) = project.library.as_ref().filter(|it| it.metadata.packages.len() > 1)
        && let Some(own) = project.year
        && let Some(&(later, _)) = project::years(&library.metadata).last().filter(|it| it.0 > own)
    {
        listener.note_once(&format!(
            "this is for {own}; the workspace also has {later}, which `-y {later}` picks"
        ));
    }
}
