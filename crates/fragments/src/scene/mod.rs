//! Seeded scenes with known truth, for tests, benchmarks and samples.
