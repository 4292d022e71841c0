//! Pages to tear up: a typed letter, and a colourful picture.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use unpuzzle_vision::draw::{self, Paint};
use unpuzzle_vision::{Point, Rgb, RgbImage};

use super::ripple::Ripple;

const PAPER: [u8; 3] = [250, 246, 235];
const INK: [u8; 3] = [38, 44, 74];
/// The height of a letter, in widths.
const LETTER_SHAPE: f32 = 1.36;
/// Characters in a line.
const COLUMNS: usize = 60;

const PARAGRAPHS: [&str; 5] = [
    "The ferry was late again, so I had a whole hour on the quay with nothing to do but watch the \
     gulls and write to you. The island has hardly changed. The baker still opens when he pleases, \
     and the church clock is still eleven minutes slow.",
    "We found the old boat behind the shed, under a heap of nets. She needs two planks and a great \
     deal of paint, but the mast is sound, and I mean to have her in the water before the plums \
     are ripe. You were always the better sailor, so I shall need you.",
    "On Sunday we walked out to the lighthouse and had our sandwiches on the rocks. A seal came up \
     quite close and looked at us as if we owed it money. I have drawn the view for you above, \
     though the hills are greener than my pencils.",
    "Do you remember the jigsaw with the missing piece of sky? It turned up last week in the \
     pocket of a winter coat, after nineteen years. I have kept it for you to put in.",
    "Come in August if you can, and stay as long as you like. Bring boots, a warm jumper and the \
     book that you promised me. The key is under the blue flowerpot, as ever.",
];

/// A typed letter under a small picture, `width` pixels wide. Seed 0 reads well; with any other the
/// words are shuffled, which makes another page of the same look.
pub fn letter(seed: u64, width: u32) -> RgbImage {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let unit = width as f32;
    let mut page = RgbImage::from_pixel(width, (unit * LETTER_SHAPE) as u32, Rgb(PAPER));
    let (margin, em, pitch) = (0.11 * unit, 0.026 * unit, 0.0375 * unit);
    let view = picture(seed, (0.36 * unit) as u32, (0.17 * unit) as u32);
    image::imageops::replace(&mut page, &view, margin as i64, (0.075 * unit) as i64);
    let mut write =
        |words: &str, x: f32, y: f32| draw::text(&mut page, words, Point::new(x, y), em, INK);
    for (row, words) in ["The Boathouse", "North Quay", "14 June"].into_iter().enumerate() {
        write(words, 0.69 * unit, 0.135 * unit + row as f32 * pitch);
    }
    let mut y = 0.315 * unit;
    write("My dear friend,", margin, y);
    for paragraph in PARAGRAPHS {
        let mut words: Vec<&str> = paragraph.split(' ').collect();
        if seed != 0 {
            words.shuffle(&mut rng);
        }
        y += pitch / 2.0;
        let mut rest = words.as_slice();
        while !rest.is_empty() {
            let fitting = (2..=rest.len()).take_while(|&n| rest[..n].join(" ").len() <= COLUMNS);
            let (line, later) = rest.split_at(fitting.last().unwrap_or(1));
            y += pitch;
            write(&line.join(" "), margin, y);
            rest = later;
        }
    }
    write("With love from us all", 0.6 * unit, y + 1.6 * pitch);
    page
}

/// Hills in flower, under a sky with a sun and clouds.
pub fn picture(seed: u64, width: u32, height: u32) -> RgbImage {
    /// From the furthest to the nearest.
    const HILLS: [[f32; 3]; 5] = [
        [128.0, 132.0, 186.0],
        [84.0, 138.0, 160.0],
        [66.0, 142.0, 104.0],
        [150.0, 172.0, 62.0],
        [52.0, 112.0, 58.0],
    ];
    const FLOWERS: [[u8; 3]; 4] = [[222, 62, 52], [250, 204, 64], [170, 96, 200], [244, 140, 60]];
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let size = Point::new(width as f32, height as f32);
    let unit = (size.x * size.y).sqrt();
    let ridges = HILLS.map(|_| Ripple::new(rng, 0.45 * unit, 1.1));
    let ridges: Vec<[f32; 5]> = (0..width)
        .map(|x| {
            std::array::from_fn(|k| {
                (0.34 + 0.12 * k as f32 + 0.07 * ridges[k].at(x as f32)) * size.y
            })
        })
        .collect();
    let grain = [(); 3].map(|()| Ripple::new(rng, 0.2 * unit, 0.45));
    let mut image = RgbImage::from_fn(width, height, |x, y| {
        let (ridges, x, y) = (&ridges[x as usize], x as f32, y as f32);
        let low = (2.2 * y / size.y).min(1.0);
        let sky = [70.0 + 180.0 * low, 136.0 + 56.0 * low, 214.0 - 70.0 * low];
        let mottle = grain[0].at(x + 0.6 * y) * grain[1].at(2.0 * y - 0.5 * x)
            + 0.4 * grain[2].at(y + 0.2 * x);
        let colour = match ridges.iter().rposition(|&ridge| y > ridge) {
            Some(hill) => {
                HILLS[hill].map(|value| value * (1.0 + 0.05 * (hill + 1) as f32 * mottle))
            }
            None => sky.map(|value| value + 5.0 * mottle),
        };
        Rgb(colour.map(|value| value as u8))
    });
    let sun = Point::new(rng.random_range(0.15..0.85) * size.x, 0.16 * size.y);
    draw::disc(&mut image, sun, 0.06 * unit, [255, 214, 96]);
    for _ in 0..6 {
        let at = Point::new(rng.random_range(0.0..size.x), rng.random_range(0.04..0.24) * size.y);
        for puff in 0..4 {
            let from = at + Point::new(rng.random_range(-0.06..0.06), 0.008 * puff as f32) * unit;
            let to = from + Point::new(0.12 * unit, 0.0);
            draw::line(&mut image, from, to, 0.022 * unit, Paint::new([255, 240, 236], 0.3));
        }
    }
    for flower in 0..500 {
        let near: f32 = rng.random_range(0.0..1.0);
        let at = Point::new(rng.random_range(0.0..size.x), (0.6 + 0.4 * near) * size.y);
        let radius = (0.002 + 0.007 * near) * unit;
        let foot = at + Point::new(rng.random_range(-2.0..2.0), 5.0) * radius;
        draw::line(&mut image, at, foot, 0.4 * radius, [34, 82, 44]);
        draw::disc(&mut image, at, radius, FLOWERS[flower % FLOWERS.len()]);
    }
    image
}
