//! One call of cargo, or its replay, with the orders for the wrapper.

use super::cargo::{Build, CargoOutput};
use super::freshness::BuildRecords;
use super::host::profiles;
use super::narrow::Selection;
use super::narrow::overlay::Contents;
use super::replay::Replay;
use super::rustc::{self, WrapperConfig};
use super::{Builder, Event, OnEvent, config};
use crate::digest;
use crate::failure::{Exit, Result};
use crate::puzzle::Day;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

impl Builder<'_> {
    pub(super) fn orders(&self, selection: Option<&Selection>) -> WrapperConfig {
        let scope = selection.map_or("all".to_owned(), |it| format!("day{}", it.day));
        let mode = digest::of(format!("{}{}", self.key(), self.workspace.inherited));
        let own_program = std::env::current_exe().ok();
        WrapperConfig {
            build: digest::of(format!("{:?}{scope}{:?}", self.scratch, SystemTime::now())),
            identity: format!("{mode} {}", selection.map(Selection::digest).unwrap_or_default()),
            round: String::new(),
            mode,
            library_root: self.outline.root().path.clone(),
            modules: self.outline.modules.iter().map(|module| module.path.clone()).collect(),
            contents: match selection {
                Some(selection) => Contents::narrow(selection, self.package_root),
                None => Contents::whole(self.outline, self.package_root),
            },
            binary: format!("host-{scope}-{}", self.key()),
            records: BuildRecords(self.folders.sleigh.join("records")),
            overlays: self.folders.sleigh.join("overlays"),
            scratch: self.scratch.to_owned(),
            cargo_home: config::cargo_home(),
            for_benchmark: self.options.for_benchmark,
            debug_info: self.options.debug_info,
            users_wrapper: self
                .config
                .tool("rustc-wrapper")
                .filter(|it| Some(it) != own_program.as_ref()),
            inherited: rustc::variables().map(|it| it.0).collect(),
        }
    }

    /// Cargo is not asked where its answer is known.
    pub(super) fn invoke(
        &self,
        orders: &WrapperConfig,
        day: Option<Day>,
        on_event: OnEvent,
    ) -> Result<CargoOutput> {
        let replay = Replay::of(self, orders);
        let known = replay.as_ref().filter(|_| !self.options.is_final);
        if let Some(report) = known.and_then(|replay| replay.run(on_event)) {
            return Ok(report);
        }
        let before = self.inputs_before();
        let report = self.call_cargo(orders, day, on_event)?;
        self.on_disk(replay.map_or(Ok(()), |replay| replay.learn(&report, &before)))?;
        Ok(report)
    }

    fn call_cargo(
        &self,
        orders: &WrapperConfig,
        day: Option<Day>,
        on_event: OnEvent,
    ) -> Result<CargoOutput> {
        let Self { options, workspace, .. } = self;
        let mut environment = self.on_disk(orders.environment())?;
        if options.for_benchmark {
            environment.push(("CARGO_INCREMENTAL", "0".into()));
        }
        let mut settings = profiles::settings(self, day);
        settings.extend(self.own_paths());
        let build = Build {
            options,
            toolchain: self.toolchain.get(),
            package_root: self.package_root,
            manifest: &workspace.manifest(),
            target_folder: &self.folders.artifacts(),
            binary: &orders.binary,
            settings: &settings,
            environment: &environment,
        };
        let (reason, is_told) = (self.reason_to_wait(), AtomicBool::new(false));
        let report = build.run(&|line| {
            // The line for a crate that is not downloaded ends with its folder.
            let is_dependency =
                line.starts_with("Compiling") && (!line.ends_with(')') || line.contains("://"));
            if is_dependency && !is_told.swap(true, Ordering::Relaxed) {
                on_event(Event::Note(&reason));
            }
            on_event(Event::Status(line));
        })?;
        // Our settings name the profile, so cargo takes it for one that is half defined.
        let profile = options.profile();
        if report.complaints.contains(&format!("profile `{profile}` is missing an `inherits`")) {
            let hint =
                format!("use dev, release or bench, or add [profile.{profile}] with `inherits`");
            return Err(
                Exit::Usage.because(format!("the profile `{profile}` is not defined"), hint)
            );
        }
        if report.succeeded {
            self.note_built()?;
        }
        Ok(report)
    }
}
