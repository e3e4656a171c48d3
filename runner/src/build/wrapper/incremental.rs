//! Keeps an interrupted compilation from poisoning the next.
//!
//! rustc's incremental cache does not survive an interruption of code generation: later builds
//! then link objects that do not belong together. So each unit gets a cache of its own, which is
//! thrown away unless its last compilation is known to have left it whole.

use super::call::Call;
use crate::os::files::stamp;
use std::path::{Path, PathBuf};
use std::{fs, io};

pub struct Cache {
    pub folder: PathBuf,
    /// The crate's metadata, which rustc writes just before it generates code, and its stamp.
    metadata: (PathBuf, Option<String>),
}

impl Cache {
    /// Points `call`, if it is incremental, at a cache that is safe to interrupt.
    pub fn take_over(call: &mut Call) -> io::Result<Option<Self>> {
        const OPTION: &str = "incremental=";
        let mut options = call.arguments.iter().enumerate();
        let found = options.find_map(|(at, it)| Some((at, it.strip_prefix(OPTION)?)));
        let Some((at, parent)) = found else { return Ok(None) };
        let cache = Self::open(parent.as_ref(), &call.unit(), &call.output_folder())?;
        call.arguments[at] = format!("{OPTION}{}", cache.folder.display());
        Ok(Some(cache))
    }

    /// Opens the cache of `unit` below `parent`, for a compilation that writes to `output`.
    fn open(parent: &Path, unit: &str, output: &Path) -> io::Result<Self> {
        let metadata = output.join(format!("lib{unit}.rmeta"));
        let cache =
            Self { folder: parent.join(unit), metadata: (metadata.clone(), stamp(&metadata)) };
        if cache.in_use().exists() && cache.folder.exists() {
            fs::remove_dir_all(&cache.folder)?;
        }
        fs::create_dir_all(parent)?;
        fs::write(cache.in_use(), "")?;
        Ok(cache)
    }

    /// Beside the cache, so that it outlasts a removal that is itself interrupted.
    fn in_use(&self) -> PathBuf {
        self.folder.with_extension("in-use")
    }

    /// `code` is rustc's exit code. An ordinary compile error comes too early to do harm.
    pub fn close(self, code: Option<i32>) -> io::Result<()> {
        let (metadata, before) = &self.metadata;
        let is_whole = code == Some(0) || (code == Some(1) && stamp(metadata) == *before);
        if is_whole { fs::remove_file(self.in_use()) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether the cache outlives a compilation that ends as `end` does.
    fn survives(end: impl FnOnce(Cache, &Path)) -> bool {
        let folder = crate::testing::folder_with(&[("a-1/object", ""), ("liba-1.rmeta", "")]);
        let open = || Cache::open(folder.path(), "a-1", folder.path()).unwrap();
        end(open(), &folder.path().join("liba-1.rmeta"));
        open().folder.join("object").exists()
    }

    #[test]
    fn a_cache_is_kept_only_after_success_or_a_compile_error() {
        assert!(survives(|cache, _| cache.close(Some(0)).unwrap()));
        assert!(survives(|cache, _| cache.close(Some(1)).unwrap()));
        assert!(!survives(|cache, _| cache.close(None).unwrap()), "rustc was killed");
        assert!(!survives(|cache, _| drop(cache)), "we were killed");
        let fail_late = |cache: Cache, metadata: &Path| {
            fs::write(metadata, "new").unwrap();
            cache.close(Some(1)).unwrap();
        };
        assert!(!survives(fail_late), "the disk filled up during code generation");
    }
}
