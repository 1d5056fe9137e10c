//! Writes a zip archive whose bytes are handed on as they are ready.

use std::{
    io::{self, Write},
    sync::mpsc,
};

use zip::{
    ZipWriter,
    write::{SimpleFileOptions, StreamWriter},
};

use super::Piece;

/// Zips the pieces of an export, without holding the whole archive in memory.
pub struct Archive {
    writer: ZipWriter<StreamWriter<ChannelWriter>>,
    written: mpsc::Receiver<Vec<u8>>,
    /// The name of the file that is being written.
    file: String,
}

/// Passes the writer's bytes to a channel, since the writer owns it until the end.
struct ChannelWriter(mpsc::Sender<Vec<u8>>);

impl Write for ChannelWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(bytes.to_vec()).map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Default for Archive {
    fn default() -> Self {
        let (sender, written) = mpsc::channel();
        Self {
            writer: ZipWriter::new_stream(ChannelWriter(sender)),
            written,
            file: String::new(),
        }
    }
}

impl Archive {
    /// Adds a piece, and gives the bytes that are ready, which may be none.
    pub fn add(&mut self, piece: Piece) -> io::Result<Vec<u8>> {
        if piece.file != self.file {
            self.writer
                .start_file(&piece.file, SimpleFileOptions::default())?;
            self.file = piece.file;
        }
        self.writer.write_all(&piece.bytes)?;
        Ok(self.written.try_iter().flatten().collect())
    }

    /// Gives the last bytes of the archive.
    pub fn finish(self) -> io::Result<Vec<u8>> {
        self.writer.finish()?;
        Ok(self.written.try_iter().flatten().collect())
    }
}
