fn parse_nested(text: &str) -> Option<Nested> {
    let Some(inner) = text.strip_prefix('[') else {
        return text.parse().ok().map(Nested::Number);
    };
    let mut depth = 0;
    let items = inner.strip_suffix(']')?.split_terminator(|c| {
        depth += i32::from(c == '[') - i32::from(c == ']');
        c == ',' && depth == 0
    });
    let items: Option<_> = items.map(parse_nested).collect();
    items.map(Nested::List)
}
