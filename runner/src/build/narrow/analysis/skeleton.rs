//! The names and `impl` headers of a file that does not parse, as items that do.

use crate::source::Tokens;
use syn::Item;

/// `None` if an `impl` or a module may be missing from them.
pub fn items(source: &str, tokens: &Tokens) -> Option<Vec<Item>> {
    // After a stray bracket the depths are wrong, and the left margin tells what is an item.
    let is_top_level = |at: usize| {
        let token = &tokens.all[at];
        let line = source[..token.start].rsplit('\n').next().unwrap_or_default();
        token.depth == 0 || ["", "pub ", "pub(crate) ", "pub(super) "].contains(&line)
    };
    let text_until = |at: usize, end: &str| {
        let end = (at..tokens.all.len()).find(|&at| tokens.text(at) == end);
        end.map_or("", |end| &source[tokens.all[at].start..tokens.all[end].start])
    };
    let is_conditional = |at: usize| {
        let item = (0..at).rev().take_while(|&at| ![";", "}"].contains(&tokens.text(at)));
        item.map(|at| tokens.text(at)).any(|word| word == "cfg")
    };
    let parse = |at: usize, text: String| {
        let condition = if is_conditional(at) { "#[cfg(unknown)]" } else { "" };
        syn::parse_str::<Item>(&format!("{condition} {text}")).ok()
    };
    let mut items = Vec::new();
    for at in 0..tokens.all.len() {
        let name = tokens.text(at + 1);
        match tokens.text(at) {
            "impl" if is_in_a_type(tokens, at) => {}
            "impl" if is_top_level(at) => {
                items.push(parse(at, format!("{} {{}}", text_until(at, "{")))?);
            }
            "impl" => return None,
            "mod" if tokens.text(at + 2) != ";" || !is_top_level(at) => return None,
            _ if !is_top_level(at) => {}
            "enum" | "struct" | "trait" | "union" => {
                items.extend(parse(at, format!("struct {name};")))
            }
            "mod" => items.extend(parse(at, format!("mod {name};"))),
            "type" => items.extend(parse(at, format!("type {name} = ();"))),
            "use" => items.extend(parse(at, format!("{};", text_until(at, ";")))),
            _ => {}
        }
    }
    Some(items)
}

/// As in `-> impl Iterator`. No item can follow these.
fn is_in_a_type(tokens: &Tokens, at: usize) -> bool {
    let before = tokens.before(at, 1);
    [":", ">", "<", "&", "(", ",", "mut"].contains(&before) || before.starts_with('\'')
}
