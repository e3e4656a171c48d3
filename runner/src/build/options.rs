//! What the user asked of the build.

use crate::failure::{Exit, Result, join};
use cargo_metadata::Package;
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub features: Vec<String>,
    pub all_features: bool,
    pub no_default_features: bool,
    pub cargo_profile: Option<String>,
    pub offline: bool,
    /// With overflow checks and debug assertions.
    pub checked: bool,
    pub debug_info: bool,
    /// Never leave a day out.
    pub full_build: bool,
    /// What comes of it cannot be taken back, so a day is left out only if the crate does not
    /// compile with it.
    pub is_final: bool,
    pub for_benchmark: bool,
    /// The crate's `#[test]`s are built, and no host.
    pub for_tests: bool,
    /// What gets debug info is not optimised, whatever the profile says.
    pub for_debugger: bool,
}

impl Options {
    pub fn profile(&self) -> &str {
        self.cargo_profile.as_deref().unwrap_or(match self {
            Self { for_benchmark: true, .. } => "bench",
            Self { for_tests: true, .. } => "test",
            Self { for_debugger: true, .. } => "dev",
            _ => "release",
        })
    }

    /// The profile and what we add to it. Builds that agree in this share their artifacts.
    pub fn mode(&self) -> String {
        let additions = [
            (self.checked, " checked"),
            (self.debug_info, " with debug info"),
            (self.for_debugger, ", unoptimised"),
        ];
        let additions = additions.into_iter().filter_map(|(is_on, words)| is_on.then_some(words));
        std::iter::once(self.profile()).chain(additions).collect()
    }

    /// The features of `package` to turn on, with `default` among them unless it is refused.
    pub fn features_of(&self, package: &Package) -> Result<BTreeSet<String>> {
        let own_prefix = format!("{}/", package.name);
        let asked = self.features.iter().flat_map(|list| list.split([',', ' ']));
        let mut features = BTreeSet::new();
        for feature in asked.filter(|feature| !feature.is_empty()) {
            let feature = feature.strip_prefix(&own_prefix).unwrap_or(feature);
            if !package.features.contains_key(feature) {
                let hint = match join(package.features.keys(), ", ") {
                    none if none.is_empty() => "declare it under [features] in Cargo.toml".into(),
                    known => format!("its features are: {known}"),
                };
                let message = format!("the package {} has no feature `{feature}`", package.name);
                return Err(Exit::Usage.because(message, hint));
            }
            features.insert(feature.to_owned());
        }
        let is_implied = |feature: &&String| {
            self.all_features || (*feature == "default" && !self.no_default_features)
        };
        features.extend(package.features.keys().filter(is_implied).cloned());
        Ok(features)
    }
}
