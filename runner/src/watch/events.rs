//! What the other threads tell the watch, in the order in which it happened.

use super::keys::Key;
use super::saves::Touch;
use crate::os::process;
use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

/// A key that is held down repeats within this time, and so does a finger that bounces.
const REPEAT: Duration = Duration::from_millis(700);

/// For keys that the terminal has kept to reach us.
const TYPED_AHEAD: Duration = Duration::from_millis(30);

/// So that a program that never stops writing cannot keep us from the keys.
const MOST_TOUCHES: usize = 10_000;

/// After a key that takes the terminal, no other key is read until this is dropped.
pub type TerminalLoan = Sender<()>;

pub enum Event {
    Touch(Touch),
    End { number: u64, crash: Option<String> },
    Key(Key, TerminalLoan),
}

pub struct Events {
    sender: Sender<Event>,
    receiver: Receiver<Event>,
    /// What came while we waited for something else.
    backlog: VecDeque<Event>,
    last_submit: Option<Instant>,
}

impl Events {
    pub(super) fn new() -> Self {
        let (sender, receiver) = mpsc::channel();
        Self { sender, receiver, backlog: VecDeque::new(), last_submit: None }
    }

    pub(super) fn on_touch(&self) -> impl Fn(Touch) + Send + Sync + use<> {
        let sender = self.sender.clone();
        move |touch| drop(sender.send(Event::Touch(touch)))
    }

    pub fn on_end(&self, number: u64) -> impl FnOnce(Option<String>) + Send + use<> {
        let sender = self.sender.clone();
        move |crash| drop(sender.send(Event::End { number, crash }))
    }

    /// What [`crate::term::keyboard::listen`] calls with each key.
    pub fn keyboard(&self) -> impl Fn(console::Key) -> Option<Receiver<()>> + Send + use<> {
        let sender = self.sender.clone();
        move |pressed| {
            let (key, (loan, returned)) = (Key::of(pressed), mpsc::channel());
            if key == Key::Quit {
                // Reading on would change the terminal's modes as we leave.
                std::mem::forget(loan.clone());
            }
            let _ = sender.send(Event::Key(key, loan));
            key.takes_terminal().then_some(returned)
        }
    }

    fn receive(&mut self, until: Instant) -> Option<Event> {
        let patience = until.saturating_duration_since(Instant::now());
        let event = self.receiver.recv_timeout(patience).ok()?;
        match event {
            Event::Key(Key::Submit, _) => self.last_submit = Some(Instant::now()),
            Event::Key(Key::Suspend, _) => process::suspend(),
            _ => {}
        }
        Some(event)
            .filter(|event| !matches!(event, Event::Key(Key::Suspend, _)))
            .or_else(|| self.receive(until))
    }

    pub(super) fn next(&mut self, until: Instant) -> Option<Event> {
        self.backlog.pop_front().or_else(|| self.receive(until))
    }

    pub(super) fn next_touch(&mut self, until: Instant) -> Option<Touch> {
        while Instant::now() < until {
            match self.receive(until)? {
                Event::Touch(touch) => return Some(touch),
                other => self.backlog.push_back(other),
            }
        }
        None
    }

    /// `first` and the touches that have come since, so that a busy file is read once for many.
    pub(super) fn with_later(&mut self, first: Touch) -> Vec<Touch> {
        let mut touches = vec![first];
        while touches.len() < MOST_TOUCHES {
            match self.receive(Instant::now()) {
                Some(Event::Touch(touch)) => touches.push(touch),
                Some(other) => self.backlog.push_back(other),
                None => break,
            }
        }
        touches
    }

    /// Drops the keys that were typed while we were busy, except `q`. Then it drops each `s` until
    /// that key has been left alone, so that one press never counts twice.
    pub fn drop_keys(&mut self) {
        let typed_until = Instant::now() + TYPED_AHEAD;
        self.backlog.retain(|event| !matches!(event, Event::Key(key, _) if *key != Key::Quit));
        loop {
            let until = self.last_submit.map_or(typed_until, |at| typed_until.max(at + REPEAT));
            let is_early = |key| key != Key::Quit && Instant::now() < typed_until;
            match self.receive(until) {
                Some(Event::Key(key, _)) if key == Key::Submit || is_early(key) => {}
                Some(other) => self.backlog.push_back(other),
                None => return,
            }
        }
    }
}
