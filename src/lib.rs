//! Cruel solitaire: the rules, the deals, a solver and playing policies.
//!
//! `docs/architecture.md` shows how the modules depend on each other.

pub mod batch;
pub mod coach;
pub mod deals;
pub mod engine;
mod error;
pub mod notation;
pub mod parallel;
pub mod policy;
#[cfg(feature = "python")]
mod python;
pub mod rng;
pub mod solver;
pub mod svg;
#[cfg(test)]
mod testing;

pub use error::{Error, Place, Result};
