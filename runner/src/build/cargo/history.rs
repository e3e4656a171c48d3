//! Why dependencies are being compiled, which is what makes a build long.

use crate::os::files;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Each profile that has been built, with the manifest and lock file that it was built from.
type Built = BTreeMap<String, String>;

pub struct BuildHistory<'a> {
    path: PathBuf,
    profile: &'a str,
    /// A digest of the manifest and lock file of this build.
    origin: String,
}

impl<'a> BuildHistory<'a> {
    pub fn new(folder: &Path, profile: &'a str, origin: String) -> Self {
        Self { path: folder.join("built.json"), profile, origin }
    }

    pub fn reason_to_wait(&self) -> String {
        let built = files::recall(&self.path).unwrap_or_default();
        format!("compiling dependencies, {}", reason(&built, self.profile, &self.origin))
    }

    pub fn add_this_build(&self) -> std::io::Result<()> {
        let mut built: Built = files::recall(&self.path).unwrap_or_default();
        built.insert(self.profile.to_owned(), self.origin.clone());
        files::remember(&self.path, &built)
    }
}

fn reason(built: &Built, profile: &str, origin: &str) -> String {
    match (built.get(profile), built.keys().next()) {
        (_, None) => "as this is the first build; later ones reuse them".into(),
        (None, Some(other)) if built[other] == origin => {
            format!("once, as the profile `{profile}` has other settings for them than `{other}`")
        }
        (Some(last), _) if last == origin => "as the compiler or its flags have changed".into(),
        _ => "as Cargo.toml, Cargo.lock or the features have changed".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reason_is_what_differs_from_the_last_build() {
        let built = Built::from([("release".into(), "a".into())]);
        assert!(reason(&Built::new(), "release", "a").contains("first build"));
        assert!(reason(&built, "bench", "a").contains("`bench` has other settings"));
        assert!(reason(&built, "release", "b").contains("Cargo.toml"));
        assert!(reason(&built, "release", "a").contains("compiler"));
    }
}
