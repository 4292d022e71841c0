//! The cheapest way to part a grid of pixels in two, by Boykov and Kolmogorov's maximum flow.
//!
//! Two trees grow, one from the pixels that lean towards paper and one from those that lean towards
//! ground. Wherever they meet, flow is pushed from root to root until a link is full, and the
//! branches that this cuts off look for new parents.

use std::collections::VecDeque;

use unpuzzle_pieces::raster::Raster;

use super::regions::Mask;

/// Beside the four directions, a node's parent can be one of these.
const ROOT: u8 = 4;
const ORPHAN: u8 = 5;
/// In visits for each pixel: past this, the trees are taken as they stand. Only a picture with no
/// clear outlines needs as many.
const MOST_WORK: usize = 16;

#[derive(Clone, Copy, Default)]
struct Node {
    /// The room left in the links to the right, left, below and above. `way ^ 1` is the way back.
    room: [i16; 4],
    /// What is left of its leaning: positive towards paper.
    leaning: i16,
    /// 1 in the paper's tree, -1 in the ground's, 0 in neither.
    tree: i8,
    parent: u8,
    /// The push after which its way to a root was last seen to be whole, and that way's length.
    checked: u32,
    depth: u32,
}

struct Flow {
    /// With a frame of nodes that have no links, so that every pixel has four neighbours.
    nodes: Vec<Node>,
    steps: [isize; 4],
    active: VecDeque<usize>,
    orphans: VecDeque<usize>,
    pushes: u32,
    /// Nodes visited so far.
    work: usize,
}

/// The mask that costs least. A pixel costs its `leaning` if it is put on the other side, and two
/// neighbours on different sides cost their link: `links` has those to the right and below.
pub fn cheapest(leanings: &Raster<i16>, links: &Raster<[i16; 2]>) -> Mask {
    let (width, height) = (leanings.width, leanings.height);
    let stride = width + 2;
    let mut nodes = vec![Node::default(); stride * (height + 2)];
    for y in 0..height {
        for x in 0..width {
            let (index, [right, down]) = ((y + 1) * stride + x + 1, links.get(x, y));
            let node = &mut nodes[index];
            (node.leaning, node.parent) = (leanings.get(x, y), ROOT);
            node.tree = node.leaning.signum() as i8;
            if x + 1 < width {
                (nodes[index].room[0], nodes[index + 1].room[1]) = (right, right);
            }
            if y + 1 < height {
                (nodes[index].room[2], nodes[index + stride].room[3]) = (down, down);
            }
        }
    }
    let steps = [1, -1, stride as isize, -(stride as isize)];
    let mut flow = Flow {
        nodes,
        steps,
        active: VecDeque::new(),
        orphans: VecDeque::new(),
        pushes: 0,
        work: 0,
    };
    let is_front = |&index: &usize| {
        let tree = flow.nodes[index].tree;
        tree != 0 && (0..4).any(|way| flow.nodes[flow.beside(index, way)].tree != tree)
    };
    flow.active = (stride..stride * (height + 1)).filter(is_front).collect();
    let budget = MOST_WORK * flow.nodes.len();
    while let Some(index) = flow.active.pop_front().filter(|_| flow.work < budget) {
        flow.grow(index);
    }
    Raster::from_fn(width, height, |x, y| flow.nodes[(y + 1) * stride + x + 1].tree > 0)
}

impl Flow {
    fn beside(&self, index: usize, way: u8) -> usize {
        index.wrapping_add_signed(self.steps[usize::from(way)])
    }

    /// The room for a node of `tree` at `index` to have a child that way.
    fn room(&self, tree: i8, index: usize, way: u8) -> i16 {
        let (from, way) = if tree > 0 { (index, way) } else { (self.beside(index, way), way ^ 1) };
        self.nodes[from].room[usize::from(way)]
    }

    /// Uses up `amount` of that room.
    fn fill(&mut self, tree: i8, index: usize, way: u8, amount: i16) {
        let (amount, other) = (amount * i16::from(tree), self.beside(index, way));
        self.nodes[index].room[usize::from(way)] -= amount;
        self.nodes[other].room[usize::from(way ^ 1)] += amount;
        self.work += 1;
    }

    #[inline(never)]
    fn grow(&mut self, index: usize) {
        let mut way = 0;
        while way < 4 && self.nodes[index].tree != 0 {
            let (node, other) = (self.nodes[index], self.beside(index, way));
            if self.nodes[other].tree == node.tree || self.room(node.tree, index, way) == 0 {
                way += 1;
            } else if self.nodes[other].tree == 0 {
                let child = &mut self.nodes[other];
                (child.tree, child.parent) = (node.tree, way ^ 1);
                (child.checked, child.depth) = (node.checked, node.depth + 1);
                self.active.push_back(other);
            } else {
                self.push(index, way);
                while let Some(orphan) = self.orphans.pop_front() {
                    self.adopt(orphan);
                }
            }
        }
    }

    /// Pushes all that fits between the roots of `index` and of its neighbour in the other tree.
    fn push(&mut self, index: usize, way: u8) {
        self.pushes += 1;
        let ends = [index, self.beside(index, way)];
        let mut amount = self.room(self.nodes[index].tree, index, way);
        for mut at in ends {
            while let Node { parent: up @ 0..ROOT, tree, .. } = self.nodes[at] {
                at = self.beside(at, up);
                amount = amount.min(self.room(tree, at, up ^ 1));
            }
            amount = amount.min(self.nodes[at].leaning.abs());
        }
        self.fill(self.nodes[index].tree, index, way, amount);
        for mut at in ends {
            while let Node { parent: up @ 0..ROOT, tree, .. } = self.nodes[at] {
                let parent = self.beside(at, up);
                self.fill(tree, parent, up ^ 1, amount);
                if self.room(tree, parent, up ^ 1) == 0 {
                    self.cut_off(at);
                }
                at = parent;
            }
            self.nodes[at].leaning -= amount * i16::from(self.nodes[at].tree);
            if self.nodes[at].leaning == 0 {
                self.cut_off(at);
            }
        }
    }

    fn cut_off(&mut self, index: usize) {
        self.nodes[index].parent = ORPHAN;
        self.orphans.push_back(index);
    }

    /// How far `start` is from its root, unless it hangs from an orphan.
    fn depth(&mut self, start: usize) -> Option<u32> {
        let (mut at, mut walked) = (start, 0);
        let depth = loop {
            match self.nodes[at] {
                Node { parent: ORPHAN, .. } => return None,
                Node { parent: ROOT, .. } => break walked,
                Node { checked, depth, .. } if checked == self.pushes => break walked + depth,
                Node { parent, .. } => (at, walked) = (self.beside(at, parent), walked + 1),
            }
        };
        at = start;
        self.work += 1 + walked as usize;
        for step in 0..walked {
            (self.nodes[at].checked, self.nodes[at].depth) = (self.pushes, depth - step);
            at = self.beside(at, self.nodes[at].parent);
        }
        Some(depth)
    }

    /// Gives an orphan the parent that is nearest to a root, or else sets it and its children free.
    fn adopt(&mut self, orphan: usize) {
        let tree = self.nodes[orphan].tree;
        let mut best = (u32::MAX, ORPHAN);
        for way in 0..4 {
            let other = self.beside(orphan, way);
            if self.nodes[other].tree == tree
                && self.room(tree, other, way ^ 1) > 0
                && let Some(depth) = self.depth(other)
            {
                best = best.min((depth + 1, way));
            }
        }
        let node = &mut self.nodes[orphan];
        if best.1 != ORPHAN {
            (node.depth, node.parent, node.checked) = (best.0, best.1, self.pushes);
            return;
        }
        node.tree = 0;
        for way in 0..4 {
            let other = self.beside(orphan, way);
            if self.nodes[other].tree == tree {
                if self.room(tree, other, way ^ 1) > 0 {
                    self.active.push_back(other);
                }
                if self.nodes[other].parent == way ^ 1 {
                    self.cut_off(other);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn costs_no_more_than_any_other_mask() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for _ in 0..200 {
            let mut numbers = |range: std::ops::Range<i16>| -> Vec<i16> {
                (0..12).map(|_| random.random_range(range.clone())).collect()
            };
            let (leanings, right, down) = (numbers(-9..10), numbers(0..8), numbers(0..8));
            let cost = |is_paper: &dyn Fn(usize) -> bool| -> i16 {
                let parted = |a, b, cost: i16| if is_paper(a) != is_paper(b) { cost } else { 0 };
                let of_pixel = |i: usize| {
                    (if is_paper(i) { -leanings[i] } else { 0 })
                        + if i % 4 < 3 { parted(i, i + 1, right[i]) } else { 0 }
                        + if i < 8 { parted(i, i + 4, down[i]) } else { 0 }
                };
                (0..12).map(of_pixel).sum()
            };
            let mask = cheapest(
                &Raster::from_fn(4, 3, |x, y| leanings[4 * y + x]),
                &Raster::from_fn(4, 3, |x, y| [right[4 * y + x], down[4 * y + x]]),
            );
            let least = (0..1 << 12).map(|bits: u32| cost(&|i| bits >> i & 1 == 1)).min();
            assert_eq!(Some(cost(&|i| mask.pixels[i])), least);
        }
    }
}
