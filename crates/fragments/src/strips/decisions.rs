//! Bending the gains to what a person has decided.

use unpuzzle_vision::Homography;

use super::order::{Chains, Gains};
use super::side::Strip;
use crate::model::Decision;

/// More than any evidence, in nats.
const DECIDED: f32 = 1e5;

/// Makes the joins that a person has made irresistible, and those refused impossible.
pub fn apply(decisions: &[Decision], strips: &[Strip], gains: &mut Gains) {
    let strips_of = |fragments: &[usize; 2]| {
        let [a, b] = fragments.map(|f| strips.iter().position(|strip| strip.fragment == f));
        Some([a?, b?]).filter(|[a, b]| a != b)
    };
    let mut made = Chains::new(gains.sides());
    for decision in decisions.iter().rev() {
        match decision {
            Decision::Apart { fragments } => {
                let Some([a, b]) = strips_of(fragments) else { continue };
                for way in 0..4 {
                    gains.set(2 * a + way / 2, 2 * b + way % 2, f32::NEG_INFINITY);
                }
            }
            Decision::Together { fragments, first_from_second } => {
                let Some([a, b]) = strips_of(fragments) else { continue };
                let [side_a, side_b] = facing(&strips[a], &strips[b], first_from_second);
                if made.join([2 * a + side_a, 2 * b + side_b]) {
                    gains.set(2 * a + side_a, 2 * b + side_b, DECIDED);
                }
            }
        }
    }
}

/// The sides of two strips that face each other when they lie so.
fn facing(first: &Strip, second: &Strip, first_from_second: &Homography) -> [usize; 2] {
    let (own, other) = (&first.spine, &second.spine);
    // Whole spines are compared, since a bow may carry any one point across.
    let along = [0.1, 0.3, 0.5, 0.7, 0.9];
    let theirs = along.map(|share| first_from_second.apply(other.point(0.0, share * other.length)));
    let ours = along.map(|share| own.point(0.0, share * own.length));
    let rightwards: f32 = theirs.iter().zip(ours).map(|(&b, a)| (b - a).cross(own.down())).sum();
    let is_turned = (theirs[4] - theirs[0]).dot(own.down()) < 0.0;
    [usize::from(rightwards > 0.0), usize::from((rightwards > 0.0) == is_turned)]
}
