//! IRs that are not owned, `Send` trees: borrowed tables, an arena, `Rc` nodes and handles.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, Barrier};

use ir_core::diagnostic::Diagnostic;
use ir_core::pass::*;

use crate::toy::{log_of, manager};

fn run<Shape>(pipeline: &str, root: &mut impl Unit<Shape>, flags: &[&str]) -> String {
    log_of(&mut manager(pipeline.parse().unwrap(), flags).unwrap(), root)
}

/// The dumps without their headers.
fn bodies(log: &str) -> Vec<&str> {
    log.lines().filter(|line| !line.is_empty() && !line.starts_with("//")).collect()
}

mod tables {
    use super::*;

    struct Module {
        types: Vec<&'static str>,
        functions: Vec<Vec<usize>>,
    }

    #[derive(View)]
    struct Function<'a> {
        uses: &'a mut Vec<usize>,
        types: &'a [&'static str],
    }

    impl Module {
        fn views(&mut self) -> Vec<Function<'_>> {
            self.functions.iter_mut().map(|uses| Function { uses, types: &self.types }).collect()
        }
    }

    impl Unit for Module {
        fn anchor(&self) -> &str {
            "module"
        }

        fn lend(&mut self, nested: &mut Nested) {
            nested.all(&mut self.views());
        }

        fn print(&self, out: &mut String, _: PrintScope) {
            *out += &format!("{:?}", self.functions);
        }
    }

    impl Unit<View> for Function<'_> {
        fn anchor(&self) -> &str {
            "function"
        }

        fn print(&self, out: &mut String, _: PrintScope) {
            out.extend(self.uses.iter().map(|&ty| *self.types.get(ty).unwrap_or(&"?")));
        }

        fn id(&self) -> Option<u64> {
            Some(self.uses.as_ptr().addr() as u64)
        }

        fn revision(&self) -> Option<u64> {
            Some(self.uses.len() as u64)
        }

        fn verify(&self) -> PassResult {
            let is_valid = self.uses.iter().all(|&ty| ty < self.types.len());
            if is_valid { Ok(()) } else { Err("no such type".into()) }
        }
    }

    fn module() -> Module {
        Module { types: vec!["void", "f32", "u32"], functions: vec![vec![0, 1], vec![2, 0, 2]] }
    }

    struct VoidIndex(usize);

    impl Analysis for VoidIndex {
        type Unit = Module;

        fn compute(module: &Module, _: &mut Analyses) -> Result<Self, Diagnostic> {
            Ok(Self(module.types.iter().position(|&ty| ty == "void").ok_or("no void")?))
        }
    }

    #[derive(Pass)]
    #[pass(unit = Function<'_>, anchor = "function")]
    struct DropVoid;

    impl Run for DropVoid {
        fn parent_analyses(&self) -> Vec<AnalysisKey> {
            vec![AnalysisKey::of::<VoidIndex>()]
        }

        fn run(&mut self, function: &mut Function, cx: &mut PassContext) -> PassResult {
            let void = cx.parent_analysis::<VoidIndex>()?;
            function.uses.retain(|&ty| ty != void.0);
            Ok(())
        }
    }

    #[derive(Pass)]
    #[pass(unit = Function<'_>, accepts = |function| function.uses.len() > 2)]
    struct SpoilLong;

    impl Run for SpoilLong {
        fn run(&mut self, function: &mut Function, _: &mut PassContext) -> PassResult {
            function.uses.push(9);
            Ok(())
        }
    }

    #[derive(Pass)]
    #[pass(unit = Function<'_>)]
    struct Meet;

    impl Run for Meet {
        fn run(&mut self, _: &mut Function, cx: &mut PassContext) -> PassResult {
            cx.session::<Barrier>()?.wait();
            Ok(())
        }
    }

    #[derive(Pass)]
    #[pass(unit = Module)]
    struct LastOnly;

    impl Run for LastOnly {
        fn run(&mut self, module: &mut Module, cx: &mut PassContext) -> PassResult {
            cx.analysis::<VoidIndex>(module)?;
            let plan = &mut Plan::new("function(drop-void)".parse()?);
            cx.run_pipeline_on_lent(plan, |nested| nested.all(module.views().last_mut()))
        }
    }

    #[test]
    fn functions_print_with_their_modules_tables() {
        let log = run("module(function(drop-void))", &mut module(), &["--mlir-print-ir-after-all"]);
        assert_eq!(bodies(&log), ["f32", "u32u32"]);
    }

    #[test]
    fn functions_verify_with_them_and_a_predicate_chooses() {
        let mut module = module();
        let log = run("module(any(spoil-long))", &mut module, &[]);
        assert!(
            log.contains("=> pass 'spoil-long' left invalid IR in 'function': no such"),
            "{log}"
        );
        assert_eq!(module.functions, [vec![0, 1], vec![2, 0, 2, 9]]);
    }

    struct LastType(&'static str);

    impl Analysis for LastType {
        type Unit = Function<'static>;

        fn compute(function: &Function, _: &mut Analyses) -> Result<Self, Diagnostic> {
            Ok(Self(function.types[function.uses[function.uses.len() - 1]]))
        }
    }

    #[derive(Pass)]
    #[pass(unit = Function<'_>)]
    struct SayLastType;

    impl Run for SayLastType {
        fn run(&mut self, function: &mut Function, cx: &mut PassContext) -> PassResult {
            let last = cx.analysis::<LastType>(function)?;
            cx.print(format!("{} ", last.0));
            Ok(())
        }
    }

    #[derive(Pass)]
    #[pass(unit = Module)]
    struct WidenFloats;

    impl Run for WidenFloats {
        fn run(&mut self, module: &mut Module, _: &mut PassContext) -> PassResult {
            module.types[1] = "f64";
            Ok(())
        }
    }

    #[test]
    fn a_change_to_the_tables_drops_the_analyses_of_the_views() {
        let pipeline = "module(function(say-last-type),widen-floats,function(say-last-type))";
        assert_eq!(run(pipeline, &mut module(), &[]), "f32 u32 f64 u32 ");
    }

    #[test]
    fn views_run_in_parallel() {
        let mut manager = manager("module(function(meet))".parse().unwrap(), &[]).unwrap();
        manager.set_session(Arc::new(Barrier::new(2)));
        assert_eq!(log_of(&mut manager, &mut module()), "");
    }

    #[test]
    fn the_root_can_be_seen_between_passes_on_views() {
        let flags = ["--mlir-print-ir-after-all", "--mlir-print-ir-module-scope"];
        let log = run("module(function(drop-void))", &mut module(), &flags);
        assert_eq!(bodies(&log), ["[[1], [2, 0, 2]]", "[[1], [2, 2]]"]);
    }

    #[test]
    fn a_pass_runs_a_pipeline_on_views_that_it_chooses() {
        let mut module = module();
        assert_eq!(run("module(last-only)", &mut module, &[]), "");
        assert_eq!(module.functions, [vec![0, 1], vec![2, 2]]);
    }

    #[test]
    fn an_instrument_looks_inside_a_view() {
        struct Lengths;
        impl Instrument for Lengths {
            fn after_pass(&self, _: &dyn DynPass, unit: &dyn Unit, event: &mut Event) {
                let length = unit.inspect::<Function, _>(|function| function.uses.len());
                event.emit(Output::Stdout(format!("{length:?} ")));
            }
        }
        let mut manager = manager("module(function(drop-void),last-only)".parse().unwrap(), &[]);
        let log = log_of(manager.as_mut().unwrap().add_instrument(Lengths), &mut module());
        assert_eq!(log, "Some(1) Some(2) Some(2) None ");
    }
}

mod arena {
    use super::*;

    /// Not `Sync`, and invariant in its lifetime, as a compiler's context is.
    struct Context<'ir> {
        spare_words: RefCell<Vec<&'ir str>>,
    }

    #[derive(View)]
    struct Crate<'a, 'ir> {
        bodies: Vec<Vec<&'ir str>>,
        context: &'a Context<'ir>,
    }

    #[derive(View)]
    struct Body<'ir, 'a> {
        words: &'a mut Vec<&'ir str>,
        context: &'a Context<'ir>,
    }

    impl Unit<View> for Crate<'_, '_> {
        fn anchor(&self) -> &str {
            "crate"
        }

        fn lend(&mut self, nested: &mut Nested) {
            for words in &mut self.bodies {
                nested.one(&mut Body { words, context: self.context });
            }
        }

        fn print(&self, out: &mut String, _: PrintScope) {
            *out += &format!("{:?}", self.bodies);
        }
    }

    impl Unit<View> for Body<'_, '_> {
        fn anchor(&self) -> &str {
            "body"
        }

        fn print(&self, out: &mut String, _: PrintScope) {
            *out += &self.words.join(" ");
        }
    }

    struct Longest(usize);

    impl Analysis for Longest {
        type Unit = Crate<'static, 'static>;

        fn compute(krate: &Crate, _: &mut Analyses) -> Result<Self, Diagnostic> {
            Ok(Self(krate.bodies.iter().map(Vec::len).max().unwrap_or(0)))
        }
    }

    struct Length(usize);

    impl Analysis for Length {
        type Unit = Body<'static, 'static>;

        fn compute(body: &Body, _: &mut Analyses) -> Result<Self, Diagnostic> {
            Ok(Self(body.words.len()))
        }
    }

    #[derive(Pass)]
    #[pass(unit = Body<'_, '_>)]
    struct PadOnce;

    impl Run for PadOnce {
        fn parent_analyses(&self) -> Vec<AnalysisKey> {
            vec![AnalysisKey::of::<Longest>()]
        }

        fn run(&mut self, body: &mut Body, cx: &mut PassContext) -> PassResult {
            if cx.analysis::<Length>(body)?.0 < cx.parent_analysis::<Longest>()?.0 {
                body.words.extend(body.context.spare_words.borrow_mut().pop());
            } else {
                cx.mark_unchanged();
            }
            Ok(())
        }
    }

    #[test]
    fn passes_borrow_from_the_arena_and_run_to_a_fixed_point() {
        let source = String::from("a b c;x;1 2 3 4");
        let mut lines: Vec<Vec<&str>> =
            source.split(';').map(|it| it.split(' ').collect()).collect();
        let context = Context { spare_words: RefCell::new(lines.pop().unwrap()) };
        let mut krate = Crate { bodies: lines, context: &context };
        let pipeline = "crate(body(composite-fixed-point-pass{pipeline=pad-once},print-ir))";
        assert_eq!(bodies(&run(pipeline, &mut krate, &[])), ["a b c", "x 4 3"]);
        assert_eq!(*context.spare_words.borrow(), ["1", "2"]);
    }
}

mod shared {
    use super::*;

    #[derive(View)]
    struct Cell {
        value: Rc<RefCell<i32>>,
        inner: Vec<Cell>,
        /// Owned, so these can run in parallel though their parent stays on its thread.
        owned: Vec<crate::toy::Node>,
    }

    impl Unit<View> for Cell {
        fn anchor(&self) -> &str {
            "cell"
        }

        fn lend(&mut self, nested: &mut Nested) {
            self.inner.iter_mut().for_each(|cell| nested.one(cell));
            nested.all(&mut self.owned);
        }

        fn print(&self, out: &mut String, _: PrintScope) {
            *out += &self.value.borrow().to_string();
        }
    }

    #[derive(Pass)]
    #[pass(unit = Cell, anchor = "cell")]
    struct Bump;

    impl Run for Bump {
        fn run(&mut self, cell: &mut Cell, _: &mut PassContext) -> PassResult {
            *cell.value.borrow_mut() += 1;
            Ok(())
        }
    }

    fn cell(text: &str) -> Cell {
        let value = Rc::new(RefCell::new(text.parse().unwrap()));
        let leaf = || Cell { value: value.clone(), inner: Vec::new(), owned: Vec::new() };
        Cell { inner: vec![leaf(), leaf()], owned: crate::toy::abc().children, ..leaf() }
    }

    #[test]
    fn every_instrument_works_on_rc_nodes() {
        let flags = ["--mlir-print-ir-after=bump", "--mlir-timing", "--mlir-pass-statistics"];
        let log = run("cell(bump,cell(bump),func(print-ir))", &mut cell("0"), &flags);
        assert_eq!(bodies(&log)[..6], ["1", "2", "3", "a = 1", "b = 2", "c = 3"]);
        assert!(log.contains("'cell' Pipeline") && log.contains("Pass statistics"), "{log}");

        let mut root = cell("0");
        run("cell(bump,cell(bump))", &mut root, &["--pass-bisect-limit=2"]);
        assert_eq!(*root.value.borrow(), 2);
    }

    #[test]
    fn a_pass_is_tested_in_one_call() {
        ir_core::testing::check_with(cell, "4", Bump, "5");
    }

    #[test]
    fn a_reproducer_replays_with_the_hosts_parser() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("crash.txt");
        let flag = format!("--mlir-pass-pipeline-crash-reproducer={}", file.display());
        let pipeline = r#"cell(bump,print-ir{label="a\b{-#"},cell(meet))"#;
        let log = run(pipeline, &mut cell("7"), &[&flag]);
        assert!(log.contains("wrote a reproducer") && !log.contains("--run-reproducer"), "{log}");

        for line_end in ["\n", "\r\n"] {
            let text = std::fs::read_to_string(&file).unwrap().replace('\n', line_end);
            let replay = Replay::parse(&text).unwrap();
            let mut manager = PassManager::new(Pipeline::any());
            replay.apply(&mut manager).unwrap();
            let again = log_of(&mut manager, &mut cell(replay.input.trim()));
            assert!(
                again.contains("a\\b{-# //----- //\n8\n") && again.contains("=> pass"),
                "{again}"
            );
        }
        assert!(Replay::parse("7").is_err());
    }
}

mod handles {
    use super::*;

    #[derive(View)]
    struct Context<'engine> {
        suffix: &'engine str,
        functions: Vec<String>,
    }

    #[derive(View)]
    struct Function<'a, 'engine>(&'a mut Context<'engine>, usize);

    impl Unit<View> for Context<'_> {
        fn anchor(&self) -> &str {
            "context"
        }

        fn lend(&mut self, nested: &mut Nested) {
            (0..self.functions.len()).for_each(|id| nested.one(&mut Function(self, id)));
        }

        fn print(&self, out: &mut String, _: PrintScope) {
            *out += &self.functions.join(";");
        }
    }

    impl Unit<View> for Function<'_, '_> {
        fn anchor(&self) -> &str {
            "function"
        }

        fn print(&self, out: &mut String, _: PrintScope) {
            *out += &self.0.functions[self.1];
        }
    }

    #[derive(Pass)]
    #[pass(unit = Function<'_, '_>)]
    struct Outline;

    impl Run for Outline {
        fn run(&mut self, Function(context, id): &mut Function, _: &mut PassContext) -> PassResult {
            context.functions.push(format!("{}{}", context.functions[*id], context.suffix));
            Ok(())
        }
    }

    #[test]
    fn a_function_pass_reaches_the_whole_context_with_any_schedule() {
        let suffix = String::from(".cold");
        for flags in [&[][..], &["--mlir-print-ir-after-all", "--mlir-print-ir-module-scope"]] {
            let mut context = Context { suffix: &suffix, functions: vec!["f".into(), "g".into()] };
            run("context(function(outline))", &mut context, flags);
            assert_eq!(context.functions, ["f", "g", "f.cold", "g.cold"]);
        }
    }

    #[test]
    fn a_pass_for_another_view_is_refused() {
        let mut context = Context { suffix: "", functions: vec!["f".into()] };
        let log = run("context(function(drop-void))", &mut context, &[]);
        assert!(log.starts_with("error: pass 'drop-void' cannot run on 'function'"), "{log}");
    }
}
