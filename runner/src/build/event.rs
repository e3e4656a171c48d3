//! What a build tells while it runs.

pub enum Event<'a> {
    /// A line of cargo's progress.
    Status(&'a str),
    /// Something that the player should know.
    Note(&'a str),
}

pub type OnEvent<'a> = &'a (dyn Fn(Event) + Sync);
