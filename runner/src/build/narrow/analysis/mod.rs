//! Proves that a module cannot change what other modules compute unless they name it.
//!
//! It could: a method that it adds to a shared type hides one from a trait, a macro that it exports
//! hides another, an allocator serves everyone. All of those take an `impl`, an attribute or a
//! macro call. So each of these must be known to be harmless, and anything else is a [`Doubt`].

mod expansions;
mod known;
mod scopes;
mod skeleton;
#[cfg(test)]
mod tests;

pub use known::is_macro as is_known_macro;

use crate::source::{Module, Outline, Tokens};
use expansions::{Expansion, Expansions};
use scopes::{Scope, Scopes, Segments};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Why a module is not proved harmless. The text completes "it has …".
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    /// It is made to act on other modules, or can.
    Reaching(String),
    /// A macro that we know nothing of, which may be a typing error.
    Unknown(String),
}

#[derive(Serialize, Deserialize)]
struct Summary {
    expansions: Expansions,
    scopes: Scopes,
}

/// A summary of each file, by the digest of its text, so that an edit parses one file again.
#[derive(Default, Serialize, Deserialize)]
pub struct Analysis {
    files: BTreeMap<String, Summary>,
    /// In edition 2015, an import that starts with a plain name starts at the crate's root.
    pub imports_from_root: bool,
    /// What path dependencies call their macros. A glob import can bring any of them in.
    #[serde(skip)]
    pub local_macros: Vec<String>,
}

/// The parser recurses as deep as the source nests.
const PARSER_STACK_BYTES: usize = 256 << 20;

/// Ends a cycle of imports or macros.
const MOST_STEPS: usize = 16;

impl Analysis {
    /// Covers exactly the files of `outline` afterwards. Returns whether it had to parse any.
    pub fn update(&mut self, outline: &Outline) -> std::io::Result<bool> {
        self.files
            .retain(|digest, _| outline.modules.iter().any(|module| module.digest == *digest));
        let missing: Vec<_> = outline
            .modules
            .iter()
            .filter(|module| !self.files.contains_key(&module.digest))
            .collect();
        if missing.is_empty() {
            return Ok(false);
        }
        let summarise = |module: &&Module| {
            let tokens = Tokens::of(&module.text);
            let (expansions, scopes) = (Expansions::of(&tokens), Scopes::of(&module.text, &tokens));
            (module.digest.clone(), Summary { expansions, scopes })
        };
        std::thread::scope(|scope| {
            let parser = std::thread::Builder::new().stack_size(PARSER_STACK_BYTES);
            parser
                .spawn_scoped(scope, || self.files.extend(missing.iter().map(summarise)))
                .map(|_| true)
        })
    }

    /// The gravest doubt about the module at `index` with all that is inside it.
    pub fn doubt(&self, outline: &Outline, index: usize) -> Option<Doubt> {
        let members = index..outline.modules[index].end;
        let summary = |index: usize| &self.files[&outline.modules[index].digest];
        let scopes_of = |index| {
            let path = path_of(outline, index);
            summary(index)
                .scopes
                .all
                .iter()
                .map(move |scope| ([&path[..], &scope.inside].concat(), scope))
        };
        let scopes = members.clone().flat_map(scopes_of).collect();
        let family = Family { scopes, imports_from_root: self.imports_from_root };

        let mut doubts = Vec::new();
        for (path, scope) in &family.scopes {
            let is_own = |name: &Segments| family.defines(path, name, MOST_STEPS);
            let foreign = scope.impls.iter().filter(|block| !block.needs_one_of.iter().any(is_own));
            doubts.extend(
                foreign.map(|block| Doubt::Reaching(format!("an `impl` for `{}`", block.name))),
            );
        }
        for index in members {
            if outline.modules[index].declared.as_ref().is_none_or(|(_, line)| line.is_special) {
                doubts.push(Doubt::Reaching("an attribute on its `mod` line".into()));
            }
            if summary(index).scopes.is_opaque {
                doubts.push(Doubt::Reaching("code that could not be followed".into()));
            }
            let used = &summary(index).expansions.used;
            doubts.extend(
                used.iter().filter_map(|expansion| self.doubt_about(expansion, &mut Vec::new())),
            );
        }
        doubts.into_iter().min()
    }

    /// `seen` are the crate's own macros whose bodies have been looked at.
    fn doubt_about<'a>(&'a self, used: &'a Expansion, seen: &mut Vec<&'a str>) -> Option<Doubt> {
        let is_known = |name: &String, is_listed: fn(&str) -> bool| {
            is_listed(name)
                && !self.local_macros.contains(name)
                && !self.files.values().any(|file| file.scopes.rebound.contains(name))
        };
        let (name, is_item) = match used {
            Expansion::Reaching(what) => return Some(Doubt::Reaching(what.clone())),
            Expansion::Attribute(name) if is_known(name, known::is_attribute) => return None,
            Expansion::Derive(name) if is_known(name, known::is_derive) => return None,
            Expansion::Attribute(name) => return Some(Doubt::Unknown(format!("`#[{name}]`"))),
            Expansion::Derive(name) => return Some(Doubt::Unknown(format!("`#[derive({name})]`"))),
            Expansion::Macro { name, .. } if seen.contains(&name.as_str()) => return None,
            Expansion::Macro { name, is_item } => (name, *is_item),
        };
        // Any of the crate's macros by that name may be the one that is meant.
        let defined = self.files.values().flat_map(|file| &file.expansions.defined);
        let bodies: Vec<_> = defined
            .filter(|definition| definition.0 == *name)
            .map(|definition| &definition.1)
            .collect();
        if !bodies.is_empty() && is_known(name, |_| true) {
            seen.push(name);
            return bodies
                .into_iter()
                .flatten()
                .filter_map(|expansion| self.doubt_about(expansion, seen))
                .min();
        }
        match is_known(name, known::is_macro) {
            true => None,
            // Among items, a macro is there to define something.
            false if is_item && !name.contains("test") => {
                Some(Doubt::Reaching(format!("`{name}!`")))
            }
            false => Some(Doubt::Unknown(format!("`{name}!`"))),
        }
    }
}

/// The module's path from the crate's root.
fn path_of(outline: &Outline, index: usize) -> Segments {
    let Some((parent, line)) = &outline.modules[index].declared else { return Vec::new() };
    let inside = line.inside.iter().map(|name| name.to_string_lossy().into_owned());
    path_of(outline, *parent).into_iter().chain(inside).chain([line.name.clone()]).collect()
}

/// The scopes of a module and of all that is inside it, by their paths.
struct Family<'a> {
    scopes: Vec<(Segments, &'a Scope)>,
    imports_from_root: bool,
}

impl Family<'_> {
    /// Whether `name`, as written in the module `from`, is sure to be one of the family's types.
    fn defines(&self, from: &[String], name: &[String], steps: usize) -> bool {
        let Some((last, leading)) = name.split_last().filter(|_| steps > 0) else { return false };
        let Some(module) = self.module_at(from, leading) else { return false };
        let is_defined_in = |scope: &Scope| {
            let mut aliases = scope.aliases.iter().filter(|alias| alias.0 == *last).peekable();
            if scope.defines.contains(last) {
                true
            } else if aliases.peek().is_some() {
                let leads_here = |path: &Segments| self.defines(&module, path, steps - 1);
                aliases.all(|alias| {
                    alias.1.as_ref().is_some_and(|target| target.len() > 1 && leads_here(target))
                })
            } else {
                // Only from a module around it does a glob bring private names too.
                let globs = scope.globs.iter().filter_map(|glob| self.module_at(&module, glob));
                let mut outer = globs.filter(|glob| module.starts_with(glob) && *glob != module);
                !scope.calls_macros
                    && outer.any(|glob| self.defines(&glob, std::slice::from_ref(last), steps - 1))
            }
        };
        // With `cfg`, several modules can have one path.
        let mut scopes = self.scopes.iter().filter(|entry| entry.0 == module).peekable();
        scopes.peek().is_some() && scopes.all(|entry| is_defined_in(entry.1))
    }

    /// Where `path` leads from the module `from`. `None` if that may be another crate.
    fn module_at(&self, from: &[String], path: &[String]) -> Option<Segments> {
        let is_child = |name: &String| {
            let mut scopes = self.scopes.iter().filter(|entry| entry.0 == from);
            !self.imports_from_root && scopes.all(|entry| entry.1.modules.contains(name))
        };
        let mut module = from.to_vec();
        for (at, step) in path.iter().enumerate() {
            match step.as_str() {
                "crate" => module.clear(),
                "self" => {}
                "super" => drop(module.pop()?),
                _ if at == 0 && !is_child(step) => return None,
                _ => module.push(step.clone()),
            }
        }
        Some(module)
    }
}
