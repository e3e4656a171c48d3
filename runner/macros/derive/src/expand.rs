//! The code that stands beside a solver or a generator. The runtime crate explains each call.
//!
//! It shares a scope with the user's items, so every name in it starts with `__aoc`. It allows no
//! lint of its own accord, as the user may have forbidden it.

use crate::argument::{Role, Type};
use crate::function::Function;
use crate::target::{key, Target};
use crate::tokens::{fill, fill_at, text};
use proc_macro::{Span, TokenStream};

const GENERATE: &str = "one_generator_for_each_day_or_give_it_a_part";

const HERE: &str = "__aoc::Place(__aoc::file!(), __aoc::line!(), __aoc::column!())";

pub fn generator(target: &Target, function: &Function) -> TokenStream {
    let (day, name) = (year_and_day(target), key(target.name.as_deref()));
    let level = match (target.part, &target.name) {
        (None, None) => format!(" __aoc_lib::ForDay<{day}>"),
        (Some(part), None) => format!(" __aoc_lib::ForPart<{day}, {part}>"),
        (None, Some(_)) => {
            format!("<const __AOC_PART: __aoc::u8> __aoc_lib::Variant<{day}, __AOC_PART, {name}>")
        }
        (Some(part), Some(_)) => format!(" __aoc_lib::Named<{day}, {part}, {name}>"),
    };
    let call = Call::of(function, "__aoc::FromText::from_text(__aoc_text)");
    // To name a lifetime that the output leaves out would draw a warning.
    let lifetime = if function.has_lifetimes { "'__aoc" } else { "" };
    let spelling = &function.output.spelling;
    let template = format!(
        "impl{level} {{
            pub(crate) const __AOC_GENERATOR: __aoc::Option<__aoc::Place> = __aoc::Some({HERE});

            pub(crate) fn {GENERATE}<{lifetime}>(
                self,
                __aoc_text: &{lifetime} __aoc::ArcStr,
            ) -> __aoc::Made<($output, {spelling})> {{
                $parameters
                __aoc::Ok(($call, {spelling}))
            }}
        }}
        $warning"
    );
    let values = [
        ("output", &function.output.tokens),
        ("parameters", &call.parameters),
        ("call", &call.expression),
        ("warning", &target.stray.map(stray_word).unwrap_or_default()),
    ];
    scope(function, &fill_at(target.place, &template, &values))
}

/// The year as the types in `__aoc_lib` carry it.
fn year_type(target: &Target) -> String {
    target.year.map_or("__aoc_lib::OwnYear".to_owned(), |year| format!("__aoc_lib::Year<{year}>"))
}

/// The first two arguments of each level's type.
fn year_and_day(target: &Target) -> String {
    format!("{}, {}", year_type(target), target.day)
}

/// aoc-runner accepts any word for a generator's part, so this cannot be an error.
fn stray_word(place: Span) -> TokenStream {
    let template = r#"
        #[deprecated = "this is no part, so the generator serves both. Write `part1`, `part2` or `both` here, and a variant's name after it"]
        const __AOC_NO_PART: () = ();
        const _: () = __AOC_NO_PART;"#;
    fill_at(place, template, &[])
}

pub fn solver(target: &Target, function: &Function) -> TokenStream {
    // Sleigh writes these to call a player's plain functions, and each prepares its own call.
    if function.name.to_string().starts_with("__sleigh_") {
        let values = [("name", &function.name.clone().into()), ("entries", &entries(target))];
        return scope(function, &fill("use self::$name as __aoc_prepare; $entries", &values));
    }
    let call = Call::of(function, "__aoc_input.__aoc_argument()");
    let deliver = if target.part.is_some() { "answer" } else { "answers" };
    let deliver = format!("__aoc::{deliver}(&{}, __aoc_take)", opened("wrapped(&__aoc_returned)"));
    let template = "
        fn __aoc_prepare<'__aoc>(
            __aoc_text: &'__aoc __aoc::ArcStr,
        ) -> __aoc::Made<__aoc::Ready<'__aoc>> {
            $parameters
            $generate
            __aoc::takes::<$input>().__aoc_prepare(__aoc_generate, move |__aoc_input, __aoc_take| {
                let __aoc_returned = $call;
                $deliver;
                __aoc::Ok(())
            })
        }
        $entries";
    let values = [
        ("parameters", &call.parameters),
        ("generate", &generate(target, &call)),
        ("input", &call.input.tokens),
        ("call", &call.expression),
        ("deliver", &fill_at(function.output.place, &deliver, &[])),
        ("entries", &entries(target)),
    ];
    TokenStream::from_iter([scope(function, &fill(template, &values)), trait_names(target)])
}

/// The function's types are repeated in `items`, so what it allows is allowed there.
fn scope(function: &Function, items: &TokenStream) -> TokenStream {
    let template = "
        $allowances
        const _: () = {
            use ::aoc_runner::__private::{self as __aoc, fallbacks::*};
            use crate::__aoc_lib_is_missing_from_the_crate_root as __aoc_lib;
            $items
        };";
    fill(template, &[("allowances", &function.allowances), ("items", items)])
}

/// The value in `__aoc_returned`, or a return with its error. `marker` chooses how to open it.
fn opened(marker: &str) -> String {
    format!(
        "match __aoc::{marker}.__aoc_open(__aoc_returned) {{
            __aoc::Ok(__aoc_value) => __aoc_value,
            __aoc::Err(__aoc_error) => {{
                return __aoc::Err(__aoc::failed(&__aoc_error).__aoc_describe(__aoc_error));
            }}
        }}"
    )
}

/// Defines `__aoc_generate`, which makes the solver's input.
fn generate(target: &Target, call: &Call<'_>) -> TokenStream {
    let (day, part) = (year_and_day(target), target.part.unwrap_or(0));
    let (name, spelling) = (key(target.name.as_deref()), &call.input.spelling);
    let named = format!("__aoc_lib::Named::<{day}, {part}, {name}>");
    let level = if call.is_raw { "__aoc::Raw" } else { &named };
    let mut template = format!(
        "let __aoc_generate = move || {{
            let (__aoc_returned, __aoc_written) = {level}::IT.{GENERATE}(__aoc_text)?;
            __aoc::Made::Ok({})
        }};",
        opened(&format!("fit::<_, {spelling}, _, $input>(&__aoc_returned, __aoc_written)"))
    );
    if target.name.is_some() && target.part.is_some() && !call.is_raw {
        template += &format!(
            "const __AOC_POSITION: __aoc::char = __aoc::position({HERE}, [
                {named}::__AOC_GENERATOR,
                __aoc_lib::Variant::<{day}, {part}, {name}>::__AOC_GENERATOR,
                __aoc_lib::ForPart::<{day}, {part}>::__AOC_GENERATOR,
                __aoc_lib::ForDay::<{day}>::__AOC_GENERATOR,
            ]);
            let __aoc_generate = __aoc::route::<__AOC_POSITION, _, $input, _>(&__aoc_generate)
                .__aoc_input(__aoc_generate, __aoc_text);"
        );
    }
    fill_at(call.input.place, &template, &[("input", &call.input.tokens)])
}

fn parts(target: &Target) -> Vec<u8> {
    target.part.map_or(vec![1, 2], |part| vec![part])
}

/// Enters the solver in the list of linked ones, and on its year's `Factory`.
fn entries(target: &Target) -> TokenStream {
    let (day, parts) = (target.day, parts(target));
    let name = target.name.as_ref().map_or("None".into(), |name| format!("Some(\"{name}\")"));
    let year = target.year.map_or("__aoc_lib::OWN_YEAR".to_owned(), |year| year.to_string());
    let factory = format!("__aoc_lib::FactoryOf<{}>", year_type(target));
    let mut template = format!(
        "static __AOC_SOLVER: __aoc::Solver = __aoc::Solver {{
            year: {year},
            day: {day},
            parts: &{parts:?},
            name: __aoc::{name},
            prepare: __aoc_prepare,
        }};
        ::aoc_runner::__before_main! {{
            __aoc::enter(__aoc::TypeId::of::<__aoc_lib::root::Factory>(), __aoc::Some(&__AOC_SOLVER))
        }}"
    );
    // Names that differ only in case would share a function.
    let name = target.name.as_ref().map(|name| name.to_lowercase());
    for part in parts {
        let keys = format!("{day}, {part}, {}", key(name.as_deref()));
        template += &format!(
            "impl __aoc::OneSolverForEachPartOrGiveItAName<{keys}> for {factory} {{
                const PREPARE: __aoc::Prepare = __aoc_prepare;
            }}"
        );
        if let Some(name) = &name {
            template += &format!(
                "impl {factory} {{
                    #[doc(hidden)]
                    #[inline]
                    pub fn day{day}_part{part}_{name}(__aoc_text: __aoc::ArcStr) -> __aoc::Boxed {{
                        __aoc::runner::<Self, {keys}>(__aoc_text)
                    }}
                }}"
            );
        }
    }
    fill_at(target.place, &template, &[])
}

/// aoc-runner puts a variant's function in a trait such as `Day1Part1FAST`, which a benchmark may
/// import. Ours needs no trait, and a macro is the one item that can reach the root to hold the name.
/// Two years would collide on it.
fn trait_names(target: &Target) -> TokenStream {
    let (None, Some(part), Some(name)) = (target.year, target.part, &target.name) else {
        return TokenStream::new();
    };
    let name = format!("Day{}Part{part}{}", target.day, name.to_uppercase());
    let template = format!("#[doc(hidden)] #[macro_export] macro_rules! {name} {{ () => {{}} }}");
    fill_at(target.place, &template, &[])
}

/// A call of the user's function.
struct Call<'a> {
    /// Statements that read each `#[param]`.
    parameters: TokenStream,
    expression: TokenStream,
    input: &'a Type,
    is_raw: bool,
}

impl<'a> Call<'a> {
    /// `input` is the expression for the input.
    fn of(function: &'a Function, input: &str) -> Self {
        let (mut parameters, mut arguments) = (TokenStream::new(), TokenStream::new());
        let mut found = None;
        for (at, argument) in function.arguments.iter().enumerate() {
            let kind = &argument.kind;
            let expression = match &argument.role {
                Role::Input { is_raw } => {
                    found = Some((kind, *is_raw));
                    format!("{input},")
                }
                Role::Parameter { name, default } => {
                    let template = format!(
                        "let __aoc_{at}: $kind = match __aoc::parameter::<$kind>().__aoc_read($name)? {{
                            __aoc::Some(__aoc_value) => __aoc_value,
                            __aoc::None => $default,
                        }};"
                    );
                    let values =
                        [("kind", &kind.tokens), ("name", &text(name)), ("default", default)];
                    parameters.extend(fill_at(kind.place, &template, &values));
                    format!("__aoc::Clone::clone(&__aoc_{at}),")
                }
            };
            arguments.extend(fill_at(kind.place, &expression, &[]));
        }
        let (input, is_raw) = found.expect("a function has an input");
        let values = [("name", &function.name.clone().into()), ("arguments", &arguments)];
        Self { parameters, expression: fill("$name($arguments)", &values), input, is_raw }
    }
}
