//! The passes that these tests share, on a unit that only records what ran on it.

use std::num::NonZero;
use std::path::PathBuf;

use ir_core::pass::{Anchor, OptionText, PassList, PrintScope, Printed};
use ir_core::prelude::*;

pub(crate) struct Node {
    pub(crate) anchor: &'static str,
    pub(crate) log: Vec<String>,
}

impl Unit for Node {
    fn anchor(&self) -> &str {
        self.anchor
    }

    fn print(&self, out: &mut String, _: PrintScope) {
        *out += &self.log.join("\n");
    }
}

pub(crate) struct Function;

impl Anchor for Function {
    const NAME: &'static str = "function";
}

/// Implements `Run` for passes whose work does not matter.
macro_rules! idle {
    ($($pass:ty),*) => {$(
        impl ir_core::pass::Run for $pass {
            fn run(
                &mut self,
                _: &mut Self::Unit,
                _: &mut ir_core::pass::PassContext,
            ) -> ir_core::pass::PassResult {
                Ok(())
            }
        }
    )*};
}

/// Removes what
/// is dead.
///
/// It runs on anything.
#[derive(Pass)]
#[pass(unit = Node)]
pub(crate) struct DropDead;

/// Turns multiplications into shifts.
#[derive(Pass)]
#[pass(argument = "reduce", anchor = Function, unit = Node)]
pub(crate) struct StrengthReduce {
    /// Largest shift to emit.
    #[option(default = 16, validate = 1..=64)]
    pub(crate) max_shift: u32,
    /// Which multiplications qualify.
    #[option]
    pub(crate) mode: Mode,
    /// Functions to leave alone.
    #[option]
    pub(crate) skip: Vec<String>,
    /// Multiplications replaced.
    #[statistic]
    pub(crate) replaced: Counter,
}

#[derive(OptionValue, Clone, Debug, Default, PartialEq)]
pub(crate) enum Mode {
    /// Only where it cannot overflow.
    #[default]
    Safe,
    VeryFast,
    #[option(name = "1d | 2d")]
    Odd,
}

#[derive(OptionValue, Clone, Debug, PartialEq)]
pub(crate) struct Tile {
    /// Elements in a row.
    #[option(default = 8, validate = 1..)]
    pub(crate) width: u16,
    pub(crate) tags: Vec<String>,
}

#[derive(Pass, Clone, Debug, PartialEq)]
#[pass(unit = Node)]
pub(crate) struct Knobs {
    #[option]
    pub(crate) flag: bool,
    #[option(omit_default)]
    pub(crate) int: i64,
    #[option(omit_default)]
    pub(crate) wide: u128,
    #[option(omit_default)]
    pub(crate) float: f64,
    #[option(omit_default)]
    pub(crate) text: String,
    #[option(omit_default, default = "out.txt")]
    pub(crate) path: PathBuf,
    #[option(omit_default, default = Some(3))]
    pub(crate) limit: Option<u8>,
    #[option]
    pub(crate) label: Option<String>,
    #[option(omit_default, default = vec![1, 2])]
    pub(crate) sizes: Vec<i32>,
    #[option]
    pub(crate) words: Vec<String>,
    #[option]
    pub(crate) grid: Vec<Vec<String>>,
    #[option]
    pub(crate) modes: Vec<Mode>,
    #[option(omit_default)]
    pub(crate) tile: Tile,
    #[option]
    pub(crate) tiles: Option<Vec<Tile>>,
    #[option]
    pub(crate) small: Option<f32>,
    #[option]
    pub(crate) letter: Option<char>,
    #[option]
    pub(crate) lanes: Option<NonZero<u8>>,
    #[option(omit_default)]
    pub(crate) verbose: Level,
}

/// An option value by hand, written as stars. Naming the option again adds to it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Level(pub(crate) usize);

impl OptionValue for Level {
    fn type_name() -> String {
        "stars".into()
    }

    fn parse(text: OptionText<'_>) -> Result<Self, Diagnostic> {
        let stars = text.unquoted();
        if stars.chars().all(|c| c == '*') {
            Ok(Self(stars.len()))
        } else {
            Err(text.expected("stars"))
        }
    }

    fn print(&self) -> Printed {
        Printed::word("*".repeat(self.0))
    }

    fn implied() -> Option<Self> {
        Some(Self(1))
    }

    fn accumulate(&mut self, later: Self) -> Option<Self> {
        self.0 += later.0;
        None
    }
}

#[derive(Pass)]
#[pass(unit = Node)]
pub(crate) struct Repeat {
    #[option(default = "drop-dead")]
    pub(crate) body: PassList,
    #[option]
    pub(crate) each: Vec<Pipeline>,
}

#[derive(Pass)]
#[pass(unit = Node)]
pub(crate) struct Rename {
    #[option(required, name = "to", validate = lowercase)]
    target: String,
    #[option(validate = |count| if count % 2 == 0 { Ok(()) } else { Err("it must be even") })]
    r#box: u32,
}

fn lowercase(name: &str) -> Result<(), String> {
    if name == name.to_lowercase() { Ok(()) } else { Err(format!("'{name}' has capitals")) }
}

/// Cleans up.
#[derive(NamedPipeline)]
pub(crate) struct Tidy {
    /// How often.
    #[option(default = 1)]
    pub(crate) rounds: u8,
}

impl Build for Tidy {
    fn build(&self, pipeline: &mut Pipeline) -> PassResult {
        (0..self.rounds).try_for_each(|_| pipeline.append("drop-dead").map(drop))
    }
}

#[derive(NamedPipeline)]
#[pipeline(anchor = Function)]
pub(crate) struct Lower;

impl Build for Lower {
    fn build(&self, pipeline: &mut Pipeline) -> PassResult {
        pipeline.add(StrengthReduce::default())?.add(Tidy::default())?;
        Ok(())
    }
}

#[derive(Pass)]
#[pass(unit = Node)]
pub(crate) struct Widen<T: OptionValue + Default, const LANES: usize> {
    #[option]
    fill: T,
}

ir_core::register_pass!(Widen<u8, 4>, "widen-4");
ir_core::register_pass!(Widen<String, 8>, "widen-8");

idle!(DropDead, StrengthReduce, Knobs, Repeat, Rename, Widen<u8, 4>, Widen<String, 8>);
