//! `unpuzzle serve`.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::Context;
use clap::builder::styling::{AnsiColor, Style};
use etcetera::BaseStrategy;
use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};
use unpuzzle_web::{Options, Server};

use super::{Exit, Flags, output, paths};

const USUAL_PORT: u16 = 8981;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  unpuzzle serve          then open the address that it prints
  unpuzzle serve --lan    then scan the QR code with a phone on the same network")]
pub struct Args {
    /// Listen on this port; 0 picks a free one [default: 8981, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Open the app to the local network. Every request then needs the token in the QR code
    #[arg(long)]
    lan: bool,
    /// Keep jigsaw projects in this folder [default: in your user's data folder]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

pub fn run(args: Args, flags: &Flags) -> anyhow::Result<Exit> {
    let folder = args
        .data_dir
        .or_else(usual_folder)
        .context("there is no home folder to keep projects in: give --data-dir")?;
    paths::make_folder(&folder)?;
    let options = Options::new(&folder).lan(args.lan).samples(
        include_bytes!("../../examples/sudoku.jpg"),
        include_bytes!("../../examples/jigsaw.jpg"),
    );
    let options = options.letter_sample(include_bytes!("../../examples/letter.jpg"));
    let server = bind(options, args.port)?;
    writeln!(io::stdout(), "{}", server.url())?;
    if args.lan {
        invite_phone(&server, flags);
    }
    output::note(
        flags,
        format_args!("Jigsaws are kept in {}. Ctrl-C stops the server.", folder.display()),
    );
    server.run()?;
    Ok(Exit::Done)
}

fn usual_folder() -> Option<PathBuf> {
    Some(etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("unpuzzle"))
}

fn bind(options: Options, port: Option<u16>) -> anyhow::Result<Server> {
    let first_choice = port.unwrap_or(USUAL_PORT);
    match options.clone().port(first_choice).bind() {
        Err(error) if port.is_none() && error.kind() == ErrorKind::AddrInUse => {
            Ok(options.port(0).bind()?)
        }
        bound => bound.with_context(|| format!("cannot listen on port {first_choice}")),
    }
}

fn invite_phone(server: &Server, flags: &Flags) {
    let urls = server.urls();
    if urls.len() == 1 {
        return output::warn(flags, "this computer is on no network, so no phone can reach it");
    }
    if let Ok(code) = QrCode::with_error_correction_level(&urls[0], EcLevel::L) {
        // The blocks are the light modules. Fixed colours keep that true on a light terminal too.
        let blocks = code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
        let style = if io::stderr().is_terminal() {
            AnsiColor::BrightWhite.on(AnsiColor::Black)
        } else {
            Style::new()
        };
        for line in blocks.lines().filter(|_| !flags.quiet) {
            let _ = writeln!(anstream::stderr(), "{style}{line}{style:#}");
        }
    }
    output::note(
        flags,
        "Scan this with a phone on the same network. \
         Whoever has the address can use and delete your jigsaws.",
    );
    for url in &urls[1..] {
        output::note(flags, format_args!("Also at {url}"));
    }
}
