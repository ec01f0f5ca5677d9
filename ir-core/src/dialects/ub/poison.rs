//! The attribute that stands for a poison value.

crate::define_attribute! {
    /// The definition of `#ub.poison`.
    pub static POISON = "ub.poison";
}
