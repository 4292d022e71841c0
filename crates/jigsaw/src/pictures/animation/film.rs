//! The pieces travelling from the table to their places, in the guide's order.
//!
//! The camera never moves, so a frame differs from the last only around the pieces in the air. That
//! keeps the file small.

use image::imageops::replace;
use unpuzzle_vision::{Cancelled, Observer, RgbImage};

use super::encode::GifWriter;
use super::flight::Flight;
use super::set::Set;
use crate::pictures::album::Album;
use crate::state::Jigsaw;

/// In hundredths of a second, as GIF counts: 25 frames a second.
const FRAME_TIME: u16 = 4;
const FIRST_PAUSE: u16 = 90;
const LAST_PAUSE: u16 = 350;

/// The contents of `animation.gif`.
pub fn animation(
    jigsaw: &Jigsaw,
    album: &Album,
    observer: &dyn Observer,
) -> Result<Vec<u8>, Cancelled> {
    let mut film = Film::new(jigsaw, album);
    let mut writer = GifWriter::new(&film.palette_sample(), film.resting.dimensions());
    for frame in 0..=film.last_frame() {
        observer.check()?;
        let time = match frame {
            0 => FIRST_PAUSE,
            _ if frame == film.last_frame() => LAST_PAUSE,
            _ => FRAME_TIME,
        };
        writer.add(film.advance_to(frame), time);
    }
    Ok(writer.finish())
}

/// Four frames, one under the other.
pub fn strip(jigsaw: &Jigsaw, album: &Album) -> RgbImage {
    let mut film = Film::new(jigsaw, album);
    let (width, height) = film.resting.dimensions();
    let mut strip = RgbImage::new(width, 4 * height);
    for third in 0..4 {
        let frame = film.advance_to(film.last_frame() * third as usize / 3);
        replace(&mut strip, &frame, 0, (third * height).into());
    }
    strip
}

#[derive(Clone)]
struct Film<'a> {
    flights: Vec<Flight<'a>>,
    /// The table and the picture, without the pieces in the air.
    resting: RgbImage,
    taken_off: usize,
    landed: usize,
    /// In frames: how long one piece is in the air, and the time from the first take-off to the
    /// last.
    flight_time: usize,
    take_off_time: usize,
}

impl<'a> Film<'a> {
    fn new(jigsaw: &'a Jigsaw, album: &Album) -> Self {
        let Set { backdrop, flights } = Set::new(jigsaw, album);
        let take_off_time = (4 * flights.len()).min(170);
        let flight_time = if flights.len() > 200 { 16 } else { 20 };
        Self { flights, resting: backdrop, taken_off: 0, landed: 0, flight_time, take_off_time }
    }

    fn last_frame(&self) -> usize {
        if self.flights.is_empty() { 0 } else { self.take_off_time + self.flight_time }
    }

    /// How far along a flight is: 0 or less on the table, 1 or more in its place.
    fn progress(&self, flight: usize, frame: usize) -> f32 {
        let take_off = (flight * self.take_off_time) as f32 / self.flights.len() as f32;
        (frame as f32 - take_off) / self.flight_time as f32
    }

    /// Frames must be asked for in order, but may be skipped.
    fn advance_to(&mut self, frame: usize) -> RgbImage {
        while self.taken_off < self.flights.len() && self.progress(self.taken_off, frame) > 0.0 {
            self.flights[self.taken_off].clear_table(&mut self.resting);
            self.taken_off += 1;
        }
        while self.landed < self.taken_off && self.progress(self.landed, frame) >= 1.0 {
            self.flights[self.landed].land(&mut self.resting);
            self.landed += 1;
        }
        let mut picture = self.resting.clone();
        for flight in self.landed..self.taken_off {
            self.flights[flight].paint(&mut picture, self.progress(flight, frame));
        }
        picture
    }

    /// The full table beside the finished picture: between them they have all the colours.
    fn palette_sample(&self) -> RgbImage {
        let mut sample = self.resting.clone();
        self.flights.iter().for_each(|flight| flight.land(&mut sample));
        sample
    }
}
