//! Keeps an interrupted compilation from poisoning the next.
//!
//! rustc's incremental cache does not survive an interruption of code generation: later builds
//! then link objects that do not belong together. So each unit gets a cache of its own, which is
//! thrown away unless its last compilation is known to have left it whole.

use super::call::Call;
use std::path::{Path, PathBuf};
use std::{fs, io};

pub struct Cache(PathBuf);

impl Cache {
    /// Points `call`, if it is incremental, at a cache that is safe to interrupt.
    pub fn take_over(call: &mut Call) -> io::Result<Option<Self>> {
        const OPTION: &str = "incremental=";
        let mut options = call.arguments.iter().enumerate();
        let found = options.find_map(|(at, option)| Some((at, option.strip_prefix(OPTION)?)));
        let Some((at, parent)) = found else { return Ok(None) };
        let cache = Self::open(parent.as_ref(), &call.unit())?;
        call.arguments[at] = format!("{OPTION}{}", cache.0.display());
        Ok(Some(cache))
    }

    fn open(parent: &Path, unit: &str) -> io::Result<Self> {
        let cache = Self(parent.join(unit));
        if cache.in_use().exists() && cache.0.exists() {
            fs::remove_dir_all(&cache.0)?;
        }
        fs::create_dir_all(parent)?;
        fs::write(cache.in_use(), "")?;
        Ok(cache)
    }

    /// Beside the cache, so that it outlasts a removal that is itself interrupted.
    fn in_use(&self) -> PathBuf {
        self.0.with_extension("in-use")
    }

    /// `code` is rustc's exit code. An error in the source comes too early to do harm, unlike a
    /// full disk.
    pub fn close(self, code: Option<i32>, has_source_error: bool) -> io::Result<()> {
        let is_whole = code == Some(0) || (code == Some(1) && has_source_error);
        if is_whole { fs::remove_file(self.in_use()) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether the cache outlives a compilation that ends as `end` does.
    fn survives(end: impl FnOnce(Cache)) -> bool {
        let folder = crate::testing::folder_with(&[("a-1/object", "")]);
        let open = || Cache::open(folder.path(), "a-1").unwrap();
        end(open());
        open().0.join("object").exists()
    }

    #[test]
    fn a_cache_is_kept_only_after_success_or_a_compile_error() {
        assert!(survives(|cache| cache.close(Some(0), false).unwrap()));
        assert!(survives(|cache| cache.close(Some(1), true).unwrap()));
        assert!(!survives(|cache| cache.close(None, true).unwrap()), "rustc was killed");
        assert!(!survives(drop), "we were killed");
        assert!(!survives(|cache| cache.close(Some(1), false).unwrap()), "the disk filled up");
    }
}
