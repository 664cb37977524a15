//! A glTF file's buffers, and the lists of numbers that its accessors make of them.

use std::borrow::Cow;

use base64::prelude::{BASE64_STANDARD, Engine};
use gltf_json::accessor::ComponentType;
use gltf_json::accessor::sparse::Sparse;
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
        let elements = accessor
            .and_then(|it| self.elements(it))
            .map(|it| it.into_iter().map(convert).collect());
        elements.ok_or_else(|| fault(format!("accessor {index} does not lie within a buffer")))
    }

    fn elements<const N: usize>(&self, accessor: &Accessor) -> Option<Vec<[f32; N]>> {
        let (Checked::Valid(kind), Checked::Valid(shape)) =
            (accessor.component_type, accessor.type_)
        else {
            return None;
        };
        let list = |view, offset, count, components| {
            let (bytes, stride) = self.view(view)?;
            Some(List { bytes: bytes.get(size(offset)..)?, stride, count: size(count), components })
        };
        let read = |view, offset, count| {
            list(view, offset, count, shape.multiplicity())?.read(kind.0, accessor.normalized)
        };
        let mut elements = match accessor.buffer_view {
            Some(view) => read(view, accessor.byte_offset.unwrap_or_default(), accessor.count)?,
            None => vec![[0.0; N]; size(accessor.count)],
        };
        if let Some(Sparse { count, indices, values, .. }) = &accessor.sparse {
            let Checked::Valid(kind) = indices.component_type else { return None };
            let places =
                list(indices.buffer_view, indices.byte_offset, *count, 1)?.read(kind.0, false)?;
            for ([place], value) in
                places.into_iter().zip(read(values.buffer_view, values.byte_offset, *count)?)
            {
                *elements.get_mut(place as usize)? = value;
            }
        }
        Some(elements)
    }
}

/// Elements in a buffer, each of so many components.
struct List<'a> {
    bytes: &'a [u8],
    stride: Option<usize>,
    count: usize,
    components: usize,
}

impl List<'_> {
    /// An index stays exact, since no list is as long as 2 to the 24th.
    fn read<const N: usize>(
        &self,
        kind: ComponentType,
        is_normalized: bool,
    ) -> Option<Vec<[f32; N]>> {
        let part =
            |value: f32, most: f32| if is_normalized { (value / most).max(-1.0) } else { value };
        match kind {
            ComponentType::F32 => self
                .each(|it| Some(f32::from_le_bytes(it)).filter(|it| it.is_finite()).unwrap_or(0.0)),
            ComponentType::U32 => self.each(|it| u32::from_le_bytes(it) as f32),
            ComponentType::U16 => {
                self.each(|it| part(u16::from_le_bytes(it).into(), u16::MAX.into()))
            }
            ComponentType::I16 => {
                self.each(|it| part(i16::from_le_bytes(it).into(), i16::MAX.into()))
            }
            ComponentType::U8 => self.each(|it| part(u8::from_le_bytes(it).into(), u8::MAX.into())),
            ComponentType::I8 => self.each(|it| part(i8::from_le_bytes(it).into(), i8::MAX.into())),
        }
    }

    fn each<const N: usize, const WIDTH: usize>(
        &self,
        number: impl Fn([u8; WIDTH]) -> f32,
    ) -> Option<Vec<[f32; N]>> {
        let length = WIDTH * self.components;
        let records = self.bytes.chunks(self.stride.filter(|it| *it > 0).unwrap_or(length));
        let mut elements = (self.count <= records.len()).then(|| vec![[1.0; N]; self.count])?;
        for (element, record) in elements.iter_mut().zip(records) {
            element
                .iter_mut()
                .zip(record.get(..length)?.as_chunks().0)
                .for_each(|(to, from)| *to = number(*from));
        }
        Some(elements)
    }
}

fn size(number: USize64) -> usize {
    usize::try_from(number.0).unwrap_or(usize::MAX)
}
