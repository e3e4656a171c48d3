//! The macros, attributes and derives that are known to act only on the code that they are given.

/// Crates, and the starts of paths, whose macros these lists are about.
const CRATES: &str = "crate self super std core alloc rustfmt clippy diagnostic \
    aoc_runner aoc_runner_derive anyhow aoc_parse bitflags bitvec cached color_eyre derivative \
    derive_more eyre fxhash indoc itertools lazy_regex lazy_static log maplit memoize nalgebra \
    ndarray nom num_derive num_enum parse_display pretty_assertions scan_fmt serde serde_derive \
    serde_json smallvec sscanf strum strum_macros text_io thiserror tinyvec tracing winnow";

const MACROS: &str = "addr_of addr_of_mut assert assert_eq assert_ne cfg column compile_error \
    concat dbg debug_assert debug_assert_eq debug_assert_ne env eprint eprintln file format \
    format_args include_bytes include_str is_aarch64_feature_detected is_x86_feature_detected line \
    matches module_path offset_of option_env panic pin print println stringify thread_local todo \
    try unimplemented unreachable vec write writeln \
    anyhow array array_vec bail bitarr bitflags bitvec btreemap btreeset chain debug dispatch ensure \
    error eyre format_err hashmap hashset indoc info iproduct izip json lazy_regex lazy_static \
    matrix parser point read regex regex_captures regex_find regex_is_match s scan scan_fmt \
    scan_fmt_some scanf seq smallvec sscanf tiny_vec trace try_scan vector warn";

const ATTRIBUTES: &str = "allow cfg cold default deny deprecated doc expect forbid ignore inline \
    must_use non_exhaustive path repr should_panic skip target_feature test track_caller warn \
    param raw cached derivative display error from from_str memoize serde source strum";

const DERIVES: &str = "Clone Copy Debug Default Eq Hash Ord PartialEq PartialOrd \
    Add AddAssign Constructor Deref DerefMut Derivative Deserialize Display EnumCount EnumIter \
    EnumString Error From FromPrimitive FromRepr FromStr Into IntoPrimitive Mul Neg Serialize Sub \
    SubAssign Sum ToPrimitive TryFromPrimitive";

/// Attributes that act on the whole program. Any that is in neither list is merely unknown.
const GLOBAL_ATTRIBUTES: &str = "ctor distributed_slice dtor export_name global_allocator link \
    link_section macro_export macro_use no_mangle typetag used";

/// Traits of `std` that apply only where their argument is written or inferred.
const TRAITS_OF_AN_ARGUMENT: &str = "Add AddAssign AsRef BitAnd BitOr BitXor Div Extend From \
    FromIterator Index IndexMut Into Mul MulAssign PartialEq PartialOrd Product Rem Sub SubAssign \
    Sum TryFrom";

fn has(list: &str, name: &str) -> bool {
    list.split(' ').any(|known| known == name)
}

pub fn is_crate(name: &str) -> bool {
    has(CRATES, name)
}

pub fn is_macro(name: &str) -> bool {
    has(MACROS, name)
}

pub fn is_attribute(name: &str) -> bool {
    has(ATTRIBUTES, name)
}

pub fn is_derive(name: &str) -> bool {
    has(DERIVES, name)
}

pub fn is_global_attribute(name: &str) -> bool {
    has(GLOBAL_ATTRIBUTES, name)
}

pub fn is_trait_of_an_argument(name: &str) -> bool {
    has(TRAITS_OF_AN_ARGUMENT, name)
}
