//! Connected regions of a mask, and the few operations on masks that finding needs.

use unpuzzle_pieces::raster::Raster;

/// True where there is paper.
pub type Mask = Raster<bool>;

/// The columns and rows of the outermost pixels, clockwise.
pub fn rim(width: usize, height: usize) -> Vec<(usize, usize)> {
    let top = (0..width - 1).map(|x| (x, 0));
    let right = (0..height - 1).map(|y| (width - 1, y));
    let bottom = (1..width).rev().map(|x| (x, height - 1));
    top.chain(right).chain(bottom).chain((1..height).rev().map(|y| (0, y))).collect()
}

/// Each pixel's value through `change`.
pub fn mapped<T: Copy, U>(raster: &Raster<T>, change: impl Fn(T) -> U) -> Raster<U> {
    let pixels = raster.pixels.iter().map(|&value| change(value)).collect();
    Raster { width: raster.width, height: raster.height, pixels }
}

/// The mask with every pixel next to one of `value` set to it, diagonals too.
pub fn spread(mask: &Mask, value: bool) -> Mask {
    let (width, height) = (mask.width, mask.height);
    let row = |y: usize| &mask.pixels[y * width..][..width];
    let (mut pixels, mut line) = (Vec::with_capacity(width * height), vec![false; width + 2]);
    for y in 0..height {
        let columns = row(y.saturating_sub(1)).iter().zip(row(y)).zip(row((y + 1).min(height - 1)));
        for (any, ((&above, &here), &below)) in line[1..].iter_mut().zip(columns) {
            *any = (above == value) | (here == value) | (below == value);
        }
        pixels.extend(line.windows(3).map(|three| (three[0] | three[1] | three[2]) == value));
    }
    Raster { width, height, pixels }
}

/// The mask without its parts that are at most twice `radius` thick, such as hairs and a scanner's
/// streaks. The corners of what is left stay sharp.
pub fn without_threads(mask: &Mask, radius: usize) -> Mask {
    let mut kept = (0..radius).fold(mask.clone(), |kept, _| spread(&kept, false));
    for _ in 0..radius + 2 {
        kept = spread(&kept, true);
        kept.pixels.iter_mut().zip(&mask.pixels).for_each(|(kept, &was)| *kept &= was);
    }
    kept
}

/// Each value replaced by the greatest within `reach` pixels across and down.
pub fn greatest_nearby(values: &Raster<u8>, reach: usize) -> Raster<u8> {
    let (width, height) = (values.width, values.height);
    let raise =
        |row: &mut [u8], to: &[u8]| row.iter_mut().zip(to).for_each(|(a, &b)| *a = b.max(*a));
    let (mut pixels, mut line) = (vec![0; width * height], vec![0; width + 2 * reach]);
    for (y, row) in pixels.chunks_mut(width).enumerate() {
        line.fill(0);
        for near in y.saturating_sub(reach)..(y + reach + 1).min(height) {
            raise(&mut line[reach..], &values.pixels[near * width..][..width]);
        }
        (0..=2 * reach).for_each(|shift| raise(row, &line[shift..]));
    }
    Raster { width, height, pixels }
}

/// Each value replaced by the least within `reach` pixels across and down.
pub fn least_nearby(values: &Raster<u8>, reach: usize) -> Raster<u8> {
    mapped(&greatest_nearby(&mapped(values, |value| !value), reach), |value| !value)
}

/// The mask grown by `reach` pixels across and down.
pub fn grown(mask: &Mask, reach: usize) -> Mask {
    mapped(&greatest_nearby(&mapped(mask, u8::from), reach), |value| value > 0)
}

/// The mask shrunk by `reach` pixels across and down.
pub fn shrunk(mask: &Mask, reach: usize) -> Mask {
    mapped(&greatest_nearby(&mapped(mask, |value| u8::from(!value)), reach), |value| value == 0)
}

/// The share of the picture that the mask covers.
pub fn cover(mask: &Mask) -> f32 {
    mask.pixels.iter().filter(|&&is_set| is_set).count() as f32 / mask.pixels.len() as f32
}

/// The regions numbered from 1, with 0 outside the mask, and how many there are.
pub fn labelled(mask: &Mask) -> (Raster<u32>, usize) {
    let width = mask.width;
    let (mut labels, mut count, mut pending) = (mapped(mask, |_| 0), 0, Vec::new());
    for start in 0..mask.pixels.len() {
        if !mask.pixels[start] || labels.pixels[start] != 0 {
            continue;
        }
        count += 1;
        pending.push(start);
        // A whole run of a row at a time.
        while let Some(index) = pending.pop() {
            if labels.pixels[index] != 0 {
                continue;
            }
            let row = index - index % width;
            let left = (row..index).rfind(|&i| !mask.pixels[i]).map_or(row, |gap| gap + 1);
            let right = (index..row + width).find(|&i| !mask.pixels[i]).unwrap_or(row + width);
            labels.pixels[left..right].fill(count);
            for first in [left.wrapping_sub(width), left + width] {
                let Some(run) = mask.pixels.get(first..).and_then(|on| on.get(..right - left))
                else {
                    continue;
                };
                let starts = (0..run.len()).filter(|&i| run[i] && (i == 0 || !run[i - 1]));
                pending.extend(starts.map(|i| first + i));
            }
        }
    }
    (labels, count as usize)
}
