//! The user's own folders. Environment variables can move each of them on every system, which is
//! how the end-to-end tests keep away from the developer's token. Unit tests get a made-up home.

use directories::BaseDirs;
use std::path::{Path, PathBuf};
use std::{env, fs};

#[cfg(test)]
thread_local! {
    /// For a test that may not share its home with the others.
    pub static HOME_OF_THIS_TEST: std::cell::RefCell<Option<PathBuf>> = Default::default();
}

/// `None` for a user who has none.
pub fn home() -> Option<PathBuf> {
    find("USERPROFILE", BaseDirs::home_dir)
}

/// Where programs keep this user's settings.
pub fn config() -> Option<PathBuf> {
    find("APPDATA", BaseDirs::config_dir)
}

/// Where cargo-aoc keeps its settings, and so the token that both tools share.
pub fn cargo_aoc_config() -> Option<PathBuf> {
    Some(config()?.join(cargo_aoc_subfolder()?))
}

fn cargo_aoc_subfolder() -> Option<PathBuf> {
    if cfg!(windows) {
        // `directories` would ask the system, which can fail once USERPROFILE has been moved.
        return Some(["gobanos", "cargo-aoc", "config"].iter().collect());
    }
    let folders = directories::ProjectDirs::from("com.github", "gobanos", "cargo-aoc")?;
    Some(folders.project_path().to_owned())
}

/// Where this user's processes share what can be lost without harm.
pub fn cache() -> PathBuf {
    let usual = find("LOCALAPPDATA", BaseDirs::cache_dir).map(|folder| folder.join("aoc-sleigh"));
    let usable = usual.filter(|folder| fs::create_dir_all(folder).is_ok());
    usable.unwrap_or_else(|| env::temp_dir().join("aoc-sleigh"))
}

/// `directories` heeds the variables of Unix, but not those of Windows.
fn find(windows_variable: &str, usual: fn(&BaseDirs) -> &Path) -> Option<PathBuf> {
    #[cfg(test)]
    if let Some(home) = HOME_OF_THIS_TEST.with_borrow(Clone::clone) {
        return Some(home.join(windows_variable));
    }
    if cfg!(test) {
        // Beside the test's executable, and so inside the target folder.
        let homes = env::current_exe().ok()?.with_extension("homes");
        return Some(homes.join(std::process::id().to_string()).join(windows_variable));
    }
    let chosen = env::var_os(windows_variable).filter(|_| cfg!(windows)).map(PathBuf::from);
    let chosen = chosen.filter(|folder| folder.is_absolute());
    chosen.or_else(|| BaseDirs::new().map(|folders| usual(&folders).to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unit_tests_never_see_the_developers_folders() {
        let target = env::current_exe().unwrap().with_file_name("");
        for folder in [home(), config(), cargo_aoc_config(), Some(cache())] {
            assert!(folder.unwrap().starts_with(&target));
        }
    }

    #[test]
    fn the_token_stays_where_cargo_aoc_looks() {
        let theirs = directories::ProjectDirs::from("com.github", "gobanos", "cargo-aoc").unwrap();
        let ours = BaseDirs::new().unwrap().config_dir().join(cargo_aoc_subfolder().unwrap());
        assert_eq!(ours, theirs.config_dir());
    }
}
