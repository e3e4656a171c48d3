//! Whether a build stops at an overflow, as far as its manifest tells. It decides only on a hint.

use toml::{Table, Value};

/// `manifest` is that of the workspace's root.
pub fn is_checked(manifest: &Table, profile: &str, package: &str) -> bool {
    let table = |name: &str| manifest.get("profile")?.get(name);
    let parent = |&name: &&str| match name {
        "bench" => Some("release"),
        "test" => Some("dev"),
        _ => table(name)?.get("inherits")?.as_str(),
    };
    // The bound ends a cycle, which cargo reports.
    let lineage: Vec<_> = std::iter::successors(Some(profile), parent).take(16).collect();
    let profiles = || lineage.iter().filter_map(|name| table(name));
    let by_name = profiles().filter_map(|it| it.get("package")?.get(package));
    let stated = by_name.chain(profiles()).find_map(|it| it.get("overflow-checks"));
    stated.and_then(Value::as_bool).unwrap_or(lineage.contains(&"dev"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_setting_counts() {
        let manifest = toml::toml! {
            [profile.release]
            overflow-checks = true
            package.lax.overflow-checks = false
            [profile.fast]
            inherits = "release"
        };
        assert!(is_checked(&manifest, "fast", "a") && !is_checked(&manifest, "fast", "lax"));
        assert!(
            is_checked(&Table::new(), "test", "a") && !is_checked(&Table::new(), "release", "a")
        );
    }
}
