//! The module that decodes HEIC files.

fn main() {
    unpuzzle_wasm::decoders::serve(&unpuzzle_vision::borrowed::Heic);
}
