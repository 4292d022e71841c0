//! The frame of `guide.html`: its style, its step buttons, and the bits that its pictures are made
//! of.

mod svg;

use std::fmt::{self, Write};

pub use svg::{Escaped, Image, Number, Outline, Window};

/// Opens the page. The browser remembers the current step of each `identity`.
pub fn begin(out: &mut dyn Write, title: &str, identity: u64) -> fmt::Result {
    let (title, style) = (Escaped(title), include_str!("guide.css"));
    writeln!(
        out,
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<link rel=\"icon\" href=\"data:,\">\n\
         <style>\n{style}</style>\n<body data-guide=\"{identity:x}\">"
    )
}

/// Closes a page that has this many steps.
pub fn end(out: &mut dyn Write, steps: usize) -> fmt::Result {
    if steps > 0 {
        let script = include_str!("guide.js");
        writeln!(
            out,
            "<nav aria-label=\"Steps\" hidden><button id=\"back\">Back</button>\
             <label>Step <input id=\"number\" type=\"number\" min=\"1\" max=\"{steps}\"> of \
             {steps}</label><button id=\"next\">Start</button></nav>\n<script \
             type=\"module\">\n{script}</script>"
        )?;
    }
    out.write_str("</body>\n</html>\n")
}
