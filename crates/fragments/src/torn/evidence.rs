//! What a seam shows, and what each sign is worth.
//!
//! The signs are not independent, so their weights were fitted together, by logistic regression on
//! the true and the chance seams of generated scenes.

use super::ends::Ends;

/// Steps. Longer cuts count no more against, or what scissors have parted could never be joined.
const MOST_CUTS: f32 = 8.0;

/// The signs of one seam. Those of the cues are in nats, as if each cue were the only one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Evidence {
    /// In steps; 0 if the two only touch.
    pub length: f32,
    pub fine_shape: f32,
    pub coarse_shape: f32,
    /// Of changes of colour along the seam.
    pub print: f32,
    /// Of the colours themselves.
    pub colour: f32,
    /// The logarithm of how far the seam strays from a straight line, over how far its sides do
    /// from each other.
    pub snugness: f32,
    /// The squared gaps, in reaches, added up.
    pub gaps: f32,
    /// Steps where two straight cuts meet: most are margins.
    pub cuts: f32,
    /// Steps along which the sides drift apart, and leave a sliver that nothing could fill.
    pub sliver: f32,
    /// The area, in square steps, that lies deeper in the other fragment than a bevel does.
    pub overlap: f32,
    pub ends: Ends,
    /// From 0 to 1: how well the lines of text run the same way, and how clearly they do not.
    pub parallel: f32,
    pub askew: f32,
    /// From 0 to 1: how surely one side's text is upside down to the other's.
    pub upside_down: f32,
    /// From -1 to 1: how well lines meet lines.
    pub level: f32,
    /// As for lines, where a side has only its margin to go by.
    pub square: f32,
    pub out_of_square: f32,
}

impl Evidence {
    /// The logarithm of how much likelier a true seam is to show this than a chance one.
    pub fn nats(&self) -> f32 {
        self.terms().iter().map(|(weight, value)| weight * value).sum()
    }

    /// Each weight, and what it weighs.
    pub fn terms(&self) -> [(f32, f32); 22] {
        // A bevel or wear can spoil the print along a whole true seam, so it never counts against.
        [
            (-1.0, f32::from(self.length > 0.0)),
            (0.05, self.length - self.cuts),
            (0.29, self.fine_shape),
            (0.45, self.coarse_shape),
            (0.5, self.print.max(0.0)),
            (0.33, self.colour.max(0.0)),
            (0.45, self.colour.min(0.0)),
            (1.8, self.snugness),
            (-0.18, self.gaps),
            (-0.55, self.cuts.min(MOST_CUTS)),
            (-0.05, self.sliver),
            (-0.09, self.overlap),
            (1.3, self.ends.two_corners),
            (-1.1, self.ends.no_corner),
            (0.6, self.ends.tear_in_line),
            (2.2, self.ends.margin_in_line),
            (-1.3, self.ends.margin_broken),
            (2.6, self.parallel),
            (-0.7, self.askew),
            (-4.0, self.upside_down),
            (2.2, self.level),
            (0.7, self.square - self.out_of_square),
        ]
    }
}
