//! Runs a method's operations.

use super::decode::{MOVE, Method, Operation};
use super::heap::{Heap, Object, Thrown, Value};
use super::{Fault, Flow, Library, Link, Loaded, Machine, Target};
use crate::jvm::class::opcode::*;

const DEEPEST: usize = 10_000;

/// One may only run while another waits if it ends before that one goes on.
pub struct Thread {
    /// The running one is last.
    frames: Vec<Frame>,
    /// The method that it is to begin with, and its arguments.
    first: Option<(usize, Vec<Value>)>,
}

#[derive(Clone, Copy)]
struct Frame {
    method: usize,
    next: usize,
}

impl Thread {
    pub(super) fn new(method: usize, arguments: &[Value]) -> Self {
        Self { frames: Vec::new(), first: Some((method, arguments.to_vec())) }
    }
}

impl<L: Library> Machine<L> {
    /// Runs `thread` until it ends or waits.
    pub fn resume(&mut self, thread: &mut Thread) -> Result<Flow, Fault> {
        let loaded = &*self.loaded.clone();
        if let Some((method, arguments)) = thread.first.take() {
            let first = self.enter(thread, method, loaded).map_err(Fault::Uncaught)?;
            self.registers[first..][..arguments.len()].copy_from_slice(&arguments);
        }
        while !thread.frames.is_empty() {
            match self.run_frame(thread, loaded) {
                Ok(None) => {}
                Ok(Some(flow)) => return Ok(flow),
                Err(_) if self.catch(thread, loaded) => {}
                Err(thrown) => return Err(Fault::Uncaught(thrown)),
            }
        }
        Ok(Flow::NOTHING)
    }

    /// Begins a method, and gives the register for its first argument.
    fn enter(
        &mut self,
        thread: &mut Thread,
        method: usize,
        loaded: &Loaded<L>,
    ) -> Result<usize, Thrown> {
        if thread.frames.len() == DEEPEST {
            return Err(Thrown("StackOverflowError"));
        }
        let registers = &loaded.methods[method].registers;
        if self.entries[method] > 0 {
            self.set_aside.extend_from_slice(&self.registers[registers.clone()]);
        }
        self.entries[method] += 1;
        thread.frames.push(Frame { method, next: 0 });
        Ok(registers.start)
    }

    fn leave(&mut self, thread: &mut Thread, loaded: &Loaded<L>) {
        let Some(Frame { method, .. }) = thread.frames.pop() else { return };
        self.entries[method] -= 1;
        if self.entries[method] > 0 {
            let registers = &mut self.registers[loaded.methods[method].registers.clone()];
            let kept = self.set_aside.len() - registers.len();
            registers.copy_from_slice(self.set_aside.drain(kept..).as_slice());
        }
    }

    /// Goes on at the nearest handler, if there is one.
    fn catch(&mut self, thread: &mut Thread, loaded: &Loaded<L>) -> bool {
        while let Some(Frame { method, next }) = thread.frames.last_mut() {
            if let Some(handler) = loaded.methods[*method].handler.filter(|it| *next <= *it) {
                *next = handler;
                return true;
            }
            self.leave(thread, loaded);
        }
        false
    }

    /// Runs the last frame until it calls or returns. Gives a flow if that stops the thread.
    fn run_frame(
        &mut self,
        thread: &mut Thread,
        loaded: &Loaded<L>,
    ) -> Result<Option<Flow>, Thrown> {
        let frame = thread.frames.last_mut().expect("the thread has not ended");
        let method = &loaded.methods[frame.method];
        let Operation { opcode, to, left, right, .. } = self.compute(method, &mut frame.next)?;
        let (to, left, right) = (to as usize, left as usize, right as usize);
        if opcode != INVOKESTATIC && opcode != LDC {
            let result = self.registers[left];
            self.leave(thread, loaded);
            let Some(caller) = thread.frames.last() else { return Ok(Some(Flow::Give(result))) };
            let call = loaded.methods[caller.method].operations[caller.next - 1];
            if opcode != RETURN {
                self.registers[call.to as usize] = result;
            }
            return Ok(None);
        }
        match &loaded.pools[method.pool][left] {
            Link::Text(text) => self.registers[to] = self.heap.add(Object::Text(text.clone())),
            Link::Method(callee) => match callee.target {
                Target::Own(method) => {
                    let first = self.enter(thread, method, loaded)?;
                    self.registers.copy_within(to..to + right, first);
                }
                Target::Native(native) => {
                    let mut registers = std::mem::take(&mut self.registers);
                    let flow = native(self, &registers[to..to + right]);
                    if let (Ok(Flow::Give(result)), 1..) = (flow, callee.gives) {
                        registers[to] = result;
                    }
                    self.registers = registers;
                    return Ok(Some(flow?).filter(|it| *it == Flow::Wait));
                }
            },
            _ => unreachable!("it names a text or a method"),
        }
        Ok(None)
    }

    /// Runs from the operation at `place` to the first that needs the pool, or returns. Gives that one.
    fn compute(&mut self, method: &Method, place: &mut usize) -> Result<Operation, Thrown> {
        let (mut next, mut bytecodes, most) = (*place, self.bytecodes, self.most_bytecodes);
        let (operations, registers) = (&method.operations[..], &mut self.registers[..]);
        let stop = loop {
            let operation = operations[next];
            next += 1;
            bytecodes += u64::from(operation.bytecodes);
            match step(operation, registers, &mut self.heap, &mut next) {
                Ok(Step::Done) => {}
                Ok(Step::Jumped) if bytecodes <= most => {}
                Ok(Step::Jumped) => break Err(Thrown::ENDLESS),
                Ok(Step::Stopped) => break Ok(operation),
                Err(thrown) => break Err(thrown),
            }
        };
        (*place, self.bytecodes) = (next, bytecodes);
        stop
    }
}

enum Step {
    Done,
    Jumped,
    /// It needs more than registers and the heap.
    Stopped,
}

/// An int is held with its sign extended, so most arithmetic is a long's, cut short.
#[inline(always)]
fn step<T>(
    operation: Operation,
    registers: &mut [Value],
    heap: &mut Heap<T>,
    next: &mut usize,
) -> Result<Step, Thrown> {
    let to = operation.to as usize;
    let (left, right) =
        (|| registers[operation.left as usize], || registers[operation.right as usize]);
    let int = |value: Value| Value::from(value as i32);
    let divisor = || Some(right()).filter(|it| *it != 0).ok_or(Thrown("ArithmeticException"));
    let mut jump = |is_taken: bool| {
        if !is_taken {
            return Ok(Step::Done);
        }
        *next = to;
        Ok(Step::Jumped)
    };
    let result = match operation.opcode {
        MOVE => left(),
        IADD => int(left().wrapping_add(right())),
        LADD => left().wrapping_add(right()),
        ISUB => int(left().wrapping_sub(right())),
        LSUB => left().wrapping_sub(right()),
        IMUL => int(left().wrapping_mul(right())),
        LMUL => left().wrapping_mul(right()),
        IDIV => (left() as i32).wrapping_div(divisor()? as i32).into(),
        LDIV => left().wrapping_div(divisor()?),
        IREM | LREM => left().wrapping_rem(divisor()?),
        INEG => int(left().wrapping_neg()),
        LNEG => left().wrapping_neg(),
        ISHL => int(left() << (right() & 31)),
        LSHL => left() << (right() & 63),
        ISHR => left() >> (right() & 31),
        LSHR => left() >> (right() & 63),
        IUSHR => int((left() as u32 >> (right() & 31)).into()),
        LUSHR => (left() as u64 >> (right() & 63)) as Value,
        IAND | LAND => left() & right(),
        IOR | LOR => left() | right(),
        IXOR | LXOR => left() ^ right(),
        L2I => int(left()),
        I2B => (left() as i8).into(),
        I2S => (left() as i16).into(),
        LCMP => left().cmp(&right()) as Value,

        IALOAD => (*element(heap.ints(left())?, right())?).into(),
        BALOAD => (*element(heap.all_bytes(left())?, right())? as i8).into(),
        LALOAD | AALOAD => *element(heap.values(left())?, right())?,
        IASTORE => {
            *element(heap.ints(left())?, right())? = registers[to] as i32;
            return Ok(Step::Done);
        }
        BASTORE => {
            *element(heap.all_bytes(left())?, right())? = registers[to] as u8;
            return Ok(Step::Done);
        }
        LASTORE | AASTORE => {
            *element(heap.values(left())?, right())? = registers[to];
            return Ok(Step::Done);
        }
        NEW => heap.add(Object::Plain),
        NEWARRAY | ANEWARRAY => heap.add(array(operation.right as u8, left())?),

        IF_ICMPEQ => return jump(left() == right()),
        IF_ICMPNE => return jump(left() != right()),
        IF_ICMPLT => return jump(left() < right()),
        IF_ICMPGE => return jump(left() >= right()),
        IF_ICMPGT => return jump(left() > right()),
        IF_ICMPLE => return jump(left() <= right()),
        GOTO => return jump(true),
        TABLESWITCH => {
            *next += usize::try_from(left() - right()).map_or(to, |case| case.min(to));
            return Ok(Step::Done);
        }
        ATHROW => return Err(Thrown::NULL),
        _ => return Ok(Step::Stopped),
    };
    registers[to] = result;
    Ok(Step::Done)
}

fn element<E>(elements: &mut [E], index: Value) -> Result<&mut E, Thrown> {
    elements.get_mut(index as usize).ok_or(Thrown::OUT_OF_BOUNDS)
}

fn array<T>(element: u8, length: Value) -> Result<Object<T>, Thrown> {
    let length = usize::try_from(length).map_err(|_| Thrown("NegativeArraySizeException"))?;
    Ok(match element {
        T_BYTE => Object::Bytes(vec![0; length]),
        T_INT => Object::Ints(vec![0; length]),
        T_LONG => Object::Longs(vec![0; length]),
        _ => Object::Objects(vec![0; length]),
    })
}
