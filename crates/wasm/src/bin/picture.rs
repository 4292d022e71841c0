//! The module that reads Sudoku from pictures.

use unpuzzle_app::api::{picture_routes, picture_steps};

fn main() {
    unpuzzle_wasm::decoders::borrow();
    unpuzzle_wasm::jobs::serve(picture_routes().into_iter().chain(picture_steps()));
}
