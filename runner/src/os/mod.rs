//! Files, folders and processes: the only place that knows which system it is on.

pub mod browser;
pub mod cpu;
pub mod files;
pub mod folders;
pub mod handover;
pub mod interrupts;
pub mod libraries;
pub mod pager;
pub mod path;
pub mod process;
pub mod scratch;
pub mod system;
