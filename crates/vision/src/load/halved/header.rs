//! What a JPEG file says before its pixels.

use super::huffman::Code;
use crate::load::segments::{self, START_OF_SCAN};

const BASELINE_FRAME: u8 = 0xc0;
const EXTENDED_FRAME: u8 = 0xc1;
const HUFFMAN_TABLES: u8 = 0xc4;
const QUANTISATION_TABLES: u8 = 0xdb;
const RESTART_INTERVAL: u8 = 0xdd;
/// Its last byte is 1 if the colours are YCbCr.
const ADOBE: u8 = 0xee;

/// The pixels to a side of a block, and its coefficients.
pub(super) const BLOCK_SIDE: usize = 8;
pub(super) const COEFFICIENTS: usize = BLOCK_SIDE * BLOCK_SIDE;
/// A file has up to this many tables of each kind.
const TABLES: usize = 4;

pub(super) struct Header<'a> {
    /// Width and height.
    pub size: [usize; 2],
    /// The luma and, unless it is grey, blue and red.
    pub components: Vec<Component>,
    /// The units from one restart marker to the next, or 0 if there are none.
    pub restart_interval: usize,
    /// The rest of the file.
    pub scan: &'a [u8],
}

pub(super) struct Component {
    /// Its blocks across and down in a unit: a patch of the picture that is coded together.
    pub blocks: [usize; 2],
    /// What a step of each coefficient is worth, in the order in which they come.
    pub steps: [u8; COEFFICIENTS],
    /// For a block's first coefficient, and for the others.
    pub codes: [Code; 2],
}

/// The number of codes of each length, and their symbols.
type CodeTable<'a> = (&'a [u8; 16], &'a [u8]);

#[derive(Default)]
struct Tables<'a> {
    steps: [Option<[u8; COEFFICIENTS]>; TABLES],
    codes: [[Option<CodeTable<'a>>; TABLES]; 2],
}

impl<'a> Header<'a> {
    pub fn read(file: &'a [u8]) -> Option<Self> {
        let (mut tables, mut frame, mut restart_interval) = (Tables::default(), None, 0);
        for (marker, contents) in segments::of_jpeg(file) {
            match marker {
                BASELINE_FRAME | EXTENDED_FRAME => frame = Some(contents),
                HUFFMAN_TABLES => tables.add_codes(contents)?,
                QUANTISATION_TABLES => tables.add_steps(contents)?,
                RESTART_INTERVAL => restart_interval = number(contents.first_chunk()?),
                ADOBE if contents.last() != Some(&1) => return None,
                START_OF_SCAN => return Self::of_scan(frame?, &tables, restart_interval, contents),
                _ => {}
            }
        }
        None
    }

    fn of_scan(
        frame: &[u8],
        tables: &Tables,
        restart_interval: usize,
        scan: &'a [u8],
    ) -> Option<Self> {
        // Eight bits to a sample, and one scan of every component and coefficient.
        let &[8, h0, h1, w0, w1, count @ (1 | 3), ref described @ ..] = frame else { return None };
        let (&[.., scanned], rest) = scan.split_first_chunk::<5>()?;
        let (chosen, rest) = rest.split_at_checked(2 * usize::from(scanned))?;
        let scan = rest.strip_prefix(&[0, COEFFICIENTS as u8 - 1, 0])?;
        let (described, chosen) = (described.as_chunks::<3>().0, chosen.as_chunks::<2>().0);
        if scanned != count || described.len() != chosen.len() || described[0][0] == b'R' {
            return None;
        }
        let component = |index: usize| {
            let ([name, sampling, steps], [same_name, codes]) = (described[index], chosen[index]);
            let (blocks, codes) =
                (if count == 1 { [1, 1] } else { nibbles(sampling) }, nibbles(codes));
            let is_usual = |blocks: &usize| *blocks == 1 || (index == 0 && matches!(blocks, 2 | 4));
            (name == same_name && blocks.iter().all(is_usual)).then_some(())?;
            let code = |kind: usize| {
                let (counts, symbols) = (*tables.codes[kind].get(codes[kind])?)?;
                Code::new(counts, symbols)
            };
            let steps = (*tables.steps.get(usize::from(steps))?)?;
            Some(Component { blocks, steps, codes: [code(0)?, code(1)?] })
        };
        let components = (0..described.len()).map(component).collect::<Option<_>>()?;
        Some(Self {
            size: [number(&[w0, w1]), number(&[h0, h1])],
            components,
            restart_interval,
            scan,
        })
    }
}

impl<'a> Tables<'a> {
    /// A table of 16-bit steps has a number beyond [`TABLES`], and is refused.
    fn add_steps(&mut self, mut contents: &[u8]) -> Option<()> {
        while let [number, rest @ ..] = contents {
            let steps;
            (steps, contents) = rest.split_first_chunk()?;
            *self.steps.get_mut(usize::from(*number))? = Some(*steps);
        }
        Some(())
    }

    fn add_codes(&mut self, mut contents: &'a [u8]) -> Option<()> {
        while let [name, rest @ ..] = contents {
            let ([kind, number], (counts, rest)) = (nibbles(*name), rest.split_first_chunk()?);
            let symbols;
            (symbols, contents) =
                rest.split_at_checked(counts.iter().map(|&it| usize::from(it)).sum())?;
            *self.codes.get_mut(kind)?.get_mut(number)? = Some((counts, symbols));
        }
        Some(())
    }
}

fn number(bytes: &[u8; 2]) -> usize {
    u16::from_be_bytes(*bytes).into()
}

fn nibbles(byte: u8) -> [usize; 2] {
    [byte >> 4, byte & 15].map(usize::from)
}
