//! Reads the functions out of a link map. Rust gives each a section of its own, named after it.

use super::Function;

/// Knows the maps of LLD, for ELF and for wasm, of mold and of GNU ld. Any other has no functions.
pub fn functions(map: &str) -> Vec<Function<'_>> {
    let lines = map.lines();
    match columns(map).map(|(headings, _)| headings) {
        Some(["VMA", "LMA"]) => lines.filter_map(lld_elf).collect(),
        Some(["VMA", "Size"]) => lines.filter_map(mold).collect(),
        Some(["Addr", "Off"]) => lines.filter_map(lld_wasm).collect(),
        _ => gnu(map),
    }
}

/// `ADDRESS ADDRESS SIZE ALIGNMENT OBJECT:(SECTION)`
fn lld_elf(line: &str) -> Option<Function<'_>> {
    let ([_, _, size, _], rest) = columns(line)?;
    let (object, section) = input(rest)?;
    Some(Function { symbol: symbol_of(section)?, object, bytes: number(size)? })
}

/// `ADDRESS SIZE ALIGNMENT OBJECT:(SECTION)`, with the size in decimal.
fn mold(line: &str) -> Option<Function<'_>> {
    let ([_, size, _], rest) = columns(line)?;
    let (object, section) = input(rest)?;
    Some(Function { symbol: symbol_of(section)?, object, bytes: size.parse().ok()? })
}

/// `- OFFSET SIZE OBJECT:(SYMBOL)`. Of what comes from an object, only code has no address.
fn lld_wasm(line: &str) -> Option<Function<'_>> {
    let (["-", _, size], rest) = columns(line)? else { return None };
    let (object, symbol) = input(rest)?;
    Some(Function { symbol, object, bytes: number(size)? })
}

fn input(text: &str) -> Option<(&str, &str)> {
    text.strip_suffix(')')?.rsplit_once(":(")
}

/// ` SECTION ADDRESS SIZE OBJECT`, with a line break after a long section. The sections that were
/// discarded come first, so the list starts where the first file is loaded.
fn gnu(map: &str) -> Vec<Function<'_>> {
    let kept = map.split_once("\nLOAD ").unwrap_or_default().1;
    let function = |(start, _)| {
        let ([section, _, size], rest) = columns(&kept[start..])?;
        let object = rest.lines().next()?;
        Some(Function { symbol: symbol_of(section)?, object, bytes: number(size)? })
    };
    kept.match_indices("\n .text").filter_map(function).collect()
}

/// The first `N` words, and what follows them.
fn columns<const N: usize>(mut text: &str) -> Option<([&str; N], &str)> {
    let mut words = [""; N];
    for word in &mut words {
        (*word, text) = text.trim_start().split_once(char::is_whitespace)?;
    }
    Some((words, text.trim_start()))
}

/// From `.text.SYMBOL` or `.text.unlikely.SYMBOL`; empty for a plain `.text`.
fn symbol_of(section: &str) -> Option<&str> {
    let symbol = section.strip_prefix(".text")?.trim_start_matches('.');
    Some(symbol.strip_prefix("unlikely.").unwrap_or(symbol))
}

fn number(hexadecimal: &str) -> Option<u64> {
    u64::from_str_radix(hexadecimal.trim_start_matches("0x"), 16).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_linkers_map_gives_the_functions_that_were_kept() {
        let lld_elf = "
             VMA   LMA  Size Align Out     In      Symbol
             300   300     8     1         my dir/a.o:(.rodata.table)
            1000  1000    5b    16 .text
            1000  1000    2a    16         my dir/a.o:(.text.jump)
            1000  1000    2a     1                 jump
            1030  1030    2b    16         libb.a(b.o):(.text.unlikely.fall)";
        let lld_wasm = "
            Addr   Off  Size Out     In      Symbol
               -   165    58 CODE
               -   166    2a         my dir/a.o:(jump)
               -   166    2a                 jump
               -   190    2b         libb.a(b.o):(fall)
             400   1c0     8         my dir/a.o:(.rodata.table)";
        let mold = "
               VMA  Size Align Out     In      Symbol
            0x1000    42    16         my dir/a.o:(.text.jump)
            0x1000     0     0                 jump
            0x1030    43    16         libb.a(b.o):(.text.unlikely.fall)";
        let gnu = "Discarded input sections\n\n .text.gone 0x0 0x9 a.o\n\nLOAD my dir/a.o\n\
            .text 0x1000 0x5b\n *(.text .text.*)\n .text.jump 0x1000 0x2a my dir/a.o\n \
            *fill* 0x102a 0x6\n .text.unlikely.fall\n    0x1030 0x2b libb.a(b.o)\n";
        for map in [lld_elf, lld_wasm, mold, gnu] {
            let found = functions(map).into_iter().map(|it| (it.symbol, it.object, it.bytes));
            let expected = [("jump", "my dir/a.o", 42), ("fall", "libb.a(b.o)", 43)];
            assert_eq!(Vec::from_iter(found), expected, "{map}");
        }
    }
}
