//! Keeps the analysis between runs, so that an edit parses only its own file.

use super::analysis::Analysis;
use crate::build::request::UserPackage;
use crate::failure::Result;
use crate::os::files;

/// Of the package's source as it is now.
pub fn analyse(user: &UserPackage) -> Result<Analysis> {
    let UserPackage { folders, outline, package, .. } = user;
    // Another version of this program may judge the same text otherwise.
    let program = std::env::current_exe().ok().and_then(|path| files::stamp(&path));
    let path = folders.home.join("analysis.json");
    let stored = files::recall::<(Option<String>, Analysis)>(&path);
    let mut analysis = stored.filter(|it| it.0 == program).map(|it| it.1).unwrap_or_default();
    analysis.imports_from_root = package.edition == cargo_metadata::Edition::E2015;
    if folders.on_disk(analysis.update(outline))? {
        folders.on_disk(files::remember(&path, &(program, &analysis)))?;
    }
    Ok(analysis)
}
