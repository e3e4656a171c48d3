//! Why dependencies are being compiled, which is what makes a build long.

use super::Builder;
use crate::failure::Result;
use crate::os::files;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// Each profile that has been built, with the manifest and lock file that it was built from.
type Built = BTreeMap<String, String>;

impl Builder<'_> {
    fn built_note(&self) -> PathBuf {
        self.folders.home.join("built.json")
    }

    pub(super) fn reason_to_wait(&self) -> String {
        let built = files::recall(&self.built_note()).unwrap_or_default();
        format!(
            "compiling dependencies, {}",
            reason(&built, self.options.profile(), &self.origin.borrow())
        )
    }

    pub(super) fn note_built(&self) -> Result<()> {
        let mut built: Built = files::recall(&self.built_note()).unwrap_or_default();
        built.insert(self.options.profile().to_owned(), self.origin.borrow().clone());
        self.on_disk(files::remember(&self.built_note(), &built))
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
