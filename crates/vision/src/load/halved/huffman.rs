//! The coefficients in a JPEG file's scan: each is a Huffman code and then the bits of its value.

/// Nearly all codes that occur are up to this many bits long, and take one look.
const QUICK_BITS: u32 = 10;
const LONGEST_CODE: u32 = 16;
/// The symbol for sixteen zeros. Any other without a value ends the block.
const SIXTEEN_ZEROS: u8 = 0xf0;
const RESTART_MARKERS: std::ops::RangeInclusive<u8> = 0xd0..=0xd7;

/// What a code means.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
struct Symbol {
    /// Those of the code and of the value together, or 0 if the code is not known.
    bits: u8,
    value_bits: u8,
    zeros_before: u8,
    ends_block: bool,
}

pub(super) struct Code {
    /// By the next [`QUICK_BITS`].
    quick: Box<[Symbol; 1 << QUICK_BITS]>,
    /// The longer codes in order, each with the lowest [`LONGEST_CODE`] bits that lie beyond it.
    long: Vec<(u32, Symbol)>,
}

impl Code {
    /// From the number of codes of each length, and their symbols in order.
    pub fn new(counts: &[u8; LONGEST_CODE as usize], symbols: &[u8]) -> Option<Self> {
        let quick = Box::new([Symbol::default(); 1 << QUICK_BITS]);
        let (mut code, mut start) = (Self { quick, long: Vec::new() }, 0_u32);
        let lengths = (1..).zip(counts).flat_map(|(bits, &count)| (0..count).map(move |_| bits));
        for (length, &byte) in lengths.zip(symbols) {
            let (zeros_before, value_bits) = (byte >> 4, byte & 15);
            let ends_block = value_bits == 0 && byte != SIXTEEN_ZEROS;
            let bits = length as u8 + value_bits;
            let symbol = Symbol { bits, value_bits, zeros_before, ends_block };
            let end = start + (1 << (LONGEST_CODE - length));
            if length <= QUICK_BITS {
                let place = |bits: u32| (bits >> (LONGEST_CODE - QUICK_BITS)) as usize;
                code.quick.get_mut(place(start)..place(end))?.fill(symbol);
            } else {
                code.long.push((end, symbol));
            }
            start = end;
        }
        Some(code)
    }

    #[cold]
    fn long_symbol(&self, next: u32) -> Option<Symbol> {
        Some(self.long.get(self.long.partition_point(|&(end, _)| end <= next))?.1)
    }
}

pub(super) struct Coefficient {
    pub zeros_before: usize,
    pub value: i32,
    /// If so, this and all the rest of the block are 0.
    pub ends_block: bool,
}

/// Reads bytes from their high bits down, and zeros after their end.
pub(super) struct Bits<'a> {
    bytes: &'a [u8],
    next_byte: usize,
    /// The top `count` bits come before that byte.
    window: u64,
    count: u32,
}

impl<'a> Bits<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, next_byte: 0, window: 0, count: 0 }
    }

    /// `None` if the bits are no code.
    #[inline(always)]
    pub fn next(&mut self, code: &Code) -> Option<Coefficient> {
        // Filling up every time costs less than asking whether it is needed.
        let more = self.bytes.get(self.next_byte..).and_then(<[u8]>::first_chunk);
        self.window |= more.map_or(0, |&bytes| u64::from_be_bytes(bytes)) >> self.count;
        self.next_byte += (63 - self.count) as usize / 8;
        self.count |= 56;

        let mut symbol = code.quick[(self.window >> (u64::BITS - QUICK_BITS)) as usize];
        if symbol.bits == 0 {
            symbol = code.long_symbol((self.window >> (u64::BITS - LONGEST_CODE)) as u32)?;
        }
        let (bits, all_ones) = (u32::from(symbol.bits), (1 << symbol.value_bits) - 1);
        let raw = self.window.rotate_left(bits) as i32 & all_ones;
        (self.window, self.count) = (self.window << bits, self.count - bits);
        // The lower half of the patterns stand for the negative values.
        let value = raw - (all_ones & ((2 * raw - all_ones) >> 31));
        let Symbol { zeros_before, ends_block, .. } = symbol;
        Some(Coefficient { zeros_before: zeros_before.into(), value, ends_block })
    }

    /// Whether it has read more than [`unstuff`] found.
    #[inline(always)]
    pub fn is_overdrawn(&self) -> bool {
        self.next_byte - self.count as usize / 8 + SLACK > self.bytes.len()
    }
}

/// Zeros after the bytes, so that the last of them can be read eight at a time.
const SLACK: usize = 2 * size_of::<u64>();

/// Puts the scan's bytes up to the next marker in `bytes`, without the 0 that follows each 0xff.
/// Gives what follows if that is a restart marker, and otherwise nothing.
pub(super) fn unstuff<'a>(mut scan: &'a [u8], bytes: &mut Vec<u8>) -> &'a [u8] {
    bytes.clear();
    let rest = loop {
        let (plain, marked) = scan.split_at(memchr::memchr(0xff, scan).unwrap_or(scan.len()));
        bytes.extend_from_slice(plain);
        match marked {
            [_, 0, rest @ ..] => {
                bytes.push(0xff);
                scan = rest;
            }
            [_, 0xff, ..] => scan = &marked[1..],
            [_, marker, rest @ ..] if RESTART_MARKERS.contains(marker) => break rest,
            _ => break &[],
        }
    };
    bytes.extend([0; SLACK]);
    rest
}
