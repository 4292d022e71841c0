//! Joins cells into groups across the edges that look least like walls.

use super::edges::Edge;

/// For each cell, its group, named by the group's first cell.
pub(super) struct Partition(pub Vec<usize>);

impl Partition {
    /// Goes through the edges from the lowest `walls` up, and joins the groups on either side if
    /// `may_join` agrees. It is told the edge's value, and the cells of both.
    pub fn grow(
        cell_count: usize,
        edges: &[Edge],
        walls: &[f32],
        may_join: impl Fn(f32, &[usize], &[usize]) -> bool,
    ) -> Self {
        let mut order: Vec<usize> = (0..edges.len()).collect();
        order.sort_unstable_by(|&a, &b| walls[a].total_cmp(&walls[b]).then(a.cmp(&b)));
        let mut names: Vec<usize> = (0..cell_count).collect();
        let mut members: Vec<Vec<usize>> = names.iter().map(|&cell| vec![cell]).collect();
        for edge in order {
            let [a, b] = edges[edge].cells.map(|cell| names[cell]);
            if a != b && may_join(walls[edge], &members[a], &members[b]) {
                let moved = std::mem::take(&mut members[a.max(b)]);
                moved.iter().for_each(|&cell| names[cell] = a.min(b));
                members[a.min(b)].extend(moved);
            }
        }
        Self(names)
    }

    pub fn divides(&self, edge: &Edge) -> bool {
        self.0[edge.cells[0]] != self.0[edge.cells[1]]
    }

    /// The cells of each group, all in reading order.
    pub fn groups(&self) -> Vec<Vec<usize>> {
        let cells = 0..self.0.len();
        let members = |name: usize| cells.clone().filter(|&cell| self.0[cell] == name).collect();
        cells.clone().filter(|&cell| self.0[cell] == cell).map(members).collect()
    }
}
