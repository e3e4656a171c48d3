//! Names the functions at a program's addresses, from its debug information.

use super::function::Function;
use addr2line::gimli::{self, EndianSlice, NativeEndian};
use object::read::elf::ElfFile64;
use object::{Object, ObjectSection, ObjectSymbol};
use std::collections::HashMap;
use std::io;

pub struct Symbols<'a> {
    program: ElfFile64<'a>,
    debug_info: addr2line::Context<EndianSlice<'a, NativeEndian>>,
    users_crates: &'a [String],
    known: HashMap<u64, Vec<Function>>,
}

impl<'a> Symbols<'a> {
    pub fn of(executable: &'a [u8], users_crates: &'a [String]) -> io::Result<Self> {
        let damaged = |error: &dyn std::fmt::Display| io::Error::other(error.to_string());
        let program = ElfFile64::parse(executable).map_err(|error| damaged(&error))?;
        let section = |id: gimli::SectionId| {
            // A compressed section counts as missing, which leaves the table of symbols.
            let data = program
                .section_by_name(id.name())
                .and_then(|section| section.compressed_data().ok());
            let data = data.filter(|data| data.format == object::CompressionFormat::None);
            Ok(EndianSlice::new(data.map_or(&[][..], |data| data.data), NativeEndian))
        };
        let debug_info = gimli::Dwarf::load(section).and_then(addr2line::Context::from_dwarf);
        let debug_info = debug_info.map_err(|error| damaged(&error))?;
        Ok(Self { program, debug_info, users_crates, known: HashMap::new() })
    }

    /// The calls in a stack of `addresses`, from the outermost on, in a process whose entry point
    /// was at `entry`. Those within the C library have no name, and are left out.
    pub(super) fn calls(&mut self, addresses: &[u64], entry: u64) -> Vec<Function> {
        let mut calls = Vec::new();
        for address in addresses.iter().rev() {
            let address = address.wrapping_sub(entry).wrapping_add(self.program.entry());
            if !self.known.contains_key(&address) {
                self.known.insert(address, self.functions_at(address));
            }
            calls.extend_from_slice(&self.known[&address]);
        }
        calls
    }

    /// The function that holds `address`, and then those that were inlined there.
    fn functions_at(&self, address: u64) -> Vec<Function> {
        let mut names = Vec::new();
        if let Ok(mut frames) = self.debug_info.find_frames(address).skip_all_loads() {
            while let Ok(Some(frame)) = frames.next() {
                names.extend(
                    frame
                        .function
                        .and_then(|function| Some(function.demangle().ok()?.into_owned())),
                );
            }
        }
        if names.is_empty() {
            names.extend(self.symbol_at(address));
        }
        let function =
            |(depth, name): (usize, &String)| Function::new(name, depth > 0, self.users_crates);
        names.iter().rev().enumerate().map(function).collect()
    }

    fn symbol_at(&self, address: u64) -> Option<String> {
        let mut symbols = self.program.symbols();
        let symbol =
            symbols.find(|symbol| address.wrapping_sub(symbol.address()) < symbol.size())?;
        Some(addr2line::demangle_auto(symbol.name().ok()?.into(), None).into_owned())
    }
}
