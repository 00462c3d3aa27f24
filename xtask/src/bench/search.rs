//! The search benchmark.

pub fn run() -> anyhow::Result<()> {
    anyhow::bail!("there is no search benchmark")
}
