//! The `unpuzzle` command line: arguments and printing. The puzzle logic is in the library crates.

mod cli;
#[cfg(unix)]
mod interrupt;

fn main() -> std::process::ExitCode {
    #[cfg(unix)]
    interrupt::finish_writing_first();
    cli::main().into()
}
