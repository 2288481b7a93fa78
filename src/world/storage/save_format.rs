//! The byte layout of a save. All numbers are little-endian.
//!
//! | Part | Format 1 | Format 2 |
//! |---|---|---|
//! | [`Header`] | yes | yes |
//! | A `u64` length, and [`Metadata`] as JSON | no | yes |
//! | One [`Record`] for each edit | yes | yes |
//! | The XXH64 of all the above | yes | yes |

use std::collections::BTreeSet;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

use super::edit_store::{EditValue, MAX_EDITS};
use crate::base::error::{Result, ensure, error};
use crate::base::memory;

const MAGIC: [u8; 4] = *b"TWED";
const VERSION: u32 = 2;
const CHECKSUM_BYTES: usize = 8;
/// An upper bound on the memory that parsing takes for each byte of metadata.
const PARSE_BYTES_PER_BYTE: usize = 24;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 4],
    version: u32,
    fingerprint: u64,
}

/// One edit.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Record {
    pub plane: u32,
    pub position: [i32; 2],
    pub value: EditValue,
}

/// The recipes of a save. Its field names, and those of [`DungeonEntry`], are part of the format.
#[derive(Default, Serialize, Deserialize)]
pub struct Metadata {
    /// The world's recipe as JSON. Format 1 has none.
    pub recipe: Option<String>,
    /// Each distinct level recipe, as JSON without a seed.
    pub level_recipes: Vec<String>,
    pub dungeons: Vec<DungeonEntry>,
}

/// The stored form of one cave's `LevelIdentity`.
#[derive(Serialize, Deserialize)]
pub struct DungeonEntry {
    pub cave: u32,
    /// An index into [`Metadata::level_recipes`].
    pub recipe_index: usize,
    pub seed: u64,
    pub size: [u32; 2],
    pub cell_hash: u64,
    pub is_inferred: bool,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub superseded_hashes: BTreeSet<u64>,
}

/// A save whose checksum and structure are valid. Its records are not yet validated.
pub struct Save<'a> {
    pub fingerprint: u64,
    pub metadata: Metadata,
    records: &'a [[u8; size_of::<Record>()]],
}

impl<'a> Save<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        ensure!(bytes.starts_with(&MAGIC), Data, "`bytes` is not a save of a world's edits");
        let create_damage_error =
            || error!(Data, "`bytes` is damaged or truncated: its checksum is wrong");
        let (body, checksum) =
            bytes.split_last_chunk::<CHECKSUM_BYTES>().ok_or_else(create_damage_error)?;
        let (header, body) = (body.split_at_checked(size_of::<Header>()))
            .filter(|_| xxh64(body, 0) == u64::from_le_bytes(*checksum))
            .ok_or_else(create_damage_error)?;
        let Header { version, fingerprint, .. } = bytemuck::pod_read_unaligned(header);
        ensure!(
            (1..=VERSION).contains(&version),
            Data,
            "`bytes` has format {version}, but this release reads 1 to {VERSION}; update Tilewright"
        );
        let (metadata, body) =
            if version == 1 { (Metadata::default(), body) } else { split_metadata(body)? };
        let (records, remainder) = body.as_chunks();
        ensure!(remainder.is_empty(), Data, "`bytes` is damaged: its last edit is incomplete");
        ensure!(records.len() <= MAX_EDITS, Limit, "`bytes` holds over {MAX_EDITS} edits");
        Ok(Self { fingerprint, metadata, records })
    }

    pub fn iterate_records(&self) -> impl Iterator<Item = Record> {
        self.records.iter().map(|record| bytemuck::pod_read_unaligned(record))
    }
}

fn split_metadata(body: &[u8]) -> Result<(Metadata, &[u8])> {
    let create_damage_error = || error!(Data, "`bytes` is damaged: its recipes are not valid");
    let (length, body) = body.split_first_chunk().ok_or_else(create_damage_error)?;
    let length = usize::try_from(u64::from_le_bytes(*length)).map_err(|_| create_damage_error())?;
    let (json, body) = body.split_at_checked(length).ok_or_else(create_damage_error)?;
    memory::check_available(length.saturating_mul(PARSE_BYTES_PER_BYTE))?;
    Ok((serde_json::from_slice(json).map_err(|_| create_damage_error())?, body))
}

/// Writes a save in the current format.
pub fn write_save(
    fingerprint: u64,
    metadata: &Metadata,
    records: impl Iterator<Item = Record>,
    record_count: usize,
) -> Result<Vec<u8>> {
    let json = serde_json::to_vec(metadata).expect("metadata is plain data");
    let mut bytes =
        bytemuck::bytes_of(&Header { magic: MAGIC, version: VERSION, fingerprint }).to_vec();
    bytes.extend((json.len() as u64).to_le_bytes());
    memory::reserve(&mut bytes, json.len() + record_count * size_of::<Record>() + CHECKSUM_BYTES)?;
    bytes.extend(json);
    records.for_each(|record| bytes.extend(bytemuck::bytes_of(&record)));
    bytes.extend(xxh64(&bytes, 0).to_le_bytes());
    Ok(bytes)
}
