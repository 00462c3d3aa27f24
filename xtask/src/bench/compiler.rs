//! The compiler benchmark.

pub fn run() -> anyhow::Result<()> {
    anyhow::bail!("there is no compiler benchmark")
}
