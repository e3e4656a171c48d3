//! Brings a mirror up to date for one build, and has cargo build it there. The caller holds the
//! build lock.

use super::cargo::{Build, BuildHistory, CargoOutput, Toolchain, diagnostics};
use super::edits::{Edits, MAIN_VARIABLE};
use super::event::{Event, OnEvent};
use super::mirror::{Contents, Findings, Mirror, child};
use super::request::{Subject, UserCrate, crate_name};
use super::wrapper::Wrapper;
use super::{host_code, profiles};
use crate::digest;
use crate::failure::{Result, join};
use crate::os::path::shown;
use crate::puzzle::Day;
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::SystemTime;
use std::{env, fs, io};
use toml::Value;

const LOCK_FILE_SETTING: [&str; 2] = ["resolver", "lockfile-path"];

pub struct Compiler<'a> {
    user: &'a UserCrate,
    toolchain: Toolchain,
    /// The one that a narrow build is for.
    day: Option<Day>,
    wrapper: Wrapper,
    /// A digest of all that decides which dependencies are built.
    origin: String,
    /// Tells this build's files from those of others in its mirror.
    pub name: String,
}

/// How a stage differs from the workspace's own mirror.
#[derive(Default)]
pub struct Staging<'a> {
    pub substitutes: Vec<(&'a Path, Option<&'a [u8]>)>,
    pub run_folders: &'a [PathBuf],
}

impl<'a> Compiler<'a> {
    pub fn new(
        user: &'a UserCrate,
        toolchain: Toolchain,
        day: Option<Day>,
        mirror: &Mirror,
    ) -> Self {
        let name =
            format!("{}-{}", day.map_or("all".into(), |day| format!("day{day}")), user.key());
        let note = mirror.home.join("mains").join(&name).with_extension("json");
        let wrapper = Wrapper {
            mirror: mirror.clone(),
            turn: format!("{} {:?}", std::process::id(), SystemTime::now()),
            shows_real_folders: mirror.home == user.mirror.home,
            host: user.subject.is_host().then(|| (crate_name(&user.target), note)),
            for_benchmark: user.options.for_benchmark,
            debug_info: user.options.debug_info,
            compiler: user.config.tool("rustc"),
            users_wrapper: (user.config.tool("rustc-wrapper"))
                .filter(|wrapper| env::current_exe().is_ok_and(|own| own != *wrapper)),
            scratch: user.scratch.clone(),
        };
        Self { user, toolchain, day, wrapper, origin: String::new(), name }
    }

    /// The file that the crate's root includes. The wrapper's note lies beside it.
    pub fn generated_file(&self) -> PathBuf {
        self.wrapper.mirror.home.join("mains").join(&self.name).with_extension("rs")
    }

    /// Each day's artifacts are kept apart by it, so a change of day compiles nothing.
    fn day_feature(&self) -> Option<String> {
        self.day.map(|day| format!("sleigh-day{day}"))
    }

    pub fn update_mirror(&mut self, edits: &Edits, staging: &Staging) -> Result<Findings> {
        let (user, mirror, day_feature) = (self.user, &self.wrapper.mirror, self.day_feature());
        let update = || {
            self.wrapper.take_turn()?;
            let manifests = user.packages.manifests.iter().map(|manifest| manifest.text.as_str());
            let manifests = digest::of(manifests.collect::<String>());
            // Cargo drops what a manifest stops naming, so after any change it starts from theirs.
            let lock_file = lock_file(user, mirror)?.map(|text| format!("{text}\n# {manifests}\n"));
            self.origin = digest::of(format!("{manifests}{lock_file:?}{:?}", user.features));
            let contents = Contents {
                packages: &user.packages,
                package: &user.root,
                manifest: &manifest(user, mirror, edits, day_feature)?,
                sources: &edits.sources,
                lock_file: lock_file.as_deref(),
                substitutes: staging.substitutes.clone(),
                run_folders: staging.run_folders,
            };
            contents.copy_to(mirror)
        };
        user.folders.on_disk(update())
    }

    pub fn call_cargo(&self, on_event: OnEvent) -> Result<CargoOutput> {
        let (user, mirror) = (self.user, &self.wrapper.mirror);
        let features = user.features.iter().cloned().chain([mirror.feature()]);
        let mut environment = user.folders.on_disk(self.wrapper.environment())?;
        environment.push((MAIN_VARIABLE, self.generated_file().into()));
        // Cargo stays in our folders where the player has moved its own.
        let own = [
            (LOCK_FILE_SETTING, mirror.place(&mirror.workspace.join("Cargo.lock"))),
            (["build", "build-dir"], user.folders.artifacts()),
        ];
        let moved = own.into_iter().filter(|(keys, _)| user.config.path(keys).is_some());
        let moved =
            moved.map(|(keys, to)| format!("{}={}", keys.join("."), Value::from(shown(&to))));
        let build = Build {
            options: &user.options,
            toolchain: self.toolchain,
            package_root: &user.root,
            package: &user.package,
            target: &user.target,
            features: &join(features.chain(self.day_feature()), ","),
            manifest: &mirror.place(&user.root.join("Cargo.toml")),
            target_folder: &user.folders.artifacts(),
            settings: &Vec::from_iter(profiles::settings(user).into_iter().chain(moved)),
            environment: &environment,
        };
        let history =
            BuildHistory::new(&user.folders.home, user.options.profile(), self.origin.clone());
        let told = Once::new();
        let mut output = build.run(&|line| {
            // The line for a crate that is not downloaded ends with its folder.
            if line.starts_with("Compiling") && (!line.ends_with(')') || line.contains("://")) {
                told.call_once(|| on_event(Event::Note(&history.reason_to_wait())));
            }
            on_event(Event::Status(&mirror.with_real_paths(line)));
        })?;
        if output.succeeded {
            user.folders.on_disk(history.add_this_build())?;
        }
        output.complaints = mirror.with_real_paths(&output.complaints);
        for (_, diagnostic) in &mut output.diagnostics {
            let with_real_paths = |text: &str| mirror.with_real_paths(text);
            diagnostics::name_real_files(diagnostic, &mirror.workspace, with_real_paths);
        }
        Ok(output)
    }
}

/// The text of the lock file that `mirror` starts from. A damaged copy is removed.
fn lock_file(user: &UserCrate, mirror: &Mirror) -> io::Result<Option<String>> {
    let usual = mirror.workspace.join("Cargo.lock");
    let copy = mirror.place(&usual);
    if fs::read(&copy).is_ok_and(|text| memchr::memmem::find(&text, b"[[package]]").is_none()) {
        fs::remove_file(copy)?;
    }
    let moved = user.config.path(&LOCK_FILE_SETTING).filter(|path| path.exists());
    let own = fs::read_to_string(moved.as_ref().unwrap_or(&usual)).ok();
    // Without the player's, a stage must still have the versions that real inputs are run with.
    let is_stage = mirror.home != user.mirror.home;
    Ok(own.or_else(|| fs::read_to_string(user.mirror.place(&usual)).ok().filter(|_| is_stage)))
}

/// That of the package that is built.
fn manifest(
    user: &UserCrate,
    mirror: &Mirror,
    edits: &Edits,
    day_feature: Option<String>,
) -> io::Result<String> {
    let own = user.packages.at(&user.root).ok_or(io::ErrorKind::NotFound)?;
    let mut manifest = user.packages.mirrored(own, mirror);
    child(&mut manifest, "features")
        .extend(day_feature.map(|name| (name, Value::Array(Vec::new()))));
    if user.subject.is_host() {
        host_code::edit_manifest(
            &mut manifest,
            user,
            &mirror.place(user.target.src_path.as_ref()),
        )?;
    }
    // Cargo builds every program for a crate under `tests`, so one broken day would block all.
    let starts_programs =
        || edits.sources.values().any(|own| own.original.contains("CARGO_BIN_EXE"));
    if matches!(user.subject, Subject::Tests { .. }) && user.target.is_test() && !starts_programs()
    {
        manifest.remove("bin");
        let package = child(&mut manifest, "package");
        package.remove("default-run");
        package.insert("autobins".into(), false.into());
    }
    Ok(manifest.to_string())
}
