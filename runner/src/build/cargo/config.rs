//! The parts of cargo's configuration that we must know ourselves. Cargo reads the rest, and says
//! what is wrong with a file that cannot be read here.

use crate::os::folders;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use toml::{Table, Value};

/// Ends a cycle of includes, which cargo reports.
const DEEPEST_INCLUDE: usize = 8;

#[derive(Clone)]
pub struct Config {
    /// Each file with its content, the one that wins first. A missing file is empty.
    files: Vec<(PathBuf, Table)>,
}

fn cargo_home() -> PathBuf {
    let given = env::var_os("CARGO_HOME").filter(|home| !home.is_empty());
    let home = given.map(PathBuf::from).or_else(|| Some(folders::home()?.join(".cargo")));
    home.and_then(|home| std::path::absolute(home).ok()).unwrap_or_else(|| ".cargo".into())
}

impl Config {
    /// What cargo sees when it runs in `folder`.
    pub fn of(folder: &Path) -> Self {
        let mut config = Self { files: Vec::new() };
        for folder in folder.ancestors().map(|outer| outer.join(".cargo")).chain([cargo_home()]) {
            let old_name = Some(folder.join("config")).filter(|path| path.is_file());
            config.add(old_name.unwrap_or_else(|| folder.join("config.toml")), DEEPEST_INCLUDE);
        }
        config
    }

    /// A file wins over those that it includes, and a later one of those over an earlier.
    fn add(&mut self, path: PathBuf, depth: usize) {
        let text = std::fs::read_to_string(&path).unwrap_or_default();
        let table: Table = text.parse().unwrap_or_default();
        let includes = table.get("include").and_then(Value::as_array).into_iter().flatten();
        let includes: Vec<_> = includes
            .filter_map(|include| include.as_str().or_else(|| include.get("path")?.as_str()))
            .map(|relative| path.with_file_name("").join(relative))
            .collect();
        self.files.push((path, table));
        for path in includes.into_iter().rev().filter(|_| depth > 0) {
            self.add(path, depth - 1);
        }
    }

    /// The setting, and the folder that a relative path in it starts from.
    fn find(&self, keys: &[&str]) -> Option<(&Value, &Path)> {
        self.files.iter().find_map(|(path, table)| {
            let value = keys[1..].iter().try_fold(table.get(keys[0])?, |value, key| value.get(key));
            Some((value?, path.parent()?.parent()?))
        })
    }

    /// A setting such as `build.rustc`, which a variable overrides.
    fn text(&self, keys: &[&str]) -> Option<(String, PathBuf)> {
        let variable = format!("CARGO_{}", keys.join("_").to_uppercase().replace('-', "_"));
        let given =
            env::var(variable).ok().map(|text| (text, env::current_dir().unwrap_or_default()));
        given.or_else(|| {
            self.find(keys).and_then(|(entry, base)| Some((entry.as_str()?.into(), base.into())))
        })
    }

    pub fn path(&self, keys: &[&str]) -> Option<PathBuf> {
        self.text(keys).map(|(text, base)| base.join(text))
    }

    /// `build.rustc` or one of its wrappers. A bare name is looked up on the `PATH`.
    pub fn tool(&self, name: &str) -> Option<PathBuf> {
        let direct = env::var(name.to_uppercase().replace('-', "_")).ok();
        let direct = direct.map(|text| (text, env::current_dir().unwrap_or_default()));
        let (text, base) = direct.or_else(|| self.text(&["build", name]))?;
        let is_path = text.contains(std::path::is_separator);
        (!text.is_empty()).then(|| if is_path { base.join(text) } else { text.into() })
    }

    /// The variables of `[env]` that apply.
    pub fn environment(&self) -> Vec<(String, OsString)> {
        let all = self.merged("env", Table::new());
        let variable = |(name, setting): (&String, &Value)| {
            let is_on = |flag| setting.get(flag).and_then(Value::as_bool) == Some(true);
            let text = setting.get("value").unwrap_or(setting).as_str()?;
            let value = match is_on("relative") {
                true => self.find(&["env", name, "value"])?.1.join(text).into(),
                false => text.into(),
            };
            (is_on("force") || env::var_os(name).is_none()).then(|| (name.clone(), value))
        };
        all.iter().filter_map(variable).collect()
    }

    /// The table `section` of every file, laid over `base`.
    pub fn merged(&self, section: &str, mut base: Table) -> Table {
        let tables = self.files.iter().rev().filter_map(|file| file.1.get(section)?.as_table());
        tables.for_each(|table| lay_over(&mut base, table));
        base
    }
}

fn lay_over(base: &mut Table, top: &Table) {
    for (key, value) in top {
        match (base.get_mut(key), value) {
            (Some(Value::Table(base)), Value::Table(top)) => lay_over(base, top),
            _ => drop(base.insert(key.clone(), value.clone())),
        }
    }
}

/// What a program that cargo starts in `folder` would find in the variable `name`.
pub fn configured_variable(folder: &Path, name: &str) -> Option<String> {
    let configured =
        Config::of(folder).environment().into_iter().find(|variable| variable.0 == name);
    configured.map(|variable| variable.1).or_else(|| env::var_os(name))?.into_string().ok()
}

/// The target directory that a workspace in `root` would have.
pub fn target_folder_for(root: &Path) -> PathBuf {
    let given = env::var_os("CARGO_TARGET_DIR").and_then(|folder| std::path::absolute(folder).ok());
    given.or_else(|| Config::of(root).path(&["build", "target-dir"])).unwrap_or(root.join("target"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::folder_with;

    #[test]
    fn nearer_files_and_later_includes_win() {
        let folder = folder_with(&[
            (
                ".cargo/config.toml",
                "[env]\nT_A = 'far'\nT_D = 'far'\n[profile.release]\nlto = true",
            ),
            ("p/.cargo/config.toml", "include = ['a.toml', { path = 'b.toml' }]\nenv.T_A = 'own'"),
            ("p/.cargo/a.toml", "include = ['a.toml']\n[env]\nT_A = 'a'\nT_B = 'a'\nPATH = 'a'"),
            ("p/.cargo/b.toml", "[env]\nT_B = 'b'\nT_C = { value = 'c', relative = true }"),
        ]);
        let package = folder.path().join("p");
        let config = Config::of(&package);
        let mut environment = config.environment();
        environment.retain(|(name, _)| name.starts_with("T_") || name == "PATH");
        let values: Vec<PathBuf> =
            environment.into_iter().map(|variable| variable.1.into()).collect();
        assert_eq!(values, ["own".into(), "b".into(), package.join("c"), "far".into()]);
        let profiles =
            config.merged("profile", toml::toml! { release = { lto = false, debug = 1 } });
        assert_eq!(profiles["release"]["lto"], true.into());
        assert_eq!(profiles["release"]["debug"], 1.into());
    }
}
