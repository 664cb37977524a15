//! As much of CLDC's library as translated code calls.

use super::heap::{Object, Thrown, part};
use super::{Flow, Library, Machine, Native, Value};

const END_OF_FILE: Thrown = Thrown("EOFException");

/// By its class in `java`, and its name with its descriptor.
pub fn native<L: Library>(class: &str, method: &str) -> Option<Native<L>> {
    Some(match (class.strip_prefix("java/")?, method) {
        ("lang/Object", "<init>()V") | ("io/InputStream", "close()V") => |_, _| Ok(Flow::NOTHING),
        ("lang/Object", "getClass()Ljava/lang/Class;") => |_, it| Ok(Flow::Give(it[0])),
        ("lang/Math", "min(II)I") => |_, it| Ok(Flow::Give(it[0].min(it[1]))),
        ("lang/Math", "max(II)I") => |_, it| Ok(Flow::Give(it[0].max(it[1]))),
        ("lang/System", "arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V") => copy,
        ("lang/String", "<init>([B)V") => |machine, it| {
            let text = String::from_utf8_lossy(machine.heap.all_bytes(it[1])?).into();
            *machine.heap.get(it[0])? = Object::Text(text);
            Ok(Flow::NOTHING)
        },
        ("lang/Class", "getResourceAsStream(Ljava/lang/String;)Ljava/io/InputStream;") => {
            |machine, it| {
                let Object::Text(name) = machine.heap.get(it[1])? else {
                    return Err(Thrown::WRONG_CLASS);
                };
                let file = machine.files.get(name.trim_start_matches('/')).cloned();
                Ok(Flow::Give(file.map_or(0, |bytes| machine.heap.add(Object::Stream(bytes, 0)))))
            }
        }
        ("io/DataInputStream", "<init>(Ljava/io/InputStream;)V") => |machine, it| {
            *machine.heap.get(it[0])? = std::mem::replace(machine.heap.get(it[1])?, Object::Plain);
            Ok(Flow::NOTHING)
        },
        ("io/InputStream", "read()I") => |machine, it| match read(machine, it[0], 1) {
            Err(END_OF_FILE) => Ok(Flow::Give(-1)),
            byte => Ok(Flow::Give(byte?[0].into())),
        },
        ("io/DataInputStream", "readInt()I") => |machine, it| {
            let int = read(machine, it[0], 4)?.iter().fold(0, |all, &it| all << 8 | i32::from(it));
            Ok(Flow::Give(int.into()))
        },
        ("io/DataInputStream", "readFully([B)V") => |machine, it| {
            let length = machine.heap.all_bytes(it[1])?.len();
            *machine.heap.get(it[1])? = Object::Bytes(read(machine, it[0], length)?.to_vec());
            Ok(Flow::NOTHING)
        },
        _ => return None,
    })
}

fn read<L: Library>(
    machine: &mut Machine<L>,
    stream: Value,
    length: usize,
) -> Result<&[u8], Thrown> {
    let Object::Stream(bytes, done) = machine.heap.get(stream)? else {
        return Err(Thrown::WRONG_CLASS);
    };
    let read = bytes[*done..].get(..length).ok_or(END_OF_FILE)?;
    *done += length;
    Ok(read)
}

fn copy<L: Library>(machine: &mut Machine<L>, arguments: &[Value]) -> Result<Flow, Thrown> {
    let (&[from, start, to, at, length], heap) = (arguments, &mut machine.heap) else {
        unreachable!("it has five parameters")
    };
    if let Object::Ints(ints) = heap.get(from)? {
        let copied = part(ints, start, length)?.to_vec();
        part(heap.ints(to)?, at, length)?.copy_from_slice(&copied);
    } else {
        let copied = heap.bytes(from, start, length)?.to_vec();
        heap.bytes(to, at, length)?.copy_from_slice(&copied);
    }
    Ok(Flow::NOTHING)
}
