//! Makes a wasm module count the instructions that it runs.
//!
//! wasmi's fuel will not do: it charges for a whole `block`, even where a branch skips most of it.

use wasm_encoder::{
    ConstExpr, Encode, ExportKind, GlobalType, InstructionSink, RawSection, SectionId, ValType,
};
use wasmparser::{BinaryReader, FunctionBody, Operator, Parser, Payload, Result};

/// The exported global that holds the count.
pub const COUNT: &str = "dropfit-count";
/// Copying or filling so many bytes counts as one instruction.
const BYTES_AN_INSTRUCTION: i64 = 4;

/// For a module that defines globals and imports none, as LLVM's do. The count, and a global for
/// a copy's length, follow its own, so no index changes.
pub fn metered(module: &[u8]) -> Result<Vec<u8>> {
    let (mut metered, mut count) = (wasm_encoder::Module::new(), 0);
    let payloads = Parser::new(0).parse_all(module).collect::<Result<Vec<_>>>()?;
    for (id, range) in payloads.iter().filter_map(Payload::as_section) {
        let old = &module[range.start as usize..range.end as usize];
        let (mut items, mut data) = (BinaryReader::new(old, 0), Vec::new());
        let mut extend = |added: u32| -> Result<u32> {
            let before = items.read_var_u32()?;
            (before + added).encode(&mut data);
            data.extend(items.read_bytes(items.bytes_remaining())?);
            Ok(before)
        };
        if id == SectionId::Global as u8 {
            count = extend(2)?;
            let initial =
                [(ValType::I64, ConstExpr::i64_const(0)), (ValType::I32, ConstExpr::i32_const(0))];
            for (val_type, value) in initial {
                GlobalType { val_type, mutable: true, shared: false }.encode(&mut data);
                value.encode(&mut data);
            }
        } else if id == SectionId::Export as u8 {
            extend(1)?;
            COUNT.encode(&mut data);
            ExportKind::Global.encode(&mut data);
            count.encode(&mut data);
        } else if id == SectionId::Code as u8 {
            items.read_var_u32()?.encode(&mut data);
            while !items.eof() {
                body(&FunctionBody::new(items.read_reader()?), count)?.encode(&mut data);
            }
        } else {
            data.extend(old);
        }
        metered.section(&RawSection { id, data: &data });
    }
    Ok(metered.finish())
}

/// Each run of instructions with no branch into or out of it first adds its length to the `count`.
fn body(function: &FunctionBody, count: u32) -> Result<Vec<u8>> {
    use Operator::*;
    let (old, mut operators) = (function.as_bytes(), function.get_operators_reader()?);
    let left =
        |operators: &wasmparser::OperatorsReader| operators.get_binary_reader().bytes_remaining();
    let mut new = old[..old.len() - left(&operators)].to_vec();
    let (mut run, mut length) = (Vec::new(), 0);
    while !operators.eof() {
        let start = old.len() - left(&operators);
        let operator = operators.read()?;
        if matches!(operator, MemoryCopy { .. } | MemoryFill { .. }) {
            let bytes = count + 1;
            let mut code = InstructionSink::new(&mut run);
            code.global_set(bytes)
                .global_get(bytes)
                .i64_extend_i32_u()
                .i64_const(BYTES_AN_INSTRUCTION);
            code.i64_div_u().global_get(count).i64_add().global_set(count).global_get(bytes);
        }
        run.extend(&old[start..old.len() - left(&operators)]);
        // These only mark places, and become no instruction of a real processor.
        length += i64::from(!matches!(operator, Block { .. } | Loop { .. } | Else | End));
        if matches!(
            operator,
            Loop { .. }
                | If { .. }
                | Else
                | End
                | Br { .. }
                | BrIf { .. }
                | BrTable { .. }
                | Return
        ) {
            if length > 0 {
                InstructionSink::new(&mut new)
                    .global_get(count)
                    .i64_const(length)
                    .i64_add()
                    .global_set(count);
            }
            new.append(&mut run);
            length = 0;
        }
    }
    Ok(new)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_runs_is_counted_and_the_result_is_the_same() {
        let text = r#"(memory 1) (global $sum (mut i32) (i32.const 0))
            (func (export "f") (param $rounds i32) (param $bytes i32) (result i32)
              (block (br_if 0 (i32.eqz (local.get $rounds)))
                (loop
                  (global.set $sum (i32.add (global.get $sum) (local.get $rounds)))
                  (br_if 0 (local.tee $rounds (i32.sub (local.get $rounds) (i32.const 1))))))
              (memory.fill (i32.const 0) (i32.const 1) (local.get $bytes))
              (global.get $sum))"#;
        let run = |arguments: (i32, i32)| {
            let mut store = wasmi::Store::new(&wasmi::Engine::default(), ());
            let module = wasmi::Module::new(
                store.engine(),
                metered(&wat::parse_str(text).unwrap()).unwrap(),
            );
            let instance = wasmi::Instance::new(&mut store, &module.unwrap(), &[]).unwrap();
            let result: i32 =
                instance.get_typed_func(&store, "f").unwrap().call(&mut store, arguments).unwrap();
            (result, instance.get_global(&store, COUNT).unwrap().get(&store).i64().unwrap())
        };
        assert_eq!([(0, 0), (10, 0), (0, 400)].map(run), [(0, 8), (55, 8 + 10 * 9), (0, 108)]);
    }
}
