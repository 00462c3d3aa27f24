//! The menu benchmark.

pub fn run() -> anyhow::Result<()> {
    anyhow::bail!("there is no menu benchmark")
}
