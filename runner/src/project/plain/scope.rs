//! The code that a day's entry points are looked for in.

use crate::project::layout::settings::Settings;
use crate::puzzle::{Part, Puzzle};
use crate::source::{Function, Owner, Tokens};
use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

/// A function of the day, and the file that has it.
#[derive(Clone)]
pub struct Located {
    pub file: PathBuf,
    /// The file, as users are shown it.
    pub name: String,
    /// The modules that lead from the day's own file to this one.
    pub modules: Vec<String>,
    pub function: Function,
    /// From `fn` to the end of its body.
    pub text: String,
}

impl Located {
    pub fn all_in(file: &Path, name: &str, modules: &[String], source: &str) -> Vec<Self> {
        let located = |function: Function| Self {
            file: file.to_owned(),
            name: name.to_owned(),
            modules: modules.to_vec(),
            text: source[function.span.clone()].to_owned(),
            function,
        };
        Function::with_methods(source).into_iter().map(located).collect()
    }

    /// How code in the day's module at `modules` names it.
    pub fn path_from(&self, modules: &[String]) -> String {
        let common =
            self.modules.iter().zip(modules).take_while(|(own, other)| own == other).count();
        let down: String = self.modules[common..].iter().map(|name| format!("{name}::")).collect();
        "super::".repeat(modules.len() - common) + &down + &self.function.path()
    }

    /// The type that it is a method or a constructor of.
    pub fn type_name(&self) -> Option<&str> {
        let Some(Owner::Type { name, .. }) = &self.function.owner else { return None };
        Some(name)
    }

    /// The innermost module or type around it, below the day's own file.
    pub fn container(&self) -> Option<&str> {
        self.function.owner.as_ref().map(Owner::name).or(self.modules.last().map(String::as_str))
    }

    pub fn describe(&self) -> String {
        format!("`{}` ({}:{})", self.function.signature(), self.name, self.function.line)
    }
}

/// A file that belongs to no day, such as a dispatcher or a helper.
pub struct SharedFile {
    /// Its module's path in its crate.
    pub modules: Vec<String>,
    /// It is in the same crate as the day.
    pub is_in_crate: bool,
    pub text: String,
}

pub struct Scope<'a> {
    pub puzzle: Puzzle,
    pub settings: &'a Settings,
    /// The day's own file.
    pub file: &'a Path,
    /// The path of the day's module in its crate.
    pub modules: Vec<String>,
    /// No other day's module has the same name, as one of another year might.
    pub has_unique_name: bool,
    /// Those of the day's own file come first.
    pub functions: Vec<Located>,
    pub shared: &'a [SharedFile],
    /// The part, if the file is for one alone.
    pub only_part: Option<Part>,
    /// The parts that the template's macro runs, if it is a day of the template.
    pub template: Option<Vec<Part>>,
}

/// What reads a whole file.
pub const READS: [&str; 3] = ["read_to_string", "include_str", "include_bytes"];

impl Scope<'_> {
    /// Every word of the shared code.
    pub fn shared_words(&self) -> HashSet<&str> {
        let tokens = self.shared.iter().flat_map(|file| Tokens::of(&file.text).all);
        tokens.filter(|token| token.is_word).map(|token| token.text).collect()
    }

    /// The day's source with the player's calls of it, and then the helpers' files that it uses.
    pub fn texts(&self, own_calls: &str) -> Vec<String> {
        let files: BTreeSet<_> = self.functions.iter().map(|located| &located.file).collect();
        let own: String =
            files.into_iter().filter_map(|file| std::fs::read_to_string(file).ok()).collect();
        let own = own + own_calls;
        let words: HashSet<_> = Tokens::of(&own).all.iter().map(|token| token.text).collect();
        let is_own = |name: &str| {
            name == "main" || self.functions.iter().any(|located| located.function.name == name)
        };
        let is_used = |file: &&SharedFile| {
            let helpers = Function::with_methods(&file.text);
            helpers
                .iter()
                .any(|helper| words.contains(helper.name.as_str()) && !is_own(&helper.name))
        };
        let helpers: Vec<_> =
            self.shared.iter().filter(is_used).map(|file| file.text.clone()).collect();
        [vec![own], helpers].concat()
    }

    /// For each function, the others of the day that call it.
    pub fn callers(&self) -> Vec<Vec<usize>> {
        let mut callers = vec![Vec::new(); self.functions.len()];
        for (caller_index, caller) in self.functions.iter().enumerate() {
            let tokens = Tokens::of(&caller.text);
            for (index, callee) in self.functions.iter().enumerate() {
                let mut mentions =
                    (2..tokens.all.len()).filter(|&at| tokens.text(at) == callee.function.name);
                if index != caller_index
                    && mentions.any(|at| self.means(&tokens, at, caller, callee))
                {
                    callers[index].push(caller_index);
                }
            }
        }
        callers
    }

    /// Whether the word at `at` in the `caller`, which is the name of `callee`, stands for it.
    fn means(&self, tokens: &Tokens, at: usize, caller: &Located, callee: &Located) -> bool {
        let name = tokens.text(at);
        if tokens.before(at, 1) == "." {
            return callee.function.takes_self() && ["(", ":"].contains(&tokens.text(at + 1));
        }
        if tokens.path_start(at) < at {
            return match tokens.before(at, 3) {
                "Self" | ">" => callee.type_name().is_some(),
                "self" | "super" | "crate" => callee.type_name().is_none(),
                qualifier => callee.container() == Some(qualifier),
            };
        }
        let is_variable = (2..tokens.all.len()).any(|other| {
            tokens.text(other) == name
                && (["let", "mut"].contains(&tokens.before(other, 1))
                    || (tokens.text(other + 1) == ":" && tokens.text(other + 2) != ":"))
        });
        let is_beside_caller = |other: &Located| {
            let inline = |located: &Located| {
                located.type_name().is_none().then(|| located.function.owner.clone()).flatten()
            };
            other.file == caller.file
                && other.type_name().is_none()
                && inline(other) == inline(caller)
        };
        let is_hidden = !is_beside_caller(callee)
            && self
                .functions
                .iter()
                .any(|other| other.function.name == name && is_beside_caller(other));
        callee.type_name().is_none() && !is_hidden && (tokens.text(at + 1) == "(" || !is_variable)
    }

    /// Whether the `argument` of the function with this `text` is a file's name, and not its
    /// content. Both are a `&str`, so only its use or its name can tell.
    pub fn is_path(&self, text: &str, argument: &str) -> bool {
        self.is_path_within(text, argument, 2)
    }

    fn is_path_within(&self, text: &str, argument: &str, calls: u8) -> bool {
        let tokens = Tokens::of(text);
        let uses = || (0..tokens.all.len()).filter(|&at| tokens.text(at) == argument);
        let is_taken_apart = |at: usize| {
            tokens.text(at + 1) == "."
                && ["lines", "split", "chars", "trim"]
                    .iter()
                    .any(|way| tokens.text(at + 2).starts_with(way))
        };
        let is_opened = |at: usize| {
            let open = at - usize::from(tokens.before(at, 1) == "&");
            let callee = tokens.before(open, 2);
            let passes_it_on = |text: &str| {
                Function::with_methods(text).iter().any(|function| {
                    let first = function.arguments.iter().find(|(name, _)| name != "self");
                    function.name == callee
                        && first.is_some_and(|(name, _)| {
                            self.is_path_within(&text[function.span.clone()], name, calls - 1)
                        })
                })
            };
            let day = self.functions.iter().map(|located| &located.text);
            let mut known = day.chain(self.shared.iter().map(|file| &file.text));
            let definition = format!("fn {callee}");
            tokens.before(open, 1) == "("
                && tokens.before(open, 3) != "fn"
                && (["open", "read_to_string"].contains(&callee)
                    || (calls > 0
                        && known.any(|text| text.contains(&definition) && passes_it_on(text))))
        };
        let is_named_so = argument.contains("path")
            || argument.ends_with("file")
            || argument.replace('_', "").ends_with("filename");
        !uses().any(is_taken_apart) && (is_named_so || uses().any(is_opened))
    }

    /// The method that the shared code trims the input with, which is empty if it reads the input
    /// and trims nothing. `None` if the source does not show it.
    pub fn shown_trim(&self) -> Option<&'static str> {
        let mut at_reads = HashSet::new();
        for file in self.shared {
            let tokens = Tokens::of(&file.text);
            for read in (0..tokens.all.len()).filter(|&at| READS.contains(&tokens.text(at))) {
                let rest = tokens.all[read..].iter().take_while(|token| {
                    token.depth >= tokens.all[read].depth && ![";", ","].contains(&token.text)
                });
                let mut words = rest.map(|token| token.text);
                at_reads
                    .insert(words.find_map(|word| {
                        ["trim", "trim_end"].into_iter().find(|&way| way == word)
                    }));
            }
        }
        let shortens = |word: &&str| {
            word.starts_with("trim") || ["pop", "strip_suffix", "truncate"].contains(word)
        };
        match Vec::from_iter(at_reads)[..] {
            [Some(method)] => Some(method),
            [None] if !self.shared_words().iter().any(shortens) => Some(""),
            _ => None,
        }
    }
}
