//! Lays cut-out fragments together. Where paper is missing, nothing is painted.

use std::ops::Range;

use image::RgbaImage;
use rayon::prelude::*;
use unpuzzle_pieces::few_at_a_time;
use unpuzzle_vision::{Observer, Point, resize};

use super::light;
use super::patch::Patch;
use crate::model::{Error, Laid, Pictures};

/// At a smaller scale than this, sampling alone would alias, so the picture is shrunk first.
const SHRINK_BELOW: f32 = 0.7;
/// White for the programs that ignore transparency.
const NOTHING: [u8; 4] = [255, 255, 255, 0];

pub struct Paper {
    width: u32,
    patches: Vec<Patch>,
}

impl Paper {
    /// `is_real` says that the fragments were photographed, and not cut digitally.
    pub fn new(
        laid: &[Laid],
        canvas: (u32, u32),
        is_real: bool,
        pictures: &dyn Pictures,
        observer: &dyn Observer,
    ) -> Result<Self, Error> {
        let by_picture: Vec<&[Laid]> =
            laid.chunk_by(|a, b| a.fragment.picture == b.fragment.picture).collect();
        let cut_out = |index: usize| -> Result<Vec<Patch>, Error> {
            observer.check()?;
            let laid = by_picture[index];
            let picture = pictures.load(laid[0].fragment.picture)?;
            let (width, height) = (picture.width() as f32, picture.height() as f32);
            let scale = scale_of(&laid[0]);
            let side = |length: f32| (length * scale).ceil().max(1.0) as u32;
            let small = (scale < SHRINK_BELOW).then(|| resize(&picture, side(width), side(height)));
            let source = small.as_ref().unwrap_or(&picture);
            let scale = Point::new(source.width() as f32 / width, source.height() as f32 / height);
            let cut = |laid: &Laid| Patch::cut(laid, (source, scale), canvas, is_real);
            Ok(laid.par_iter().filter_map(cut).collect())
        };
        let mut patches = Vec::new();
        for of_picture in few_at_a_time(by_picture.len(), cut_out) {
            patches.extend(of_picture?);
        }
        if is_real {
            light::even_out(&mut patches);
        }
        Ok(Self { width: canvas.0, patches })
    }

    pub fn band(&self, rows: Range<u32>) -> RgbaImage {
        let mut band = RgbaImage::from_pixel(self.width, rows.end - rows.start, NOTHING.into());
        let pixels = band.as_chunks_mut::<4>().0;
        for patch in &self.patches {
            for y in rows.start.max(patch.top)..rows.end.min(patch.top + patch.height) {
                let [width, start] = [patch.width, patch.left].map(|length| length as usize);
                let row = &mut pixels[(y - rows.start) as usize * self.width as usize + start..];
                let own = &patch.pixels[(y - patch.top) as usize * width..][..width];
                row.iter_mut().zip(own).for_each(|(below, &above)| *below = laid_on(*below, above));
            }
        }
        band
    }
}

/// Pixels of the canvas in one of the picture.
fn scale_of(laid: &Laid) -> f32 {
    let (point, place) = (laid.fragment.outline[0], |it| laid.canvas_from_picture.apply(it));
    place(point).distance(place(point + Point::new(1.0, 0.0)))
}

/// Where two fragments both cover a pixel the darker shows, since a tear's white bevel belongs
/// under its partner's print. Partial covers add up, so that an exact seam closes.
#[inline]
fn laid_on(below: [u8; 4], above: [u8; 4]) -> [u8; 4] {
    let lightness = |[r, g, b, _]: [u8; 4]| u16::from(r) + u16::from(g) + u16::from(b);
    match (below[3], above[3]) {
        (_, 0) => below,
        (0, _) => above,
        (u8::MAX, u8::MAX) if lightness(below) <= lightness(above) => below,
        (u8::MAX, u8::MAX) => above,
        (under, over) => {
            let (under, over) = (u32::from(under), u32::from(over));
            let mix = |c: usize| {
                (u32::from(below[c]) * under + u32::from(above[c]) * over) / (under + over)
            };
            [mix(0), mix(1), mix(2), (under + over).min(255)].map(|level| level as u8)
        }
    }
}

#[cfg(test)]
mod tests {
    use unpuzzle_vision::{Homography, Rgb, RgbImage, Silent};

    use super::*;
    use crate::model::{Fragment, InMemory};

    /// Two squares of paper on blue, each in a picture of its own, laid with a gap between them.
    fn painted(levels: [u8; 2], gap: f32) -> RgbaImage {
        let picture = |level: u8| {
            let is_paper = |x: u32, y: u32| x.min(y) >= 10 && x.max(y) < 110;
            RgbImage::from_fn(120, 120, |x, y| {
                Rgb(if is_paper(x, y) { [level; 3] } else { [0, 0, 255] })
            })
        };
        // The outlines are a little too wide, as found ones are.
        let squares = [0, 1].map(|it| Fragment::rectangle(it, Point::new(9.5, 9.5), 101.0, 101.0));
        let laid = [(0, -9.5), (1, 91.5 + gap)].map(|(index, x)| Laid {
            fragment: &squares[index],
            canvas_from_picture: Homography::translation(Point::new(x, -9.5)),
            warp: None,
        });
        let pictures = InMemory::new(levels.map(picture).to_vec());
        Paper::new(&laid, (210, 101), true, &pictures, &Silent).unwrap().band(0..101)
    }

    #[test]
    fn a_seam_has_no_step_in_the_light_and_none_of_the_ground() {
        let picture = painted([200, 160], 0.0);
        for x in 0..202 {
            let [r, g, b, cover] = picture[(x, 50)].0;
            assert!(cover == 255 && [r, g, b].iter().all(|it| it.abs_diff(179) <= 1), "at {x}");
        }
    }

    #[test]
    fn a_jump_in_the_print_is_not_taken_for_light() {
        let picture = painted([200, 90], 0.0);
        assert_eq!([picture[(50, 50)][0], picture[(150, 50)][0]], [200, 90]);
    }

    #[test]
    fn missing_paper_stays_transparent() {
        let picture = painted([200, 200], 6.0);
        assert!((102..106).all(|x| picture[(x, 50)][3] == 0));
        assert_eq!(picture[(110, 50)].0, [200, 200, 200, 255]);
    }

    #[test]
    fn print_covers_a_bevel_whichever_is_laid_first() {
        let (print, bevel) = ([90, 20, 20, 255], [250, 250, 250, 255]);
        assert_eq!([laid_on(print, bevel), laid_on(bevel, print)], [print; 2]);
    }
}
