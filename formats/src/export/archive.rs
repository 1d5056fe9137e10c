//! A zip archive that is handed on as it is written.

use std::{
    io::{self, Write},
    sync::mpsc,
};

use zip::{
    ZipWriter,
    write::{SimpleFileOptions, StreamWriter},
};

use super::Piece;

pub struct Archive {
    writer: ZipWriter<StreamWriter<Outlet>>,
    written: mpsc::Receiver<Vec<u8>>,
    file: String,
}

struct Outlet(mpsc::Sender<Vec<u8>>);

impl Write for Outlet {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0
            .send(bytes.to_vec())
            .map(|()| bytes.len())
            .map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Default for Archive {
    fn default() -> Self {
        let (outlet, written) = mpsc::channel();
        Self {
            writer: ZipWriter::new_stream(Outlet(outlet)),
            written,
            file: String::new(),
        }
    }
}

impl Archive {
    /// Gives the bytes that are ready, which may be none.
    pub fn add(&mut self, piece: Piece) -> io::Result<Vec<u8>> {
        if piece.file != self.file {
            self.writer
                .start_file(&piece.file, SimpleFileOptions::default())?;
            self.file = piece.file;
        }
        self.writer.write_all(&piece.bytes)?;
        Ok(self.written.try_iter().flatten().collect())
    }

    pub fn finish(self) -> io::Result<Vec<u8>> {
        self.writer.finish()?;
        Ok(self.written.try_iter().flatten().collect())
    }
}
