//! `sealed/`: for each file under `input/` an encrypted one, which may be committed.

mod age;
pub mod command;
mod compare;
mod exchange;
mod key;
mod merge;
mod report;
mod steps;
mod tree;
mod vault;
mod view;

pub use exchange::{seal, unseal};
pub use key::Key;
pub use report::{Action, Exchanged, Handled};
pub use vault::Vault;
