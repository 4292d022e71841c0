//! The module for Sudoku that needs no picture.

fn main() {
    unpuzzle_wasm::jobs::serve(unpuzzle_app::api::sudoku_routes());
}
