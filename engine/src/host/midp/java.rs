//! The Java methods that the host calls. dropfit makes each import a call of the one that it names.
//!
//! An object is passed as its [`Slot`], and a method that gives one takes a last slot to put it in.
//! One whose name begins with `try` gives [`THROWN`] if it throws.

use super::table::slot;
use crate::Label;

pub const THROWN: i32 = -1;

/// A place in the table of objects.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Slot(pub u32);

impl Slot {
    /// The module's memory, as an `int[]`.
    pub const MEMORY: Self = Self(0);
    pub const MIDLET: Self = Self(slot::MIDLET);
    pub const CANVAS: Self = Self(slot::CANVAS);
    pub const SCREEN: Self = Self(slot::SCREEN);
    /// What is drawn on: the screen's `Graphics`, or the off-screen frame's.
    pub const GRAPHICS: Self = Self(4);
    pub const OFF_SCREEN: Self = Self(5);
    pub const MUSIC: Self = Self(6);
    pub const EFFECT: Self = Self(7);
    /// These four hold nothing for longer than one task.
    pub const BYTES: Self = Self(8);
    pub const TEXT: Self = Self(9);
    pub const STREAM: Self = Self(10);
    pub const OTHER: Self = Self(11);
    pub const BITMAP: Self = Self(12);
    pub const BITMAP_GRAPHICS: Self = Self(13);
    /// Keeps [`Self::GRAPHICS`] while the bitmap is painted.
    pub const SET_ASIDE: Self = Self(14);
}

macro_rules! imports {
    ($(mod $module:ident = $class:literal { $($method:literal $name:ident($($kind:ty),*) $(-> $result:ty)?;)* })*) => {
        $(pub mod $module {
            use super::Slot;

            #[link(wasm_import_module = $class)]
            unsafe extern "C" {
                $(#[link_name = $method] pub safe fn $name($(_: $kind),*) $(-> $result)?;)*
            }
        })*
    };
}

imports! {
    mod jvm = "jvm" {
        "null" clear(Slot);
        "same" copy(Slot, Slot);
        "new_bytes" new_bytes(u32, Slot);
        "byte" byte(Slot, u32) -> i32;
        "set_byte" set_byte(Slot, u32, u32);
    }
    mod object = "java/lang/Object" {
        "virtual getClass()Ljava/lang/Class;" class(Slot, Slot);
    }
    mod class = "java/lang/Class" {
        "virtual getResourceAsStream(Ljava/lang/String;)Ljava/io/InputStream;" open(Slot, Slot, Slot);
    }
    mod string = "java/lang/String" {
        "new <init>([B)V" new(Slot, Slot);
    }
    mod system = "java/lang/System" {
        "static currentTimeMillis()J" millis() -> i64;
        "static arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V" copy(Slot, u32, Slot, u32, u32);
        "static gc()V" collect();
    }
    mod runtime = "java/lang/Runtime" {
        "static getRuntime()Ljava/lang/Runtime;" get(Slot);
        "virtual totalMemory()J" total_memory(Slot) -> i64;
    }
    mod stream = "java/io/InputStream" {
        "virtual read()I" read(Slot) -> i32;
        "virtual close()V" close(Slot);
    }
    mod data = "java/io/DataInputStream" {
        "new <init>(Ljava/io/InputStream;)V" new(Slot, Slot);
        "virtual readFully([B)V" read_fully(Slot, Slot);
    }
    mod displayable = "javax/microedition/lcdui/Displayable" {
        "virtual addCommand(Ljavax/microedition/lcdui/Command;)V" add_command(Slot, Slot);
        "try virtual setCommandListener(Ljavax/microedition/lcdui/CommandListener;)V"
            listen(Slot, Slot) -> i32;
    }
    // dropfit writes this class for a host that names it. It calls the export `command`.
    mod listener = "Listener" {
        "try new <init>()V" new(Slot) -> i32;
    }
    mod command = "javax/microedition/lcdui/Command" {
        "new <init>(Ljava/lang/String;II)V" new(Slot, i32, i32, Slot);
    }
    mod canvas = "javax/microedition/lcdui/Canvas" {
        "virtual getWidth()I" width(Slot) -> i32;
        "virtual getHeight()I" height(Slot) -> i32;
        "virtual isDoubleBuffered()Z" is_double_buffered(Slot) -> i32;
        "virtual setFullScreenMode(Z)V" set_full_screen(Slot, i32);
        "try virtual getGameAction(I)I" game_action(Slot, i32) -> i32;
    }
    mod image = "javax/microedition/lcdui/Image" {
        "static createImage([BII)Ljavax/microedition/lcdui/Image;" decode(Slot, u32, u32, Slot);
        "try static createImage(II)Ljavax/microedition/lcdui/Image;" blank(i32, i32, Slot) -> i32;
        "virtual getGraphics()Ljavax/microedition/lcdui/Graphics;" graphics(Slot, Slot);
    }
    mod graphics = "javax/microedition/lcdui/Graphics" {
        "virtual setColor(I)V" set_color(Slot, u32);
        "virtual setClip(IIII)V" set_clip(Slot, i32, i32, i32, i32);
        "virtual translate(II)V" translate(Slot, i32, i32);
        "virtual fillRect(IIII)V" fill_rect(Slot, i32, i32, i32, i32);
        "virtual drawLine(IIII)V" draw_line(Slot, i32, i32, i32, i32);
        "virtual drawImage(Ljavax/microedition/lcdui/Image;III)V" draw_image(Slot, Slot, i32, i32, i32);
        "virtual drawRegion(Ljavax/microedition/lcdui/Image;IIIIIIII)V"
            draw_region(Slot, Slot, i32, i32, i32, i32, i32, i32, i32, i32);
        "virtual drawRGB([IIIIIIIZ)V" draw_rgb(Slot, Slot, usize, i32, i32, i32, i32, i32, i32);
    }
    mod store = "javax/microedition/rms/RecordStore" {
        "try static openRecordStore(Ljava/lang/String;Z)Ljavax/microedition/rms/RecordStore;"
            open(Slot, i32, Slot) -> i32;
        "try virtual getNumRecords()I" count(Slot) -> i32;
        "try virtual getRecord(I[BI)I" get(Slot, i32, Slot, u32) -> i32;
        "try virtual addRecord([BII)I" add(Slot, Slot, u32, u32) -> i32;
        "try virtual setRecord(I[BII)V" set(Slot, i32, Slot, u32, u32) -> i32;
        "try virtual closeRecordStore()V" close(Slot) -> i32;
    }
    mod manager = "javax/microedition/media/Manager" {
        "try static createPlayer(Ljava/io/InputStream;Ljava/lang/String;)Ljavax/microedition/media/Player;"
            player(Slot, Slot, Slot) -> i32;
    }
    mod player = "javax/microedition/media/Player" {
        "try interface setLoopCount(I)V" set_loop_count(Slot, i32) -> i32;
        "try interface start()V" start(Slot) -> i32;
        "try interface getState()I" state(Slot) -> i32;
        "try interface close()V" close(Slot) -> i32;
    }
}

/// Declares variables of one `i32` each, which start at 0. They are static fields of the class,
/// which the JVM reads in one instruction.
#[allow(unused_macros, reason = "only the handset's drawing is in such a hurry")]
macro_rules! fields {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[allow(non_camel_case_types, clippy::upper_case_acronyms, reason = "it is used as a static")]
        pub(super) struct $name;

        #[allow(unsafe_code, reason = "the imports only read and write a number")]
        const _: () = {
            #[link(wasm_import_module = "jvm")]
            unsafe extern "C" {
                #[link_name = concat!("get ", stringify!($name))]
                safe fn get() -> i32;
                #[link_name = concat!("set ", stringify!($name))]
                safe fn set(_: i32);
            }

            impl $name {
                #[inline(always)]
                pub(super) fn get(&self) -> i32 {
                    get()
                }

                #[inline(always)]
                pub(super) fn set(&self, value: i32) {
                    set(value);
                }
            }
        };
    )*};
}
#[allow(unused_imports, reason = "likewise")]
pub(crate) use fields;

/// The anchor that puts an image's top left corner at the point.
pub const TOP_LEFT: i32 = 16 | 4;

/// Copies `bytes` into a new array in [`Slot::BYTES`].
pub fn bytes(bytes: &[u8]) -> Slot {
    jvm::new_bytes(bytes.len() as u32, Slot::BYTES);
    (0..).zip(bytes).for_each(|(index, &byte)| jvm::set_byte(Slot::BYTES, index, byte.into()));
    Slot::BYTES
}

/// Makes a string of ASCII in [`Slot::TEXT`].
pub fn text(ascii: &[u8]) -> Slot {
    string::new(bytes(ascii), Slot::TEXT);
    Slot::TEXT
}

/// Opens the JAR's file whose name is `stem` and then any `number`, in [`Slot::STREAM`].
pub fn open(stem: &str, number: Option<u32>) -> Slot {
    let name = Label::new().text("/").text(stem);
    let name = number.map_or(name, |number| name.number(number as i32, 1));
    object::class(Slot::MIDLET, Slot::OTHER);
    class::open(Slot::OTHER, text(name.as_ref()), Slot::STREAM);
    Slot::STREAM
}

/// Lets go of what a task held. An open file may hold all its bytes.
pub fn end_task() {
    (Slot::BYTES.0..=Slot::OTHER.0).map(Slot).for_each(|slot| jvm::clear(slot));
}

/// The bytes of the whole heap.
pub fn total_memory() -> u64 {
    runtime::get(Slot::OTHER);
    runtime::total_memory(Slot::OTHER) as u64
}
