//! What a program's source shows of where its input can come from.

use crate::source::{Outline, Tokens};
use cargo_metadata::{Package, Target};
use std::path::Path;

/// With none of these words, a program has no way to an input.
const READING_WORDS: [&str; 6] = ["stdin", "fs", "File", "include", "include_str", "include_bytes"];

/// The source of a program, and then that of the local libraries which it names.
#[derive(Clone)]
pub struct Code(Vec<String>);

impl Code {
    pub fn of(package: &Package, program: &Target) -> Self {
        let texts = |root: &Path| Outline::read(root).modules.into_iter().map(|module| module.text);
        let own = Self(texts(program.src_path.as_ref()).collect());
        let beside = package.targets.iter().filter(|target| target.is_lib());
        let beside = beside.map(|target| (&target.name, target.src_path.clone()));
        let depended_on = package.dependencies.iter().filter_map(|dependency| {
            Some((
                dependency.rename.as_ref().unwrap_or(&dependency.name),
                dependency.path.as_ref()?.join("src/lib.rs"),
            ))
        });
        let named =
            beside.chain(depended_on).filter(|library| own.has(&[&library.0.replace('-', "_")]));
        let libraries: Vec<_> = named.flat_map(|library| texts(library.1.as_ref())).collect();
        Self([own.0, libraries].concat())
    }

    pub fn in_files(texts: Vec<String>) -> Self {
        Self(texts)
    }

    pub fn in_one_file(text: String) -> Self {
        Self(vec![text])
    }

    fn has(&self, words: &[&str]) -> bool {
        self.0
            .iter()
            .any(|text| Tokens::of(text).all.iter().any(|token| words.contains(&token.text)))
    }

    /// Its root alone counts, as a library may offer more ways than this day takes.
    pub fn reads_stdin(&self) -> bool {
        self.0.first().is_some_and(|root| Self::in_one_file(root.clone()).has(&["stdin"]))
    }

    pub fn reads_nothing(&self) -> bool {
        !self.has(&READING_WORDS) && !self.reads_arguments()
    }

    /// Whether it looks at its command line, by the standard library or a crate for that.
    pub fn reads_arguments(&self) -> bool {
        let reads = |tokens: Tokens| {
            (0..tokens.all.len()).any(|at| match tokens.text(at) {
                "args" | "args_os" | "from_env" => tokens.reads(at + 1, &["(", ")"]),
                word => ["clap", "structopt"].contains(&word),
            })
        };
        self.0.iter().any(|text| reads(Tokens::of(text)))
    }
}
