//! The file in which rustc tells cargo what it read. It has the syntax of a makefile.

use std::path::PathBuf;

pub struct DepInfo {
    pub files: Vec<PathBuf>,
    /// The lines about environment variables.
    variables: String,
}

impl DepInfo {
    /// Each file has a rule of its own, without prerequisites.
    pub fn parse(text: &str) -> Self {
        let rules = text.lines().filter(|line| !line.starts_with("# "));
        let files = rules.filter_map(|line| line.strip_suffix(':'));
        let variables = text.split_inclusive('\n').filter(|line| line.starts_with("# env-dep:"));
        Self {
            files: files.map(|file| file.replace("\\ ", " ").into()).collect(),
            variables: variables.collect(),
        }
    }

    pub fn render(&self) -> String {
        let files = self.files.iter().map(|file| file.to_string_lossy().replace(' ', "\\ "));
        let files: Vec<_> = files.collect();
        let rules: String = files.iter().flat_map(|file| [file, ":\n"]).collect();
        format!("output: {}\n\n{rules}\n{}", files.join(" "), self.variables)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn files_and_variables_are_told_from_rules() {
        let text =
            "C:\\t\\a.d: C:\\my\\ aoc\\lib.rs b\n\nC:\\my\\ aoc\\lib.rs:\nb:\n\n# env-dep:A=b:\n";
        let info = DepInfo::parse(text);
        assert_eq!(info.files, ["C:\\my aoc\\lib.rs", "b"].map(PathBuf::from));
        assert!(info.render().ends_with("\n# env-dep:A=b:\n"));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn what_is_rendered_is_read_back(names in prop::collection::vec("/[a é:#\"./]{0,8}", 0..4)) {
            let files: Vec<_> = names.iter().map(|name| PathBuf::from(format!("{name}x"))).collect();
            let text = DepInfo { files: files.clone(), variables: String::new() }.render();
            prop_assert_eq!(DepInfo::parse(&text).files, files);
        }
    }
}
