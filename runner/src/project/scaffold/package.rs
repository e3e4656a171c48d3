//! Gives a new day or year its package, and that its place in the workspace.

use super::manifest;
use super::model::{Model, crate_targets};
use super::plan::Plan;
use crate::os::path::shown;
use std::path::Path;

const MANIFEST: &str = "Cargo.toml";

impl Model {
    /// Settles what the new package and its library are called, so that code can name them.
    pub fn name_package(&mut self) -> String {
        let (old, folder) = (self.package.name.to_string(), self.moved(self.package_root()));
        if folder == self.package_root() {
            return old;
        }
        let is_taken = |name: &str| {
            let is_other =
                |member: &&cargo_metadata::Package| !member.manifest_path.starts_with(&folder);
            self.shares_workspace()
                && self.members.iter().filter(is_other).any(|member| *member.name == name)
        };
        let (renumbered, to) = (self.numbers.name(&old), self.numbers.to);
        let name = match (self.owns(self.package_root()), renumbered == old) {
            // A package that is named for its puzzle's title.
            (true, true) if !self.numbers.is_new_year() => format!("day{}", to.day),
            (false, true) if self.shares_workspace() => {
                crate::project::locate::package_name(to.year)
            }
            _ => renumbered,
        };
        let name = if is_taken(&name) { format!("{name}-{}", to.year) } else { name };
        self.numbers.rename(&old, &name);
        name
    }

    /// Whether the new package belongs to the model's workspace, and does not start its own.
    pub fn shares_workspace(&self) -> bool {
        self.is_joining || self.moved(&self.workspace_root) == self.workspace_root
    }

    /// Plans what the manifests lack. The sources are in the `plan` by now.
    pub fn plan_manifests(&self, name: &str, plan: &mut Plan) {
        let (old, new) = (self.package_root(), self.moved(self.package_root()));
        let rename = |text: &str| shown(&self.numbers.path(text.as_ref()));
        if old == new {
            let programs = crate_targets(&self.package)
                .filter(|target| target.is_bin() && self.owns(target.src_path.as_ref()));
            for program in programs {
                let text = plan
                    .read(&old.join(MANIFEST))
                    .filter(|_| plan.has(&self.moved(program.src_path.as_ref())));
                if let Some(text) =
                    text.and_then(|text| manifest::add_program(&text, &program.name, &rename))
                {
                    plan.edit("its [[bin]] to", &old.join(MANIFEST), text);
                }
            }
            return;
        }
        let root = if self.shares_workspace() {
            self.workspace_root.clone()
        } else {
            self.moved(&self.workspace_root)
        };
        for (from, to) in [(old, &new), (&self.workspace_root, &root)] {
            let has_target = |name: &str| {
                crate_targets(&self.package).any(|target| {
                    target.name == name && plan.has(&self.moved(target.src_path.as_ref()))
                })
            };
            let copy = manifest::Copy {
                from,
                to,
                name,
                is_root: *to == root,
                rename: &rename,
                has_target: &has_target,
            };
            if let Some(text) = plan.read(&from.join(MANIFEST)).and_then(|text| copy.of(&text)) {
                plan.create(&to.join(MANIFEST), text);
            }
        }
        join(&new, &root, plan);
        let dependents = self.dependents().map(|member| member.manifest_path.clone().into());
        for path in dependents.chain([root.join(MANIFEST)]).filter(|_| self.owns(old)) {
            let text = plan
                .read(&path)
                .and_then(|text| manifest::add_dependency(&text, &self.package.name, &rename));
            text.into_iter().for_each(|text| plan.edit("it as a dependency to", &path, text));
        }
        // A glob must not take a workspace for a member.
        let outer = self.workspace_root.join(MANIFEST);
        if let (Ok(below), Some(text)) =
            (root.strip_prefix(&self.workspace_root).map(shown), plan.read(&outer))
            && !below.is_empty()
            && manifest::is_listed(&text, "members", &below)
            && !manifest::is_listed(&text, "exclude", &below)
            && let Some(text) = manifest::add_to_list(&text, "exclude", &below)
        {
            plan.edit("it to `exclude` in", &outer, text);
        }
    }
}

/// Makes `folder` a member of the workspace at `root`, unless its lists have it, or it is its own.
pub fn join(folder: &Path, root: &Path, plan: &mut Plan) {
    let (path, Ok(name)) = (root.join(MANIFEST), folder.strip_prefix(root).map(shown)) else {
        return;
    };
    let is_root = plan
        .read(&folder.join(MANIFEST))
        .is_some_and(|text| text.lines().any(|line| line.starts_with("[workspace")));
    let text = plan.read(&path).filter(|text| {
        !is_root
            && !name.is_empty()
            && !["members", "exclude"].iter().any(|key| manifest::is_listed(text, key, &name))
    });
    if let Some(text) = text.and_then(|text| manifest::add_to_list(&text, "members", &name)) {
        plan.edit("it to the workspace in", &path, text);
    }
}
