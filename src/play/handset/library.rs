//! The methods of MIDP that a MIDlet of ours calls, on a handset that is double-buffered and silent.

use std::rc::Rc;

use super::screen::{Image, Screen};
use crate::jvm::machine::{Flow, Library, Machine, Native, Object, Thrown, Value, part};

const MIRROR: Value = 2;

pub struct Midp {
    pub screen: Screen,
    /// The one mutable image.
    pub bitmap: Option<Screen>,
    pub graphics_calls: u64,
    pub decoded_images: u64,
    pub millis: i64,
    /// The bytes of its heap.
    pub memory: u64,
    /// The one record of the one store.
    pub record: Option<Vec<u8>>,
    /// What `setCurrent` showed, which is also what the thread runs.
    pub canvas: Value,
    /// Whether the thread waits for the canvas to be painted, and not for time to pass.
    pub wants_paint: bool,
    pub is_destroyed: bool,
}

/// An object of ours. The screen's `Graphics` is a plain one.
pub enum Drawable {
    Image(Rc<Image>),
    /// The mutable image, or its `Graphics`.
    Bitmap,
}

type Outcome = Result<Flow, Thrown>;

impl Library for Midp {
    type Object = Drawable;

    fn native(class: &str, method: &str) -> Option<Native<Self>> {
        let (class, name) = (class.rsplit('/').next()?, method.split('(').next()?);
        Some(match (class, name) {
            ("MIDlet" | "Canvas" | "Command" | "Thread", "<init>")
            | ("Canvas", "repaint" | "setFullScreenMode")
            | ("Displayable", "addCommand" | "setCommandListener")
            | ("RecordStore", "closeRecordStore")
            | ("Thread", "start")
            | ("System", "gc") => |_, _| Ok(Flow::NOTHING),
            ("Display", "getDisplay")
            | ("RecordStore", "openRecordStore")
            | ("Runtime", "getRuntime") => {
                |machine, _| Ok(Flow::Give(machine.heap.add(Object::Plain)))
            }
            // Only the number pad is pressed.
            ("Canvas", "getGameAction") | ("Command", "getCommandType") => |_, _| Ok(Flow::Give(0)),
            ("Canvas", "isDoubleBuffered") => |_, _| Ok(Flow::Give(1)),
            ("Canvas", "getWidth") => |it, _| Ok(Flow::Give(it.library.screen.size()[0].into())),
            ("Canvas", "getHeight") => |it, _| Ok(Flow::Give(it.library.screen.size()[1].into())),
            ("System", "currentTimeMillis") => |it, _| Ok(Flow::Give(it.library.millis)),
            ("Runtime", "totalMemory") => |it, _| Ok(Flow::Give(it.library.memory as Value)),
            ("Thread", "sleep") => |_, _| Ok(Flow::Wait),
            ("Canvas", "serviceRepaints") => |machine, _| {
                machine.library.wants_paint = true;
                Ok(Flow::Wait)
            },
            ("Display", "setCurrent") => |machine, it| {
                machine.library.canvas = it[1];
                Ok(Flow::NOTHING)
            },
            ("MIDlet", "notifyDestroyed") => |machine, _| {
                machine.library.is_destroyed = true;
                Ok(Flow::NOTHING)
            },
            ("Graphics", name) => return graphics(name),
            ("Image", "createImage") if method.contains("([B") => decode,
            ("Image", "createImage") => |machine, it| {
                machine.library.bitmap = Some(machine.library.screen.image(ints(it)));
                Ok(Flow::Give(machine.heap.add(Object::Library(Drawable::Bitmap))))
            },
            ("Image", "getGraphics") => |_, it| Ok(Flow::Give(it[0])),
            ("Manager" | "Player", _) => |_, _| Err(Thrown("MediaException")),
            ("RecordStore", "getNumRecords") => {
                |it, _| Ok(Flow::Give(it.library.record.is_some().into()))
            }
            ("RecordStore", "addRecord" | "setRecord") => |machine, it| {
                let &[.., array, start, length] = it else { unreachable!("both end with these") };
                machine.library.record = Some(machine.heap.bytes(array, start, length)?.to_vec());
                Ok(Flow::Give(1))
            },
            ("RecordStore", "getRecord") => |machine, it| {
                let record =
                    machine.library.record.as_ref().ok_or(Thrown("InvalidRecordIDException"))?;
                machine.heap.bytes(it[2], it[3], record.len() as Value)?.copy_from_slice(record);
                Ok(Flow::Give(record.len() as Value))
            },
            _ => return None,
        })
    }
}

fn graphics(name: &str) -> Option<Native<Midp>> {
    Some(match name {
        "setColor" => |machine, it| on(machine, it[0], |target| target.color = it[1] as u32),
        "setClip" => |machine, it| on(machine, it[0], |target| target.set_clip(ints(&it[1..]))),
        "fillRect" => |machine, it| on(machine, it[0], |target| target.fill(ints(&it[1..]))),
        "drawLine" => |machine, it| on(machine, it[0], |target| target.line(ints(&it[1..]))),
        "translate" => |machine, it| {
            on(machine, it[0], |Screen { origin, .. }| {
                *origin = [0, 1].map(|axis| origin[axis].wrapping_add(it[1 + axis] as i32));
            })
        },
        "drawImage" => |machine, it| {
            let [x, y] = ints(&it[2..]);
            if !is_bitmap(machine, it[1]) {
                let image = image(machine, it[1])?;
                let area = [x, y, image.size[0], image.size[1]];
                return region(machine, it[0], &image, [0, 0], area, false);
            }
            let Midp { screen, bitmap, graphics_calls, .. } = &mut machine.library;
            let bitmap = bitmap.as_ref().ok_or(Thrown::NULL)?;
            screen.draw([x, y, bitmap.size()[0], bitmap.size()[1]], |x, y| bitmap.pixel(x, y));
            *graphics_calls += 1;
            Ok(Flow::NOTHING)
        },
        "drawRegion" => |machine, it| {
            let ([left, top, width, height, _, x, y], image) =
                (ints(&it[2..]), image(machine, it[1])?);
            region(machine, it[0], &image, [left, top], [x, y, width, height], it[6] == MIRROR)
        },
        "drawRGB" => |machine, it| {
            let [first, stride, x, y, width, height, blends] = ints(&it[2..]);
            let (length, is_bitmap) = (stride * (height - 1) + width, is_bitmap(machine, it[0]));
            let pixels = part(machine.heap.ints(it[1])?, first.into(), length.into())?;
            let alpha = if blends == 0 { 0xff00_0000 } else { 0 };
            let source = |column, row| pixels[(row * stride + column) as usize] as u32 | alpha;
            machine.library.target(is_bitmap).draw([x, y, width, height], source);
            Ok(Flow::NOTHING)
        },
        _ => return None,
    })
}

fn ints<const N: usize>(values: &[Value]) -> [i32; N] {
    std::array::from_fn(|index| values[index] as i32)
}

impl Midp {
    /// What a call of `Graphics` draws on. Asking counts as the call.
    fn target(&mut self, is_bitmap: bool) -> &mut Screen {
        self.graphics_calls += 1;
        self.bitmap.as_mut().filter(|_| is_bitmap).unwrap_or(&mut self.screen)
    }
}

fn is_bitmap(machine: &mut Machine<Midp>, reference: Value) -> bool {
    matches!(machine.heap.get(reference), Ok(Object::Library(Drawable::Bitmap)))
}

fn on(machine: &mut Machine<Midp>, graphics: Value, work: impl FnOnce(&mut Screen)) -> Outcome {
    let is_bitmap = is_bitmap(machine, graphics);
    work(machine.library.target(is_bitmap));
    Ok(Flow::NOTHING)
}

fn image(machine: &mut Machine<Midp>, reference: Value) -> Result<Rc<Image>, Thrown> {
    let Object::Library(Drawable::Image(image)) = machine.heap.get(reference)? else {
        return Err(Thrown::WRONG_CLASS);
    };
    Ok(image.clone())
}

/// Draws into `area` the part of an `image` that begins at a corner.
fn region(
    machine: &mut Machine<Midp>,
    graphics: Value,
    image: &Image,
    [left, top]: [i32; 2],
    area: [i32; 4],
    is_mirrored: bool,
) -> Outcome {
    let ([.., width, height], [stride, rows]) = (area, image.size);
    if left.min(top) < 0 || left + width > stride || top + height > rows {
        return Err(Thrown::ILLEGAL_ARGUMENT);
    }
    let column = |x| left + if is_mirrored { width - 1 - x } else { x };
    on(machine, graphics, |target| {
        target.draw(area, |x, y| image.pixels[((top + y) * stride + column(x)) as usize])
    })
}

fn decode(machine: &mut Machine<Midp>, arguments: &[Value]) -> Outcome {
    let png = machine.heap.bytes(arguments[0], arguments[1], arguments[2])?;
    let image = crate::assets::pixels(png).map_err(|_| Thrown::ILLEGAL_ARGUMENT)?;
    machine.library.decoded_images += 1;
    let pixels = image.pixels().map(|it| u32::from_be_bytes(it.0).rotate_right(8)).collect();
    let image = Image { size: [image.width() as i32, image.height() as i32], pixels };
    Ok(Flow::Give(machine.heap.add(Object::Library(Drawable::Image(Rc::new(image))))))
}
