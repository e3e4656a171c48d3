//! Breaks the parser's lines as rustfmt does, with its default settings.

const MAX_WIDTH: usize = 100;
const CHAIN_WIDTH: usize = 60;
const STRUCT_LITERAL_WIDTH: usize = 18;
pub const STRUCT_VARIANT_WIDTH: usize = 35;

/// An expression, and the methods that are called on it.
pub struct Chain(pub Vec<String>);

impl Chain {
    pub fn flat(&self) -> String {
        self.0.concat()
    }

    /// Its lines between `before` and `after`, which lack the indent of `depth` levels.
    pub fn between(&self, before: &str, after: &str, depth: usize) -> String {
        let flat = self.flat();
        // rustfmt counts a final `?` twice.
        let width = flat.len() + usize::from(flat.ends_with('?'));
        let is_short = width <= CHAIN_WIDTH || self.0.len() <= 2;
        if is_short && 4 * depth + before.len() + width + after.len() <= MAX_WIDTH {
            return format!("{before}{flat}{after}");
        }
        let joined = if before.is_empty() && self.0[0].len() <= 4 { 2 } else { 1 };
        let (first, rest) = self.0.split_at(joined.min(self.0.len()));
        format!("{before}{}\n    {}{after}", first.concat(), rest.join("\n    "))
    }
}

/// `let PATTERN = TEXT.METHOD(ARGUMENT)END;`
pub fn binding(
    pattern: &str,
    [text, method, argument]: [&str; 3],
    end: &str,
    depth: usize,
) -> String {
    let room = MAX_WIDTH - 4 * depth;
    let call = format!(".{method}({argument}){end};");
    let one_line = format!("let {pattern} = {text}{call}");
    // The margins are those that rustfmt was seen to keep.
    if one_line.len() + 2 <= room || 4 + argument.len() + 1 > room {
        one_line
    } else if 4 + text.len() + call.len() <= room {
        format!("let {pattern} =\n    {text}{call}")
    } else if 4 + call.len() < room {
        format!("let {pattern} = {text}\n    {call}")
    } else {
        format!("let {pattern} = {text}.{method}(\n    {argument},\n){end};")
    }
}

pub fn struct_literal(name: &str, fields: &[(String, Chain)], depth: usize) -> String {
    let lines: Vec<_> = fields
        .iter()
        .map(|(name, value)| value.between(&format!("{name}: "), ",", depth + 1))
        .collect();
    let flat = lines.join(" ");
    match flat.strip_suffix(',') {
        Some(flat) if flat.len() <= STRUCT_LITERAL_WIDTH => format!("{name} {{ {flat} }}"),
        _ => block(name, &lines),
    }
}

/// `head`, and the `lines` indented between braces.
pub fn block(head: &str, lines: &[String]) -> String {
    format!("{head} {{\n    {}\n}}", lines.join("\n").replace('\n', "\n    "))
}

/// A Rust literal that matches `text`, whatever it holds.
pub fn pattern(text: &str) -> String {
    match text.parse::<char>() {
        Ok('"') => "'\"'".to_owned(),
        Ok(c) => format!("'{}'", c.escape_default()),
        Err(_) => string(text),
    }
}

pub fn string(text: &str) -> String {
    let escaped = |c: char| if c == '\'' { c.to_string() } else { c.escape_default().to_string() };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}
