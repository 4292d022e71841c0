//! The module for torn paper, strips, tiles and overlapping scans.

use unpuzzle_app::api::{mend_routes, mend_steps};

fn main() {
    unpuzzle_wasm::decoders::borrow();
    unpuzzle_wasm::jobs::serve(mend_routes().into_iter().chain(mend_steps()));
}
