//! Bytes to lines, in bounded memory.

use std::io::{ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::Fault;

/// The longest line that is read.
pub const MAX_LINE_BYTES: usize = 1 << 20;

const CHUNK_BYTES: usize = 1 << 16;

/// Splits at LF, CRLF or CR. A byte-order mark chooses UTF-16; any other text passes through as it
/// is.
pub(super) struct Lines<R> {
    source: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Vec<u8>,
    /// The unread part of the buffer.
    start: usize,
    end: usize,
    after_carriage_return: bool,
    finished: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        let source =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Self {
            source,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            after_carriage_return: false,
            finished: false,
        }
    }

    /// Whether the next line needs a read from the source. One byte may be the rest of a CRLF.
    pub fn is_drained(&self) -> bool {
        self.end - self.start <= 1
    }

    /// Gives no more lines.
    pub fn close(&mut self) {
        (self.start, self.finished) = (self.end, true);
    }

    pub fn next(&mut self) -> Option<Result<&[u8], Fault>> {
        let mut searched = 0;
        loop {
            if self.start < self.end && std::mem::take(&mut self.after_carriage_return) {
                self.start += usize::from(self.buffer[self.start] == b'\n');
            }
            let unread = &self.buffer[self.start..self.end];
            let line_end =
                memchr::memchr2(b'\n', b'\r', &unread[searched..]).map(|offset| searched + offset);
            if line_end.unwrap_or(unread.len()) > MAX_LINE_BYTES {
                let fault = if unread.contains(&0) { Fault::Binary } else { Fault::LineTooLong };
                return Some(Err(self.skip_line(fault)));
            }
            if let Some(length) = line_end {
                return Some(Ok(self.take_line(length)));
            }
            searched = unread.len();
            if self.finished {
                let rest = std::mem::replace(&mut self.start, self.end)..self.end;
                return (!rest.is_empty()).then(|| Ok(&self.buffer[rest]));
            }
            if let Err(fault) = self.fill() {
                return Some(Err(fault));
            }
        }
    }

    fn take_line(&mut self, length: usize) -> &[u8] {
        let line = self.start..self.start + length;
        self.after_carriage_return = self.buffer[line.end] == b'\r';
        self.start = line.end + 1;
        &self.buffer[line]
    }

    /// Drops the rest of an overlong line, or of the whole source if it is binary and so may never
    /// end one.
    fn skip_line(&mut self, fault: Fault) -> Fault {
        if matches!(fault, Fault::Binary) {
            self.close();
        }
        loop {
            if let Some(length) = memchr::memchr2(b'\n', b'\r', &self.buffer[self.start..self.end])
            {
                self.take_line(length);
                return fault;
            }
            self.start = self.end;
            if self.finished || self.fill().is_err() {
                return fault;
            }
        }
    }

    fn fill(&mut self) -> Result<(), Fault> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        if self.buffer.len() < self.end + CHUNK_BYTES {
            self.buffer.resize(self.end + CHUNK_BYTES, 0);
        }
        match self.source.read(&mut self.buffer[self.end..]) {
            Ok(0) => self.finished = true,
            Ok(count) => self.end += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => {
                self.close();
                return Err(error.into());
            }
        }
        Ok(())
    }
}
