//! What every verb is given.

use super::context::{Context, ProjectChoice};
use super::flags::Global;
use super::later_year;
use crate::failure::{Exit, Result};
use crate::pass;
use crate::term::{self, Audience, Listener, Terminal};

pub struct Call {
    pub scope: ProjectChoice,
    pub audience: Audience,
    pub listener: &'static dyn Listener,
    /// `--workspace` was passed.
    pub is_for_every_year: bool,
}

impl Call {
    pub fn new(flags: &Global) -> Self {
        let audience = Audience::detect(flags.json);
        Self {
            scope: flags.scope(),
            audience,
            listener: Box::leak(Box::new(Terminal::new(audience))),
            is_for_every_year: flags.workspace,
        }
    }

    /// The one package that is meant.
    pub fn context(&self) -> Result<Context> {
        if self.is_for_every_year {
            return Err(Exit::Usage.because(
                "--workspace goes with check, --all, status, sync, seal and unseal",
                "leave it out, and choose a year with -y",
            ));
        }
        let context = Context::open(&self.scope, self.listener)?;
        if !pass::is_one_pass() {
            later_year::mention(&context);
        }
        Ok(context)
    }

    /// Does `work` in the package that is meant, or in each year's. One year's failure does not
    /// stop the rest.
    pub fn in_each_year(&self, mut work: impl FnMut(&Context) -> Result<Exit>) -> Result<Exit> {
        if !self.is_for_every_year {
            return work(&self.context()?);
        }
        let contexts = Context::open(&self.scope, self.listener)?.each_year()?;
        let exits = contexts
            .iter()
            .map(|context| work(context).unwrap_or_else(|error| term::failure(&error)));
        Ok(exits.fold(Exit::Done, Exit::and))
    }
}
