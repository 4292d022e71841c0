//! What holds for every command.

use std::fs;

use unpuzzle::vision::{Rgb, RgbImage, encode_png};

use crate::support::{Run, command, example, unpuzzle};

const SMALL: &str = "1.....2..3.....4";

/// Checks the help of a command and of every command that it lists.
fn assert_examples(path: &[&str]) {
    let help = unpuzzle(path.iter().chain(&["--help"])).stdout;
    assert!(help.contains("Example"), "no example in the help of {path:?}");
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    for name in
        listed.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help")
    {
        assert_examples(&[path, &[name]].concat());
    }
}

#[test]
fn every_help_has_an_example() {
    assert_examples(&[]);
}

#[test]
fn completions_name_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let run = unpuzzle(["completions", shell]);
        assert!(run.code == 0 && run.stdout.contains("jigsaw"), "{shell}: {run:?}");
    }
}

#[test]
fn the_notices_credit_the_font_and_the_data() {
    let notices = unpuzzle(["notices"]).stdout;
    assert!(
        ["Inter Project", "Wicht", "MNIST", "MIT License"]
            .iter()
            .all(|name| notices.contains(name))
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = command().args(["solve", SMALL]).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn solve_tells_the_kinds_apart_in_one_batch() {
    let folder = tempfile::tempdir().unwrap();
    let inputs = [example("sudoku.jpg"), example("jigsaw.jpg"), SMALL.into()];
    let run = Run::of(
        command().current_dir(&folder).args(["solve", "--json", "--out", "é out"]).args(inputs),
        b"",
    );
    assert_eq!(run.code, 0, "{}", run.stderr);
    let [jigsaw, photo, text] = &run.json()[..] else { panic!("{}", run.stderr) };
    assert!(
        jigsaw["complete"] == true
            && photo["status"] == "unique"
            && text["solution"] == "1243342143122134"
    );
    assert!(
        ["assembled.png", "sudoku-solved.jpg"].iter().all(|name| folder
            .path()
            .join("é out")
            .join(name)
            .exists())
    );
}

#[test]
fn a_picture_of_no_puzzle_says_so_and_writes_nothing() {
    let noise = |x: u32, y: u32| Rgb([((x * 7919 + y * 104_729).wrapping_pow(3) >> 13) as u8; 3]);
    let blank = RgbImage::from_pixel(300, 200, Rgb([255; 3]));
    for picture in [
        RgbImage::new(1, 1),
        RgbImage::new(4000, 2),
        RgbImage::new(1, 900),
        blank,
        RgbImage::from_fn(300, 200, noise),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("p.png"), encode_png(&picture).unwrap()).unwrap();
        let run = Run::of(command().current_dir(&folder).args(["solve", "p.png"]), b"");
        assert!(
            run.code == 1 && run.stderr.contains("neither"),
            "{:?}: {run:?}",
            picture.dimensions()
        );
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn an_unreadable_file_gets_one_line_and_status_2() {
    let folder = tempfile::tempdir().unwrap();
    let photo = fs::read(example("sudoku.jpg")).unwrap();
    let files: [(&str, &[u8]); 4] = [
        ("empty", b""),
        ("half", &photo[..photo.len() / 2]),
        ("avif", b"\0\0\0\x10ftypavif\0\0\0\0"),
        ("zip", b"PK\x03\x04\0\0\x01"),
    ];
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    for (name, cause) in
        [("empty", "empty"), ("half", "cut off"), ("avif", "AVIF"), ("zip", ""), ("missing", "")]
    {
        for words in [&["solve"][..], &["sudoku", "read"], &["jigsaw", "solve"]] {
            let run = Run::of(command().current_dir(&folder).args(words).arg(name), b"");
            let reason = run
                .stderr
                .strip_prefix(&format!("error: {name}: "))
                .unwrap_or_else(|| panic!("{words:?}: {run:?}"));
            assert!(
                run.code == 2 && reason.contains(cause) && reason.lines().count() == 1,
                "{words:?}: {run:?}"
            );
        }
    }
}

// macOS and Windows allow no such names.
#[cfg(target_os = "linux")]
#[test]
fn a_path_need_not_be_utf_8() {
    use std::os::unix::ffi::OsStrExt;

    let folder = tempfile::tempdir().unwrap();
    let name = std::ffi::OsStr::from_bytes(b"caf\xe9 1");
    fs::copy(example("sudoku.jpg"), folder.path().join(name)).unwrap();
    let run = Run::of(
        command().current_dir(&folder).args(["solve", "--json", "--out", "."]).arg(name),
        b"",
    );
    assert!(run.code == 0 && run.json()[0]["source"] == "caf\u{fffd} 1", "{run:?}");
    assert!(folder.path().join(std::ffi::OsStr::from_bytes(b"caf\xe9 1-solved.jpg")).exists());
}
