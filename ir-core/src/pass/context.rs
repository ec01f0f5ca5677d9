//! What a running pass can reach besides its unit.

/// A running pass's way to analyses, diagnostics, output and further pipelines.
pub struct PassContext<'a> {
    _run: std::marker::PhantomData<&'a mut ()>,
}
