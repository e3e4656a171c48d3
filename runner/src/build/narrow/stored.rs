//! Keeps the analysis between runs, so that an edit parses only its own file.

use super::analysis::Analysis;
use crate::build::mirror::Manifest;
use crate::build::request::UserCrate;
use crate::failure::Result;
use crate::os::files;
use crate::source::{Outline, Tokens};

/// Of the crate's source as it is now.
pub fn analyse(user: &UserCrate, outline: &Outline) -> Result<Analysis> {
    let UserCrate { folders, package, target, .. } = user;
    // Another version of this program may judge the same text otherwise.
    let program = std::env::current_exe().ok().and_then(|path| files::stamp(&path));
    let name = format!("analysis-{}.json", crate::digest::of(target.src_path.as_str()));
    let path = folders.home.join(name);
    let stored = files::recall::<(Option<String>, Analysis)>(&path);
    let stored = stored.filter(|(version, _)| *version == program);
    let mut analysis = stored.map(|(_, analysis)| analysis).unwrap_or_default();
    analysis.imports_from_root = package.edition == cargo_metadata::Edition::E2015;
    let mut libraries = user.local_packages();
    libraries.retain(|library| library.library_root() != outline.root().path);
    analysis.local_macros = libraries.into_iter().flat_map(macro_names).collect();
    if folders.on_disk(analysis.update(outline))? {
        folders.on_disk(files::remember(&path, &(program, &analysis)))?;
    }
    Ok(analysis)
}

/// The names under which a local library may export macros of its own.
fn macro_names(library: &Manifest) -> Vec<String> {
    // An edited copy of Sleigh's macros has none but those that we know.
    let is_macro_crate = library.is_proc_macro() && library.name() != Some("aoc-sleigh-macros");
    let mut names = Vec::new();
    for module in Outline::read(&library.library_root()).modules {
        let tokens = Tokens::of(&module.text);
        let is_name = |&at: &usize| {
            tokens.before(at, 2) == "macro_rules"
                || tokens.before(at, 1) == "as"
                || tokens.before(at, 2) == "proc_macro_derive"
                || (is_macro_crate && tokens.before(at, 1) == "fn" && tokens.all[at].depth == 0)
        };
        names.extend((0..tokens.all.len()).filter(is_name).map(|at| tokens.text(at).to_owned()));
    }
    names
}
