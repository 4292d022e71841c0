//! Serves the built site to this computer, to try it out.

use std::fs::File;
use std::path::{Component, Path};

use anyhow::anyhow;
use tiny_http::{Header, Response, Server};

/// Serves `site` on localhost until the program is stopped.
pub fn serve(site: &Path, port: u16) -> anyhow::Result<()> {
    let server = Server::http(("127.0.0.1", port))
        .map_err(|cause| anyhow!("cannot use port {port}, so choose another: {cause}"))?;
    println!("http://{}/", server.server_addr());
    for request in server.incoming_requests() {
        let name = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
        let name = Path::new(if name.is_empty() { "index.html" } else { name });
        let is_inside = name.components().all(|part| matches!(part, Component::Normal(_)));
        let path = Some(site.join(name)).filter(|path| is_inside && path.is_file());
        let header = Header::from_bytes("Content-Type", media_type(name)).expect("it is ASCII");
        // A browser that has left is no reason to stop.
        let _ = match path.and_then(|path| File::open(path).ok()) {
            Some(file) => request.respond(Response::from_file(file).with_header(header)),
            None => request.respond(Response::empty(404)),
        };
    }
    Ok(())
}

/// Browsers tell the other kinds of file by their contents.
fn media_type(name: &Path) -> &'static str {
    match name.extension().and_then(|extension| extension.to_str()) {
        Some("css") => "text/css",
        Some("html") => "text/html",
        Some("js") => "text/javascript",
        Some("svg") => "image/svg+xml",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}
