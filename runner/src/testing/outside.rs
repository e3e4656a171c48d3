//! A fake of cargo and of the solvers' processes. A solver is a closure.

use super::mock::{Mock, TOKEN};
use crate::build::{Builder, Host, Hosts, OnEvent};
use crate::exec::{Caller, Executor, Job, Observer, Returned};
use crate::failure::Result;
use crate::puzzle::outcome::{Answer, Cause, NoAnswer, Solved};
use crate::puzzle::{Day, SolverId, Year};
use crate::session::outside::Outside;
use crate::store::token::Token;
use cargo_metadata::Metadata;
use serde_json::json;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub const YEAR: Year = Year(2022);

/// From the input to the answer. `None` is a panic.
type Body = Arc<dyn Fn(&str) -> Option<String> + Send + Sync>;

pub struct FakeOutside {
    pub root: PathBuf,
    pub site: Mock,
    pub has_token: AtomicBool,
    /// The solvers after each save. An executable is a file with an index into this.
    saves: Mutex<Vec<BTreeMap<SolverId, Body>>>,
}

impl FakeOutside {
    pub fn new(root: &Path) -> Self {
        fs::create_dir(root.join("src")).unwrap();
        fs::write(root.join("Cargo.toml"), "[package]\nname = 'days'\n").unwrap();
        let (site, saves) = (Mock::start(), Mutex::default());
        Self { root: root.into(), site, has_token: true.into(), saves }
    }

    /// Adds or replaces a solver, in the source too.
    pub fn save(
        &self,
        solver: SolverId,
        body: impl Fn(&str) -> Option<String> + Send + Sync + 'static,
    ) {
        let mut saves = self.saves.lock().unwrap();
        let mut solvers = saves.last().cloned().unwrap_or_default();
        solvers.insert(solver, Arc::new(body));
        let mut source = String::new();
        for solver @ SolverId { day, part, name, .. } in solvers.keys() {
            let name = name.as_ref().map(|name| format!(", {name}")).unwrap_or_default();
            source +=
                &format!("#[aoc(day{day}, part{part}{name})] fn {}() {{}}\n", solver.symbol());
        }
        source += &format!("aoc_lib! {{ year = {YEAR} }}");
        fs::write(self.root.join("src/lib.rs"), source).unwrap();
        saves.push(solvers);
    }

    fn build(&self, builder: &Builder) -> Host {
        let save = (self.saves.lock().unwrap().len() - 1).to_string();
        let executable = self.root.join("target").join(&save);
        fs::write(&executable, save).unwrap();
        builder.uncompiled(executable, YEAR)
    }
}

impl Outside for FakeOutside {
    fn metadata(&self, manifest: &Path) -> Result<Metadata> {
        let library = json!({
            "name": "days", "kind": ["lib"], "src_path": self.root.join("src").join("lib.rs"),
        });
        let package = json!({
            "name": "days", "id": "days", "version": "0.1.0", "manifest_path": manifest,
            "dependencies": [], "features": {}, "targets": [library],
        });
        let metadata = json!({
            "version": 1, "packages": [package], "workspace_members": ["days"],
            "workspace_default_members": ["days"], "workspace_root": self.root,
            "target_directory": self.root.join("target"),
        });
        Ok(serde_json::from_str(&metadata.to_string()).unwrap())
    }

    fn build_day(&self, builder: &Builder, _: Option<Day>, _: OnEvent) -> Result<Host> {
        Ok(self.build(builder))
    }

    fn build_all_days(&self, builder: &Builder, _: OnEvent) -> Result<Hosts> {
        let host = self.build(builder);
        let by_day = host.days().into_iter().map(|day| (day, Ok(host.clone()))).collect();
        Ok(Hosts { year: YEAR, warnings: None, by_day, trouble: None })
    }

    fn caller(&self) -> &dyn Caller {
        self
    }

    fn token(&self, _: &[&Path]) -> Result<Option<Token>> {
        Token::parse(if self.has_token.load(Ordering::Relaxed) { TOKEN } else { "" }, "a test")
    }

    fn site_address(&self) -> Option<String> {
        Some(self.site.address.clone())
    }
}

impl Caller for FakeOutside {
    fn call(&self, _: &Executor, job: Job, _: &mut dyn Observer) -> Result<Returned> {
        let save: usize = fs::read_to_string(&job.executable.path).unwrap().parse().unwrap();
        let body = self.saves.lock().unwrap()[save][job.solver].clone();
        let answer = body(fs::read_to_string(job.input).unwrap().trim_end_matches('\n'));
        let time = Duration::ZERO;
        let solved = |answer| Solved { answer: Answer::new(answer), generator: time, runner: time };
        let panic = || NoAnswer::new(Cause::Panic, "panicked".to_owned());
        Ok(Returned(vec![answer.map(solved).ok_or_else(panic)]))
    }
}
