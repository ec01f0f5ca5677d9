//! The notation that rules are written in: `name: shape if guard => replacement;`.
//!
//! | In a shape | Matches |
//! |---|---|
//! | `(AddI x y)`, `(SHIFT x y)` | An op of a kind, or of a set of [`Kinds`](super::Kinds) |
//! | `(sum @ AddI x y)` | The same, and names its term |
//! | `x`, `_` | Any term |
//! | `(= x)` | A term equal to an earlier one |
//! | `{x}` | A term whose [`Facts`](super::Facts) are worth asking for |
//! | `[0]`, `[-0.0]` | This number, alone or in every element |
//! | `[a]`, `[float a]` | Any such `&Int` or `Float` |
//!
//! | In a replacement | Makes |
//! |---|---|
//! | `x` | The term's value |
//! | `[a.wrapping_add(b)]` | A constant of the type that its place needs |
//! | `(AddI x y)` | An op with no flags |
//! | `({op} x y)` | An op like a term, or one of a computed kind or predicate |
//! | `{ … }` | Whatever the Rust code gives |
//!
//! A `?` in a guard or replacement declines.

macro_rules! rules {
    ($table:ident: $($name:ident: $shape:tt $(if $guard:expr)? => $replacement:tt;)*) => {
        #[allow(clippy::nonminimal_bool, unused_braces)]
        pub(super) const $table: &[super::Rule] = &[$(super::Rule {
            name: stringify!($name),
            shape: shape!($shape),
            apply: |site| {
                matching!(site, $shape, {
                    let attempt = || {
                        $(if !$guard { return None; })?
                        Some(replacement!($replacement))
                    };
                    if let found @ Some(_) = attempt() {
                        return found;
                    }
                });
                None
            },
        }),*];
    };
}

macro_rules! shape {
    (_) => { super::Shape::Any("_") };
    ($name:ident) => { super::Shape::Any(stringify!($name)) };
    ((= $name:ident)) => { shape!($name) };
    ({$name:ident}) => { super::Shape::Known(stringify!($name)) };
    ([$($number:tt)*]) => { shape!((Constant)) };
    (($name:ident @ $($op:tt)*)) => { shape!(($($op)*)) };
    (($kinds:ident $($operand:tt)*)) => {
        super::Shape::Op(super::Kinds::$kinds, &[$(shape!($operand)),*])
    };
}

/// Runs a block for each way in which a term has a shape.
macro_rules! matching {
    ($term:ident, _, $then:block) => {{ let _ = $term; $then }};
    ($term:ident, $name:ident, $then:block) => {{ let $name: &super::Term = $term; $then }};
    ($term:ident, (= $name:ident), $then:block) => { if $term.equals($name) $then };
    ($term:ident, {$name:ident}, $then:block) => { matching!($term, ($name @ INFORMATIVE), $then) };
    ($term:ident, [$name:ident], $then:block) => { if let Some($name) = $term.int() $then };
    ($term:ident, [float $name:ident], $then:block) => { if let Some($name) = $term.float() $then };
    ($term:ident, [$number:literal], $then:block) => { if $term.is($number) $then };
    ($term:ident, ($name:ident @ $($op:tt)*), $then:block) => {
        matching!($term, $name, { matching!($term, ($($op)*), $then) })
    };
    ($term:ident, ($kinds:ident $($operand:tt)*), $then:block) => {
        if super::Kinds::$kinds.contains($term.kind) {
            matching!(@operands $term, [$($operand)*], $then)
        }
    };
    (@operands $term:ident, [], $then:block) => { $then };
    (@operands $term:ident, [$a:tt], $then:block) => { matching!(@at $term, 0, $a, $then) };
    (@operands $term:ident, [$a:tt $b:tt], $then:block) => {
        for first in 0..1 + usize::from($term.commutes()) {
            matching!(@at $term, first, $a, { matching!(@at $term, 1 - first, $b, $then) })
        }
    };
    (@operands $term:ident, [$a:tt $b:tt $c:tt], $then:block) => {
        matching!(@at $term, 0, $a, { matching!(@at $term, 1, $b, { matching!(@at $term, 2, $c, $then) }) })
    };
    (@at $term:ident, $index:expr, $shape:tt, $then:block) => {{
        let operand = &$term.operand($index);
        matching!(operand, $shape, $then)
    }};
}

macro_rules! replacement {
    ($term:ident) => { super::Replacement::from($term) };
    ([$number:expr]) => { super::Replacement::Number($number.into()) };
    ($code:block) => { super::Replacement::from($code) };
    (($kind:ident $($operand:tt)*)) => { replacement!(({super::Kind::$kind} $($operand)*)) };
    (({$head:expr} $($operand:tt)*)) => {
        super::Replacement::Op($head.into(), vec![$(replacement!($operand)),*])
    };
}
