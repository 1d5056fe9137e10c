//! Limits how much the workbooks of one import may unpack to, since a small file can hold a great deal.

use super::{FileFault, MOST_BYTES_UNPACKED};

/// The files of an import share one, so ten workbooks take no longer than the largest that is allowed.
#[derive(Default)]
pub(crate) struct Budget {
    /// The archives' parts, each counted once.
    pub(super) parts: Allowance,
    /// The parts again, each counted as often as it is opened, since many tabs may name one part.
    pub(super) parts_opened: Allowance,
    /// The cells' text, since many cells may name one string.
    pub(super) text: Allowance,
}

/// The bytes that are left under one limit.
pub(super) struct Allowance {
    bytes_left: u64,
}

impl Default for Allowance {
    fn default() -> Self {
        Self {
            bytes_left: MOST_BYTES_UNPACKED as u64,
        }
    }
}

impl Allowance {
    pub fn bytes_left(&self) -> u64 {
        self.bytes_left
    }

    /// A refusal uses up the rest, so that the files after it are refused without being read.
    pub fn spend(&mut self, bytes: u64) -> Result<(), FileFault> {
        if bytes > self.bytes_left {
            self.bytes_left = 0;
            return Err(FileFault::UnpacksTooLarge);
        }
        self.bytes_left -= bytes;
        Ok(())
    }
}
