//! Balloons, trees, houses and flowers. A puzzle of more pieces gets more and smaller ones.

use std::f32::consts::{PI, TAU};

use rand::{Rng, RngExt};
use unpuzzle_vision::{Point, RgbImage, draw};

use super::backdrop::{Backdrop, HILLS};

const BRIGHT: [[u8; 3]; 7] = [
    [226, 58, 62],
    [250, 146, 44],
    [252, 212, 62],
    [36, 170, 156],
    [240, 110, 160],
    [150, 84, 190],
    [252, 246, 232],
];
const LEAVES: [[u8; 3]; 4] = [[44, 122, 70], [62, 144, 66], [206, 104, 48], [36, 112, 92]];
const WOOD: [u8; 3] = [122, 78, 44];

pub(super) fn add(
    picture: &mut RgbImage,
    backdrop: &Backdrop,
    pieces: usize,
    random: &mut impl Rng,
) {
    let (width, height) = (picture.width() as f32, picture.height() as f32);
    let crowd = (pieces as f32 / 54.0).sqrt().max(1.0);
    let unit = height.min(width) / crowd.sqrt();
    let count = |usual: f32| (usual * crowd) as usize;

    for hill in HILLS {
        for _ in 0..count(9.0) {
            let x = random.random_range(0.0..width);
            let foot = Point::new(
                x,
                backdrop.skyline(hill, x) + height * random.random_range(0.005..0.03),
            );
            let size = unit * hill as f32 * random.random_range(0.005..0.008);
            let is_hidden =
                (hill + 1..HILLS.end).any(|nearer| backdrop.skyline(nearer, x) < foot.y);
            match (is_hidden, random.random_bool(0.3)) {
                (true, _) => {}
                (false, true) => house(picture, foot, size, pick(&BRIGHT[..2], random)),
                (false, false) => tree(picture, foot, size, pick(&LEAVES, random)),
            }
        }
    }
    for _ in 0..count(70.0) {
        let centre =
            Point::new(random.random_range(0.0..width), height * random.random_range(0.93..1.0));
        flower(picture, centre, unit * random.random_range(0.005..0.011), pick(&BRIGHT, random));
    }
    let balloons = count(9.0);
    for index in 0..balloons {
        // Steps of the golden ratio spread the heights evenly.
        let altitude = (index as f32 * 0.618 + random.random_range(0.0..0.15)).fract();
        let centre = Point::new(
            width * (index as f32 + 0.5) / balloons as f32,
            height * (0.09 + 0.42 * altitude),
        );
        let radius = unit
            * if index % 3 == 1 {
                random.random_range(0.09..0.12)
            } else {
                random.random_range(0.04..0.07)
            };
        let first = random.random_range(0..BRIGHT.len());
        balloon(
            picture,
            centre,
            radius,
            [BRIGHT[first], BRIGHT[(first + random.random_range(2..6)) % BRIGHT.len()]],
        );
    }
}

fn pick(colours: &[[u8; 3]], random: &mut impl Rng) -> [u8; 3] {
    colours[random.random_range(0..colours.len())]
}

fn shade(colour: [u8; 3], light: f32) -> [u8; 3] {
    colour.map(|level| (f32::from(level) * light) as u8)
}

fn balloon(picture: &mut RgbImage, centre: Point, radius: f32, colours: [[u8; 3]; 2]) {
    const GORES: usize = 9;
    let at = |x: f32, y: f32| centre + Point::new(x, y) * radius;
    for side in [-1.0, 1.0] {
        draw::line(picture, at(0.2 * side, 1.3), at(0.12 * side, 1.6), 0.025 * radius, WOOD);
    }
    draw::rectangle(picture, at(-0.15, 1.56), at(0.15, 1.8), WOOD);
    // A sphere down to 40 degrees below its equator, then a cone.
    let seam = |gore: usize| {
        let turn = -(gore as f32 / GORES as f32 * PI).cos();
        let sphere = (0..=20)
            .map(|step| (step as f32 / 20.0 * 0.72 * PI).sin_cos())
            .map(|(sin, cos)| (sin, -cos));
        sphere.chain([(0.22, 1.32)]).map(move |(x, y)| at(x * turn, y))
    };
    // Each gore is painted over the ones to its right, which leaves no hairline between them.
    for gore in 0..GORES {
        let outline: Vec<Point> = seam(gore).chain(seam(GORES).rev()).collect();
        draw::fill_polygon(picture, &outline, shade(colours[gore % 2], 1.06 - 0.03 * gore as f32));
    }
}

fn tree(picture: &mut RgbImage, foot: Point, size: f32, leaves: [u8; 3]) {
    let at = |x: f32, y: f32| foot + Point::new(x, -y) * size;
    draw::line(picture, foot, at(0.0, 1.0), 0.2 * size, WOOD);
    for (x, y, radius, light) in
        [(0.35, 1.1, 0.55, 0.85), (-0.35, 1.15, 0.55, 1.0), (0.0, 1.65, 0.6, 1.15)]
    {
        draw::disc(picture, at(x, y), radius * size, shade(leaves, light));
    }
}

fn house(picture: &mut RgbImage, foot: Point, size: f32, roof: [u8; 3]) {
    let at = |x: f32, y: f32| foot + Point::new(x, -y) * size;
    draw::rectangle(picture, at(-0.9, 1.0), at(0.9, 0.0), [250, 242, 224]);
    draw::fill_polygon(
        picture,
        &[at(-1.1, 0.95), at(-0.6, 1.7), at(0.6, 1.7), at(1.1, 0.95)],
        shade(roof, 0.9),
    );
    draw::rectangle(picture, at(-0.6, 0.7), at(-0.25, 0.0), WOOD);
    draw::rectangle(picture, at(0.15, 0.72), at(0.6, 0.35), [96, 160, 204]);
}

fn flower(picture: &mut RgbImage, centre: Point, size: f32, petals: [u8; 3]) {
    for petal in 0..5 {
        draw::disc(
            picture,
            centre + Point::from_angle(petal as f32 * TAU / 5.0 + centre.x) * size,
            0.7 * size,
            petals,
        );
    }
    draw::disc(picture, centre, 0.5 * size, [255, 226, 120]);
}
