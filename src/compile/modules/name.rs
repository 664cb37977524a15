//! From a function's symbol to the module that it counts towards.

/// A crate, and two levels of modules in it.
const DEPTH: usize = 3;
/// Stands for the crate of code that is not Rust's.
const NATIVE: &str = "(native)";

/// The module of the function `symbol`, from the file `object`.
pub fn module(symbol: &str, object: &str) -> String {
    match rustc_demangle::try_demangle(symbol) {
        Ok(path) => of_path(&format!("{path:#}")),
        Err(_) => of_plain_name(symbol, object),
    }
}

/// A method counts towards its type's module, or its trait's where the type is built in or generic.
fn of_path(path: &str) -> String {
    let is_in_path = |letter: char| letter.is_alphanumeric() || "_:".contains(letter);
    let is_rooted = |word: &&str| word.find("::").is_some_and(|at| at > 0);
    let first = path.split(|it| !is_in_path(it)).find(is_rooted);
    // Only the standard library can give a built-in type methods of its own.
    let first = first.unwrap_or("core");
    let mut segments = Vec::from_iter(first.split("::").filter(|it| !it.is_empty()));
    // In `module::<impl Type>::method`, the path stops short of the item.
    if !path.contains(&format!("{first}<impl ")) && segments.len() > 1 {
        segments.pop();
    }
    let is_type = |segment: &&str| segment.starts_with(char::is_uppercase);
    let modules = 1 + segments.iter().skip(1).take_while(|it| !is_type(it)).count();
    segments.truncate(modules.min(DEPTH));
    segments.join("::")
}

/// An exported Rust function is named, as much of a game may be inlined into it. Other code goes
/// by its library. An `object` is `FILE` or `LIBRARY(FILE)`, after a folder.
fn of_plain_name(symbol: &str, object: &str) -> String {
    let file = object.rsplit(['/', '\\']).next().unwrap_or_default();
    let stem = file.split(['-', '.']).next().unwrap_or_default();
    let library = stem.strip_prefix("lib").filter(|_| file.ends_with(')'));
    match (file.contains(".rcgu.o") && !symbol.is_empty(), library) {
        (true, _) => format!("{}::{symbol}", library.unwrap_or(stem)),
        (false, Some(library)) => format!("{NATIVE}::{library}"),
        (false, None) => NATIVE.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_function_counts_towards_the_module_that_a_reader_would_look_in() {
        let cases = [
            ("game::main", "game"),
            ("game::views::hud::Hud::draw", "game::views::hud"),
            ("game::views::moguls::hill::draw", "game::views::moguls"),
            ("game::step::{{closure}}", "game"),
            ("<game::rules::Race as core::fmt::Debug>::fmt", "game::rules"),
            ("<&mut T as core::fmt::Write>::write_str", "core::fmt"),
            ("<[game::Tile; 4]>::map", "game"),
            ("<alloc::vec::Vec<u8>>::push", "alloc::vec"),
            ("core::ptr::drop_in_place::<game::Race>", "core::ptr"),
            ("core::slice::<impl [T]>::fill", "core::slice"),
            ("<u32>::pow", "core"),
            ("<T as <[_]>::to_vec_in::ConvertVec>::to_vec", "core"),
        ];
        for (path, module) in cases {
            assert_eq!(of_path(path), module, "{path}");
        }
        assert_eq!(module("_ZN1a5inner1f17h12c205377287df1aE", ""), "a::inner");
        assert_eq!(module("_RNvNtCsgEmfK2I1SDS_4core3fmt5write", ""), "core::fmt");
    }

    #[test]
    fn a_plain_name_goes_by_its_file() {
        assert_eq!(module("update", "/t/deps/cart-1f.cart.9a-cgu.0.rcgu.o"), "cart::update");
        assert_eq!(module("memcpy", "/r/librt-27.rlib(rt-27.rt.4e.rcgu.o)"), "rt::memcpy");
        assert_eq!(module("inflate", "/usr/lib/libz.a(inflate.o)"), "(native)::z");
        assert_eq!(module("", "/usr/lib/Scrt1.o"), "(native)");
    }
}
