//! Runs bytecode.

use std::cmp::Ordering;

use super::heap::{Object, Thrown, Value};
use super::{Fault, Flow, Library, Link, Loaded, Machine, Target};
use crate::jvm::class::opcode::*;

const DEEPEST: usize = 10_000;

pub struct Thread {
    /// Each frame's locals, and then its operands.
    values: Vec<Value>,
    top: usize,
    /// The running one is last.
    frames: Vec<Frame>,
    /// The method that it is to begin with, whose arguments are on the stack.
    first: Option<usize>,
}

#[derive(Clone, Copy)]
struct Frame {
    method: usize,
    next: usize,
    /// Where its locals begin.
    base: usize,
}

impl Thread {
    pub(super) fn new(method: usize, arguments: &[Value]) -> Self {
        Self {
            values: arguments.to_vec(),
            top: arguments.len(),
            frames: Vec::new(),
            first: Some(method),
        }
    }

    /// All that it holds, for the collector.
    pub fn values(&self) -> impl Iterator<Item = Value> {
        self.values[..self.top].iter().copied()
    }

    #[inline(always)]
    fn push(&mut self, value: Value, slots: usize) {
        self.values[self.top] = value;
        self.top += slots;
    }

    #[inline(always)]
    fn pop(&mut self, slots: usize) -> Value {
        self.top -= slots;
        self.values[self.top]
    }

    /// Begins a method whose arguments begin at `base`.
    fn enter<L: Library>(
        &mut self,
        method: usize,
        base: usize,
        loaded: &Loaded<L>,
    ) -> Result<(), Thrown> {
        if self.frames.len() == DEEPEST {
            return Err(Thrown("StackOverflowError"));
        }
        let code = &loaded.methods[method].0;
        self.top = base + code.most_locals;
        self.values.resize(self.values.len().max(self.top + code.most_stack + 1), 0);
        self.frames.push(Frame { method, next: 0, base });
        Ok(())
    }

    /// Goes on at the nearest handler, if there is one.
    fn catch<L: Library>(&mut self, loaded: &Loaded<L>) -> bool {
        while let Some(Frame { method, next, base }) = self.frames.pop() {
            let code = &loaded.methods[method].0;
            if let Some(handler) = code.handler.filter(|&it| next <= it) {
                self.frames.push(Frame { method, next: handler, base });
                self.top = base + code.most_locals + 1;
                return true;
            }
        }
        false
    }
}

impl<L: Library> Machine<L> {
    /// Runs `thread` until it ends or waits.
    pub fn resume(&mut self, thread: &mut Thread) -> Result<Flow, Fault> {
        let loaded = &*self.loaded.clone();
        if let Some(method) = thread.first.take() {
            thread.enter(method, 0, loaded).map_err(Fault::Uncaught)?;
        }
        while !thread.frames.is_empty() {
            match self.run_frame(thread, loaded) {
                Ok(None) => {}
                Ok(Some(flow)) => return Ok(flow),
                Err(_) if thread.catch(loaded) => {}
                Err(thrown) => return Err(Fault::Uncaught(thrown)),
            }
        }
        Ok(Flow::NOTHING)
    }

    /// Runs the last frame until it calls or returns. Gives a flow if that stops the thread.
    fn run_frame(
        &mut self,
        thread: &mut Thread,
        loaded: &Loaded<L>,
    ) -> Result<Option<Flow>, Thrown> {
        let depth = thread.frames.len() - 1;
        let Frame { method, mut next, base } = thread.frames[depth];
        let (code, pool) = &loaded.methods[method];
        let (bytes, pool) = (&code.bytecode[..], &loaded.pools[*pool][..]);
        loop {
            let (here, opcode) = (next, bytes[next]);
            let short =
                |at: usize| (bytes[here + at] as usize) << 8 | bytes[here + at + 1] as usize;
            let jump = |is_taken| {
                if is_taken { here.wrapping_add(short(1) as i16 as usize) } else { here + 3 }
            };
            self.bytecodes += 1;
            if self.bytecodes > self.most_bytecodes {
                return Err(Thrown::ENDLESS);
            }
            next += 1 + operand_bytes(opcode);
            match opcode {
                ACONST_NULL => thread.push(0, 1),
                ICONST_M1..=ICONST_5 => thread.push(opcode as Value - ICONST_0 as Value, 1),
                LCONST_0 | LCONST_1 => thread.push((opcode - LCONST_0) as Value, 2),
                BIPUSH => thread.push(bytes[here + 1] as i8 as Value, 1),
                SIPUSH => thread.push(short(1) as i16 as Value, 1),
                LDC | LDC_W | LDC2_W => match &pool
                    [if opcode == LDC { bytes[here + 1] as usize } else { short(1) }]
                {
                    Link::Value(value) => thread.push(*value, 1 + usize::from(opcode == LDC2_W)),
                    Link::Text(text) => thread.push(self.heap.add(Object::Text(text.clone())), 1),
                    _ => unreachable!("it names a constant"),
                },
                ILOAD..=ALOAD | ISTORE..=ASTORE => {
                    access(thread, opcode, base + bytes[here + 1] as usize)
                }
                ILOAD_0..=ALOAD_3 => access(
                    thread,
                    ILOAD + (opcode - ILOAD_0) / 4,
                    base + (opcode - ILOAD_0) as usize % 4,
                ),
                ISTORE_0..=ASTORE_3 => access(
                    thread,
                    ISTORE + (opcode - ISTORE_0) / 4,
                    base + (opcode - ISTORE_0) as usize % 4,
                ),
                IINC => increment(
                    &mut thread.values[base + bytes[here + 1] as usize],
                    bytes[here + 2] as i8 as i32,
                ),
                WIDE if bytes[here + 1] == IINC => {
                    increment(&mut thread.values[base + short(2)], short(4) as i16 as i32);
                    next += 2;
                }
                WIDE => access(thread, bytes[here + 1], base + short(2)),
                IALOAD..=BALOAD | IASTORE..=BASTORE => self.access_element(thread, opcode)?,
                POP | POP2 => thread.top -= 1 + (opcode - POP) as usize,
                DUP => thread.push(thread.values[thread.top - 1], 1),
                DUP2 => (0..2).for_each(|_| thread.push(thread.values[thread.top - 2], 1)),
                IADD..=LXOR | I2L..=LCMP => compute(thread, opcode)?,
                IFEQ..=IFLE => next = jump(holds(opcode - IFEQ, thread.pop(1), 0)),
                IF_ICMPEQ..=IF_ICMPLE => {
                    let right = thread.pop(1);
                    next = jump(holds(opcode - IF_ICMPEQ, thread.pop(1), right));
                }
                GOTO => next = jump(true),
                TABLESWITCH => {
                    let words = bytes[next.next_multiple_of(4)..].as_chunks().0;
                    let word =
                        |index: Value| Value::from(i32::from_be_bytes(words[index as usize]));
                    let case = Some(thread.pop(1)).filter(|it| (word(1)..=word(2)).contains(it));
                    next = here.wrapping_add(word(case.map_or(0, |it| 3 + it - word(1))) as usize);
                }
                GETSTATIC | PUTSTATIC => match pool[short(1)] {
                    Link::Field(field, slots) if opcode == GETSTATIC => {
                        thread.push(self.statics[field], slots)
                    }
                    Link::Field(field, slots) => self.statics[field] = thread.pop(slots),
                    _ => unreachable!("it names a field"),
                },
                NEW => thread.push(self.heap.add(Object::Plain), 1),
                NEWARRAY | ANEWARRAY => {
                    let length = usize::try_from(thread.pop(1))
                        .map_err(|_| Thrown("NegativeArraySizeException"))?;
                    let array = match bytes[here + 1] {
                        _ if opcode == ANEWARRAY => Object::Objects(vec![0; length]),
                        T_BYTE => Object::Bytes(vec![0; length]),
                        T_INT => Object::Ints(vec![0; length]),
                        _ => Object::Longs(vec![0; length]),
                    };
                    thread.push(self.heap.add(array), 1);
                }
                CHECKCAST => {}
                ATHROW => return Err(Thrown::NULL),
                IRETURN | LRETURN | RETURN => {
                    let slots = if opcode == RETURN { 0 } else { 1 + (opcode - IRETURN) as usize };
                    let result = thread.pop(slots);
                    thread.top = base;
                    thread.push(result, slots);
                    thread.frames.pop();
                    return Ok((depth == 0).then_some(Flow::Give(result)));
                }
                INVOKEVIRTUAL..=INVOKEINTERFACE => {
                    let Link::Method(callee) = &pool[short(1)] else {
                        unreachable!("it names a method")
                    };
                    let first = thread.top - callee.takes - usize::from(opcode != INVOKESTATIC);
                    thread.frames[depth].next = next;
                    let native = match callee.target {
                        Target::Own(method) => {
                            return thread.enter(method, first, loaded).map(|()| None);
                        }
                        Target::Native(native) => native,
                    };
                    let flow = native(self, &thread.values[first..thread.top])?;
                    thread.top = first;
                    let Flow::Give(result) = flow else { return Ok(Some(flow)) };
                    thread.push(result, callee.gives);
                }
                _ => unreachable!("we never write the opcode {opcode:#x}"),
            }
        }
    }

    #[inline(always)]
    fn access_element(&mut self, thread: &mut Thread, opcode: u8) -> Result<(), Thrown> {
        let slots = if matches!(opcode, LALOAD | LASTORE) { 2 } else { 1 };
        let stored = if opcode >= IASTORE { Some(thread.pop(slots)) } else { None };
        let (index, array) = (thread.pop(1) as usize, thread.pop(1));
        match (self.heap.get(array)?, stored) {
            (Object::Ints(it), None) if index < it.len() => thread.push(it[index] as Value, 1),
            (Object::Ints(it), Some(value)) if index < it.len() => it[index] = value as i32,
            (Object::Bytes(it), None) if index < it.len() => {
                thread.push(it[index] as i8 as Value, 1)
            }
            (Object::Bytes(it), Some(value)) if index < it.len() => it[index] = value as u8,
            (Object::Longs(it) | Object::Objects(it), None) if index < it.len() => {
                thread.push(it[index], slots)
            }
            (Object::Longs(it) | Object::Objects(it), Some(value)) if index < it.len() => {
                it[index] = value
            }
            _ => return Err(Thrown::OUT_OF_BOUNDS),
        }
        Ok(())
    }
}

#[inline(always)]
fn operand_bytes(opcode: u8) -> usize {
    match opcode {
        BIPUSH | LDC | ILOAD..=ALOAD | ISTORE..=ASTORE | NEWARRAY => 1,
        SIPUSH | LDC_W | LDC2_W | IINC | GETSTATIC..=INVOKESTATIC | NEW | ANEWARRAY | CHECKCAST => {
            2
        }
        WIDE => 3,
        INVOKEINTERFACE => 4,
        _ => 0,
    }
}

/// Loads or stores the local at this place.
#[inline(always)]
fn access(thread: &mut Thread, opcode: u8, local: usize) {
    if opcode < ISTORE {
        thread.push(thread.values[local], 1 + (opcode == ILOAD + 1) as usize);
    } else {
        thread.values[local] = thread.pop(1 + (opcode == ISTORE + 1) as usize);
    }
}

fn increment(int: &mut Value, added: i32) {
    *int = (*int as i32).wrapping_add(added).into();
}

/// For the relation with this number.
#[inline(always)]
fn holds(relation: u8, left: Value, right: Value) -> bool {
    let order = [Ordering::Equal, Ordering::Less, Ordering::Greater][relation as usize / 2];
    (left.cmp(&right) == order) == relation.is_multiple_of(2)
}

/// An int is held with its sign extended, so most arithmetic is a long's, cut short.
#[inline(always)]
fn compute(thread: &mut Thread, opcode: u8) -> Result<(), Thrown> {
    let own = 1 + opcode as usize % 2;
    let (left, right, slots) = match opcode {
        I2L => (thread.pop(1), 0, 2),
        L2I => (thread.pop(2), 0, 1),
        I2B | I2S => (thread.pop(1), 0, 1),
        INEG | LNEG => (thread.pop(own), 0, own),
        _ => {
            let right = match opcode {
                ISHL..=LUSHR => thread.pop(1) & (32 * own as Value - 1),
                LCMP => thread.pop(2),
                _ => thread.pop(own),
            };
            (thread.pop(if opcode == LCMP { 2 } else { own }), right, own)
        }
    };
    let result = match opcode {
        IADD | LADD => left.wrapping_add(right),
        ISUB | LSUB => left.wrapping_sub(right),
        IMUL | LMUL => left.wrapping_mul(right),
        IDIV | LDIV | IREM | LREM if right == 0 => return Err(Thrown("ArithmeticException")),
        IDIV | LDIV => left.wrapping_div(right),
        IREM | LREM => left.wrapping_rem(right),
        INEG | LNEG => left.wrapping_neg(),
        ISHL | LSHL => left << right,
        ISHR | LSHR => left >> right,
        IUSHR => (left as u32 >> right) as Value,
        LUSHR => (left as u64 >> right) as Value,
        IAND | LAND => left & right,
        IOR | LOR => left | right,
        IXOR | LXOR => left ^ right,
        I2B => left as i8 as Value,
        I2S => left as i16 as Value,
        LCMP => left.cmp(&right) as Value,
        _ => left,
    };
    thread.push(if slots == 2 { result } else { result as i32 as Value }, slots);
    Ok(())
}
