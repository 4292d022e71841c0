//! A GIF with one palette, whose frames hold only the pixels that changed.

use std::borrow::Cow;

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use unpuzzle_vision::RgbImage;

use crate::pictures::colours::PAPER;

/// The learnt colours come first in the palette; then the paper's, exactly; then "as before".
const LEARNT: usize = 254;
const PAPER_INDEX: u8 = 254;
const UNCHANGED: u8 = 255;
const IN_MEMORY: &str = "frames fit the screen, and writing to memory cannot fail";

pub(super) struct GifWriter {
    encoder: Encoder<Vec<u8>>,
    palette: Palette,
    previous: Option<RgbImage>,
}

struct Palette {
    colours: NeuQuant,
    /// The nearest entry for each colour at 6 bits a channel, found when first needed.
    nearest: Vec<u8>,
}

impl GifWriter {
    /// The palette is learnt from `sample`.
    pub fn new(sample: &RgbImage, (width, height): (u32, u32)) -> Self {
        let coloured =
            sample.pixels().step_by(7).filter(|pixel| pixel.0 != PAPER).map(|pixel| pixel.0);
        let rgba: Vec<u8> =
            coloured.chain([PAPER; LEARNT]).flat_map(|[r, g, b]| [r, g, b, 255]).collect();
        let colours = NeuQuant::new(2, LEARNT, &rgba);
        let entries = [colours.color_map_rgb(), PAPER.to_vec(), PAPER.to_vec()].concat();
        let mut encoder =
            Encoder::new(Vec::new(), width as u16, height as u16, &entries).expect(IN_MEMORY);
        encoder.set_repeat(Repeat::Infinite).expect(IN_MEMORY);
        Self {
            encoder,
            palette: Palette { colours, nearest: vec![UNCHANGED; 1 << 18] },
            previous: None,
        }
    }

    /// Adds a frame that is shown for `time` hundredths of a second.
    pub fn add(&mut self, picture: RgbImage, time: u16) {
        let width = picture.width() as usize;
        let now = picture.as_chunks::<3>().0;
        let mut indices = vec![UNCHANGED; now.len()];
        let (mut left, mut right, mut top, mut bottom) = (width, 0, usize::MAX, 0);
        // Comparing whole runs first skips most of a frame quickly.
        const RUN: usize = 32;
        let before = self.previous.as_ref().map(|previous| previous.as_chunks::<3>().0);
        for (start, run) in (0..).step_by(RUN).zip(now.chunks(RUN)) {
            if before.is_some_and(|before| before[start..start + run.len()] == *run) {
                continue;
            }
            for at in (start..start + run.len())
                .filter(|&at| before.is_none_or(|before| before[at] != now[at]))
            {
                indices[at] = self.palette.index_of(now[at]);
                let (x, y) = (at % width, at / width);
                (left, right, top, bottom) = (left.min(x), right.max(x), top.min(y), bottom.max(y));
            }
        }
        let (left, top) = (left.min(right), top.min(bottom));
        let changed = (top..=bottom).map(|y| &indices[y * width + left..=y * width + right]);
        let frame = Frame {
            delay: time,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            left: left as u16,
            top: top as u16,
            width: (right + 1 - left) as u16,
            height: (bottom + 1 - top) as u16,
            buffer: Cow::Owned(changed.collect::<Vec<_>>().concat()),
            ..Frame::default()
        };
        self.encoder.write_frame(&frame).expect(IN_MEMORY);
        self.previous = Some(picture);
    }

    pub fn finish(self) -> Vec<u8> {
        self.encoder.into_inner().expect(IN_MEMORY)
    }
}

impl Palette {
    fn index_of(&mut self, colour: [u8; 3]) -> u8 {
        if colour == PAPER {
            return PAPER_INDEX;
        }
        let entry = &mut self.nearest
            [colour.iter().fold(0, |key, &level| key << 6 | usize::from(level >> 2))];
        if *entry == UNCHANGED {
            let [red, green, blue] = colour.map(|level| level & !3 | 2);
            *entry = self.colours.index_of(&[red, green, blue, 255]) as u8;
        }
        *entry
    }
}
