//! One compilation, with what we add to it.

use super::call::Call;
use super::config::WrapperConfig;
use super::dep_info::DepInfo;
use super::incremental::Cache;
use super::overlay::Overlay;
use crate::build::freshness::{BuildRecord, Snapshot};
use crate::digest;
use crate::os::{files, system, walk};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};
use std::time::SystemTime;
use std::{env, fs};

/// Where the published macros write, below rustc's working directory.
const LISTING: &str = "target/aoc/completed.json";

/// Starts every function on a cache line. Otherwise an edit to one function moves the loops of the
/// others, which alone can change their time by a third.
const STEADY_LAYOUT: &str = "-Cllvm-args=-align-all-functions=6";

/// Has the host install the allocator that counts.
const COUNT_HEAP: &str = "--cfg=aoc_count_heap";

/// Only a day that is left out may use a dependency.
const SPARE_DEPENDENCIES: &str = "--force-warn=unused_crate_dependencies";

/// Macros that read no file by a relative path.
const PLAIN_MACROS: [&str; 2] = ["aoc_runner_derive", "automod"];

pub fn compile(config: &WrapperConfig, call: Call) -> io::Result<ExitStatus> {
    let is_host = env::var("CARGO_BIN_NAME").is_ok_and(|name| name == config.binary);
    let is_library = call.position_of(&config.library_root).is_some();
    let is_local = |root: &PathBuf| is_host || is_library || !root.starts_with(&config.cargo_home);
    match call.package_root().filter(is_local) {
        Some(package_root) => Unit { config, call, is_host, is_library, package_root }.compile(),
        None => call.command(&config.wrappers(None, true), &config.scratch)?.status(),
    }
}

/// A compilation of a crate that the user can edit, or of the host.
struct Unit<'a> {
    config: &'a WrapperConfig,
    call: Call,
    is_host: bool,
    /// It is the one with the solvers.
    is_library: bool,
    package_root: PathBuf,
}

impl Unit<'_> {
    fn compile(mut self) -> io::Result<ExitStatus> {
        let audit = &self.config.audit;
        let path = audit.records.path(&self.package_root, &self.call.unit());
        let (start, before) = (SystemTime::now(), self.likely_reading(&path));
        BuildRecord::discard(&path)?;

        let name = digest::of(self.package_root.as_os_str().as_encoded_bytes());
        let root = self.config.overlays.join(name);
        // Another year's library, as a dependency, writes its list too.
        let needs_overlay = self.is_library
            || self.call.values("--extern").any(|it| it.starts_with("aoc_runner_derive="));
        let _lock = needs_overlay.then(|| files::lock(&root.with_extension("lock"))).transpose()?;
        let own_folder = self.call.folder.clone();
        let overlay = needs_overlay.then(|| self.move_into_overlay(&root)).transpose()?;

        self.add_flags();
        let cache = Cache::take_over(&mut self.call)?;
        let status = self.run(overlay.as_ref())?;
        cache.map(|cache| cache.close(status.code())).transpose()?;
        if !status.success() {
            return Ok(status);
        }
        let dep_info = self.call.output_folder().join(self.call.stem() + ".d");
        let mut info = DepInfo::parse(&fs::read_to_string(&dep_info)?);
        let read = self.reading(&info.files, overlay.as_ref(), &own_folder, start)?;
        let listing = || fs::read_to_string(self.call.folder.join(LISTING)).ok();
        let record = BuildRecord {
            round: audit.round(),
            mode: audit.mode.clone(),
            identity: self.is_library.then(|| audit.identity.clone()),
            workspace_wrapper: audit.workspace_wrapper.clone(),
            read: read.torn_since(start, &before),
            listing: overlay.as_ref().and_then(|_| listing()),
            is_dynamic: self.call.arguments.iter().any(|it| it.contains("prefer-dynamic")),
        };
        files::remember(&path, &record)?;
        BuildRecord::date_back(&path)?;
        // Cargo is told of the real files, and that the crate depends on its record.
        info.files = record.read.files.into_keys().chain([path]).collect();
        fs::write(dep_info, info.render()).map(|()| status)
    }

    /// What it read last time, and the Rust files around its root, as they are before it starts.
    fn likely_reading(&self, record: &Path) -> Snapshot {
        let last = files::recall::<BuildRecord>(record).map(|it| it.read.files).unwrap_or_default();
        let root = self.call.arguments.iter().find(|it| it.ends_with(".rs") && !self.is_host);
        let around = root.map(|root| walk::files(&self.call.folder.join(root).with_file_name("")));
        let mut files = around.unwrap_or_default();
        files.retain(|file| {
            file.extension().is_some_and(|it| it == "rs") && !last.contains_key(file)
        });
        files.extend(last.into_keys());
        Snapshot::of(files.clone()).with_neighbours_of(&files)
    }

    fn move_into_overlay(&mut self, root: &Path) -> io::Result<Overlay> {
        let WrapperConfig { library_root, contents, .. } = self.config;
        let is_library = self.is_library;
        let original = self.config.original_root.as_ref().filter(|_| is_library);
        let package_root = original.unwrap_or(&self.package_root).clone();
        let mut around = package_root.ancestors();
        let top = around.find(|folder| !is_library || library_root.starts_with(folder));
        let overlay = Overlay::new(root, top.unwrap_or(&package_root))?;
        if is_library {
            overlay.fill(contents, library_root.parent().unwrap_or(library_root))?;
        }
        // A macro that we do not know may open a file whose name is not in the source.
        let is_unknown_macro = |it: &str| {
            system::is_shared_library(it)
                && !it.split('=').next().is_some_and(|name| PLAIN_MACROS.contains(&name))
        };
        if !is_library || self.call.values("--extern").any(is_unknown_macro) {
            overlay.copy_files(walk::files(&package_root))?;
        }
        let place = |real: &Path| {
            overlay.place_of(real).ok_or_else(|| io::Error::other("the crate is on another disk"))
        };
        if is_library && contents.is_compiled() {
            let root = self.call.position_of(library_root).unwrap_or_default();
            // On Windows `cargo metadata` leaves a `/` in it, which cargo does not pass to rustc.
            let copy = PathBuf::from_iter(place(library_root)?.components());
            self.call.arguments[root] = copy.to_string_lossy().into();
            let (from, to) = overlay.remapping();
            self.call.remap(from, to);
            self.call.arguments.push(SPARE_DEPENDENCIES.into());
        }
        self.call.folder = place(&package_root)?;
        fs::create_dir_all(&self.call.folder)?;
        Ok(overlay)
    }

    /// With LTO, the library's code is generated in the host, so both get these.
    fn add_flags(&mut self) {
        if self.config.for_benchmark && (self.is_host || self.is_library) {
            self.call.arguments.push(STEADY_LAYOUT.into());
            // A flame graph walks the stack, and reads the names from the executable itself.
            if self.config.debug_info {
                self.call.arguments.push("-Cforce-unwind-tables=yes".into());
                self.call
                    .arguments
                    .extend(system::HAS_ELF_PROGRAMS.then(|| "-Csplit-debuginfo=off".into()));
            }
        }
    }

    fn run(&self, overlay: Option<&Overlay>) -> io::Result<ExitStatus> {
        let wrappers = self.config.wrappers(Some(&self.package_root), overlay.is_none());
        let command = || {
            let mut command = self.call.command(&wrappers, &self.config.scratch)?;
            let original = self.config.original_root.as_ref().filter(|_| self.is_library);
            command.envs(original.map(|root| ("CARGO_MANIFEST_DIR", root)));
            io::Result::Ok(command)
        };
        // A program has one allocator, so this fails at once where the project has its own.
        if self.config.for_benchmark && self.is_host {
            let output = command()?.arg(COUNT_HEAP).output()?;
            if output.status.success() {
                return io::stderr().write_all(&output.stderr).map(|()| output.status);
            }
        }
        let Some(overlay) = overlay.filter(|_| self.is_library) else { return command()?.status() };
        // Remapping does not reach a path within a message, such as that of a missing file.
        let output = command()?.stdout(Stdio::inherit()).output()?;
        let [copy, top] = [&overlay.copy, &overlay.top].map(|path| {
            let quoted = serde_json::Value::from(path.to_string_lossy()).to_string();
            quoted[1..quoted.len() - 1].to_owned()
        });
        let said = String::from_utf8_lossy(&output.stderr).replace(&copy, &top);
        io::stderr().write_all(said.as_bytes()).map(|()| output.status)
    }

    /// The user's files for those that rustc has `listed`, with the content that it was given.
    fn reading(
        &self,
        listed: &[PathBuf],
        overlay: Option<&Overlay>,
        own_folder: &Path,
        start: SystemTime,
    ) -> io::Result<Snapshot> {
        let contents = &self.config.contents;
        let (mut read, mut originals) = (Snapshot::default(), Vec::new());
        for file in listed {
            let place = self.call.folder.join(file);
            let copied = overlay.and_then(|it| it.original_of(&place));
            let is_narrowed = copied.is_some() && self.is_library && contents.is_compiled();
            let original = copied.unwrap_or_else(|| own_folder.join(file));
            if is_narrowed
                && contents.may_mislead(&original, &place)
                && !system::has_changed_since(&original, start)
            {
                return Err(io::Error::other(format!(
                    "{} needs the full build",
                    original.display()
                )));
            }
            if let Some(digest) = contents.extended.get(&original).filter(|_| is_narrowed) {
                read.files.insert(original.clone(), Some(digest.clone()));
            } else if !(is_narrowed && contents.left_out.contains(&original)) {
                read.add(original.clone(), &place);
            }
            originals.push(original);
        }
        // The host's neighbours are other hosts.
        Ok(read.with_neighbours_of(originals.iter().filter(|_| !self.is_host)))
    }
}
