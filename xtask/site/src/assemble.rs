//! Lays the site out. All code goes into one folder named after the site's contents, so that no
//! cache, ours or a browser's, can mix the files of two versions.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use anyhow::{Context, ensure};
use walkdir::WalkDir;

/// Contents by path.
type Files = BTreeMap<String, Vec<u8>>;

/// The folders that move into the version's folder.
const CODE: [&str; 3] = ["css/", "js/", "modules/"];
/// Stored for offline use only once they have been needed.
const ON_DEMAND: [&str; 2] = ["modules/pdf.wasm", "modules/heic.wasm"];
/// Of no use to the page.
const NOT_STORED: [&str; 10] = [
    "LICENSE-APACHE",
    "LICENSE-MIT",
    "NOTICE",
    "OFL.txt",
    "README.md",
    "index.html",
    "package.json",
    "service-worker.js",
    "unpuzzle.d.ts",
    "unpuzzle.js",
];
/// Files from elsewhere in the checkout, and their places on the site.
const COPIES: [(&str, &str); 8] = [
    ("LICENSE-APACHE", "LICENSE-APACHE"),
    ("LICENSE-MIT", "LICENSE-MIT"),
    ("NOTICE", "NOTICE"),
    ("crates/vision/assets/OFL.txt", "OFL.txt"),
    ("docs/javascript.md", "README.md"),
    ("examples/jigsaw.jpg", "samples/jigsaw.jpg"),
    ("examples/letter.jpg", "samples/letter.jpg"),
    ("examples/sudoku.jpg", "samples/sudoku.jpg"),
];

/// Replaces `site` with the site.
pub fn write(root: &Path, modules: Vec<(String, Vec<u8>)>, site: &Path) -> anyhow::Result<()> {
    let mut files = files_in(&root.join("crates/web/page"))?;
    files.extend(files_in(&root.join("crates/web/site"))?);
    files.extend(modules.into_iter().map(|(name, bytes)| (format!("modules/{name}"), bytes)));
    for (source, path) in COPIES {
        files.insert(path.into(), fs::read(root.join(source)).context(source)?);
    }
    let mut hasher = DefaultHasher::new();
    files.hash(&mut hasher);
    let folder = format!("v-{:016x}/", hasher.finish());
    let place = |path: &str| {
        let is_code = CODE.iter().any(|start| path.starts_with(start));
        if is_code { format!("{folder}{path}") } else { path.to_owned() }
    };

    // The policy in it governs only what follows.
    let head = String::from_utf8(files.remove("head.html").context("head.html is missing")?)?;
    replace(&mut files, "index.html", "<title>", &format!("{head}<title>"))?;
    replace(&mut files, "index.html", "\"css/", &format!("\"{folder}css/"))?;
    replace(&mut files, "index.html", "\"js/", &format!("\"{folder}js/"))?;
    replace(&mut files, "unpuzzle.js", "../page/", &format!("./{folder}"))?;
    replace(&mut files, "package.json", "0.0.0", env!("CARGO_PKG_VERSION"))?;
    let is_stored = |path: &&str| !NOT_STORED.contains(path) && !ON_DEMAND.contains(path);
    let stored = files.keys().map(String::as_str).filter(is_stored).chain(["./"]).map(place);
    let (now, later): (Vec<String>, _) = (stored.collect(), ON_DEMAND.map(place));
    let list = format!("{{ folder: {folder:?}, now: {now:?}, later: {later:?} }}");
    replace(&mut files, "service-worker.js", "JSON.parse(\"{}\")", &list)?;

    if site.exists() {
        fs::remove_dir_all(site)?;
    }
    for (path, contents) in &files {
        let path = site.join(place(path));
        fs::create_dir_all(path.parent().unwrap_or(site))?;
        fs::write(path, contents)?;
    }
    Ok(())
}

fn files_in(folder: &Path) -> anyhow::Result<Files> {
    let mut files = Files::new();
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let path = entry.path().strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
            files.insert(path, fs::read(entry.path())?);
        }
    }
    Ok(files)
}

fn replace(files: &mut Files, path: &str, old: &str, new: &str) -> anyhow::Result<()> {
    let text = str::from_utf8(files.get(path).with_context(|| format!("{path} is missing"))?)?;
    ensure!(text.contains(old), "{path} no longer has {old}");
    files.insert(path.into(), text.replace(old, new).into_bytes());
    Ok(())
}
