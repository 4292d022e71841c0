//! The module that decodes TIFF, WebP, GIF and BMP files.

fn main() {
    unpuzzle_wasm::decoders::serve(&unpuzzle_vision::borrowed::Raster);
}
