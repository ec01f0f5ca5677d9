//! The two wrappers that stand for the unit inside them: [`Loan`] and [`Staged`].

use std::any::Any;

use super::erase::{Address, Erase, Erased, ErasedMut, Loan, SendUnit};
use super::typed::{Read, Write};
use super::{AnchorKind, Nested, Owned, PrintScope, Staged, Unit, View};
use crate::diagnostic::{Diagnostic, Position};

/// Writes methods that pass their call on to `self.get()` or `self.get_mut()`.
macro_rules! forward {
    () => {};
    (fn $name:ident(&self $(, $input:ident: $ty:ty)*) $(-> $output:ty)?; $($rest:tt)*) => {
        fn $name(&self $(, $input: $ty)*) $(-> $output)? {
            self.get().$name($($input),*)
        }
        forward!($($rest)*);
    };
    (fn $name:ident(&mut self $(, $input:ident: $ty:ty)*) $(-> $output:ty)?; $($rest:tt)*) => {
        fn $name(&mut self $(, $input: $ty)*) $(-> $output)? {
            self.get_mut().$name($($input),*)
        }
        forward!($($rest)*);
    };
}

macro_rules! forward_unit {
    () => {
        forward! {
            fn anchor(&self) -> &str;
            fn print(&self, out: &mut String, scope: PrintScope);
            fn label(&self) -> Option<String>;
            fn position(&self) -> Option<Position>;
            fn nested(&mut self) -> Vec<&mut dyn Unit>;
            fn lend(&mut self, nested: &mut Nested);
            fn nested_at(&mut self, index: usize) -> Option<&mut dyn Unit>;
            fn retain_nested(&mut self, keep: &mut dyn FnMut() -> bool);
            fn after_nested(&mut self) -> Result<(), Diagnostic>;
            fn after_run(&mut self) -> Result<(), Diagnostic>;
            fn verify(&self) -> Result<(), Diagnostic>;
            fn verify_all(&mut self) -> Result<(), Diagnostic>;
            fn revision(&self) -> Option<u64>;
            fn id(&self) -> Option<u64>;
            fn size(&self) -> usize;
            fn data_bytes(&self) -> usize;
            fn scope(&self) -> Option<Box<dyn Any>>;
            fn classify_anchor(&self, anchor: &str) -> AnchorKind;
            fn check_nested_anchor(&self, anchor: &str) -> Result<(), Diagnostic>;
            fn path_to(&mut self, anchor: &str) -> Option<Vec<String>>;
        }
    };
}

macro_rules! forward_type {
    () => {
        forward! {
            fn __address(&self) -> Address;
            fn __any(&self) -> Option<&dyn Any>;
            fn __any_mut(&mut self) -> Option<&mut dyn Any>;
            fn __read(&self, request: &mut Read);
            fn __write(&mut self, request: &mut Write);
        }

        fn __to_send(&mut self) -> SendUnit<'_> {
            unreachable!("the wrapper is not `Send`")
        }
    };
}

impl Unit for Loan<'_> {
    forward_unit!();
}

impl Erase<Owned> for Loan<'_> {
    forward_type!();

    forward! {
        fn __is_staged(&self) -> bool;
        fn __advance(&mut self, next: Staged<'static>);
    }

    fn __erase(&self) -> Erased<'_> {
        Erased::Owned(self)
    }

    fn __erase_mut(&mut self) -> ErasedMut<'_> {
        ErasedMut::Owned(self)
    }

    fn __into_any(self: Box<Self>) -> Option<Box<dyn Any>> {
        match *self {
            Self::Boxed(view) => view.__into_any(),
            Self::Shared(_) | Self::Unique(_) => None,
        }
    }

    fn __into_unit<'a>(self) -> Box<dyn Unit + 'a>
    where
        Self: 'a,
    {
        Box::new(self)
    }
}

impl Unit<View> for Staged<'_> {
    forward_unit!();
}

impl Erase<View> for Staged<'_> {
    forward_type!();

    fn __erase(&self) -> Erased<'_> {
        Erased::View(Loan::Shared(self))
    }

    fn __erase_mut(&mut self) -> ErasedMut<'_> {
        ErasedMut::View(Loan::Unique(self))
    }

    fn __into_unit<'a>(self) -> Box<dyn Unit + 'a>
    where
        Self: 'a,
    {
        self.present
    }

    fn __is_staged(&self) -> bool {
        true
    }

    fn __advance(&mut self, next: Staged<'static>) {
        self.present = next.present;
    }
}
