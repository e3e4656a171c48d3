//! What we add to the player's profile for one build.
//!
//! Each setting names a local package, so downloaded crates are compiled once for all modes.

use super::mirror::Manifest;
use super::options::Options;
use super::request::UserCrate;
use toml::{Table, Value};
use toml_edit::Key;

/// The values for cargo's `--config`.
pub fn settings(user: &UserCrate) -> Vec<String> {
    let root = user.packages.manifests.first().and_then(|root| root.table.get("profile"));
    let own = root.and_then(Value::as_table).cloned().unwrap_or_default();
    let profile = Profile { all: user.config.merged("profile", own), options: &user.options };
    let local = user.local_packages().into_iter();
    local.flat_map(|package| profile.settings(package, package.folder == user.root)).collect()
}

struct Profile<'a> {
    /// The `[profile]` table.
    all: Table,
    options: &'a Options,
}

impl Profile<'_> {
    fn settings(&self, package: &Manifest, has_the_day: bool) -> Vec<String> {
        let (options, name) = (self.options, self.key_of(package.name().unwrap_or_default()));
        let is_open =
            |setting| !options.for_benchmark && !self.states(name, package.is_member, setting);
        let settings = [
            ("overflow-checks=true", options.checked || is_open("overflow-checks")),
            ("debug-assertions=true", options.checked),
            ("debug=true", options.debug_info),
            ("strip=false", options.debug_info),
            ("opt-level=0", options.debug_info && options.for_debugger),
            ("incremental=true", has_the_day && is_open("incremental")),
        ];
        let [profile, name] = [options.profile(), name].map(Key::new);
        let chosen = settings.into_iter().filter(|(_, is_on)| *is_on);
        chosen.map(|(setting, _)| format!("profile.{profile}.package.{name}.{setting}")).collect()
    }

    /// The name of the profile in use, and of those that it inherits from.
    fn ancestry(&self) -> impl Iterator<Item = &str> {
        let parent = |&name: &&str| match name {
            "bench" => Some("release"),
            "debug" | "test" => Some("dev"),
            _ => self.all.get(name)?.get("inherits")?.as_str(),
        };
        // The bound ends a cycle, which cargo reports.
        std::iter::successors(Some(self.options.profile()), parent).take(self.all.len() + 2)
    }

    /// Whether the player has chosen a value. `package."*"` spares the workspace's members.
    fn states(&self, package: &str, is_member: bool, setting: &str) -> bool {
        self.ancestry().any(|name| {
            let variable =
                format!("CARGO_PROFILE_{name}_{setting}").to_uppercase().replace('-', "_");
            let profile = self.all.get(name);
            let of = |package: &str| profile?.get("package")?.get(package);
            let tables = [profile, of(package), of("*").filter(|_| !is_member)];
            std::env::var_os(variable).is_some()
                || tables.into_iter().flatten().any(|table| table.get(setting).is_some())
        })
    }

    /// How the profiles name the package, which may be with its version. Cargo refuses a second name.
    fn key_of<'a>(&'a self, package: &'a str) -> &'a str {
        let tables = self.all.values().filter_map(|profile| profile.get("package")?.as_table());
        let names_it = |key: &&String| {
            key.rsplit('#').next().and_then(|spec| spec.split(['@', ':']).next()) == Some(package)
        };
        tables.flat_map(Table::keys).find(names_it).map_or(package, String::as_str)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_checks_overflow_and_is_incremental_unless_the_profile_speaks() {
        let added = |profiles: &str, is_member, options: &Options| {
            let table = toml::toml! { package.name = "a" };
            let package = Manifest { folder: "a".into(), text: String::new(), table, is_member };
            let settings =
                Profile { all: profiles.parse().unwrap(), options }.settings(&package, true);
            settings.join(" ").replace(&format!("profile.{}.package.", options.profile()), "")
        };
        let (run, both) = (&Options::default(), "a.overflow-checks=true a.incremental=true");
        let star = "release.package.'*'.overflow-checks = false";
        assert_eq!(added("", true, run), both);
        assert_eq!(added(star, true, run), both);
        assert_eq!(added(star, false, run), "a.incremental=true");
        assert_eq!(
            added("release = { overflow-checks = false, incremental = false }", true, run),
            ""
        );
        let by_version = "release.package.'a@0.1.0'.incremental = false";
        assert_eq!(added(by_version, true, run), "\"a@0.1.0\".overflow-checks=true");

        let fast = &Options { cargo_profile: Some("fast".into()), ..Options::default() };
        let inherited = "release.overflow-checks = false\nfast.inherits = 'release'";
        assert_eq!(added(inherited, true, fast), "a.incremental=true");
        assert_eq!(added("", true, &Options { for_benchmark: true, ..Options::default() }), "");
    }
}
