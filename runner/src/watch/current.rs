//! The project as it was when the watch last read it.

use crate::failure::Result;
use crate::session::context::Context;
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Clone)]
pub struct Current {
    /// Has the watch's folder, and remembers what cargo has said of the days' packages.
    pub first: Rc<Context>,
    latest: Rc<RefCell<Rc<Context>>>,
}

impl Current {
    pub fn new(first: Rc<Context>) -> Self {
        Self { latest: Rc::new(RefCell::new(first.clone())), first }
    }

    pub fn get(&self) -> Rc<Context> {
        self.latest.borrow().clone()
    }

    pub fn reopen(&self) -> Result<()> {
        self.first.reopen().map(|context| *self.latest.borrow_mut() = context.into())
    }
}
