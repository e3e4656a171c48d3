//! Lists the player's folders. Hidden files and build output are left out.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// What solvers draw. No build or run is expected to read these unless it names them.
const MEDIA: [&str; 12] =
    ["bmp", "gif", "jpeg", "jpg", "mp4", "pbm", "pgm", "png", "ppm", "svg", "webm", "webp"];

/// A folder with more files than this holds output, such as frames.
const MOST_FILES_IN_A_FOLDER: usize = 500;
const MOST_BYTES_IN_A_FOLDER: u64 = 8 << 20;

fn entries(folder: &Path, enters: impl Fn(&Path) -> bool) -> impl Iterator<Item = DirEntry> {
    let is_wanted = move |entry: &DirEntry| {
        let is_output =
            || entry.file_name() == "target" || entry.path().join("CACHEDIR.TAG").exists();
        entry.depth() == 0
            || !(entry.file_name().as_encoded_bytes().starts_with(b".")
                || (entry.file_type().is_dir() && (is_output() || !enters(entry.path()))))
    };
    WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_wanted).flatten()
}

/// Every file below `folder`.
pub fn files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let all = entries(folder, |_| true);
    all.filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path)
}

pub fn is_rust(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "rs")
}

/// Each folder below `folder` that is no other package's, with the files in it that could be data.
pub fn data(folder: &Path) -> BTreeMap<PathBuf, Vec<PathBuf>> {
    let is_media = |file: &Path| {
        file.extension()
            .is_some_and(|own| MEDIA.iter().any(|known| own.eq_ignore_ascii_case(known)))
    };
    let mut folders = BTreeMap::<PathBuf, Vec<PathBuf>>::new();
    for entry in entries(folder, |inner| !inner.join("Cargo.toml").exists()) {
        if entry.file_type().is_dir() {
            folders.insert(entry.into_path(), Vec::new());
        } else if entry.file_type().is_file()
            && !is_media(entry.path())
            && let Some(files) = entry.path().parent().and_then(|parent| folders.get_mut(parent))
        {
            files.push(entry.into_path());
        }
    }
    folders.values_mut().for_each(keep_the_small);
    folders
}

fn keep_the_small(files: &mut Vec<PathBuf>) {
    if files.len() > MOST_FILES_IN_A_FOLDER {
        return files.clear();
    }
    let size = |file: &PathBuf| file.metadata().map_or(0, |metadata| metadata.len());
    let mut sized: Vec<_> = files.drain(..).map(|file| (size(&file), file)).collect();
    sized.sort();
    let mut total = 0;
    for (size, file) in sized {
        total += size;
        files.extend((total <= MOST_BYTES_IN_A_FOLDER).then_some(file));
    }
}
