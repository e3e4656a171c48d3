//! `sealed/`: for each file under `input/` an encrypted one, which may be committed.

mod age;
mod compare;
mod exchange;
mod key;
mod names;
mod report;
mod tree;
mod vault;

pub use exchange::{seal, unseal};
pub use key::Key;
pub use names::{input_name, year_of};
pub use report::{Action, Exchanged, Handled};
pub use vault::{Vault, has_input};
