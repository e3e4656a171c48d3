//! Runs code before `main`, as each system does for the constructors of C++.
//!
//! The crate `inventory` does the same, but its expansion draws a warning for each solver from
//! Rust 1.95, and it would make these crates need a registry. `linkme` depends on `syn`.
//!
//! Rust keeps a `#[used]` static even if nothing refers to its object file in a library. On Apple's
//! systems that holds from Rust 1.87.

/// Editors remark on an item that `cfg` leaves out, unless a macro writes it.
macro_rules! on_apple {
    ($item:item) => {
        #[cfg(target_vendor = "apple")]
        #[allow(unused_imports)]
        $item
    };
}

// An older compiler lacks this function, and shows the line.
on_apple! { use std::io::pipe as _; } // On macOS, Sleigh's macros need Rust 1.87: run `rustup update`.

#[doc(hidden)]
#[macro_export]
macro_rules! __before_main {
    ($work:expr) => {
        const _: () = {
            extern "C" fn __aoc_start() {
                $work;
            }

            #[used]
            #[cfg_attr(target_os = "windows", link_section = ".CRT$XCU")]
            #[cfg_attr(
                target_vendor = "apple",
                link_section = "__DATA,__mod_init_func,mod_init_funcs"
            )]
            #[cfg_attr(
                not(any(target_os = "windows", target_vendor = "apple")),
                link_section = ".init_array"
            )]
            static __AOC_START: extern "C" fn() = __aoc_start;
        };
    };
}
