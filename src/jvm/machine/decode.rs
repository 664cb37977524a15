//! Turns a method's bytecode into operations on registers, of which it takes about a third as many.
//!
//! Each static field, constant, local and slot of a method's stack has a register of its own. A
//! bytecode that only pushes one of them becomes no operation: the one that pops it names it.

use std::collections::HashMap;
use std::ops::Range;

use super::heap::Value;
use super::reader::MethodCode;
use super::{Library, Link};
use crate::jvm::class::opcode::*;

pub type Register = u32;

/// Copies `left` to `to`.
pub const MOVE: u8 = ILOAD;

/// Most set the register `to` from `left` and `right`, as the bytecode of that name would.
///
/// | opcode | `to` | `left` | `right` |
/// | --- | --- | --- | --- |
/// | a jump | where it leads | | |
/// | `TABLESWITCH` | how many cases | the value | the first case; a `GOTO` follows for each, and for the rest |
/// | a store in an array | the value | the array | the index |
/// | `LDC` | | the text's place in the pool | |
/// | `NEWARRAY` | | the length | the type of its elements |
/// | a call | the first argument, and the result | the method's place in the pool | how many arguments |
#[derive(Clone, Copy)]
pub struct Operation {
    pub opcode: u8,
    /// How many it stands for.
    pub bytecodes: u16,
    pub to: Register,
    pub left: Register,
    pub right: Register,
}

pub struct Method {
    pub operations: Vec<Operation>,
    /// Where to go on if anything before it throws.
    pub handler: Option<usize>,
    /// Its locals, and then its stack.
    pub registers: Range<usize>,
    /// The number of its class's pool.
    pub pool: usize,
}

/// What each register holds at the start.
#[derive(Default)]
pub struct Registers {
    pub values: Vec<Value>,
    constants: HashMap<Value, Register>,
}

impl Registers {
    pub fn add(&mut self, count: usize) -> Register {
        self.values.resize(self.values.len() + count, 0);
        (self.values.len() - count) as Register
    }

    fn constant(&mut self, value: Value) -> Register {
        *self.constants.entry(value).or_insert_with(|| {
            self.values.push(value);
            self.values.len() as Register - 1
        })
    }
}

struct Decoder<'a, L: Library> {
    pool: &'a [Link<L>],
    registers: &'a mut Registers,
    first_local: Register,
    first_slot: Register,
    operations: Vec<Operation>,
    /// Where each slot's value is for now. A long is in the first of its two.
    stack: Vec<Register>,
    /// The bytecodes that no operation stands for yet.
    uncounted: u16,
    /// The slot that the last operation sets, if it may as well set another register.
    fresh: Option<Register>,
    /// The depth of the stack at each offset that an earlier jump leads to.
    depths: HashMap<usize, usize>,
}

pub fn method<L: Library>(
    code: &MethodCode,
    (pool_number, pool): (usize, &[Link<L>]),
    registers: &mut Registers,
) -> Method {
    let count = code.most_locals + code.most_stack;
    let first_local = registers.add(count);
    let mut decoder = Decoder {
        pool,
        registers,
        first_local,
        first_slot: first_local + code.most_locals as Register,
        operations: Vec::new(),
        stack: Vec::new(),
        uncounted: 0,
        fresh: None,
        depths: HashMap::from_iter(code.handler.map(|it| (it, 1))),
    };
    let mut is_target = vec![false; code.bytecode.len()];
    let targets = instructions(&code.bytecode).flat_map(|it| it.targets());
    targets.chain(code.handler).for_each(|it| is_target[it] = true);

    let mut places = vec![0; code.bytecode.len()];
    for instruction in instructions(&code.bytecode) {
        if is_target[instruction.offset] {
            decoder.label(instruction.offset);
            places[instruction.offset] = decoder.operations.len();
        }
        decoder.uncounted += 1;
        decoder.decode(instruction);
    }
    let mut operations = decoder.operations;
    for jump in operations.iter_mut().filter(|it| matches!(it.opcode, IF_ICMPEQ..=GOTO)) {
        jump.to = places[jump.to as usize] as Register;
    }
    let (handler, first) = (code.handler.map(|it| places[it]), first_local as usize);
    Method { operations, handler, registers: first..first + count, pool: pool_number }
}

#[derive(Clone, Copy)]
struct Instruction<'a> {
    bytecode: &'a [u8],
    offset: usize,
}

fn instructions(bytecode: &[u8]) -> impl Iterator<Item = Instruction<'_>> {
    let at = move |offset| (offset < bytecode.len()).then_some(Instruction { bytecode, offset });
    std::iter::successors(at(0), move |it| at(it.end()))
}

impl Instruction<'_> {
    fn byte(self, at: usize) -> u8 {
        self.bytecode[self.offset + at]
    }

    fn short(self, at: usize) -> u16 {
        u16::from_be_bytes([self.byte(at), self.byte(at + 1)])
    }

    /// Of a switch: where the rest lead, its first case, its last, and where each leads.
    fn word(self, index: usize) -> i32 {
        let words = self.bytecode[(self.offset + 1).next_multiple_of(4)..].as_chunks().0;
        i32::from_be_bytes(words[index])
    }

    fn cases(self) -> usize {
        self.word(2).abs_diff(self.word(1)) as usize + 1
    }

    fn end(self) -> usize {
        let next = self.offset + 1;
        next + match self.byte(0) {
            BIPUSH | LDC | ILOAD..=ALOAD | ISTORE..=ASTORE | NEWARRAY => 1,
            SIPUSH | LDC_W | LDC2_W | IINC | IFEQ..=GOTO | GETSTATIC..=INVOKESTATIC => 2,
            NEW | ANEWARRAY | CHECKCAST => 2,
            WIDE if self.byte(1) == IINC => 5,
            WIDE => 3,
            INVOKEINTERFACE => 4,
            TABLESWITCH => return next.next_multiple_of(4) + 4 * (3 + self.cases()),
            _ => 0,
        }
    }

    /// The offsets that it may jump to. A switch has that for the rest last.
    fn targets(self) -> Vec<usize> {
        let target = |distance: i32| self.offset.wrapping_add_signed(distance as isize);
        match self.byte(0) {
            IFEQ..=GOTO => vec![target((self.short(1) as i16).into())],
            TABLESWITCH => {
                (3..3 + self.cases()).chain([0]).map(|it| target(self.word(it))).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl<L: Library> Decoder<'_, L> {
    fn decode(&mut self, it: Instruction) {
        let (opcode, pool) = (it.byte(0), self.pool);
        // Where an opcode for longs follows one for ints.
        let slots = 1 + usize::from(opcode % 2);
        match opcode {
            ACONST_NULL => self.constant(0, 1),
            ICONST_M1..=ICONST_5 => self.constant(Value::from(opcode) - Value::from(ICONST_0), 1),
            LCONST_0 | LCONST_1 => self.constant((opcode - LCONST_0).into(), 2),
            BIPUSH => self.constant((it.byte(1) as i8).into(), 1),
            SIPUSH => self.constant((it.short(1) as i16).into(), 1),
            LDC | LDC_W | LDC2_W => {
                let place = if opcode == LDC { it.byte(1).into() } else { it.short(1) };
                match pool[usize::from(place)] {
                    Link::Value(value) => self.constant(value, 1 + usize::from(opcode == LDC2_W)),
                    _ => self.compute(LDC, [place.into(), 0], 1),
                }
            }
            ILOAD..=ALOAD | ISTORE..=ASTORE => self.access(opcode, it.byte(1).into()),
            ILOAD_0..=ALOAD_3 => self.access_first(ILOAD, opcode - ILOAD_0),
            ISTORE_0..=ASTORE_3 => self.access_first(ISTORE, opcode - ISTORE_0),
            IINC => self.increment(it.byte(1).into(), (it.byte(2) as i8).into()),
            WIDE if it.byte(1) == IINC => self.increment(it.short(2), (it.short(4) as i16).into()),
            WIDE => self.access(it.byte(1), it.short(2)),
            GETSTATIC | PUTSTATIC => match pool[usize::from(it.short(1))] {
                Link::Field(field, slots) if opcode == GETSTATIC => self.push(field, slots),
                Link::Field(field, slots) => self.store(field, slots),
                _ => unreachable!("it names a field"),
            },
            POP | POP2 => drop(self.pop(1 + usize::from(opcode == POP2))),
            DUP => self.stack.extend_from_within(self.stack.len() - 1..),
            DUP2 => self.stack.extend_from_within(self.stack.len() - 2..),
            // An int is held with its sign extended.
            I2L => {
                let int = self.pop(1);
                self.push(int, 2);
            }
            CHECKCAST => {}

            IALOAD..=BALOAD => self.binary(opcode, [1, 1], 1 + usize::from(opcode == LALOAD)),
            IASTORE..=BASTORE => {
                let value = self.pop(1 + usize::from(opcode == LASTORE));
                let (index, array) = (self.pop(1), self.pop(1));
                self.emit(opcode, [value, array, index]);
            }
            INEG | LNEG => self.unary(opcode, slots, 0, slots),
            ISHL..=LUSHR => self.binary(opcode, [slots, 1], slots),
            IADD..=LXOR => self.binary(opcode, [slots, slots], slots),
            LCMP => self.binary(opcode, [2, 2], 1),
            L2I => self.unary(opcode, 2, 0, 1),
            I2B | I2S | ANEWARRAY => self.unary(opcode, 1, 0, 1),
            NEWARRAY => self.unary(opcode, 1, it.byte(1).into(), 1),
            NEW => self.compute(opcode, [0, 0], 1),

            IFEQ..=IFLE => {
                let operands = [self.pop(1), self.registers.constant(0)];
                self.jump(opcode - IFEQ + IF_ICMPEQ, it.targets()[0], operands);
            }
            IF_ICMPEQ..=IF_ICMPLE => {
                let (right, left) = (self.pop(1), self.pop(1));
                self.jump(opcode, it.targets()[0], [left, right]);
            }
            GOTO => self.jump(opcode, it.targets()[0], [0, 0]),
            TABLESWITCH => {
                let (value, first) = (self.pop(1), self.registers.constant(it.word(1).into()));
                self.settle(|_| true);
                self.emit(opcode, [it.cases() as Register, value, first]);
                it.targets().into_iter().for_each(|target| self.jump(GOTO, target, [0, 0]));
            }
            IRETURN | LRETURN | ATHROW => {
                let value = self.pop(1 + usize::from(opcode == LRETURN));
                self.emit(opcode, [0, value, 0]);
            }
            RETURN => {
                let nothing = self.registers.constant(0);
                self.emit(opcode, [0, nothing, 0]);
            }
            INVOKEVIRTUAL..=INVOKEINTERFACE => self.call(opcode, it.short(1)),
            _ => unreachable!("we never write the opcode {opcode:#x}"),
        }
        if matches!(opcode, GOTO | TABLESWITCH | IRETURN | LRETURN | RETURN | ATHROW) {
            self.stack.clear();
        }
    }

    fn emit(&mut self, opcode: u8, [to, left, right]: [Register; 3]) {
        let bytecodes = std::mem::take(&mut self.uncounted);
        self.operations.push(Operation { opcode, bytecodes, to, left, right });
        self.fresh = None;
    }

    fn next_slot(&self) -> Register {
        self.first_slot + self.stack.len() as Register
    }

    fn push(&mut self, register: Register, slots: usize) {
        if slots > 0 {
            self.stack.push(register);
        }
        if slots > 1 {
            self.stack.push(self.next_slot());
        }
    }

    fn pop(&mut self, slots: usize) -> Register {
        self.stack.drain(self.stack.len() - slots..).next().expect("it takes a slot")
    }

    fn constant(&mut self, value: Value, slots: usize) {
        let register = self.registers.constant(value);
        self.push(register, slots);
    }

    /// Moves into their own slots the values that are in registers which `may_change`.
    fn settle(&mut self, may_change: impl Fn(Register) -> bool) {
        for (slot, depth) in (self.first_slot..).zip(0..self.stack.len()) {
            if self.stack[depth] != slot && may_change(self.stack[depth]) {
                self.emit(MOVE, [slot, self.stack[depth], 0]);
                self.stack[depth] = slot;
            }
        }
    }

    fn compute(&mut self, opcode: u8, [left, right]: [Register; 2], gives: usize) {
        let slot = self.next_slot();
        self.emit(opcode, [slot, left, right]);
        self.push(slot, gives);
        self.fresh = Some(slot);
    }

    fn unary(&mut self, opcode: u8, takes: usize, right: Register, gives: usize) {
        let left = self.pop(takes);
        self.compute(opcode, [left, right], gives);
    }

    fn binary(&mut self, opcode: u8, takes: [usize; 2], gives: usize) {
        let right = self.pop(takes[1]);
        self.unary(opcode, takes[0], right, gives);
    }

    /// Each kind of local has four opcodes, for the first four slots.
    fn access_first(&mut self, of_any_int: u8, number: u8) {
        self.access(of_any_int + number / 4, (number % 4).into());
    }

    fn access(&mut self, opcode: u8, local: u16) {
        let local = self.first_local + Register::from(local);
        if opcode < ISTORE {
            self.push(local, 1 + usize::from(opcode == ILOAD + 1));
        } else {
            self.store(local, 1 + usize::from(opcode == ISTORE + 1));
        }
    }

    fn store(&mut self, to: Register, slots: usize) {
        let value = self.pop(slots);
        self.settle(|it| it == to);
        let is_fresh = self.fresh.take() == Some(value) && value == self.next_slot();
        match self.operations.last_mut().filter(|_| is_fresh) {
            Some(last) => {
                last.to = to;
                last.bytecodes += std::mem::take(&mut self.uncounted);
            }
            None => self.emit(MOVE, [to, value, 0]),
        }
    }

    fn increment(&mut self, local: u16, added: Value) {
        let (local, added) =
            (self.first_local + Register::from(local), self.registers.constant(added));
        self.settle(|it| it == local);
        self.emit(IADD, [local, local, added]);
    }

    fn call(&mut self, opcode: u8, place: u16) {
        let Link::Method(callee) = &self.pool[usize::from(place)] else {
            unreachable!("it names a method")
        };
        let takes = callee.takes + usize::from(opcode != INVOKESTATIC);
        self.settle(|_| true);
        self.stack.truncate(self.stack.len() - takes);
        self.emit(INVOKESTATIC, [self.next_slot(), place.into(), takes as Register]);
        self.push(self.next_slot(), callee.gives);
    }

    fn jump(&mut self, opcode: u8, target: usize, [left, right]: [Register; 2]) {
        self.settle(|_| true);
        self.depths.insert(target, self.stack.len());
        self.emit(opcode, [target as Register, left, right]);
    }

    /// Paths that meet have all their values in their own slots, and all their bytecodes counted.
    fn label(&mut self, offset: usize) {
        self.settle(|_| true);
        if self.uncounted > 0 {
            self.emit(MOVE, [self.first_local, self.first_local, 0]);
        }
        let depth = self.depths.get(&offset).copied().unwrap_or(self.stack.len());
        self.stack = Vec::from_iter((self.first_slot..).take(depth));
        self.fresh = None;
    }
}
