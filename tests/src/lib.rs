//! Support for the tests and benchmarks in this folder.

pub mod properties;

#[cfg(doctest)]
#[doc = include_str!("../../docs/data-flow.md")]
mod data_flow {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/linalg.md")]
mod linalg {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/debugging.md")]
mod debugging {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/running.md")]
mod running {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/finding-miscompiles.md")]
mod finding_miscompiles {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/report.md")]
mod report {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/own-ir.md")]
mod own_ir {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/hosts.md")]
mod hosts {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/driver.md")]
mod driver {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/writing-a-pass.md")]
mod writing_a_pass {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/attributes.md")]
mod attributes {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/borrowed-passes.md")]
mod borrowed_passes {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/pipelines.md")]
mod pipelines {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/changing-pipelines.md")]
mod changing_pipelines {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/types-and-attributes.md")]
mod types_and_attributes {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/ir.md")]
mod ir {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/patterns.md")]
mod patterns {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/writing-a-dialect.md")]
mod writing_a_dialect {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/conversion.md")]
mod conversion {}

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
mod readme {}
