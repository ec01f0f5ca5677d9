//! The attribute that stands for a poison value.

crate::define_attribute! {
    /// `#ub.poison`: the constant that a wholly poisoned value folds to.
    pub static POISON = "ub.poison";
}
