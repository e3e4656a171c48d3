//! The files of a repository that a layout is told from.

use std::path::Path;

/// A folder with more entries than this is no repository of puzzles, and is not read to its end.
const MOST_ENTRIES: usize = 20_000;

pub struct ListedFile {
    /// From the root, with `/` on every system.
    pub path: String,
    /// In bytes. It is not looked up for source files.
    pub size: u64,
}

/// In order, without hidden files, build output and other repositories.
pub fn list(root: &Path) -> Vec<ListedFile> {
    let (mut files, mut seen) = (Vec::new(), 0);
    let mut folders = std::collections::VecDeque::from([String::new()]);
    while let Some(folder) = folders.pop_front().filter(|_| seen < MOST_ENTRIES) {
        let entries = root.join(&folder).read_dir().into_iter().flatten().flatten();
        let entries: Vec<_> = entries.map(|entry| (entry.file_name(), entry)).collect();
        seen += entries.len();
        let has = |wanted: &str| entries.iter().any(|(name, _)| name == wanted);
        // A submodule may hold the inputs, but another project does not.
        if !folder.is_empty() && (has("CACHEDIR.TAG") || (has(".git") && has("Cargo.toml"))) {
            continue;
        }
        for (name, entry) in &entries {
            let Some(name) = name.to_str().filter(|name| !is_passed_over(name)) else { continue };
            let path = format!("{folder}{name}");
            let kind = entry.file_type();
            if kind.as_ref().is_ok_and(|it| it.is_dir()) {
                folders.push_back(path + "/");
            } else if name.ends_with(".rs") || name == "Cargo.toml" {
                files.push(ListedFile { path, size: 0 });
            } else if let Ok(metadata) = entry.path().metadata() {
                // Inputs are often a link to a private folder.
                if metadata.is_dir() && is_for_data(name) {
                    folders.push_back(path + "/");
                } else if metadata.is_file() {
                    files.push(ListedFile { path, size: metadata.len() });
                }
            }
        }
    }
    files.sort_unstable_by(|a, b| a.path.cmp(&b.path));
    files
}

fn is_passed_over(name: &str) -> bool {
    name.starts_with('.') || ["target", "node_modules", "sealed"].contains(&name)
}

fn is_for_data(name: &str) -> bool {
    name.contains("input") || name == "data"
}
