//! Seeded pictures of a Sudoku whose contents and corners are known, for tests and samples.
//!
//! ```
//! use unpuzzle_sudoku::Position;
//! use unpuzzle_sudoku_scan::scene::{Medium, Scene};
//!
//! let position = Position::new("1... ..2. .3.. ...4".parse()?);
//! let photo = Scene::new(position).medium(Medium::Paper).turn(30.0).seed(7).photograph();
//! assert_eq!(photo.picture.dimensions(), (800, 600));
//! # Ok::<(), unpuzzle_sudoku::Error>(())
//! ```

mod camera;
mod page;
mod pen;
mod setting;

pub use setting::{Medium, Photo, Scene};
