//! The booklet and the pictures that `generate` writes.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use unpuzzle_app::sudoku::making::Printing;
use unpuzzle_sudoku::Shape;
use unpuzzle_sudoku::generate::Puzzle;
use unpuzzle_sudoku::print::{self, Booklet, Paper, Symbols};

use crate::cli::{Flags, output, paths};

/// A booklet is held in memory until it is written.
const MOST_IN_A_BOOKLET: u64 = 10_000;

#[derive(clap::Args)]
#[command(next_help_heading = "Printing", group = clap::ArgGroup::new("file").multiple(true))]
pub struct Files {
    /// Write a booklet, with the solutions at the back
    #[arg(long, value_name = "FILE", group = "file")]
    pdf: Option<PathBuf>,
    /// Save the one puzzle as an SVG picture
    #[arg(long, value_name = "FILE", group = "file")]
    svg: Option<PathBuf>,
    /// Save the one puzzle as a PNG picture
    #[arg(long, value_name = "FILE", group = "file")]
    png: Option<PathBuf>,
    /// The booklet's paper: a4 or letter
    #[arg(long, default_value = "a4", requires = "pdf")]
    paper: Paper,
    /// Puzzles on a page of the booklet: 1, 2, 4 or 6 [default: 2; 1 for a single puzzle or a grid
    /// above 12x12]
    #[arg(long, value_name = "N", requires = "pdf")]
    per_page: Option<usize>,
    /// The heading of the booklet's pages
    #[arg(long, default_value = "Sudoku", requires = "pdf")]
    title: String,
    /// What the files show for the digits: digits, letters, shapes, or your own marks, as in
    /// WORDPLAYS
    #[arg(long, default_value = "digits", requires = "file")]
    symbols: Symbols,
}

impl Files {
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.pdf, &self.svg, &self.png].into_iter().flatten()
    }

    fn booklet(&self, size: usize, count: u64) -> unpuzzle_app::Result<Booklet> {
        let (title, symbols) = (self.title.clone(), self.symbols.clone());
        Printing { title, paper: self.paper, per_page: self.per_page, symbols }.booklet(size, count)
    }

    /// Refuses what would fail, before any time is spent on puzzles.
    pub fn check(&self, shape: Shape, count: u64) -> anyhow::Result<()> {
        ensure!(
            count == 1 || (self.svg.is_none() && self.png.is_none()),
            "a picture holds one puzzle: use --pdf for {count}"
        );
        ensure!(
            self.pdf.is_none() || count <= MOST_IN_A_BOOKLET,
            "a booklet holds at most {MOST_IN_A_BOOKLET} puzzles"
        );
        for (index, path) in self.paths().enumerate() {
            let folder = path
                .parent()
                .filter(|folder| !folder.as_os_str().is_empty())
                .unwrap_or(Path::new("."));
            ensure!(
                folder.is_dir(),
                "cannot write {}: there is no folder {}",
                path.display(),
                folder.display()
            );
            ensure!(
                self.paths().take(index).all(|other| other != path),
                "{} is named for two files",
                path.display()
            );
        }
        Ok(self.booklet(shape.size(), count).map(drop)?)
    }

    pub fn write(&self, puzzles: &[Puzzle], flags: &Flags) -> anyhow::Result<()> {
        let Some(first) = puzzles.first().map(Puzzle::sudoku) else { return Ok(()) };
        let save = |path: &Path, contents: &[u8]| {
            paths::write(path, contents)?;
            output::note(flags, format_args!("wrote {}", path.display()));
            anyhow::Ok(())
        };
        if let Some(path) = &self.pdf {
            save(path, &self.booklet(first.frame().size(), puzzles.len() as u64)?.pdf(puzzles)?)?;
        }
        if let Some(path) = &self.svg {
            save(path, print::svg_with_rules(&first, &self.symbols)?.as_bytes())?;
        }
        if let Some(path) = &self.png {
            save(path, &print::png_with_rules(&first, &self.symbols)?)?;
        }
        Ok(())
    }
}
