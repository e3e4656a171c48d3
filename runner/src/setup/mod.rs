//! The verbs that write a project: `init`, `new`, `adopt` and `macros`.

pub mod adopt;
mod changes;
pub mod init;
pub mod macros;
pub mod new;
mod packages;
