//! What differs in the mirror's copy of the crate that is built. No edit moves a line.

use super::mirror::{SourceText, main_body, splice};
use super::narrow::Selection;
use super::request::{Subject, UserCrate};
use crate::os::path::without_parents;
use crate::source::{Module, Outline, Tokens};
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// Names the generated file. Cargo watches both it and the variable.
pub const MAIN_VARIABLE: &str = "AOC_MAIN";

const SWITCH_OFF: &str = "#[cfg(any())] ";

type Changes = Vec<(Range<usize>, String)>;

/// Where a host's `main` comes from.
#[derive(Clone, Copy, PartialEq)]
pub enum Main {
    /// The crate has none, so we add one.
    Added,
    /// It is written in the crate's root, and starts by calling ours.
    Written,
    /// A macro makes it. The mirror's copy of a local macro starts it by calling ours.
    ByMacro,
}

#[derive(Clone)]
pub struct Edits {
    pub sources: BTreeMap<PathBuf, SourceText>,
    pub main: Main,
}

impl Edits {
    pub fn new(user: &UserCrate, outline: &Outline, selection: Option<&Selection>) -> Self {
        let mut changes = BTreeMap::<&Path, Changes>::new();
        let switched_off = Vec::from_iter(selection.into_iter().flat_map(Selection::switched_off));
        for (parent, line) in switched_off.iter().filter_map(|module| module.declared.as_ref()) {
            let module = &outline.modules[*parent];
            let own = changes.entry(&module.path).or_default();
            match line.is_generated {
                true => own.extend(spell_out_automod(outline, *parent, &switched_off, &user.root)),
                false => own.push((line.span.start..line.span.start, SWITCH_OFF.into())),
            }
        }
        let root = outline.root();
        let mut main = Main::Written;
        if user.subject.is_host() {
            let hooks;
            (main, hooks) = hook_main(&root.text, user.is_library());
            changes.entry(&root.path).or_default().extend(hooks);
        }
        let mut sources = BTreeMap::new();
        for module in &outline.modules {
            let mut own = changes.remove(module.path.as_path()).unwrap_or_default();
            own.sort_by_key(|(range, _)| range.start);
            own.dedup();
            let mut edited = splice(&module.text, own);
            if std::ptr::eq(module, root) {
                edited += &format!("\ninclude!(env!(\"{MAIN_VARIABLE}\"));");
            }
            let is_edited =
                edited != module.own_text() && !matches!(user.subject, Subject::Program { .. });
            // An unclosed bracket is reported at the last line, which should show nothing of ours.
            let edited = is_edited.then(|| edited + "\n//");
            // A file that is missing, or no text, must reach the compiler as it is.
            let is_text = || std::fs::read_to_string(&module.path).is_ok();
            if !module.own_text().is_empty() || is_text() {
                let text = SourceText { original: module.own_text().to_owned(), edited };
                sources.entry(module.path.clone()).or_insert(text);
            }
        }
        Self { sources, main }
    }

    /// For a program whose `main` comes from a downloaded macro, which cannot be made to call ours.
    pub fn drop_main_macros(&mut self, root: &Path) {
        let Some(text) = self.sources.get_mut(root).and_then(|source| source.edited.as_mut())
        else {
            return;
        };
        let tokens = Tokens::of(text);
        let is_foreign_item = |&at: &usize| {
            tokens.all[at].depth == 0
                && tokens.macro_arguments(at).is_some()
                && !super::narrow::is_known_macro(tokens.text(at))
                && tokens.text(at) != "include"
                && ["", ";", "}", "]"].contains(&tokens.before(tokens.path_start(at), 1))
        };
        let starts = (0..tokens.all.len()).filter(is_foreign_item);
        let starts = starts.map(|at| tokens.all[tokens.path_start(at)].start);
        *text = splice(text, starts.map(|start| (start..start, SWITCH_OFF.into())).collect());
        self.main = Main::Added;
    }

    /// Changes with the edited files, and with the set of modules, which `automod` goes by.
    pub fn digest(&self) -> String {
        let mut all = String::new();
        for (path, source) in &self.sources {
            all.extend([&path.to_string_lossy(), source.edited.as_deref().unwrap_or_default()]);
        }
        crate::digest::of(all)
    }
}

fn hook_main(root: &str, is_library: bool) -> (Main, Changes) {
    let tokens = Tokens::of(root);
    let (mut main, mut changes) =
        (if is_library { Main::Added } else { Main::ByMacro }, Vec::new());
    for at in (0..tokens.all.len()).filter(|&at| tokens.all[at].depth == 0) {
        let Some(body) = main_body(&tokens, at) else { continue };
        if is_library && tokens.text(at + 3) != ")" {
            // A program's `main` takes no arguments.
            let name = tokens.all[at + 1].start;
            changes.push((name..name + "main".len(), "mai_".into()));
        } else {
            changes.push((body..body, " crate::__sleigh_main();".into()));
            main = Main::Written;
        }
    }
    (main, changes)
}

/// Replaces each `automod::dir!` in the module at `parent` by the `mod` lines of what is kept.
fn spell_out_automod(
    outline: &Outline,
    parent: usize,
    switched_off: &[&Module],
    package: &Path,
) -> Changes {
    let text = &outline.modules[parent].text;
    let tokens = Tokens::of(text);
    let of_call = |at: usize| {
        let arguments = tokens.macro_arguments(at).filter(|_| tokens.text(at) == "dir")?;
        let (first, literal) = (tokens.path_start(at), arguments.end - 1);
        // An attribute would apply to the first line alone.
        (tokens.before(first, 1) != "]" || tokens.before(tokens.open(first - 1), 1) == "!")
            .then_some(())?;
        let folder = without_parents(&package.join(tokens.string(literal)?));
        let visibility = &text[tokens.all[arguments.start].start..tokens.all[literal].start];
        let line = |module: &Module| {
            let (_, line) = module.declared.as_ref().filter(|(own, _)| *own == parent)?;
            let is_kept = line.is_generated
                && module.path.ancestors().any(|outer| outer == folder)
                && !switched_off.iter().any(|off| std::ptr::eq(*off, module));
            let path = line.path.as_ref().map(|path| format!("#[path = {path:?}] "));
            is_kept.then(|| format!(" {}{visibility}mod {};", path.unwrap_or_default(), line.name))
        };
        let last = arguments.end + usize::from(tokens.text(arguments.end + 1) == ";");
        let span = tokens.all[first].start..tokens.all.get(last)?.start + 1;
        Some((span, outline.modules.iter().filter_map(line).collect()))
    };
    (0..tokens.all.len()).filter_map(of_call).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crate_keeps_its_own_main() {
        let hooked = |text: &str, is_library| {
            let (main, changes) = hook_main(text, is_library);
            (main, splice(text, changes))
        };
        let (main, text) = hooked("mod a { fn main() {} } fn main() -> A { b }", false);
        assert!(main == Main::Written);
        assert_eq!(text, "mod a { fn main() {} } fn main() -> A { crate::__sleigh_main(); b }");
        assert!(hooked("solution!(1);", false).0 == Main::ByMacro);
        let (main, text) = hooked("pub fn main(day: u8) {}", true);
        assert!(main == Main::Added && text == "pub fn mai_(day: u8) {}");
    }
}
