//! Dependencies point one way, as the list of modules in `main.rs` lays out.

use crate::support::Project;
use std::collections::BTreeMap;
use std::path::Path;

#[test]
fn modules_import_only_from_below() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let main = std::fs::read_to_string(source.join("main.rs")).unwrap();
    let mut layers = BTreeMap::new();
    let mut layer = 0;
    for line in main.lines().take_while(|line| *line != "#[cfg(test)]") {
        layer = line.strip_prefix("// ").and_then(|rest| rest[..1].parse().ok()).unwrap_or(layer);
        layers.extend(line.strip_prefix("mod ").map(|name| (name.trim_end_matches(';'), layer)));
    }
    assert_eq!((layers["commands"], layers["puzzle"]), (5, 1));

    for (path, content) in Project::empty().files(source.to_str().unwrap()) {
        let top = path
            .strip_prefix(&source)
            .unwrap()
            .iter()
            .next()
            .unwrap()
            .to_str()
            .unwrap()
            .trim_end_matches(".rs");
        let (Some(&own), text) = (layers.get(top), String::from_utf8(content).unwrap()) else {
            continue;
        };
        let code = text.split("#[cfg(test)]\nmod").next().unwrap();
        for after in code.split("crate::").skip(1) {
            let names = after
                .strip_prefix('{')
                .map_or(after.split([':', ';']).next(), |list| list.split('}').next());
            for name in names.unwrap().split(',').map(str::trim).filter(|&name| name != top) {
                let theirs = layers.get(name).copied().unwrap_or(0);
                assert!(
                    theirs < own || (theirs == own && own != 3),
                    "{} imports {name}",
                    path.display()
                );
            }
        }
        assert!(own >= 4 || !code.contains("println!"), "{} prints", path.display());
    }
}
