//! A file's paths, macros and conditions, also those inside the calls of macros.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

pub type Path = Vec<String>;

#[derive(Default)]
pub struct Code {
    /// Those of two segments or more, with lists such as `a::{b, c}` spelled out.
    pub paths: Vec<Path>,
    /// The macros that are called.
    pub macros: Vec<String>,
    /// The words in `cfg` and `cfg_attr`.
    pub conditions: Vec<String>,
}

impl Code {
    /// What is only for tests is left out.
    pub fn of(text: &str) -> Self {
        let mut code = Self::default();
        code.read(text.parse().unwrap(), &[]);
        code
    }

    /// `list` is what stands before the braces, if the tokens are those of such a list.
    fn read(&mut self, tokens: TokenStream, list: &[String]) {
        let tokens = Vec::from_iter(tokens);
        let mut rest = &tokens[..];
        while let [first, after @ ..] = rest {
            rest = match first {
                TokenTree::Group(group) if is_for_tests(&group.stream()) => {
                    let is_end = |it: &TokenTree| it.to_string().starts_with([';', '{']);
                    &after[after.iter().position(is_end).map_or(after.len(), |at| at + 1)..]
                }
                TokenTree::Group(group) => {
                    self.read(group.stream(), &[]);
                    after
                }
                TokenTree::Ident(word) if word == "as" && !list.is_empty() => &after[1..],
                TokenTree::Ident(_) => self.read_path(rest, list.to_vec()),
                _ => after,
            };
        }
    }

    /// Returns the tokens after the path.
    fn read_path<'a>(&mut self, mut rest: &'a [TokenTree], mut path: Path) -> &'a [TokenTree] {
        loop {
            match &rest[0] {
                TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                    self.read(group.stream(), &path);
                    return &rest[1..];
                }
                segment => path.push(segment.to_string()),
            }
            rest = &rest[1..];
            match rest {
                [a, b, _, ..] if format!("{a}{b}") == "::" => rest = &rest[2..],
                _ => break,
            }
        }
        let name = path[path.len() - 1].clone();
        let is_macro = matches!(rest, [mark, TokenTree::Group(_), ..] if mark.to_string() == "!");
        if let Some(TokenTree::Group(group)) = rest.get(usize::from(is_macro))
            && ["cfg", "cfg_attr"].contains(&name.as_str())
        {
            let text = group.to_string();
            let words = text.split(|it: char| !it.is_alphanumeric() && it != '_');
            self.conditions.extend(words.map(String::from));
        }
        self.macros.extend(is_macro.then_some(name));
        self.paths.extend((path.len() > 1).then_some(path));
        rest
    }
}

fn is_for_tests(attribute: &TokenStream) -> bool {
    let text = attribute.to_string().replace(' ', "");
    text == "cfg(test)" || text.starts_with("cfg(all(test,")
}
