# `cargo fmt --all` reaches this folder. A change here would count as an edit, and stop updates.
disable_all_formatting = true
