//! A glTF file's buffers, and the lists of numbers that its accessors make of them.

use std::borrow::Cow;

use base64::prelude::{BASE64_STANDARD, Engine};
use gltf_json::accessor::ComponentType;
use gltf_json::buffer::View;
use gltf_json::validation::{Checked, USize64};
use gltf_json::{Accessor, Index, Root};

use crate::assets::model::{MAX_TRIANGLES, linked, too_many_triangles};
use crate::assets::read::{Folder, damaged};
use crate::load::links;

pub struct Buffers<'a> {
    root: &'a Root,
    buffers: Vec<Cow<'a, [u8]>>,
}

pub fn fault(cause: impl std::fmt::Display) -> String {
    damaged("glTF", cause)
}

/// The bytes that a `uri` holds or names. `what` says what they are for.
pub fn resource(uri: &str, what: &str, folder: &dyn Folder) -> Result<Vec<u8>, String> {
    match links::path_of_uri(uri) {
        Some(link) => Ok(linked(&link, |it| folder.linked(it))
            .map_err(|it| format!("it names the {what} {it}"))?
            .1),
        None => BASE64_STANDARD.decode(uri.split_once(',').unwrap_or_default().1).map_err(fault),
    }
}

impl<'a> Buffers<'a> {
    /// `own` is the binary chunk of a GLB.
    pub fn new(root: &'a Root, own: &'a [u8], folder: &dyn Folder) -> Result<Self, String> {
        let buffers = root.buffers.iter().map(|buffer| match &buffer.uri {
            Some(uri) => resource(uri, "buffer", folder).map(Cow::Owned),
            None => Ok(Cow::Borrowed(own)),
        });
        Ok(Self { root, buffers: buffers.collect::<Result<_, _>>()? })
    }

    /// Its bytes, and the distance between its elements if it states that.
    pub fn view(&self, index: Index<View>) -> Option<(&[u8], Option<usize>)> {
        let view = self.root.get(index)?;
        let rest = self
            .buffers
            .get(view.buffer.value())?
            .get(size(view.byte_offset.unwrap_or_default())..)?;
        Some((rest.get(..size(view.byte_length))?, view.byte_stride.map(|it| it.0)))
    }

    /// Each element's first `N` numbers, filled up with ones. `convert` makes them what is wanted.
    pub fn read<const N: usize, T>(
        &self,
        index: Index<Accessor>,
        convert: impl Fn([f32; N]) -> T,
    ) -> Result<Vec<T>, String> {
        let accessor = self.root.get(index);
        if accessor.is_some_and(|it| size(it.count) > 3 * MAX_TRIANGLES) {
            return Err(too_many_triangles());
        }
        let elements = accessor.and_then(|it| self.elements(it, convert));
        elements.ok_or_else(|| fault(format!("accessor {index} does not lie within a buffer")))
    }

    fn elements<const N: usize, T>(
        &self,
        accessor: &Accessor,
        convert: impl Fn([f32; N]) -> T,
    ) -> Option<Vec<T>> {
        let (Checked::Valid(kind), Checked::Valid(shape)) =
            (accessor.component_type, accessor.type_)
        else {
            return None;
        };
        let layout = Layout {
            kind: kind.0,
            components: shape.multiplicity(),
            is_normalized: accessor.normalized,
        };
        let read = |view, offset, count| {
            Some(layout.elements(self.view(view)?, offset, count)?.map(&convert))
        };
        let mut elements = match accessor.buffer_view {
            Some(view) => Vec::from_iter(read(
                view,
                accessor.byte_offset.unwrap_or_default(),
                accessor.count,
            )?),
            None => (0..accessor.count.0).map(|_| convert([0.0; N])).collect(),
        };
        if let Some(sparse) = &accessor.sparse {
            let (indices, values) = (&sparse.indices, &sparse.values);
            let Checked::Valid(kind) = indices.component_type else { return None };
            let layout = Layout { kind: kind.0, components: 1, is_normalized: false };
            let places = layout.elements(
                self.view(indices.buffer_view)?,
                indices.byte_offset,
                sparse.count,
            )?;
            for ([place], value) in
                places.zip(read(values.buffer_view, values.byte_offset, sparse.count)?)
            {
                *elements.get_mut(place as usize)? = value;
            }
        }
        Some(elements)
    }
}

#[derive(Clone, Copy)]
struct Layout {
    kind: ComponentType,
    components: usize,
    is_normalized: bool,
}

impl Layout {
    /// An index stays exact, since no list is as long as 2 to the 24th.
    fn elements<const N: usize>(
        self,
        (bytes, stride): (&[u8], Option<usize>),
        offset: USize64,
        count: USize64,
    ) -> Option<impl Iterator<Item = [f32; N]>> {
        let (width, count) = (self.kind.size(), size(count));
        let (length, bytes) = (width * self.components, bytes.get(size(offset)..)?);
        let stride = stride.filter(|it| *it > 0).unwrap_or(length);
        let end = count
            .checked_sub(1)
            .map_or(Some(0), |last| last.checked_mul(stride)?.checked_add(length))?;
        (end <= bytes.len()).then_some((0..count).map(move |element| {
            let number = |at| self.number(&bytes[element * stride + at * width..]);
            std::array::from_fn(|at| if at < self.components { number(at) } else { 1.0 })
        }))
    }

    #[inline(always)]
    fn number(self, bytes: &[u8]) -> f32 {
        let (two, four) = (|| [bytes[0], bytes[1]], || [bytes[0], bytes[1], bytes[2], bytes[3]]);
        let (value, most): (f32, f32) = match self.kind {
            ComponentType::F32 => {
                return Some(f32::from_le_bytes(four())).filter(|it| it.is_finite()).unwrap_or(0.0);
            }
            ComponentType::U32 => return u32::from_le_bytes(four()) as f32,
            ComponentType::I8 => ((bytes[0] as i8).into(), i8::MAX.into()),
            ComponentType::U8 => (bytes[0].into(), u8::MAX.into()),
            ComponentType::I16 => (i16::from_le_bytes(two()).into(), i16::MAX.into()),
            ComponentType::U16 => (u16::from_le_bytes(two()).into(), u16::MAX.into()),
        };
        if self.is_normalized { (value / most).max(-1.0) } else { value }
    }
}

fn size(number: USize64) -> usize {
    usize::try_from(number.0).unwrap_or(usize::MAX)
}
