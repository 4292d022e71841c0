//! Tiles on a square lattice.
//!
//! Directions and a tile's sides both run top, right, bottom, left. Sides are numbered four to a
//! tile.

/// A column and a row.
pub type Cell = [i32; 2];

/// The cell next to `cell`.
#[inline]
pub fn beside([x, y]: Cell, direction: usize) -> Cell {
    [[x, y - 1], [x + 1, y], [x, y + 1], [x - 1, y]][direction % 4]
}

/// `cell` after clockwise quarter turns about the origin.
#[inline]
pub fn turned([x, y]: Cell, turns: usize) -> Cell {
    [[x, y], [-y, x], [-x, -y], [y, -x]][turns % 4]
}

/// A tile with its clockwise quarter turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Piece(u32);

impl Piece {
    #[inline]
    pub fn new(tile: usize, turns: usize) -> Self {
        Self((4 * tile + turns % 4) as u32)
    }

    /// The tile of `side`, turned so that this side faces `direction`.
    #[inline]
    pub fn facing(side: usize, direction: usize) -> Self {
        Self::new(side / 4, direction + 4 - side % 4)
    }

    #[inline]
    pub fn tile(self) -> usize {
        self.0 as usize / 4
    }

    #[inline]
    pub fn turns(self) -> usize {
        self.0 as usize % 4
    }

    #[inline]
    pub fn turned(self, turns: usize) -> Self {
        Self::new(self.tile(), self.turns() + turns)
    }

    /// The side that faces `direction`.
    #[inline]
    pub fn side(self, direction: usize) -> usize {
        4 * self.tile() + (direction + 4 - self.turns()) % 4
    }
}

/// Pieces that move as one.
pub type Block = Vec<(Cell, Piece)>;

/// The first and last cell of the box around `cells`.
pub fn bounds(cells: impl IntoIterator<Item = Cell>) -> [Cell; 2] {
    cells.into_iter().fold([[i32::MAX; 2], [i32::MIN; 2]], |[low, high], [x, y]| {
        [[low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]]
    })
}

/// A rectangle of cells, each of which may hold a piece.
#[derive(Clone)]
pub struct Board {
    first: Cell,
    size: [i32; 2],
    cells: Vec<Option<Piece>>,
}

impl Board {
    /// An empty board from the first cell to the last.
    pub fn new([first, last]: [Cell; 2]) -> Self {
        let size = [0, 1].map(|axis| last[axis] - first[axis] + 1);
        Self { first, size, cells: vec![None; (size[0] * size[1]) as usize] }
    }

    /// The smallest board that holds a block of one piece or more.
    pub fn holding(block: &[(Cell, Piece)]) -> Self {
        let mut board = Self::new(bounds(block.iter().map(|&(cell, _)| cell)));
        block.iter().for_each(|&(cell, piece)| board.set(cell, Some(piece)));
        board
    }

    /// Its columns and rows.
    pub fn size(&self) -> [i32; 2] {
        self.size
    }

    /// The cell's number, counted row by row, if it is on the board.
    #[inline]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let [x, y] = [cell[0] - self.first[0], cell[1] - self.first[1]];
        ((0..self.size[0]).contains(&x) && (0..self.size[1]).contains(&y))
            .then(|| (y * self.size[0] + x) as usize)
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Piece> {
        self.cells[self.index(cell)?]
    }

    pub fn set(&mut self, cell: Cell, piece: Option<Piece>) {
        if let Some(index) = self.index(cell) {
            self.cells[index] = piece;
        }
    }

    /// In each direction from `cell`, the side that faces it.
    #[inline]
    pub fn around(&self, cell: Cell) -> [Option<usize>; 4] {
        [0, 1, 2, 3].map(|direction| Some(self.get(beside(cell, direction))?.side(direction + 2)))
    }

    /// The two sides of the seam that lies in `direction` from `cell`.
    #[inline]
    pub fn seam(&self, cell: Cell, direction: usize) -> Option<(usize, usize)> {
        let other = self.get(beside(cell, direction))?;
        Some((self.get(cell)?.side(direction), other.side(direction + 2)))
    }

    /// Row by row.
    pub fn pieces(&self) -> Block {
        let cell = |index: i32| {
            [self.first[0] + index % self.size[0], self.first[1] + index / self.size[0]]
        };
        (0..).zip(&self.cells).filter_map(|(index, &piece)| Some((cell(index), piece?))).collect()
    }

    /// The two sides of each seam.
    pub fn seams(&self) -> impl Iterator<Item = (usize, usize)> {
        self.pieces().into_iter().flat_map(move |(cell, piece)| {
            let around = self.around(cell);
            [1, 2].into_iter().filter_map(move |way| Some((piece.side(way), around[way]?)))
        })
    }

    /// The blocks that the seams for which `holds` is true keep together. It is given a cell and a
    /// direction.
    pub fn blocks(&self, mut holds: impl FnMut(Cell, usize) -> bool) -> Vec<Block> {
        let (mut rest, mut blocks) = (self.clone(), Vec::new());
        for (start, piece) in self.pieces() {
            if rest.get(start).is_none() {
                continue;
            }
            rest.set(start, None);
            let (mut block, mut done) = (vec![(start, piece)], 0);
            while let Some(&(cell, _)) = block.get(done) {
                for (direction, next) in
                    (0..4).map(|direction| (direction, beside(cell, direction)))
                {
                    if let Some(piece) = rest.get(next).filter(|_| holds(cell, direction)) {
                        rest.set(next, None);
                        block.push((next, piece));
                    }
                }
                done += 1;
            }
            blocks.push(block);
        }
        blocks
    }
}
