//! A JVM for the classes that we write, and no others, so that a JAR can be run with no Java.
//!
//! It verifies nothing, and has no virtual calls: a method is one of the JAR's or the library's, by
//! the class that the call names. Threads take turns where the library says so.

mod cldc;
mod decode;
mod heap;
mod interpreter;
mod reader;

use std::collections::HashMap;
use std::fmt::{self, Display};
use std::rc::Rc;

use super::class::{Member, Type};
use decode::{Method, Register, Registers};
pub use heap::{Heap, Object, Thrown, Value, part};
pub use interpreter::Thread;
use reader::Constant;

/// The classes beyond CLDC's, and whatever they keep.
pub trait Library: Sized {
    type Object;

    /// By its class, and its name with its descriptor.
    fn native(class: &str, method: &str) -> Option<Native<Self>>;
}

/// It is given the receiver too, and two values for a long.
pub type Native<L> = fn(&mut Machine<L>, &[Value]) -> Result<Flow, Thrown>;

/// How a method ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Give(Value),
    /// It gives nothing, and its thread waits until it is resumed.
    Wait,
}

impl Flow {
    pub const NOTHING: Self = Self::Give(0);
}

/// Why a JAR cannot go on.
#[derive(Debug, PartialEq, Eq)]
pub enum Fault {
    Uncaught(Thrown),
    /// A class that is not ours, or a method that nothing defines.
    Unknown(String),
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Uncaught(Thrown(class)) => write!(f, "it threw {class}"),
            Self::Unknown(name) => write!(f, "it needs {name}, which dropfit cannot run"),
        }
    }
}

/// What an entry of a constant pool stands for.
enum Link<L: Library> {
    None,
    Value(Value),
    Text(String),
    /// With its slots.
    Field(Register, usize),
    Method(Callee<L>),
}

struct Callee<L: Library> {
    target: Target<L>,
    /// The slots of its parameters, without the receiver, and of its result.
    takes: usize,
    gives: usize,
}

enum Target<L: Library> {
    Own(usize),
    Native(Native<L>),
}

/// The classes, which never change.
struct Loaded<L: Library> {
    methods: Vec<Method>,
    pools: Vec<Vec<Link<L>>>,
    by_member: HashMap<Member, usize>,
}

pub struct Machine<L: Library> {
    pub library: L,
    pub heap: Heap<L::Object>,
    /// How many have been run.
    pub bytecodes: u64,
    /// Beyond this count, each jump throws [`Thrown::ENDLESS`].
    pub most_bytecodes: u64,
    files: HashMap<String, Rc<[u8]>>,
    registers: Vec<Value>,
    /// How many frames each method has.
    entries: Vec<u32>,
    /// The registers of those frames whose method has been entered again.
    set_aside: Vec<Value>,
    loaded: Rc<Loaded<L>>,
}

impl<L: Library> Machine<L> {
    /// Loads and initialises every class among a JAR's `files`.
    pub fn new<'a>(
        files: impl IntoIterator<Item = (&'a str, &'a [u8])>,
        library: L,
    ) -> Result<Self, Fault> {
        let files =
            HashMap::from_iter(files.into_iter().map(|(name, it)| (name.to_owned(), Rc::from(it))));
        let mut registers = Registers::default();
        let loaded = Rc::new(Loaded::new(&files, &mut registers)?);
        let mut machine = Self {
            library,
            heap: Heap::new(),
            bytecodes: 0,
            most_bytecodes: u64::MAX,
            files,
            registers: registers.values,
            entries: vec![0; loaded.methods.len()],
            set_aside: Vec::new(),
            loaded: loaded.clone(),
        };
        for method in loaded.by_member.keys().filter(|it| it.name == "<clinit>") {
            machine.call(method, &[])?;
        }
        Ok(machine)
    }

    /// A thread that is about to run one of the JAR's methods, if that is defined.
    pub fn thread(&self, method: &Member, arguments: &[Value]) -> Option<Thread> {
        Some(Thread::new(*self.loaded.by_member.get(method)?, arguments))
    }

    /// Runs one of the JAR's methods to its end. One that is not defined does nothing.
    pub fn call(&mut self, method: &Member, arguments: &[Value]) -> Result<Value, Fault> {
        let Some(mut thread) = self.thread(method, arguments) else { return Ok(0) };
        loop {
            if let Flow::Give(result) = self.resume(&mut thread)? {
                return Ok(result);
            }
        }
    }

    /// Frees the objects that no register leads to.
    pub fn collect(&mut self) {
        self.heap.collect(self.registers.iter().chain(&self.set_aside).copied());
    }
}

impl<L: Library> Loaded<L> {
    fn new(files: &HashMap<String, Rc<[u8]>>, registers: &mut Registers) -> Result<Self, Fault> {
        let (mut methods, mut pools) = (Vec::new(), Vec::new());
        for (name, file) in files.iter().filter(|(name, _)| name.ends_with(".class")) {
            let class = reader::read(file).ok_or_else(|| Fault::Unknown(name.clone()))?;
            methods.extend(class.methods.into_iter().map(|method| (method, pools.len())));
            pools.push(class.constants);
        }
        let by_member =
            HashMap::from_iter(methods.iter().map(|(it, _)| it.member.clone()).zip(0..));
        let mut fields = HashMap::new();
        let mut link = |constant| {
            Ok(match constant {
                Constant::Number(number) => Link::Value(number),
                Constant::Text(text) => Link::Text(text),
                Constant::Field(field) => {
                    let slots = if field.descriptor == "J" { 2 } else { 1 };
                    Link::Field(*fields.entry(field).or_insert_with(|| registers.add(1)), slots)
                }
                Constant::Method(method) if !method.class.is_empty() => {
                    Link::Method(Callee::new(&method, &by_member)?)
                }
                Constant::Method(_) | Constant::Unused => Link::None,
            })
        };
        let pools = pools.into_iter().map(|pool| pool.into_iter().map(&mut link).collect());
        let pools = pools.collect::<Result<Vec<Vec<_>>, Fault>>()?;
        let decode =
            |(code, pool): &(_, usize)| decode::method(code, (*pool, &pools[*pool]), registers);
        Ok(Self { methods: methods.iter().map(decode).collect(), pools, by_member })
    }
}

impl<L: Library> Callee<L> {
    fn new(member: &Member, own: &HashMap<Member, usize>) -> Result<Self, Fault> {
        let (class, method) = (&member.class, format!("{}{}", member.name, member.descriptor));
        let native = || L::native(class, &method).or_else(|| cldc::native(class, &method));
        let target =
            own.get(member).copied().map(Target::Own).or_else(|| native().map(Target::Native));
        let signature = member.signature();
        Ok(Self {
            target: target.ok_or_else(|| Fault::Unknown(format!("{class}.{method}")))?,
            takes: signature.parameters.iter().map(Type::slots).sum(),
            gives: signature.result.iter().map(Type::slots).sum(),
        })
    }
}
