//! A stage is a further mirror, in which code that reads its own input is given another one. The
//! input is put where the code looks for it, and the program runs there.

use super::compile::Staging;
use super::mirror::{self, Mirror};
use super::recipe::{Host, Recipe};
use super::request::UserCrate;
use crate::failure::Result;
use crate::os::files;
use std::path::{Path, PathBuf};
use std::{fs, io};

pub struct StageRequest<'a> {
    /// Requests with one name take turns at one stage, and so share what is compiled there.
    pub name: &'a str,
    /// Where the code looks for its input.
    pub places: &'a [PathBuf],
    /// With `None`, it finds none.
    pub input: Option<&'a [u8]>,
    /// Other data is looked for below these.
    pub folders: &'a [PathBuf],
}

/// Nobody else uses it until it is dropped.
pub struct Stage {
    mirror: Mirror,
    /// The program to run, if it is another than outside the stage.
    pub executable: Option<PathBuf>,
    /// What is removed on the way out.
    inputs: Vec<PathBuf>,
    _lock: files::Lock,
}

impl Host {
    /// Whether the compiler has read one of these files.
    pub fn embeds(&self, places: &[PathBuf]) -> bool {
        places.iter().any(|place| self.files_read.contains(place))
    }

    /// Whether it can find even its own input only in a stage.
    pub fn needs_stage(&self, places: &[PathBuf]) -> bool {
        let was_missing =
            places.iter().any(|place| self.recipe.user.missing_inputs.contains(place));
        self.habits.knows_executable || (was_missing && self.is_rebuilt_for(places))
    }

    /// Whether a stage has a build of its own, as the input or the way to it is compiled in.
    pub fn is_rebuilt_for(&self, places: &[PathBuf]) -> bool {
        let local = self.recipe.user.local_packages();
        self.embeds(places)
            || self.habits.knows_package_folder
            || local.iter().any(|package| package.build_script().is_some())
    }

    pub fn stage(&self, request: &StageRequest) -> Result<Stage> {
        let user = &*self.recipe.user;
        let (mirror, lock) = user.folders.on_disk(free_stage(&user.mirror, request.name))?;
        let inputs = request.places.iter().map(|place| mirror.place(place)).collect();
        let mut stage = Stage { mirror, executable: None, inputs, _lock: lock };
        user.folders.on_disk(mirror::strays(&stage.mirror).iter().try_for_each(fs::remove_file))?;
        let staging = Staging {
            substitutes: request.places.iter().map(|place| (&**place, request.input)).collect(),
            run_folders: request.folders,
        };
        if self.is_rebuilt_for(request.places) {
            let _lock = user.folders.lock(|| {})?;
            let recipe = Recipe::clone(&self.recipe);
            let built = recipe.build_in(&stage.mirror, &staging, &|_| false, &|_| {});
            stage.executable = Some(built.map_err(|error| error.failure)?.executable);
        } else {
            self.recipe.fill(&stage.mirror, &staging)?;
        }
        if self.habits.knows_executable {
            let program = stage.executable.as_ref().unwrap_or(&self.executable);
            stage.executable = Some(user.folders.on_disk(stage.put_as_cargo_does(program, user))?);
        }
        Ok(stage)
    }
}

fn free_stage(own: &Mirror, name: &str) -> io::Result<(Mirror, files::Lock)> {
    let mut number = 0;
    loop {
        let home = own.stages().join(format!("{name}{number}"));
        if let Some(lock) = files::try_lock(&home.join("lock"))? {
            return Ok((Mirror { home, ..own.clone() }, lock));
        }
        number += 1;
    }
}

/// Removes the copies of deleted files from the stages that are not in use.
pub fn prune_stages(own: &Mirror) -> io::Result<()> {
    for entry in own.stages().read_dir().into_iter().flatten() {
        let home = entry?.path();
        if let Some(_lock) = files::try_lock(&home.join("lock"))? {
            mirror::prune(&Mirror { home, ..own.clone() })?;
        }
    }
    Ok(())
}

impl Stage {
    pub fn place(&self, real: &Path) -> PathBuf {
        self.mirror.place(real)
    }

    /// Copies the program to where `cargo run` would start it from.
    fn put_as_cargo_does(&self, program: &Path, user: &UserCrate) -> io::Result<PathBuf> {
        let mut path = self.place(&self.mirror.workspace).join("target").join("release");
        path.extend(user.target.is_example().then_some("examples"));
        fs::create_dir_all(&path)?;
        path.extend(program.file_name());
        fs::copy(program, &path).map(|_| path)
    }

    /// Moves what the program has written to where it would have landed in the player's tree.
    pub fn hand_over_writes(&self) -> io::Result<()> {
        let mut written = mirror::strays(&self.mirror);
        written.retain(|place| !self.inputs.contains(place));
        for place in written {
            if let Some(real) = self.mirror.original(&place) {
                files::replace(&real, fs::read(&place)?)?;
            }
            fs::remove_file(place)?;
        }
        Ok(())
    }

    /// For a program that someone else starts once we are gone.
    pub fn keep_input(&mut self) {
        self.inputs.clear();
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        // One that stays is replaced before the stage is used again.
        self.inputs.iter().for_each(|input| _ = fs::remove_file(input));
    }
}
