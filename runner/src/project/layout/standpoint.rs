//! Where the player stands in a repository, which decides between several sets of days.

use super::detect::Surroundings;
use super::mentions;
use crate::puzzle::Year;
use crate::source::Outline;
use std::path::Path;

pub struct Standpoint<'a> {
    pub root: &'a Path,
    /// The year that was asked for.
    pub year: Option<Year>,
    /// The folder of the package that the player stands in, from the root.
    pub package: Option<String>,
    /// Those of all members of its workspace.
    pub members: Vec<String>,
}

impl Surroundings for Standpoint<'_> {
    fn year(&self) -> Option<Year> {
        self.year
    }

    fn nearness(&self, path: &str) -> u8 {
        let package = path.rsplit_once("src/").map(|(package, _)| package.trim_end_matches('/'));
        let is_member = self.members.iter().any(|member| Some(member.as_str()) == package);
        u8::from(is_member) + u8::from(is_member && self.package.as_deref() == package)
    }

    fn is_compiled(&self, path: &str) -> bool {
        let path = self.root.join(path);
        let mut manifests = path.ancestors().map(|folder| folder.join("Cargo.toml"));
        let Some(manifest) = manifests.find(|manifest| manifest.is_file()) else { return false };
        let has_it = |root: &&str| {
            let root = manifest.with_file_name(root);
            root == path || Outline::read(&root).module_of(&path).is_some()
        };
        path.starts_with(manifest.with_file_name("src/bin"))
            || ["src/lib.rs", "src/main.rs"].iter().any(has_it)
    }

    fn uses_module(&self, path: &str, module: &str) -> bool {
        mentions::uses_module(&self.root.join(path), module)
    }
}
