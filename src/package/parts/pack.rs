//! The spans of the engine's pack: a record for each asset.

use super::{Packager, PartKind, Spans};
use crate::pack::{Pack, Record};

pub fn mark(spans: &mut Spans, bytes: &[u8], packager: &Packager) {
    let offset = |rest: &[u8]| rest.as_ptr().addr() - bytes.as_ptr().addr();

    spans.mark(0..bytes.len(), PartKind::Container, "pack");
    for (_, mut records) in Pack::trusted(bytes).groups() {
        let mut start = offset(records.unread());
        // A palette counts towards the first sprite that uses it, which follows it.
        while let Some(record) = records.next() {
            if let Record::Sprite(id, _) | Record::Data(id, _) = record {
                let end = offset(records.unread());
                spans.mark(start..end, PartKind::Asset, packager.engine_asset_name(id));
                start = end;
            }
        }
    }
}
