//! The engine benchmark.

pub fn run() -> anyhow::Result<()> {
    anyhow::bail!("there is no engine benchmark")
}
