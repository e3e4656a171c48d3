//! The verbs that write a project: `init`, `new`, `adopt` and `macros`.

pub mod adopt;
pub mod init;
pub mod macros;
pub mod new;
