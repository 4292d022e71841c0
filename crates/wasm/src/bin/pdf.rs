//! The module that decodes PDF files.

fn main() {
    unpuzzle_wasm::decoders::serve(&unpuzzle_vision::borrowed::Pdf);
}
