//! The macro that makes every exported function.

/// Exports functions, and declares them in the header that their module stands for.
///
/// A signature names our own types. [`FromC`](super::FromC) and [`IntoC`](super::IntoC) give the C
/// type of each, and convert: `Op` is an `MlirOperation` that must not be null, and `Option<Op>`
/// one that may be. `items: Array<T> [count]` reads an array of that length. A panic in the body
/// ends the process, with the function's name.
macro_rules! export {
    ($(
        $(#[doc = $doc:expr])+
        fn $name:ident($($parameter:ident: $ty:ty $([$length:expr])?),* $(,)?) $(-> $result:ty)?
            = $body:expr;
    )*) => {
        $(
            $(#[doc = $doc])+
            #[unsafe(no_mangle)]
            unsafe extern "C" fn $name(
                $($parameter: <$ty as $crate::abi::FromC>::C),*
            ) $(-> <$result as $crate::abi::IntoC>::C)? {
                $crate::guard::guard(stringify!($name), || {
                    // SAFETY: C gives what the header asks for, and it lasts until the call ends.
                    $(let $parameter = unsafe { <$ty as $crate::abi::FromC>::from_c($parameter) };)*
                    $($(
                        let length = $length;
                        // SAFETY: the same, and this is the length that the header names.
                        let $parameter = unsafe { $parameter.with_length(length) };
                    )?)*
                    <_ as $crate::abi::IntoC>::into_c(std::convert::identity$(::<$result>)?($body))
                })
            }
        )*

        #[cfg(test)]
        const _: () = {
            use $crate::abi::declaration::{Function, Functions, declare};
            inventory::submit!(Functions {
                module: module_path!(),
                line: line!(),
                list: || vec![$(
                    Function {
                        name: stringify!($name),
                        docs: &[$($doc),+],
                        parameters: vec![
                            $(declare::<<$ty as $crate::abi::FromC>::C>(stringify!($parameter))),*
                        ],
                        // `void`, unless there is a result.
                        result: [$(declare::<<$result as $crate::abi::IntoC>::C>,)? declare::<()>][0],
                    }
                ),*],
            });
        };
    };
}

pub(crate) use export;
