//! The parts of a flash image. They add up to the image, whatever file it ships in.

use std::sync::Arc;

use super::{File, PartKind, Parts, Spans, UNNAMED, artifact};
use crate::compile::Modules;
use crate::package::Image;

pub fn parts(image: &Image, modules: &Modules, embedded: &[File]) -> Parts {
    let mut spans = Spans::new(image.bytes.len(), PartKind::Container, "gaps between sections");
    for section in &image.sections {
        match section.is_code {
            true => spans.mark(section.range.clone(), PartKind::Code, UNNAMED),
            false => spans.mark(section.range.clone(), PartKind::Data, &section.name),
        }
    }
    artifact::mark_embedded(&mut spans, &image.bytes, embedded);
    let mut parts = Parts::default();
    parts.add_spans(&spans, spans.ends());

    // Nothing is compressed here, so what the functions leave of the code is known to the byte. In
    // `.text` that is constants, which many linker scripts put there.
    let functions = modules.values().sum::<u64>();
    let rest = parts.total(PartKind::Code).checked_sub(functions).filter(|_| functions > 0);
    let Some(rest) = rest else {
        parts.name_code(modules);
        return parts;
    };
    let others = image.sections.iter().filter(|it| it.is_code && !it.name.starts_with(".text"));
    let unnamed = rest.min(others.map(|it| it.range.len() as u64).sum());
    Arc::make_mut(&mut parts.0).remove(&PartKind::Code);
    modules.iter().for_each(|(name, bytes)| parts.add(PartKind::Code, name, *bytes));
    parts.add(PartKind::Code, UNNAMED, unnamed);
    parts.add(PartKind::Data, "constants and padding in .text", rest - unnamed);
    parts
}
