//! How the lid's photo shows the puzzle: its perspective and its colours, learnt from sure pieces.

use nalgebra::{Matrix4, Matrix4x3, Matrix6, RowVector3, Vector4, Vector6};
use serde::{Deserialize, Serialize};
use unpuzzle_vision::stats::median;
use unpuzzle_vision::{Homography, Point};

use super::pattern::{Colour, Pattern, Pose, mean_colour};

/// How far a piece's mean colour may be from the lid's before anything is known, in grey levels.
const UNKNOWN_COLOUR_ERROR: f32 = 60.0;
/// Light varies by this much over any table and lid.
const LEAST_COLOUR_ERROR: f32 = 5.0;
/// The colour map is held to "no change" as by one piece that is this far from the mean colour.
const COLOUR_STIFFNESS: f32 = 25.0;
/// The error of a piece's scale or angle on the lid, as a share.
const POSE_ERROR: f32 = 0.04;
/// How much the scale is expected to change from the lid's middle to its edge.
const USUAL_PERSPECTIVE: f32 = 0.08;
/// How much the lid is expected to be squeezed or sheared.
const USUAL_SHEAR: f32 = 0.06;

/// The lid's plane is the puzzle seen from straight above, measured in piece sides.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub photo_from_plane: Homography,
    /// For each channel on the lid, the weights of a piece's red, green, blue, and of 1.
    tones: [[f32; 4]; 3],
    /// How far a piece's mean colour usually is from the lid's, after `tones`, in grey levels.
    pub colour_error: f32,
    /// How many sure pieces it was learnt from.
    pub anchors: usize,
}

/// A piece whose place is sure.
pub struct Anchor {
    pub pose: Pose,
    /// Its mean colour in its own photo, and on the lid.
    pub colours: [Colour; 2],
}

impl Frame {
    /// A lid seen squarely, with pieces of `side` pixels that are turned by `angle` radians.
    pub fn square(side: f32, angle: f32) -> Self {
        let scaling = Homography::scaling(side.into(), side.into());
        Self {
            photo_from_plane: Homography::rotation(angle.into()) * scaling,
            tones: [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0]],
            colour_error: UNKNOWN_COLOUR_ERROR,
            anchors: 0,
        }
    }

    /// The pattern in the colours that the lid would show.
    pub fn toned(&self, pattern: &Pattern) -> Pattern {
        let colours = pattern.colours.iter().map(|&colour| self.tone(colour)).collect();
        Pattern { colours, ..pattern.clone() }
    }

    fn tone(&self, [red, green, blue]: Colour) -> Colour {
        self.tones.map(|row| row[0] * red + row[1] * green + row[2] * blue + row[3])
    }

    /// The frame in which the anchors lie upright, at their own size and in their own colours.
    /// `reach` is the distance from the lid's middle to its edge, in piece sides.
    pub fn corrected(&self, anchors: &[Anchor], reach: f32) -> Self {
        let photo_from_plane = self.photo_from_plane * old_from_new_plane(anchors, reach);
        let tones = tones(anchors).unwrap_or(self.tones);
        let frame = Self { photo_from_plane, tones, anchors: anchors.len(), ..*self };
        let misses = anchors.iter().map(|Anchor { colours: [own, lid], .. }| {
            let toned = frame.tone(*own);
            (0..3).map(|channel| (toned[channel] - lid[channel]).powi(2)).sum::<f32>().sqrt()
        });
        // Few anchors are fitted better than the next piece will be.
        let doubt = UNKNOWN_COLOUR_ERROR / (1 + anchors.len()) as f32;
        Self { colour_error: (median(misses) + doubt).max(LEAST_COLOUR_ERROR), ..frame }
    }
}

/// Fits `x -> (1 + E) x / (1 + p x)` about the anchors' middle, by its derivative at each anchor.
fn old_from_new_plane(anchors: &[Anchor], reach: f32) -> Homography {
    let middle = anchors.iter().map(|anchor| anchor.pose.centre).sum::<Point>()
        / anchors.len().max(1) as f32;
    let (mut normal, mut right) = (Matrix6::<f32>::zeros(), Vector6::<f32>::zeros());
    let mut observe = |row: [f32; 6], value: f32, error: f32| {
        let row = Vector6::from(row) / error;
        normal += row * row.transpose();
        right += row * (value / error);
    };
    for anchor in anchors {
        let Point { x, y } = (anchor.pose.centre - middle) / reach;
        let [across, down] = anchor.pose.upright_axes();
        observe([1.0, 0.0, 0.0, 0.0, -2.0 * x, -y], across.x - 1.0, POSE_ERROR);
        observe([0.0, 1.0, 0.0, 0.0, 0.0, -x], down.x, POSE_ERROR);
        observe([0.0, 0.0, 1.0, 0.0, -y, 0.0], across.y, POSE_ERROR);
        observe([0.0, 0.0, 0.0, 1.0, -x, -2.0 * y], down.y - 1.0, POSE_ERROR);
    }
    observe([1.0, 0.0, 0.0, -1.0, 0.0, 0.0], 0.0, USUAL_SHEAR);
    observe([0.0, 1.0, 1.0, 0.0, 0.0, 0.0], 0.0, USUAL_SHEAR);
    observe([0.0, 0.0, 0.0, 0.0, 1.0, 0.0], 0.0, USUAL_PERSPECTIVE);
    observe([0.0, 0.0, 0.0, 0.0, 0.0, 1.0], 0.0, USUAL_PERSPECTIVE);
    let Some(solver) = normal.cholesky() else { return Homography::IDENTITY };
    let [a, b, c, d, p, q] = <[f32; 6]>::from(solver.solve(&right)).map(f64::from);
    let reach = f64::from(reach);
    let rows = [[1.0 + a, b, 0.0], [c, 1.0 + d, 0.0], [p / reach, q / reach, 1.0]];
    Homography::translation(middle) * Homography::from_rows(rows) * Homography::translation(-middle)
}

/// A ridge regression of the lid's colours on the pieces'.
fn tones(anchors: &[Anchor]) -> Option<[[f32; 4]; 3]> {
    let middle = mean_colour(anchors.iter().map(|anchor| anchor.colours[0]));
    let stiffness = COLOUR_STIFFNESS.powi(2);
    let mut normal = Matrix4::from_diagonal(&Vector4::new(stiffness, stiffness, stiffness, 0.0));
    let mut right = Matrix4x3::identity() * stiffness;
    for Anchor { colours: [own, lid], .. } in anchors {
        let row = Vector4::new(own[0] - middle[0], own[1] - middle[1], own[2] - middle[2], 1.0);
        normal += row * row.transpose();
        right += row * RowVector3::from(*lid);
    }
    let weights = normal.cholesky()?.solve(&right);
    Some(std::array::from_fn(|channel| {
        let [red, green, blue, level] = [0, 1, 2, 3].map(|row| weights[(row, channel)]);
        [red, green, blue, level - red * middle[0] - green * middle[1] - blue * middle[2]]
    }))
}
