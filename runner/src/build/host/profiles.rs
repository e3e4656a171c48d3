//! The user's profiles as the host must have them, and what we add for one build.

use super::local;
use super::program::PACKAGE;
use crate::build::options::Options;
use crate::build::request::UserPackage;
use crate::puzzle::Day;
use toml::{Table, Value};
use toml_edit::Key;

/// Copies the workspace's `[profile]` table for the host.
///
/// `package."*"` spares workspace members, but to the host the user's crates are dependencies like
/// any other. So each of the `members` gets back, by name, the value that the profile itself has.
pub fn for_host(profiles: &Table, members: &[&str], in_use: &str) -> Table {
    let mut copied = profiles.clone();
    // Before it was built in, cargo refused a manifest that so much as names `debug`.
    let built_in = ["bench", "test"].into_iter().chain((in_use == "debug").then_some(in_use));
    // A profile inherits `"*"`, but may set its own value for the members.
    for name in profiles.keys().map(String::as_str).chain(built_in) {
        let starred = lineage(profiles, name).filter_map(|profile| overrides(profile, "*"));
        for setting in starred.flat_map(Table::keys) {
            for member in members {
                if let Some(value) = effective(profiles, name, member, setting) {
                    let profile = child(&mut copied, name);
                    child(child(profile, "package"), member).insert(setting.clone(), value);
                }
            }
        }
    }
    copied
}

fn child<'a>(table: &'a mut Table, key: &str) -> &'a mut Table {
    if !table.get(key).is_some_and(Value::is_table) {
        table.insert(key.to_owned(), Table::new().into());
    }
    table[key].as_table_mut().expect("it was just made a table")
}

fn overrides<'a>(profile: &'a Table, package: &str) -> Option<&'a Table> {
    profile.get("package")?.get(package)?.as_table()
}

/// The names of a profile and of those it inherits from, nearest first.
fn ancestry<'a>(profiles: &'a Table, name: &'a str) -> impl Iterator<Item = &'a str> {
    let parent = |&name: &&'a str| {
        let stated = profiles.get(name).and_then(|profile| profile.get("inherits")?.as_str());
        stated.or(match name {
            "bench" => Some("release"),
            "debug" | "test" => Some("dev"),
            _ => None,
        })
    };
    // The bound ends a cycle, which cargo reports.
    std::iter::successors(Some(name), parent).take(profiles.len() + 2)
}

fn lineage<'a>(profiles: &'a Table, name: &'a str) -> impl Iterator<Item = &'a Table> {
    ancestry(profiles, name).filter_map(|name| profiles.get(name)?.as_table())
}

/// What the user's manifest sets for a workspace member.
fn stated(profiles: &Table, name: &str, member: &str, setting: &str) -> Option<Value> {
    let by_name = lineage(profiles, name).filter_map(|profile| overrides(profile, member));
    by_name.chain(lineage(profiles, name)).find_map(|table| table.get(setting)).cloned()
}

/// As [`stated`], or else cargo's default.
fn effective(profiles: &Table, name: &str, member: &str, setting: &str) -> Option<Value> {
    let is_dev = ancestry(profiles, name).any(|name| name == "dev");
    stated(profiles, name, member, setting).or(match setting {
        "opt-level" => Some(if is_dev { 0 } else { 3 }.into()),
        "codegen-units" => Some(if is_dev { 256 } else { 16 }.into()),
        "debug" | "debug-assertions" | "overflow-checks" | "incremental" => Some(is_dev.into()),
        "strip" => Some(false.into()),
        _ => None,
    })
}

/// How the profiles name the package, which may be with its version. Cargo refuses a second name.
pub fn key_of<'a>(profiles: &'a Table, package: &'a str) -> &'a str {
    let tables = profiles.values().filter_map(|profile| profile.get("package")?.as_table());
    let names_it = |key: &&String| {
        key.rsplit('#').next().and_then(|it| it.split(['@', ':']).next()) == Some(package)
    };
    tables.flat_map(Table::keys).find(names_it).map_or(package, String::as_str)
}

/// The `--config` values for one build, narrowed to `day` or whole.
///
/// None of them reaches a downloaded crate, so those are compiled once for all modes.
pub fn settings(user: &UserPackage, manifest: &Table, day: Option<Day>) -> Vec<String> {
    let UserPackage { options, package, metadata, .. } = user;
    let none = Table::new();
    let profiles = manifest.get("profile").and_then(Value::as_table).unwrap_or(&none);
    let set = |package: &str, setting: &str| {
        let keys = [options.profile(), key_of(profiles, package)].map(Key::new);
        format!("profile.{}.package.{}.{setting}", keys[0], keys[1])
    };
    let mut forced = Vec::new();
    if options.checked {
        forced.extend(["overflow-checks=true", "debug-assertions=true"]);
    }
    if options.debug_info {
        forced.extend(["debug=true", "strip=false"]);
    }
    let mut settings = Vec::new();
    if !forced.is_empty() {
        let local = local::path_dependencies(package, &metadata.packages);
        for name in local.iter().map(String::as_str).chain([&package.name, PACKAGE]) {
            settings.extend(forced.iter().map(|setting| set(name, setting)));
        }
    }
    if is_incremental_by_default(profiles, options, &package.name) {
        // An edit seldom changes the host's own code, which then is only linked again.
        settings.extend([&package.name, PACKAGE].map(|name| set(name, "incremental=true")));
    }
    // The host is a few lines, which take longer to split and join than to compile.
    if !options.for_benchmark {
        settings.push(set(PACKAGE, "codegen-units=1"));
    }
    // Cargo keeps separate artifacts for each distinct profile, and passes this setting to rustc
    // only if rustc knows the value. So it gives each day a cache of its own and changes no code.
    settings.extend(day.map(|day| set(&package.name, &format!("split-debuginfo=\"day{day}\""))));
    settings
}

/// A run is compiled incrementally unless the user has said whether it should be.
fn is_incremental_by_default(profiles: &Table, options: &Options, package: &str) -> bool {
    let variable =
        |name: &str| format!("CARGO_PROFILE_{}_INCREMENTAL", name.to_uppercase().replace('-', "_"));
    !options.for_benchmark
        && stated(profiles, options.profile(), key_of(profiles, package), "incremental").is_none()
        && ancestry(profiles, options.profile())
            .all(|name| std::env::var_os(variable(name)).is_none())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_star_override_spares_members() {
        let profiles = toml::toml! {
            [release]
            opt-level = 2
            package."*" = { opt-level = 1, overflow-checks = true }
            package.tuned = { opt-level = "s" }
            [bench]
            opt-level = 3
        };
        let copied = for_host(&profiles, &["plain", "tuned"], "release");
        let value = |profile: &str, member: &str, setting: &str| {
            copied[profile]["package"][member][setting].to_string()
        };
        assert_eq!(value("release", "plain", "opt-level"), "2");
        assert_eq!(value("release", "plain", "overflow-checks"), "false");
        assert_eq!(value("bench", "plain", "opt-level"), "3");
        assert_eq!(value("bench", "tuned", "opt-level"), "\"s\"");
        assert_eq!(value("release", "*", "opt-level"), "1");
    }

    #[test]
    fn debug_inherits_dev_and_is_named_only_when_it_is_used() {
        let profiles = toml::toml! { dev.package."*".opt-level = 3 };
        let copied = for_host(&profiles, &["a"], "debug");
        assert_eq!(copied["debug"]["package"]["a"]["opt-level"], 0.into());
        assert!(!for_host(&profiles, &["a"], "dev").contains_key("debug"));
    }

    #[test]
    fn runs_are_incremental_unless_the_profile_speaks() {
        let is_incremental = |profiles: Table, for_benchmark| {
            let options = Options { for_benchmark, ..Options::default() };
            is_incremental_by_default(&profiles, &options, "a")
        };
        assert!(is_incremental(Table::new(), false));
        assert!(!is_incremental(Table::new(), true));
        assert!(!is_incremental(toml::toml! { release.incremental = false }, false));
        let by_version = toml::toml! { release.package."a@0.1.0".incremental = false };
        assert_eq!(["a", "b"].map(|name| key_of(&by_version, name)), ["a@0.1.0", "b"]);
        assert!(!is_incremental(by_version, false));
    }
}
