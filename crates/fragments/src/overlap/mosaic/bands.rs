//! The mosaic itself: settles its layers, and keeps the pictures that the next band needs.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use image::RgbaImage;
use rayon::prelude::*;
use unpuzzle_pieces::few_at_a_time;
use unpuzzle_vision::stats::median;
use unpuzzle_vision::{Observer, Point};

use super::paint::{Cutting, Layer};
use super::sheet::Sheet;
use super::sketch::{Grid, Sketch};
use super::{exposure, seams};
use crate::model::{Error, Laid, Pictures};

/// Cells in a typical picture's sketch: enough to steer a seam round a car seen from the air.
const CELLS: f32 = 40_000.0;
/// No sketch has more, however much larger than the rest its picture lies.
const MOST_CELLS: f32 = 1_000_000.0;

/// Overlapping pictures, ready to be painted as one.
pub struct Mosaic<'a> {
    width: u32,
    layers: Vec<Layer>,
    pictures: &'a dyn Pictures,
    /// By layer: those that go on below the last band.
    kept: Mutex<Vec<Option<Arc<Cutting>>>>,
}

impl<'a> Mosaic<'a> {
    /// Evens out brightness and chooses seams, on a canvas of this `size`. Reads each picture once.
    pub fn new(
        laid: &[Laid],
        size: (u32, u32),
        pictures: &'a dyn Pictures,
        observer: &dyn Observer,
    ) -> Result<Self, Error> {
        let mut sheets: Vec<Sheet> =
            laid.iter().filter_map(|laid| Sheet::new(laid, pictures)).collect();
        // In the order of the canvas, so that the result does not depend on that of the files.
        sheets.sort_by(|a, b| a.bounds.0.y.total_cmp(&b.bounds.0.y));
        let canvas = Point::new(size.0 as f32, size.1 as f32);
        let areas = sheets.iter().map(|sheet| sheet.size.x * sheet.size.y * sheet.scale.powi(2));
        let largest = areas.clone().fold(0.0, f32::max).min(canvas.x * canvas.y);
        let grid = Grid {
            cell: (median(areas) / CELLS).max(largest / MOST_CELLS).sqrt().max(1.0),
            canvas,
        };
        let usual_scale = median(sheets.iter().map(|sheet| sheet.scale));
        let sketch = |index: usize| -> Result<Sketch, Error> {
            observer.check()?;
            Ok(Sketch::new(
                &sheets[index],
                &*pictures.load(sheets[index].picture)?,
                grid,
                usual_scale,
            ))
        };
        let sketches = observer.stage("sketching", || few_at_a_time(sheets.len(), sketch));
        let mut sketches = sketches.into_iter().collect::<Result<Vec<_>, _>>()?;
        let gains = observer.stage("exposure", || exposure::even_out(&sheets, &mut sketches, grid));
        let masks = observer.stage("seams", || seams::masks(&sketches, observer))?;
        observer.show("seams", || seams::picture(&sketches, &masks));
        let parts = sheets.into_iter().zip(gains).zip(masks);
        let layers: Vec<Layer> =
            parts.filter_map(|((sheet, gain), mask)| Layer::new(sheet, gain, mask, grid)).collect();
        Ok(Self { width: size.0, kept: Mutex::new(vec![None; layers.len()]), layers, pictures })
    }

    /// These rows of the canvas, transparent where no picture lies. Asked from top to bottom, it
    /// reads each picture once.
    pub fn band(&self, rows: Range<u32>) -> Result<RgbaImage, Error> {
        let shown = self.cuttings(&rows)?;
        let mut band = RgbaImage::new(self.width, rows.len() as u32);
        let blank = || vec![[0.0; 4]; self.width as usize];
        let lines = band.par_chunks_mut(4 * self.width.max(1) as usize).zip(rows);
        lines.for_each_init(blank, |sums, (line, y)| {
            sums.fill([0.0; 4]);
            shown.iter().for_each(|(layer, cutting)| layer.add_to(cutting, y, sums));
            for (pixel, &[red, green, blue, weight]) in
                line.as_chunks_mut().0.iter_mut().zip(&*sums)
            {
                if weight > 0.0 {
                    let level = |sum: f32| (sum / weight + 0.5) as u8;
                    *pixel = [level(red), level(green), level(blue), u8::MAX];
                }
            }
        });
        Ok(band)
    }

    fn cuttings(&self, rows: &Range<u32>) -> Result<Vec<(&Layer, Arc<Cutting>)>, Error> {
        let lock = || self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = lock().clone();
        let cutting = |index: usize| -> Result<Option<Arc<Cutting>>, Error> {
            let layer = &self.layers[index];
            Ok(match &kept[index] {
                _ if layer.rows.end <= rows.start || layer.rows.start >= rows.end => None,
                Some(cutting) => Some(cutting.clone()),
                None => Some(Arc::new(layer.cutting(&*self.pictures.load(layer.sheet.picture)?))),
            })
        };
        let cuttings =
            few_at_a_time(kept.len(), cutting).into_iter().collect::<Result<Vec<_>, _>>()?;
        let both = self.layers.iter().zip(cuttings);
        *lock() = both
            .clone()
            .map(|(layer, cutting)| cutting.filter(|_| layer.rows.end > rows.end))
            .collect();
        Ok(both.filter_map(|(layer, cutting)| Some((layer, cutting?))).collect())
    }
}
