//! Keeps the text together with a generator's output that borrows it.
//!
//! A `Runner` owns both, and a struct cannot borrow from itself. The locals of an `async` block
//! can, so the two live in one, and each poll calls the solver once.
//!
//! Everything here is `#[inline]`, so that only a project that uses `Factory` waits for its code.

use crate::outcome::Made;
use crate::prepared::Prepare;
use crate::text::ArcStr;
use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::future::{poll_fn, Future};
use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};

/// Takes the answer in place of its being formatted.
type Sink = Option<fn(&dyn Display)>;

pub struct Session {
    task: RefCell<Pin<Box<dyn Future<Output = ()>>>>,
    exchange: Rc<Exchange>,
    waker: Waker,
}

/// What goes into a poll, and what comes out.
#[derive(Default)]
struct Exchange {
    sink: Cell<Sink>,
    reply: Cell<Option<Made<String>>>,
}

struct NeverWoken;

impl Wake for NeverWoken {
    #[inline]
    fn wake(self: Arc<Self>) {}
}

impl Session {
    /// Runs the generator. Of a solver for both parts, `part` picks the answer.
    #[inline]
    pub fn start(prepare: Prepare, input: ArcStr, part: u8) -> Made<Self> {
        let exchange = Rc::<Exchange>::default();
        let task = RefCell::new(Box::pin(serve(prepare, input, part, exchange.clone())) as _);
        let session = Self { task, exchange, waker: Arc::new(NeverWoken).into() };
        session.poll().map(|_| session)
    }

    #[inline]
    pub fn solve(&self, sink: Sink) -> Made<String> {
        self.exchange.sink.set(sink);
        self.poll()
    }

    #[inline]
    fn poll(&self) -> Made<String> {
        let _ = self.task.borrow_mut().as_mut().poll(&mut Context::from_waker(&self.waker));
        self.exchange.reply.take().unwrap_or_else(|| Ok(String::new()))
    }
}

#[inline]
async fn serve(prepare: Prepare, input: ArcStr, part: u8, exchange: Rc<Exchange>) {
    let mut prepared = match prepare(&input) {
        Ok(prepared) => prepared,
        Err(error) => return exchange.reply.set(Some(Err(error))),
    };
    // The poll that ran the generator is still going.
    let mut is_first = true;
    poll_fn(|_| {
        if !std::mem::take(&mut is_first) {
            let mut text = String::new();
            let outcome = prepared.solve(&mut |answers| {
                let answer = answers[answers.len().min(part.into()) - 1];
                match exchange.sink.get() {
                    Some(sink) => sink(answer),
                    None => text = answer.to_string(),
                }
            });
            exchange.reply.set(Some(outcome.map(|()| text)));
        }
        Poll::Pending
    })
    .await
}
