//! One compilation, with what we add to it.

use super::dep_info::DepInfo;
use super::incremental::Cache;
use super::{Call, Role, WrapperConfig};
use crate::build::freshness::{BuildRecord, Snapshot};
use crate::build::narrow::overlay::Overlay;
use crate::digest;
use crate::os::{files, process, walk};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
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

/// What rustc says goes to `said` in a replay, and otherwise to our standard error.
pub fn compile(
    orders: &WrapperConfig,
    call: Call,
    said: Option<&mut Vec<u8>>,
) -> io::Result<ExitStatus> {
    let local = call.package_root().filter(|root| !root.starts_with(&orders.cargo_home));
    let role = orders.role_of(&call);
    match local.or(role.and(call.package_root())) {
        Some(package_root) => Unit { orders, call, role, package_root, said }.compile(),
        None => call.command(orders.wrapper(true), &orders.scratch)?.status(),
    }
}

/// A compilation of a crate that the user can edit.
struct Unit<'a> {
    orders: &'a WrapperConfig,
    call: Call,
    role: Option<Role>,
    package_root: PathBuf,
    said: Option<&'a mut Vec<u8>>,
}

impl Unit<'_> {
    fn compile(mut self) -> io::Result<ExitStatus> {
        let record = self.orders.records.path(&self.package_root, &self.call.unit());
        let before = self.expected_reading(&record);
        BuildRecord::discard(&record)?;

        let name = digest::of(self.package_root.as_os_str().as_encoded_bytes());
        let root = self.orders.overlays.join(name);
        // Another year's library, as a dependency, writes its list too.
        let has_macros =
            self.call.values("--extern").any(|it| it.starts_with("aoc_runner_derive="));
        let needs_overlay = self.role == Some(Role::Library) || has_macros;
        let _lock = needs_overlay.then(|| files::lock(&root.with_extension("lock"))).transpose()?;
        let own_folder = self.call.folder.clone();
        let overlay = needs_overlay.then(|| self.move_into_overlay(&root)).transpose()?;

        self.add_flags();
        let cache = Cache::take_over(&mut self.call)?;
        let status = self.run(overlay.is_none())?;
        cache.map(|cache| cache.close(status.code())).transpose()?;
        if status.success() {
            let listing = fs::read_to_string(self.call.folder.join(LISTING)).ok();
            let listing = listing.filter(|_| overlay.is_some());
            let read = self.reading(overlay.as_ref(), &own_folder, &record)?.torn_since(&before);
            let identity =
                self.role.filter(|&it| it == Role::Library).map(|_| &self.orders.identity);
            let (round, mode) = (self.orders.round.clone(), self.orders.mode.clone());
            let is_dynamic = self.call.arguments.iter().any(|it| it.contains("prefer-dynamic"));
            let identity = identity.cloned();
            files::remember(
                &record,
                &BuildRecord { round, mode, identity, read, listing, is_dynamic },
            )?;
            // Cargo has not seen what a replay read, and a new record makes it look again.
            if self.said.is_none() {
                BuildRecord::date_back(&record)?;
            }
        }
        Ok(status)
    }

    /// The files that it is likely to read, as they are before it starts.
    fn expected_reading(&self, record: &Path) -> Snapshot {
        let last = files::recall::<BuildRecord>(record).map(|it| it.read.files).unwrap_or_default();
        let modules = self.orders.modules.iter().filter(|_| self.role == Some(Role::Library));
        let files: Vec<_> = last.into_keys().chain(modules.cloned()).collect();
        Snapshot::of(files.clone()).with_neighbours_of(&files)
    }

    fn move_into_overlay(&mut self, root: &Path) -> io::Result<Overlay> {
        let WrapperConfig { library_root, contents, .. } = self.orders;
        let is_library = self.role == Some(Role::Library);
        let mut around = self.package_root.ancestors();
        let top = around.find(|folder| !is_library || library_root.starts_with(folder));
        let overlay = Overlay::new(root, top.unwrap_or(&self.package_root))?;
        if is_library {
            overlay.fill(contents, library_root.parent().unwrap_or(library_root))?;
        }
        // A macro that we do not know may open a file whose name is not in the source.
        let is_unknown_macro = |it: &str| {
            it.ends_with(env::consts::DLL_SUFFIX)
                && !it.split('=').next().is_some_and(|name| PLAIN_MACROS.contains(&name))
        };
        if !is_library || self.call.values("--extern").any(is_unknown_macro) {
            overlay.copy_files(walk::files(&self.package_root))?;
        }
        let place = |real: &Path| {
            overlay.place_of(real).ok_or_else(|| io::Error::other("the crate is on another disk"))
        };
        if is_library && contents.is_narrow() {
            let root = self.call.position_of(library_root).unwrap_or_default();
            // On Windows `cargo metadata` leaves a `/` in it, which cargo does not pass to rustc.
            let copy = PathBuf::from_iter(place(library_root)?.components());
            self.call.arguments[root] = copy.to_string_lossy().into();
            // Diagnostics, panics and `file!()` then name the user's real files.
            let (from, to) = (overlay.copy.display(), overlay.top.display());
            self.call.arguments.push(format!("--remap-path-prefix={from}={to}"));
            self.call.arguments.push(SPARE_DEPENDENCIES.into());
        }
        self.call.folder = place(&self.package_root)?;
        fs::create_dir_all(&self.call.folder)?;
        Ok(overlay)
    }

    /// With LTO, the library's code is generated in the host, so both get these.
    fn add_flags(&mut self) {
        if self.orders.for_benchmark && self.role.is_some() {
            self.call.arguments.push(STEADY_LAYOUT.into());
            // A flame graph walks the stack, and reads the names from the executable itself.
            if self.orders.debug_info {
                self.call.arguments.push("-Cforce-unwind-tables=yes".into());
                let is_elf = env::consts::OS == "linux";
                self.call.arguments.extend(is_elf.then(|| "-Csplit-debuginfo=off".into()));
            }
        }
    }

    fn run(&mut self, allows_cache: bool) -> io::Result<ExitStatus> {
        let command = || {
            let mut command =
                self.call.command(self.orders.wrapper(allows_cache), &self.orders.scratch)?;
            process::withhold(&mut command, process::is_secret);
            command.stdin(Stdio::null());
            io::Result::Ok(command)
        };
        // Cargo holds a lock until its rustc ends, even if we are killed. A replay has no such guard.
        let capture = |mut command: Command| match self.said {
            Some(_) => process::errors_of(command),
            None => command.output().map(|output| (output.status, output.stderr)),
        };
        // A program has one allocator, so this fails at once where the project has its own.
        let mut counting = None;
        if self.orders.for_benchmark && self.role == Some(Role::Host) {
            let mut command = command()?;
            command.arg(COUNT_HEAP);
            counting = Some(capture(command)?).filter(|(status, _)| status.success());
        }
        let (status, errors) = match counting {
            Some(ended) => ended,
            None if self.said.is_some() => capture(command()?)?,
            None => return command()?.status(),
        };
        match &mut self.said {
            Some(said) => said.extend(errors),
            None => io::stderr().write_all(&errors)?,
        }
        Ok(status)
    }

    /// What it read. Cargo is told of the real files, and that the crate depends on `record`.
    fn reading(
        &self,
        overlay: Option<&Overlay>,
        own_folder: &Path,
        record: &Path,
    ) -> io::Result<Snapshot> {
        let path = self.call.output(".d");
        let mut info = DepInfo::parse(&fs::read_to_string(&path)?);
        let places: Vec<_> = info.files.iter().map(|file| self.call.folder.join(file)).collect();
        let original = |(place, written): (&PathBuf, &PathBuf)| {
            overlay.and_then(|it| it.original_of(place)).unwrap_or_else(|| own_folder.join(written))
        };
        let originals: Vec<_> = places.iter().zip(&info.files).map(original).collect();

        // The copies are hashed, since the originals may have been saved again meanwhile.
        let copies = Snapshot::of(places.clone());
        let mut read = Snapshot::default().with_neighbours_of(&originals);
        for (place, original) in places.iter().zip(originals) {
            let is_switched_off = *place != original
                && self.role == Some(Role::Library)
                && self.orders.contents.left_out.contains(&original);
            if !is_switched_off {
                read.files.insert(original, copies.files[place].clone());
            }
        }
        info.files = read.files.keys().cloned().chain([record.to_owned()]).collect();
        fs::write(path, info.render())?;
        Ok(read)
    }
}
