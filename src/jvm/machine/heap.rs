//! A machine's objects, and the collector that frees them.

use std::rc::Rc;

/// An int, the first half of a long, or an object's number. Null is 0.
pub type Value = i64;

/// What was thrown, by its class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thrown(pub &'static str);

impl Thrown {
    pub const NULL: Self = Self("NullPointerException");
    pub const OUT_OF_BOUNDS: Self = Self("ArrayIndexOutOfBoundsException");
    pub const WRONG_CLASS: Self = Self("ClassCastException");
    pub const ILLEGAL_ARGUMENT: Self = Self("IllegalArgumentException");
    pub const ENDLESS: Self = Self("ThreadDeath");
}

/// `T` is what the library beyond CLDC keeps in its objects.
pub enum Object<T> {
    /// One that holds nothing.
    Plain,
    Ints(Vec<i32>),
    Longs(Vec<i64>),
    Bytes(Vec<u8>),
    Objects(Vec<Value>),
    Text(String),
    /// With the number of bytes that have been read.
    Stream(Rc<[u8]>, usize),
    Library(T),
}

pub struct Heap<T> {
    objects: Vec<Option<Object<T>>>,
    free: Vec<usize>,
}

impl<T> Heap<T> {
    pub(super) fn new() -> Self {
        Self { objects: vec![None], free: Vec::new() }
    }

    pub fn add(&mut self, object: Object<T>) -> Value {
        let number = self.free.pop().unwrap_or(self.objects.len());
        self.objects.resize_with(self.objects.len().max(number + 1), || None);
        self.objects[number] = Some(object);
        number as Value
    }

    pub fn get(&mut self, reference: Value) -> Result<&mut Object<T>, Thrown> {
        self.objects[reference as usize].as_mut().ok_or(Thrown::NULL)
    }

    pub fn ints(&mut self, reference: Value) -> Result<&mut [i32], Thrown> {
        let Object::Ints(ints) = self.get(reference)? else { return Err(Thrown::WRONG_CLASS) };
        Ok(ints)
    }

    /// The elements of an array of longs or of objects.
    pub fn values(&mut self, reference: Value) -> Result<&mut [Value], Thrown> {
        match self.get(reference)? {
            Object::Longs(values) | Object::Objects(values) => Ok(values),
            _ => Err(Thrown::WRONG_CLASS),
        }
    }

    pub fn all_bytes(&mut self, reference: Value) -> Result<&mut [u8], Thrown> {
        let Object::Bytes(bytes) = self.get(reference)? else { return Err(Thrown::WRONG_CLASS) };
        Ok(bytes)
    }

    /// So many bytes of an array, from `start`.
    pub fn bytes(
        &mut self,
        array: Value,
        start: Value,
        length: Value,
    ) -> Result<&mut [u8], Thrown> {
        part(self.all_bytes(array)?, start, length)
    }

    /// Frees what cannot be reached from `roots`. A number among them may keep an object too.
    pub(super) fn collect(&mut self, roots: impl Iterator<Item = Value>) {
        let (mut is_reached, mut pending) =
            (vec![false; self.objects.len()], Vec::from_iter(roots));
        while let Some(number) = pending.pop() {
            if let Some(is_reached @ false) = is_reached.get_mut(number as usize) {
                *is_reached = true;
                if let Some(Object::Objects(elements)) = &self.objects[number as usize] {
                    pending.extend(elements);
                }
            }
        }
        for (number, object) in self.objects.iter_mut().enumerate() {
            self.free.extend(object.take_if(|_| !is_reached[number]).map(|_| number));
        }
    }
}

pub fn part<E>(elements: &mut [E], start: Value, length: Value) -> Result<&mut [E], Thrown> {
    let rest = elements.get_mut(start as usize..);
    rest.and_then(|it| it.get_mut(..length as usize)).ok_or(Thrown::OUT_OF_BOUNDS)
}
