//! Pictures whose ground was transparent. Decoding leaves that pure white and nothing else, so the
//! edge of white paper is still there, one level deep.

use unpuzzle_vision::RgbImage;

const WHITE: [u8; 3] = [255; 3];
/// Far from any paper and nearly any print.
const KEY: [u8; 3] = [255, 0, 255];
/// The least share of the picture that was transparent.
const LEAST_CLEAR: f32 = 0.03;
/// The least share of the rest that is within a level or two of white. With less, the edges show.
const LEAST_WHITE_PAPER: f32 = 0.002;

/// The picture on a key colour, if it is a cut-out with white paper.
pub fn on_key(picture: &RgbImage) -> Option<RgbImage> {
    let (mut clear, mut white_paper) = (0_usize, 0_usize);
    let pixels = picture.as_chunks::<3>().0;
    for pixel in pixels {
        if *pixel == WHITE {
            clear += 1;
        } else if pixel.contains(&255) {
            return None;
        } else {
            white_paper += usize::from(pixel.iter().all(|&level| level > 252));
        }
    }
    // A grey scan that clips to white passes so far, but it flickers between the two.
    let flickers = pixels.windows(3).filter(|three| {
        three[0] == WHITE && three[1] != WHITE && three[1][1] > 252 && three[2] == WHITE
    });
    let is_cut_out = clear as f32 > LEAST_CLEAR * pixels.len() as f32
        && white_paper as f32 > LEAST_WHITE_PAPER * (pixels.len() - clear) as f32
        && flickers.count() < white_paper / 200;
    is_cut_out.then(|| {
        let mut keyed = picture.clone();
        keyed.pixels_mut().filter(|pixel| pixel.0 == WHITE).for_each(|pixel| pixel.0 = KEY);
        keyed
    })
}
