//! The host: its workspace, its source, and the program that comes of them.

mod built;
pub mod copies;
mod environment;
mod local;
mod manifest;
mod profiles;
pub mod program;
mod runtime;
#[path = "../../../host/sources.rs"]
mod sources;
mod workspace;

pub use built::{Host, Hosts};
pub use environment::RunEnvironment;
pub use runtime::Runtime;
pub use workspace::Workspace;
