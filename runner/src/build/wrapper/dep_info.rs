//! The file in which rustc tells cargo what it read. It has the syntax of a makefile.

use std::path::{Path, PathBuf};

pub struct DepInfo {
    pub files: Vec<PathBuf>,
    /// The lines about environment variables.
    variables: String,
    /// Cargo goes by checksums, and takes a file without one for changed.
    has_checksums: bool,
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
            has_checksums: text.contains("\n# checksum:"),
        }
    }

    pub fn render(&self) -> String {
        let files = self.files.iter().map(|file| file.to_string_lossy().replace(' ', "\\ "));
        let files: Vec<_> = files.collect();
        let rules: String = files.iter().flat_map(|file| [file, ":\n"]).collect();
        let summed = self.files.iter().filter(|_| self.has_checksums);
        let checksums: String = summed.filter_map(|file| checksum_line(file)).collect();
        format!("output: {}\n\n{rules}\n{}{checksums}", files.join(" "), self.variables)
    }
}

fn checksum_line(file: &Path) -> Option<String> {
    let content = std::fs::read(file).ok()?;
    let sum = ring::digest::digest(&ring::digest::SHA256, &content);
    let sum: String = sum.as_ref().iter().map(|byte| format!("{byte:02x}")).collect();
    Some(format!("# checksum:sha256={sum} file_len:{} {}\n", content.len(), file.display()))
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

    #[test]
    fn where_rustc_gave_checksums_every_file_gets_one() {
        let folder = crate::testing::folder_with(&[("a b", "abc")]);
        let file = folder.path().join("a b");
        let mut info = DepInfo::parse("a.d: c\n\nc:\n# checksum:blake3=00 file_len:1 c\n");
        info.files = vec![file.clone()];
        let sum = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
        let line = format!("\n# checksum:sha256={sum} file_len:3 {}\n", file.display());
        assert!(info.render().ends_with(&line));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn what_is_rendered_is_read_back(names in prop::collection::vec("/[a é:#\"./]{0,8}", 0..4)) {
            let files: Vec<_> = names.iter().map(|name| PathBuf::from(format!("{name}x"))).collect();
            let text = DepInfo { files: files.clone(), ..DepInfo::parse("") }.render();
            prop_assert_eq!(DepInfo::parse(&text).files, files);
        }
    }
}
