//! The module for jigsaws.

use unpuzzle_app::api::{jigsaw_routes, jigsaw_steps};

fn main() {
    unpuzzle_wasm::decoders::borrow();
    unpuzzle_wasm::jobs::serve(jigsaw_routes().into_iter().chain(jigsaw_steps()));
}
