//! Switches a project between the two kinds of macros.

use crate::failure::Result;
use crate::project::Project;
use crate::project::macros::{Macros, Place, Switch};

pub fn switch(project: &Project, macros: Macros) -> Result<Switch> {
    let library = project.require_macros()?;
    let place = Place { package: project.root(), workspace: project.workspace_root() };
    if macros == Macros::Sleigh {
        return place.use_sleigh();
    }
    let others = project.members().iter().filter(|it| it.id != library.package.id);
    let paths = others.flat_map(|it| &it.dependencies).filter_map(|it| it.path.as_deref());
    place.use_published(&paths.map(|path| path.as_std_path()).collect::<Vec<_>>())
}
