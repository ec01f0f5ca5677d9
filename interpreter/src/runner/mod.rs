//! The host that stands in for `mlir-runner` and its libraries.

mod libm;
mod memrefs;
mod random;
mod stream;

use std::io::{self, Write};
use std::time::{SystemTime, UNIX_EPOCH};

use ir_core::diagnostic::Diagnostic;
use ir_core::ir::{FunctionType, IsolatedOp, Name, Type};
use smallvec::smallvec;

use crate::host::number_text;
use crate::{Data, Datum, FloatFormat, Host, Limits, Machine, Memory, Program, Result, Stop};
use random::Twister;
use stream::Stream;

/// A [`Host`] with the functions of `mlir-runner`'s libraries: printing, clocks, random numbers,
/// sorting and comparing. It also has `putchar` and the common functions of C's math library.
///
/// ```
/// use ir_interpreter::{Limits, Runner};
///
/// let module = ir_core::text::parse(
///     "func.func private @printF32(f32)
///      func.func @main() {
///        %x = arith.constant 2.5 : f32
///        call @printF32(%x) : (f32) -> ()
///        return
///      }",
/// )?;
/// let mut output = Vec::new();
/// Runner::new(&mut output, &mut std::io::stderr()).run(&module, "main", Limits::default())?;
/// assert_eq!(output, b"2.5");
/// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
/// ```
pub struct Runner<'a> {
    output: Stream<'a>,
    errors: &'a mut dyn Write,
    /// A program holds one by its place here. `None` once it is deleted.
    generators: Vec<Option<Twister>>,
}

impl<'a> Runner<'a> {
    /// A runner whose programs have these streams as standard output and standard error.
    pub fn new(output: &'a mut dyn Write, errors: &'a mut dyn Write) -> Self {
        Self { output: Stream::new(output), errors, generators: Vec::new() }
    }

    /// The same for output that someone watches, which is then written as soon as it is printed.
    #[must_use]
    pub fn unbuffered(mut self) -> Self {
        self.output.is_buffered = false;
        self
    }

    /// Calls a function that has no arguments, on zeroed memory, and prints each result on a line.
    ///
    /// As with `mlir-runner` on a pipe, the results come before the output that is still buffered.
    pub fn run(&mut self, ir: &IsolatedOp, entry: &str, limits: Limits) -> Result<(), Diagnostic> {
        let entry = entry.strip_prefix('@').unwrap_or(entry);
        let program = Program::new(ir);
        let names: Vec<_> = program.functions().map(Name::as_str).collect();
        let Some(signature) = program.signature(entry).filter(|_| names.contains(&entry)) else {
            let message = format!("cannot run @{entry}: no function of this name has a body");
            return Err(Diagnostic::error(message).suggest(entry, names));
        };
        if !signature.inputs.is_empty() {
            return Err(format!("cannot run @{entry}: an entry point takes no arguments").into());
        }
        let mut machine = Machine::new(&program, self).with_limits(limits).with_zeroed_memory();
        let lines = machine.call(entry, []).and_then(|results| {
            let line = |(value, &ty)| Ok(result_text(value, ty, machine.memory())? + "\n");
            results.iter().zip(&signature.results).map(line).collect::<Result<String>>()
        });
        self.output.finish(lines.as_deref().unwrap_or_default().as_bytes())?;
        lines.map(drop).map_err(Diagnostic::from)
    }

    /// Why the output could not be written, if that is what stopped a run.
    pub fn take_write_error(&mut self) -> Option<io::Error> {
        self.output.error.take()
    }

    /// Standard error is for remarks, whose loss ends no run.
    fn remark(&mut self, bytes: &[u8]) {
        _ = self.errors.write_all(bytes);
    }

    fn generator(&mut self, handle: &Datum) -> Result<&mut Option<Twister>> {
        let place = usize::try_from(handle.as_index()?).ok();
        let found = place.and_then(|place| self.generators.get_mut(place));
        found.filter(|it| it.is_some()).ok_or_else(|| Stop::undefined("no such random generator"))
    }

    fn twister(&mut self, handle: &Datum) -> Result<&mut Twister> {
        Ok(self.generator(handle)?.as_mut().expect("it is not deleted"))
    }
}

impl Host for Runner<'_> {
    fn call(
        &mut self,
        name: Name,
        signature: &FunctionType,
        arguments: &[Datum],
        memory: &mut Memory,
    ) -> Result<Data> {
        let plain = name.as_str().strip_prefix("_mlir_ciface_").unwrap_or(name.as_str());
        let now = || SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let misdeclared = || {
            let ty = Type::function(signature.inputs.clone(), signature.results.clone());
            Stop::cannot_run(format!("the library's @{name} does not have the type '{ty}'"))
        };
        // A number's bits mean what the library's type says, which must be as wide as the declared.
        let check = |declared: &[Type], width: Option<u32>| match declared {
            [ty] if ty.width() == width => Ok(()),
            _ => Err(misdeclared()),
        };
        let gives_64_bits =
            |value: Datum| check(&signature.results, Some(64)).map(|()| smallvec![value]);
        match (plain, arguments) {
            ("printOpen", []) => self.print("( ")?,
            ("printClose", []) => self.print(" )")?,
            ("printComma", []) => self.print(", ")?,
            ("printNewline", []) => self.print("\n")?,
            (
                "printI64" | "printU64" | "printF16" | "printBF16" | "printF32" | "printF64",
                [value],
            ) => {
                let ty = memrefs::type_named(&plain["print".len()..]).ok_or_else(misdeclared)?;
                check(&signature.inputs, ty.width())?;
                self.print_number(value, ty)?;
            }
            ("printString", [Datum::MemRef(text)]) if text.element().width() == Some(8) => {
                self.output.write(&memrefs::c_string(text, memory)?)?;
            }
            ("putchar", [code]) => {
                check(&signature.inputs, Some(32))?;
                let byte = code.bits().ok_or_else(|| code.mismatch("a printed character"))? as u8;
                self.output.write(&[byte])?;
                // Programs often declare it without the result, which they do not need.
                if !signature.results.is_empty() {
                    check(&signature.results, Some(32))?;
                    return Ok(smallvec![Datum::Bits(byte.into())]);
                }
            }
            ("printFlops", [flops]) => {
                check(&signature.inputs, Some(64))?;
                let flops = flops.bits().ok_or_else(|| flops.mismatch("a printed number"))?;
                self.remark(format!("{:.6} GFLOPS\n", f64::from_bits(flops) / 1e9).as_bytes());
            }
            ("rtclock", []) => return gives_64_bits(now().as_secs_f64().into()),
            ("nanoTime", []) => return gives_64_bits(Datum::Bits(now().as_nanos() as u64)),
            ("rtsrand", [seed]) => {
                self.generators.push(Some(Twister::new(seed.as_index()? as u32)));
                return Ok(smallvec![Datum::Bits(self.generators.len() as u64 - 1)]);
            }
            ("rtrand", [handle, most]) => {
                let most = most.as_index()? as u64;
                return gives_64_bits(Datum::Bits(self.twister(handle)?.up_to(most)));
            }
            ("rtdrand", [handle]) => *self.generator(handle)? = None,
            ("shuffle", [memref, handle]) => {
                memrefs::shuffle(memref.as_memref()?, self.twister(handle)?, memory)?;
            }
            (_, [count, memref]) if let Some(ty) = memrefs::suffix(plain, "stdSort") => {
                memrefs::sort(memref.as_memref()?, count.as_index()?, ty, memory)?;
            }
            (_, [actual, expected]) if let Some(ty) = memrefs::suffix(plain, "verifyMemRef") => {
                let mut report = Vec::new();
                let errors = memrefs::verify([actual, expected], ty, memory, &mut report)?;
                self.remark(&report);
                return gives_64_bits(Datum::index(errors));
            }
            (_, [value]) if let Some(request) = memrefs::Print::named(plain) => {
                request.write(value, signature.inputs[0], memory, &mut self.output)?;
            }
            _ if let Some(result) = libm::call(plain, signature, arguments) => {
                return Ok(smallvec![result]);
            }
            _ => {
                return Err(Stop::cannot_run(format!(
                    "the function @{name} has no body, and the runner has none of this name and type"
                )));
            }
        }
        Ok(Data::new())
    }

    fn print(&mut self, text: &str) -> Result<()> {
        self.output.write(text.as_bytes())
    }
}

/// A result of the entry point. `mlir-runner` takes only numbers, and prints floats as C's `%e`.
fn result_text(value: &Datum, ty: Type, memory: &Memory) -> Result<String> {
    match (value, FloatFormat::of(ty).and_then(|format| format.decode(value))) {
        (Datum::Poison, _) => Err(value.mismatch("the result")),
        (Datum::MemRef(memref), _) => {
            Ok(Datum::from(memory.read(memref)?).display(memref.element()).to_string())
        }
        (_, Some(number)) if number.is_nan() => Ok("nan".to_owned()),
        (_, Some(number)) if number.is_infinite() => Ok(number_text(value, ty)?.to_uppercase()),
        (_, Some(number)) => {
            let text = format!("{number:.6e}");
            let (digits, exponent) = text.split_once('e').expect("it has an exponent");
            Ok(format!("{digits}e{:+03}", exponent.parse::<i32>().expect("it is a number")))
        }
        _ => Ok(value.display(ty).to_string()),
    }
}
