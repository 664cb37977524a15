//! The deflate streams of a package's files. Most files are the same from one package to the next,
//! so each is compressed once. A large one is compressed in pieces, and each piece once.

use libdeflater::{CompressionLvl, Compressor};
use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::inflate_flags::{
    TINFL_FLAG_HAS_MORE_INPUT, TINFL_FLAG_STOP_ON_BLOCK_BOUNDARY,
    TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF,
};
use miniz_oxide::inflate::core::{BlockBoundaryState, DecompressorOxide, decompress};
use rayon::prelude::*;

use super::File;
use crate::diagnostic::Result;
use crate::store::{Cache, Digest, LargeFile};
use crate::threads::cores;

/// Zopfli takes seconds for a megabyte, and a larger file is not what a tight budget holds.
const MAX_SQUEEZED_BYTES: usize = 1 << 20;
/// Of a file that is too large to hold.
const PIECE_BYTES: usize = 4 << 20;
/// Each takes about 20 MB while it is compressed.
const MAX_PIECES_AT_ONCE: usize = 4;

/// How far a package goes for a smaller size.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Effort {
    /// A file is compressed in pieces where it has `cuts`. That costs up to a hundredth of its
    /// size, and an edit then costs the time of one piece.
    InPieces,
    Whole,
    /// Far more time is spent on a slightly smaller stream.
    Squeezed,
}

/// The stream that a package has for a `file` that is held.
pub fn stream(file: &File, effort: Effort, cache: &Cache) -> Result<Vec<u8>> {
    if file.is_deflated {
        return Ok(miniz_oxide::deflate::compress_to_vec(&file.bytes, 0));
    }
    let head = u16::try_from(file.head).unwrap_or(0);
    let cuts = if effort == Effort::InPieces { &file.cuts[..] } else { &[] };
    let bounds = [&[head.into()], cuts, &[file.bytes.len()]].concat();
    let pieces = Vec::from_iter(bounds.windows(2).map(|it| &file.bytes[it[0]..it[1]]));
    let stream = [stored(&file.bytes, head), joined(&pieces, true, cache)?].concat();
    if effort != Effort::Squeezed || file.bytes.len() > MAX_SQUEEZED_BYTES {
        return Ok(stream);
    }
    let key = Digest::of_our_work(("zopfli", &file.bytes));
    Ok(std::cmp::min_by_key(stream, cache.get_or(key, || Ok(squeeze(&file.bytes)))?, Vec::len))
}

/// Hands `take` each part of a large `file`, with the part of the stream that stands for it.
pub fn stream_large(
    file: &LargeFile,
    cache: &Cache,
    mut take: impl FnMut(&[u8], &[u8]) -> Result<()>,
) -> Result<()> {
    file.read(PIECE_BYTES * cores().min(MAX_PIECES_AT_ONCE), |part, is_last| {
        take(part, &joined(&Vec::from_iter(part.chunks(PIECE_BYTES)), is_last, cache)?)
    })
}

pub fn whole(bytes: &[u8], cache: &Cache) -> Result<Vec<u8>> {
    joined(&[bytes], true, cache)
}

/// Roughly what `bytes` will take in a zip: quick, and good enough to choose between encodings.
pub fn estimate(bytes: &[u8]) -> usize {
    deflate(bytes, CompressionLvl::default()).len()
}

/// The first `length` bytes as they are, in a block that is not the last. Files that differ only
/// there then share the rest of their stream.
fn stored(bytes: &[u8], length: u16) -> Vec<u8> {
    if length == 0 {
        return Vec::new();
    }
    [&[0][..], &length.to_le_bytes(), &(!length).to_le_bytes(), &bytes[..length.into()]].concat()
}

/// The streams of `pieces` as one, which more may follow unless it `is_last`.
fn joined(pieces: &[&[u8]], is_last: bool, cache: &Cache) -> Result<Vec<u8>> {
    let streams = pieces.par_iter().enumerate().map(|(index, piece)| {
        let is_last = is_last && index + 1 == pieces.len();
        cache.get_or(Digest::of_our_work(("libdeflate", piece, is_last)), || {
            let stream = deflate(piece, CompressionLvl::best());
            Ok(if is_last { stream } else { left_open(stream, piece.len()) })
        })
    });
    Ok(streams.collect::<Result<Vec<_>>>()?.concat())
}

/// The `stream` of `length` bytes, such that another can follow it. libdeflate has no way to ask
/// for that, so each block's first bit, which marks the last, is cleared as a decoder comes to it.
/// An empty stored block then leads to a whole byte.
fn left_open(mut stream: Vec<u8>, length: usize) -> Vec<u8> {
    const FLAGS: u32 = TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF
        | TINFL_FLAG_STOP_ON_BLOCK_BOUNDARY
        | TINFL_FLAG_HAS_MORE_INPUT;
    const HEADER_BITS: usize = 3;

    let (mut state, mut plain) = (Default::default(), vec![0; length]);
    let (mut read, mut written, mut is_last) = (0, 0, false);
    let mut bit = 0;
    while !is_last {
        is_last = stream[bit / 8] >> (bit % 8) & 1 == 1;
        stream[bit / 8] &= !(1 << (bit % 8));
        // The decoder may have read that bit already.
        let bit_buf = if bit % 8 == 0 { 0 } else { stream[bit / 8] >> (bit % 8) };
        let mut decoder =
            DecompressorOxide::from_block_boundary_state(&BlockBoundaryState { bit_buf, ..state });
        let (status, more_read, more_written) =
            decompress(&mut decoder, &stream[read..], &mut plain, written, FLAGS);
        assert_eq!(status, TINFLStatus::BlockBoundary, "libdeflate has just written the block");
        state = decoder.block_boundary_state().expect("it stopped at one");
        (read, written) = (read + more_read, written + more_written);
        bit = 8 * read - usize::from(state.num_bits);
    }
    stream.resize((bit + HEADER_BITS).div_ceil(8), 0);
    stream.extend([0, 0, 0xff, 0xff]);
    stream
}

fn squeeze(bytes: &[u8]) -> Vec<u8> {
    let mut deflated = Vec::new();
    zopfli::compress(zopfli::Options::default(), zopfli::Format::Deflate, bytes, &mut deflated)
        .expect("memory takes any write");
    deflated
}

fn deflate(bytes: &[u8], level: CompressionLvl) -> Vec<u8> {
    let mut compressor = Compressor::new(level);
    let mut deflated = vec![0; compressor.deflate_compress_bound(bytes.len())];
    let length = compressor.deflate_compress(bytes, &mut deflated).expect("the bound holds");
    deflated.truncate(length);
    deflated
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    /// Runs of noise with so many bits a byte, which give stored, fixed and dynamic blocks.
    fn piece(runs: &[(usize, u32)]) -> Vec<u8> {
        let mut noise = blake3::Hasher::new().finalize_xof();
        let runs = runs.iter().flat_map(|&(length, bits)| {
            let mut run = vec![0; length];
            noise.fill(&mut run);
            run.into_iter().map(move |byte| byte.unbounded_shr(8 - bits))
        });
        runs.collect()
    }

    proptest! {
        #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(1), ..Config::default() })]

        #[test]
        fn streams_that_are_left_open_join_into_one(
            pieces in prop::collection::vec(
                prop::collection::vec((prop_oneof![0..200usize, 0..70_000usize], 0..=8u32), 0..3),
                1..4,
            ),
        ) {
            let pieces = Vec::from_iter(pieces.iter().map(|runs| piece(runs)));
            let level = CompressionLvl::best();
            let open = pieces.iter().flat_map(|it| left_open(deflate(it, level), it.len()));
            let stream = Vec::from_iter(open.chain(deflate(b"end", level)));
            let expected = [pieces.concat(), b"end".to_vec()].concat();
            let mut found = vec![0; expected.len()];
            let length = libdeflater::Decompressor::new().deflate_decompress(&stream, &mut found);
            prop_assert!(length == Ok(expected.len()) && found == expected);
        }
    }
}
