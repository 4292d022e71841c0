//! `cargo xtask site [--quick]` without the rest of xtask, for CI.

fn main() -> anyhow::Result<()> {
    let site = xtask_site::build(std::env::args().any(|argument| argument == "--quick"))?;
    println!("{}", site.display());
    Ok(())
}
