//! The source of a new day without the macros.

use crate::puzzle::{Day, Part};
use crate::source::Function;

/// A function for each of `parts`, by these names, and a `parser` if the project has them.
pub fn functions(parts: &[(Part, String)], parser: Option<&str>) -> String {
    let parse = parser.map(|name| {
        format!("pub fn {name}(input: &str) -> Vec<&str> {{\n    input.lines().collect()\n}}\n")
    });
    let argument = if parser.is_some() { "_lines: &[&str]" } else { "_input: &str" };
    let stub = |(_, name): &(Part, String)| {
        format!(
            "pub fn {name}({argument}) -> Result<u64, &'static str> {{\n    Err(\"not solved yet\")\n}}\n"
        )
    };
    parse.into_iter().chain(parts.iter().map(stub)).collect::<Vec<_>>().join("\n")
}

/// A `main` that calls [`functions`] on the text that the expression `read` gives.
pub fn main(parts: &[(Part, String)], parser: Option<&str>, read: &str) -> String {
    let mut main = format!(
        "fn main() -> Result<(), Box<dyn std::error::Error>> {{\n    let input = {read};\n"
    );
    main.extend(parser.map(|name| format!("    let input = {name}(&input);\n")));
    let lent = if read.starts_with("include_str") && parser.is_none() { "" } else { "&" };
    for (part, name) in parts {
        main += &format!("    println!(\"Part {part}: {{}}\", {name}({lent}input)?);\n");
    }
    main + "    Ok(())\n}\n"
}

/// A day of the template, which starts its parts as the day in `model` does.
pub fn of_template(model: &str, model_day: Day, day: Day) -> String {
    let stub = |name| format!("pub fn {name}(_input: &str) -> Option<u64> {{\n    None\n}}\n");
    let stubs = ["part_one", "part_two"].map(stub).join("\n");
    if let Some(main) = Function::all_in(model).into_iter().find(|it| it.name == "main") {
        let main = model[main.span].replace(&format!(", {model_day})"), &format!(", {day})"));
        return format!("{stubs}\n{main}\n");
    }
    let is_call = |start: &&str| start.ends_with("solution") || start.ends_with("main");
    let call = model.lines().filter_map(|line| Some(line.split_once("!(")?.0)).find(is_call);
    format!("{}!({day});\n\n{stubs}", call.unwrap_or("advent_of_code::solution"))
}
