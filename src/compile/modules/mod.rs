//! How much of an artifact's code each Rust module makes.
//!
//! A stripped file cannot say, so the linker is asked for a map of the link, which changes no byte
//! of what it writes. Where there is no map, the file's own symbols serve.

mod map;
mod name;

use std::collections::BTreeMap;

use object::{Object, ObjectSection, ObjectSymbol, SymbolKind};

/// The bytes of machine code by the module's path, such as `core::fmt`.
pub type Modules = BTreeMap<String, u64>;

struct Function<'a> {
    symbol: &'a str,
    /// The object file that the linker took it from, if that is known.
    object: &'a str,
    bytes: u64,
}

pub fn weigh(artifact: &[u8], map: &str) -> Modules {
    let mapped = map::functions(map);
    let functions = if mapped.is_empty() { symbols(artifact) } else { mapped };
    let mut modules = Modules::new();
    for Function { symbol, object, bytes } in functions.into_iter().filter(|it| it.bytes > 0) {
        *modules.entry(name::module(symbol, object)).or_default() += bytes;
    }
    modules
}

/// Not every format records a function's size, so each is taken to reach to the next.
fn symbols(artifact: &[u8]) -> Vec<Function<'_>> {
    let Ok(file) = object::File::parse(artifact) else { return Vec::new() };
    let code = file.symbols().filter(|it| it.kind() == SymbolKind::Text && it.is_definition());
    let by_address = BTreeMap::from_iter(code.map(|symbol| (symbol.address(), symbol)));
    let functions = by_address.iter().filter_map(|(&start, symbol)| {
        let section = file.section_by_index(symbol.section_index()?).ok()?;
        let next = by_address.range(start + 1..).next().map_or(u64::MAX, |(&it, _)| it);
        let bytes = next.min(section.address() + section.size()).checked_sub(start)?;
        Some(Function { symbol: symbol.name().ok()?, object: "", bytes })
    });
    functions.collect()
}
