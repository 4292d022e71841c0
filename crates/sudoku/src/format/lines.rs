//! Bytes to lines, in bounded memory.

use std::io::{ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::fault::{Fault, MAX_LINE_BYTES};

/// Bytes asked of the source at a time: several hundred puzzles.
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
    /// The rest of an overlong line is still to be dropped.
    in_long_line: bool,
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
            in_long_line: false,
            finished: false,
        }
    }

    /// Whether the next line needs a read from the source. One byte may be the rest of a CRLF.
    pub fn is_drained(&self) -> bool {
        self.end - self.start <= 1
    }

    /// What has been read from the source, from the start of the next line.
    #[inline]
    pub fn unread(&self) -> &[u8] {
        let unread =
            &self.buffer[self.start..if self.in_long_line { self.start } else { self.end }];
        unread.strip_prefix(b"\n").filter(|_| self.after_carriage_return).unwrap_or(unread)
    }

    /// Drops whole lines of [`Self::unread`], so that this many bytes are left.
    #[inline]
    pub fn leave(&mut self, bytes: usize) {
        (self.start, self.after_carriage_return) = (self.end - bytes, false);
    }

    pub fn next(&mut self) -> Option<Result<&[u8], Fault>> {
        if std::mem::take(&mut self.in_long_line) {
            self.skip_line();
        }
        let mut searched = 0;
        loop {
            if self.start < self.end && std::mem::take(&mut self.after_carriage_return) {
                self.start += usize::from(self.buffer[self.start] == b'\n');
            }
            let unread = &self.buffer[self.start..self.end];
            let line_end =
                memchr::memchr2(b'\n', b'\r', &unread[searched..]).map(|offset| searched + offset);
            if line_end.unwrap_or(unread.len()) > MAX_LINE_BYTES {
                self.in_long_line = true;
                return Some(Err(Fault::LineTooLong));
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

    fn skip_line(&mut self) {
        loop {
            if let Some(length) = memchr::memchr2(b'\n', b'\r', &self.buffer[self.start..self.end])
            {
                self.take_line(length);
                return;
            }
            self.start = self.end;
            if self.finished || self.fill().is_err() {
                return;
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
                (self.start, self.finished) = (self.end, true);
                return Err(error.into());
            }
        }
        Ok(())
    }
}
