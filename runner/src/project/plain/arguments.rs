//! The arguments that a program takes, going by what its source calls them.

use crate::puzzle::Day;
use crate::source::Tokens;
use std::ops::Range;

/// What derives a command line from a struct.
const DERIVES: [&str; 3] = ["Parser", "StructOpt", "Clap"];
/// What gives the arguments, in the standard library, clap, argh and pico-args.
const CALLS: [&str; 4] = ["args", "args_os", "get_matches", "from_env"];
const INPUT_WORDS: [&str; 4] = ["input", "file", "path", "data"];
const INTEGERS: [&str; 9] = ["u8", "u16", "u32", "u64", "usize", "i8", "i16", "i32", "i64"];

/// Whether `source` looks at its program's arguments.
pub fn are_read(source: &str) -> bool {
    let tokens = Tokens::of(source);
    let is_call = |at| CALLS.iter().any(|name| tokens.reads(at, &[name, "(", ")"]));
    (0..tokens.all.len()).any(is_call) || fields(&tokens).is_some()
}

/// As `args` in `aoc.toml` has them. `None` unless each one that must be given is understood.
pub fn of(source: &str, day: Day) -> Option<Vec<String>> {
    let tokens = Tokens::of(source);
    let reader = Reader { tokens: &tokens, day };
    let arguments = match (fields(&tokens), &builder_calls(&tokens)[..]) {
        (Some(body), _) => reader.declared(body),
        (None, []) => reader.bound(),
        (None, calls) => reader.built(calls),
    };
    arguments.filter(|it| !it.is_empty())
}

/// The inside of the struct that a command line is derived from.
fn fields(tokens: &Tokens) -> Option<Range<usize>> {
    let derive = (0..tokens.all.len()).find(|&at| {
        tokens.reads(at, &["derive", "("])
            && tokens.words(at + 1..tokens.close(at + 1)).any(|it| DERIVES.contains(&it))
    })?;
    let open = (derive..tokens.all.len()).find(|&at| tokens.text(at) == "{")?;
    Some(open + 1..tokens.close(open))
}

/// Each of clap's `Arg::new("day").long("day")`, from its `new` on.
fn builder_calls(tokens: &Tokens) -> Vec<Range<usize>> {
    let starts =
        |at| ["new", "with_name"].iter().any(|it| tokens.reads(at, &["Arg", ":", ":", it]));
    let chain = |start: usize| {
        let is_outside = |&end: &usize| tokens.all[end].depth < tokens.all[start].depth;
        start..(start..tokens.all.len()).find(is_outside).unwrap_or(start)
    };
    (0..tokens.all.len()).filter(|&at| starts(at)).map(|at| chain(at + 3)).collect()
}

struct Reader<'a> {
    tokens: &'a Tokens<'a>,
    day: Day,
}

impl Reader<'_> {
    fn has(&self, range: &Range<usize>, words: &[&str]) -> bool {
        self.tokens.words(range.clone()).any(|it| words.contains(&it))
    }

    /// What to pass for the argument `name`, whose type or parsing stands in `range`. A text that
    /// the program does not expect could fall to its default, and run another day or part.
    fn value(&self, name: &str, range: &Range<usize>) -> Option<&'static str> {
        let is_number = self.has(range, &INTEGERS) || self.has(range, &["parse"]);
        let expects =
            |text: &str| (0..self.tokens.all.len()).any(|at| self.tokens.string(at) == Some(text));
        let is_about = |word: &str| name.to_lowercase().contains(word);
        if INPUT_WORDS.into_iter().any(is_about) {
            (!self.has(range, &["format"])).then_some("{input}")
        } else if is_about("year") {
            Some("{year}")
        } else if is_about("day") {
            let padded = format!("{:02}", self.day.number());
            let filled =
                |it: &str| it.replace("{day}", &self.day.to_string()).replace("{day:02}", &padded);
            let mut spellings = ["{day}", "{day:02}", "day{day}", "day{day:02}"].into_iter();
            spellings.find(|it| is_number || expects(&filled(it)))
        } else {
            (is_about("part") && (is_number || expects("1") || expects("2"))).then_some("{part}")
        }
    }

    /// From the fields of a struct.
    fn declared(&self, body: Range<usize>) -> Option<Vec<String>> {
        let (tokens, mut arguments) = (self.tokens, Vec::new());
        let depth = tokens.all.get(body.start)?.depth;
        let is_outer = |at: usize, text| tokens.text(at) == text && tokens.all[at].depth == depth;
        let mut start = body.start;
        for end in body.clone().filter(|&at| is_outer(at, ",")).chain([body.end]) {
            let field = std::mem::replace(&mut start, end + 1)..end;
            let Some(colon) = field.clone().find(|&at| is_outer(at, ":")) else { continue };
            let (name, attributes) = (tokens.before(colon, 1), field.start..colon);
            let is_optional = self.has(&(colon..end), &["Option", "bool", "Vec"])
                || self.has(&attributes, &["default_value", "default_value_t"]);
            let value = self.value(name, &(colon..end)).filter(|_| !self.has(&field, &["bool"]));
            arguments.extend(self.given(name, value, is_optional, attributes)?);
        }
        Some(arguments)
    }

    /// From the `calls` of clap's builder.
    fn built(&self, calls: &[Range<usize>]) -> Option<Vec<String>> {
        let mut arguments = Vec::new();
        for chain in calls {
            let name = self.tokens.string(chain.start + 2).unwrap_or_default();
            // Its type shows only where it is read.
            let typed = if name.contains("day") { &(0..self.tokens.all.len()) } else { chain };
            let is_optional = !self.has(chain, &["required"]);
            arguments.extend(self.given(
                name,
                self.value(name, typed),
                is_optional,
                chain.clone(),
            )?);
        }
        Some(arguments)
    }

    /// The words for one argument. Of those that may be left out, only the puzzle is given.
    fn given(
        &self,
        name: &str,
        value: Option<&str>,
        is_optional: bool,
        attributes: Range<usize>,
    ) -> Option<Vec<String>> {
        match value {
            Some("{input}" | "{part}") | None if is_optional => Some(Vec::new()),
            _ => Some(self.flag(name, attributes).into_iter().chain([value?.into()]).collect()),
        }
    }

    /// What stands before the value of the field `name`, unless it goes by position.
    fn flag(&self, name: &str, attributes: Range<usize>) -> Option<String> {
        let spelled = |kind: &str, default: String| {
            let at = attributes.clone().find(|&at| self.tokens.text(at) == kind)?;
            let own =
                ["=", "("].contains(&self.tokens.text(at + 1)).then(|| self.tokens.text(at + 2));
            Some(own.map_or(default, |it| it.trim_matches(['"', '\'']).to_owned()))
        };
        let long = spelled("long", name.replace('_', "-")).map(|it| format!("--{it}"));
        long.or_else(|| Some(format!("-{}", spelled("short", name.chars().take(1).collect())?)))
    }

    /// From statements such as `let day = args[1].parse()?;`, up to the first that is not understood.
    fn bound(&self) -> Option<Vec<String>> {
        let (tokens, mut found) = (self.tokens, Vec::new());
        for at in (0..tokens.all.len()).filter(|&at| tokens.text(at) == "let") {
            let is_end = |&end: &usize| {
                tokens.text(end) == ";" && tokens.all[end].depth <= tokens.all[at].depth
            };
            let statement = at..(at..tokens.all.len()).find(is_end).unwrap_or(tokens.all.len());
            let mut words = tokens.words(statement.clone());
            let name =
                words.find(|it| !["let", "mut", "Some", "Ok"].contains(it)).unwrap_or_default();
            let Some(reading) = statement
                .clone()
                .find(|&at| ["args", "argv", "arguments"].contains(&tokens.text(at)))
            else {
                continue;
            };
            let is_one = !["args", "argv", "arguments", "program", "_"].contains(&name)
                && !self.has(&statement, &["any", "contains"]);
            if is_one {
                let is_index = |&at: &usize| {
                    tokens.before(at, 1) == "["
                        || ["nth", "get", "skip"].contains(&tokens.before(at, 2))
                };
                let index = (reading..statement.end)
                    .find(is_index)
                    .and_then(|at| tokens.text(at).parse().ok());
                found.push((index.unwrap_or(found.len() + 1), self.value(name, &statement)));
            }
        }
        let at = |place: usize| found.iter().find(|it| it.0 == place)?.1.map(str::to_owned);
        let arguments: Vec<_> = (1..).map_while(at).collect();
        let is_whole = found.iter().all(|it| it.1.is_none() || it.0 <= arguments.len());
        is_whole.then_some(arguments)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    const DERIVED: &str = "#[derive(Debug, Parser)] struct Args { #[arg(short, long)] year: u16, \
        #[arg(short = 'n')] day: Option<u8>, #[arg(long)] part: Option<u8>, #[arg(long)] test_data: bool, \
        /** Where. */ input_file: PathBuf }";
    const BOUND: &str = "fn main() { let args: Vec<_> = env::args().collect(); \
        let day: u8 = args[2].parse().unwrap(); let year = &args[1]; let text = read(day); }";

    const BUILT: &str = "let args = App::new(\"aoc\").arg(Arg::with_name(\"day\").short(\"d\")) \
        .arg(clap::Arg::new(\"part\").long(\"part\")).arg(Arg::new(\"input\").required(true)) \
        .get_matches(); let day = args.value_of(\"day\").unwrap().parse();";

    fn arguments(source: &str) -> String {
        assert!(are_read(source), "{source}");
        of(source, Day::FIRST).unwrap_or_default().join(" ")
    }

    #[test]
    fn arguments_are_known_by_their_names() {
        for (source, expected) in [
            (DERIVED, "--year {year} -n {day} {input}"),
            (BOUND, "{year} {day}"),
            (BUILT, "-d {day} {input}"),
            (
                "let mut args = env::args().skip(1); let part: u8 = args.next(); let path = args.next();",
                "{part} {input}",
            ),
            (
                "let day = env::args().nth(1); match day { \"day01\" => a(), _ => b() }",
                "day{day:02}",
            ),
            ("let day: u8 = env::args().nth(1); let rounds = env::args().nth(2);", "{day}"),
        ] {
            assert_eq!(arguments(source), expected, "{source}");
        }
    }

    #[test]
    fn what_could_run_another_day_or_part_is_not_guessed() {
        for source in [
            "let part = env::args().nth(1); if part == \"one\" { a() } else { b() }",
            "let day = env::args().nth(1); match day { \"first\" => a(), _ => b() }",
            "let mode = env::args().nth(1); let day: u8 = env::args().nth(2);",
            "let input = read(format!(\"{}.txt\", env::args().nth(1)));",
            &BUILT.replace("\"input", "\"mode"),
            "#[derive(Parser)] struct Args { command: Command, day: u8 }",
        ] {
            assert_eq!(arguments(source), "", "{source}");
        }
        assert!(!are_read("fn main() { day3::run(args) } #[derive(Debug)] struct Parser {}"));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn any_piece_of_a_program_can_be_read(start in 0..500_usize, length in 0..400_usize) {
            let source = [DERIVED, BOUND, BUILT].concat();
            let piece = &source[start..source.len().min(start + length)];
            let arguments = of(piece, Day::FIRST).unwrap_or_default();
            let is_known = |it: &String| it.starts_with(['-', '{']);
            prop_assert!(arguments.iter().all(is_known));
        }
    }
}
