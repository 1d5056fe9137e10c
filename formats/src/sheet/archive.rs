//! Measures a workbook's zip archive, and how much of it calamine opens.

use std::{
    cell::Cell,
    collections::HashMap,
    io::{self, Cursor, Read, Seek, SeekFrom},
};

use super::{FileFault, budget::Allowance, workbook::damaged};

/// An archive that calamine reads. calamine does not say which part a tab names, but it has to read that part's first byte.
pub(super) struct MeteredArchive<'a> {
    bytes: Cursor<&'a [u8]>,
    /// Each part's unpacked size, by where its data starts.
    part_sizes: HashMap<u64, u64>,
    /// Grows by a part's unpacked size each time that the part is opened.
    bytes_opened: &'a Cell<u64>,
}

impl<'a> MeteredArchive<'a> {
    /// It unpacks every part, since the sizes that an archive states may be false.
    pub fn measure(
        bytes: &'a [u8],
        allowance: &mut Allowance,
        bytes_opened: &'a Cell<u64>,
    ) -> Result<Self, FileFault> {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let mut part_sizes = HashMap::new();
        for index in 0..archive.len() {
            let part = archive.by_index(index).map_err(damaged)?;
            let start = part.data_start().ok_or(FileFault::DamagedWorkbook)?;
            let most = allowance.bytes_left() + 1;
            let mut part = part.take(most);
            let unpacking = io::copy(&mut part, &mut io::sink());
            // A part that turns out to be damaged has taken its time too.
            let size = most - part.limit();
            allowance.spend(size)?;
            unpacking.map_err(damaged)?;
            *part_sizes.entry(start).or_default() += size;
        }
        Ok(Self {
            bytes: Cursor::new(bytes),
            part_sizes,
            bytes_opened,
        })
    }
}

impl Read for MeteredArchive<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(size) = self.part_sizes.get(&self.bytes.position()) {
            self.bytes_opened.update(|opened| opened + size);
        }
        self.bytes.read(buffer)
    }
}

impl Seek for MeteredArchive<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(to)
    }
}
