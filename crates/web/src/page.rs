//! The page's files, embedded in the binary.

use std::sync::Arc;

use axum::Router;
use axum::routing::get;

use crate::response::content;
use crate::server::App;

macro_rules! embed {
    ($($path:literal),* $(,)?) => {
        &[$((concat!("/", $path), include_bytes!(concat!("../page/", $path)))),*]
    };
}

const FILES: &[(&str, &[u8])] = embed![
    "css/base.css",
    "css/board.css",
    "css/controls.css",
    "css/home.css",
    "css/jigsaw.css",
    "css/sudoku.css",
    "icon.svg",
    "js/api.js",
    "js/controls.js",
    "js/dom.js",
    "js/home.js",
    "js/icons.js",
    "js/intake.js",
    "js/jigsaw/candidates.js",
    "js/jigsaw/gestures.js",
    "js/jigsaw/photos.js",
    "js/jigsaw/pieces.js",
    "js/jigsaw/projects.js",
    "js/jigsaw/scenes.js",
    "js/jigsaw/screen.js",
    "js/jigsaw/session.js",
    "js/jigsaw/viewer.js",
    "js/main.js",
    "js/messages.js",
    "js/route.js",
    "js/sheets.js",
    "js/sudoku/board.js",
    "js/sudoku/chooser.js",
    "js/sudoku/coach.js",
    "js/sudoku/corners.js",
    "js/sudoku/drawing.js",
    "js/sudoku/forms.js",
    "js/sudoku/keypad.js",
    "js/sudoku/photo.js",
    "js/sudoku/position.js",
    "js/sudoku/relaxation.js",
    "js/sudoku/screen.js",
    "js/sudoku/session.js",
    "js/sudoku/shots.js",
    "js/sudoku/status.js",
    "js/tips.js",
    "js/words.js",
];

pub fn routes(samples: &[(&'static str, &'static [u8])]) -> Router<Arc<App>> {
    let others: [(&str, &[u8]); 2] = [
        ("/", include_bytes!("../page/index.html")),
        ("/api/openapi.json", include_bytes!("../openapi.json")),
    ];
    let files = FILES.iter().chain(samples).chain(&others);
    files.fold(Router::new(), |routes, &(path, bytes)| {
        routes.route(path, get(async move || content(path, bytes)))
    })
}
