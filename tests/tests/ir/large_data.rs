//! Large dense data goes with the last op that has it.

use std::num::NonZero;
use std::sync::{Arc, Mutex};

use ir_core::ir::{DataScope, DenseElements, Int, interned_bytes};
use ir_core::pass::{InitContext, Threads, parallel_map};
use ir_core::prelude::*;

use super::{parse, try_parse};

const COUNT: i64 = 4096;
const TYPE: &str = "tensor<4096xi32>";
const BYTES: i64 = 4 * COUNT;

/// Numbers that no other seed gives. Each test has its own, since equal data is shared.
fn numbers(seed: i64) -> Vec<i64> {
    (0..COUNT).map(|index| seed * COUNT + index).collect()
}

fn dense(seed: i64) -> String {
    format!("dense<{:?}> : {TYPE}", numbers(seed))
}

fn build(seed: i64) -> Attribute {
    let values = numbers(seed).into_iter().map(|number| Int::from_i64(32, number));
    DenseElements::new(TYPE.parse().unwrap(), values).unwrap().into()
}

fn read(attribute: Attribute) -> Vec<i64> {
    attribute.as_dense_elements().unwrap().values().map(|it| it.as_i64().unwrap()).collect()
}

fn is_freed(attribute: Attribute) -> bool {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| attribute.retain())).is_err()
}

/// What stays allocated of one request, on average.
fn kept_per_request(first_seed: i64, mut request: impl FnMut(i64) + Send) -> i64 {
    const REQUESTS: i64 = 16;
    // The counter is the thread's own, so the work must stay on one.
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| {
        request(first_seed);
        let serve = || (1..=REQUESTS).for_each(|number| request(first_seed + number));
        allocation_counter::measure(serve).bytes_current / REQUESTS
    })
}

fn manager(pipeline: &str) -> PassManager {
    PassManager::new(pipeline.parse().unwrap())
}

#[test]
fn data_goes_with_its_module_or_its_refused_text_wherever_it_is() {
    let places = [
        r#""t.op"() {a = DENSE} : () -> ()"#,
        r#""t.op"() {a = [{b = [1, DENSE]}]} : () -> ()"#,
        r#""t.op"() <{a = DENSE}> : () -> ()"#,
        r#""t.op"() <DENSE> : () -> ()"#,
        r#""t.op"() {a = array<i32: LIST>} : () -> ()"#,
        r#""t.op"() {a = [LIST]} : () -> ()"#,
        r#""t.op"() <{a = [[FLOATS], STRINGS]}> : () -> ()"#,
        r#""t.op"() {a = sparse<[LIST], [LIST]> : tensor<99999999xi32>} : () -> ()"#,
        r#""t.op"() {a = dense<STRINGS> : tensor<4096x!t.string>} : () -> ()"#,
        r#""t.op"() : () -> tensor<1xi1, DENSE>"#,
        r#""t.op"() ({ ^entry(%a: tensor<1xi1, DENSE>): }) : () -> ()"#,
        r#""t.op"() : () -> () loc(fused<DENSE>["a", "b"])"#,
        r#"#a = DENSE "t.op"() {a = #t.wrapper<#a>} : () -> ()"#,
        r#""t.op"() {a = "LIST", b = ["LIST" : i8]} : () -> ()"#,
        r#""t.op"() {a = #t.list<LIST>} : () -> !t.list<@symbol, LIST>"#,
        r#"func.func private @f() attributes {t.a = DENSE}"#,
        r#"func.func @f() { %a = arith.constant DENSE  return }"#,
        r#""t.op"() {a = dense_resource<a> : tensor<1xi8>} : () -> ()
           {-# dialect_resources: { builtin: { a: "0x01000000HEX" } } #-}"#,
    ];
    for (index, place) in (0..).zip(places) {
        let kept = kept_per_request(1000 + 20 * index, |seed| {
            let strings: Vec<_> = numbers(seed).iter().map(i64::to_string).collect();
            let text = (place.replace("DENSE", &dense(seed)))
                .replace("LIST", &strings.join(", "))
                .replace("FLOATS", &(strings.join(".0 : f32, ") + ".0 : f32"))
                .replace("STRINGS", &format!("{strings:?}"))
                .replace("HEX", &strings.concat());
            let copy = parse(&text).clone();
            assert!(copy.to_string().len() as i64 > BYTES || place.contains("loc("), "{place}");
            drop(copy);
            assert!(try_parse(&(text + " oops")).is_err());
        });
        assert!(kept < BYTES / 2, "{kept} bytes stay of {place}");
    }
}

#[test]
fn a_long_array_is_like_a_short_one() {
    let pairs = [
        ["1", "-2"],
        ["1 : i7", "-64 : i7"],
        ["200 : ui8", "0 : ui8"],
        ["1 : ui1", "0 : ui1"],
        ["0 : i0", "0 : i0"],
        ["-1 : index", "7 : index"],
        ["-1 : i200", "7 : i200"],
        ["true", "false"],
        ["1.5", "0x7FF0000000000000 : f64"],
        ["-0.0 : f80", "2.5 : f80"],
        ["1.0 : f4E2M1FN", "-6.0 : f4E2M1FN"],
        ["1.0 : tf32", "-6.0 : tf32"],
        [r#""""#, r#""]\FF""#],
        [r#""a" : none"#, r#""a""#],
        [r#""a" : i8"#, r#""a""#],
        ["1", "1 : i32"],
    ];
    for pair in pairs.map(|pair| pair.join(", ")) {
        let short: Attribute = format!("[{pair}]").parse().unwrap();
        let long: Attribute = format!("[{}]", [&*pair; 100].join(", ")).parse().unwrap();
        let printed = short.to_string();
        let printed = [&printed[1..printed.len() - 1]; 100].join(", ");
        assert_eq!(long.to_string(), format!("[{printed}]"));
        let items = short.as_array().unwrap().repeat(100);
        assert_eq!(long.as_array().unwrap(), items, "{pair}");
        assert_eq!(long, Attribute::array(items), "{pair}");
    }
}

#[test]
fn a_long_array_stays_once_it_is_borrowed_for_ever() {
    let [asked, unasked] = [13, 14].map(numbers);
    let module = parse(&format!("module attributes {{t.a = {asked:?}, t.b = {unasked:?}}} {{}}"));
    let [first, second] = ["t.a", "t.b"].map(|key| module.attribute(module.root(), key).unwrap());
    let items = first.as_array().unwrap();
    drop(module);
    assert!(items.iter().map(|item| item.as_i64().unwrap()).eq(asked));
    assert!(!is_freed(first) && is_freed(second));
}

#[test]
fn a_location_holds_its_data() {
    let module = parse(&format!(r#"module {{}} loc(fused<{}>["a", "b"])"#, dense(1)));
    assert!(!is_freed(module.location(module.root()).to_attribute()));
}

fn doubling(seed: i64) -> String {
    format!(
        "func.func @f() -> {TYPE} {{
           %once = arith.constant {}
           %twice = arith.addi %once, %once : {TYPE}
           return %twice : {TYPE}
         }}",
        dense(seed)
    )
}

#[test]
fn folded_data_goes_too() {
    let mut manager = manager("builtin.module(func.func(sccp,canonicalize,cse))");
    let kept = kept_per_request(100, |seed| {
        let mut module = parse(&doubling(seed));
        manager.run(&mut module).unwrap();
        assert!(!module.to_string().contains("addi"));
    });
    assert!(kept < BYTES / 2, "{kept} bytes stay");
}

#[test]
fn a_chain_of_folds_does_not_hold_each_step() {
    const STEPS: i64 = 100;
    let step = |it| format!("%v{} = arith.addi %v{it}, %v0 : {TYPE}\n", it + 1);
    let steps: String = (0..STEPS).map(step).collect();
    let mut module = parse(&format!(
        "func.func @f() -> {TYPE} {{ %v0 = arith.constant {} {steps} return %v{STEPS} : {TYPE} }}",
        dense(10)
    ));
    let mut manager = manager("builtin.module(func.func(canonicalize))");
    manager.set_threads(Threads::none().unwrap());
    manager.run(&mut parse(&doubling(11))).unwrap();
    let peak = allocation_counter::measure(|| manager.run(&mut module).unwrap()).bytes_max as i64;
    assert!(peak < STEPS * BYTES / 3, "{peak} bytes");
    let function = module.isolated_ops().next().unwrap().1;
    let sum = function.attribute(super::find(function, "arith.constant"), "value").unwrap();
    assert!(read(sum).into_iter().eq(numbers(10).into_iter().map(|it| it * (STEPS + 1))));
}

#[test]
fn a_long_string_stays_once_it_is_borrowed_for_ever() {
    let [asked, unasked] = ["asked ", "unasked "].map(|word| word.repeat(1000));
    let module =
        parse(&format!(r#"module attributes {{t.a = "{asked}", t.b = "{unasked}"}} {{}}"#));
    let [first, second] = ["t.a", "t.b"].map(|key| module.attribute(module.root(), key).unwrap());
    let name = first.as_string().unwrap();
    drop(module);
    assert_eq!(name.as_str(), asked);
    assert!(!is_freed(first) && is_freed(second));
    assert_eq!(Attribute::string(&*unasked), second);
    assert_eq!(second.as_string().unwrap().as_str(), unasked);
}

/// Gives its unit other weights on each run.
#[derive(Pass)]
struct Retrain {
    runs: i64,
}

impl Run for Retrain {
    fn run(&mut self, ir: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        let old = ir.attribute(ir.root(), "t.weights");
        self.runs += 1;
        ir.set_attribute(ir.root(), "t.weights", build(200 + self.runs));
        assert!(old.is_none_or(|old| read(old) == numbers(199 + self.runs)));
        Ok(())
    }
}

#[test]
fn a_module_that_lives_on_lets_go_of_what_was_replaced() {
    let mut manager = manager("builtin.module(retrain)");
    let mut module = parse("module {}");
    let kept = kept_per_request(0, |_| manager.run(&mut module).unwrap());
    assert!(kept < BYTES / 2, "{kept} bytes stay");
    assert_eq!(read(module.attribute(module.root(), "t.weights").unwrap()), numbers(217));
}

#[test]
#[should_panic(expected = "keep what `Attribute::retain` gives")]
fn an_attribute_outlives_its_module_only_while_it_is_retained() {
    let module = parse(&format!("module attributes {{t.a = {}}} {{}}", dense(2)));
    let attribute = module.attribute(module.root(), "t.a").unwrap();
    let retained = attribute.retain();
    drop(module);
    assert!(!is_freed(attribute));
    drop(retained);
    read(attribute);
}

#[test]
fn an_attribute_may_move_to_another_module() {
    let source = parse(&format!("module attributes {{t.a = {}}} {{}}", dense(3)));
    let mut target = parse("module {}");
    target.set_attributes(target.root(), source.attributes(source.root()));
    drop(source);
    assert_eq!(read(target.attribute(target.root(), "t.a").unwrap()), numbers(3));
}

#[test]
fn what_is_made_outside_any_scope_stays() {
    let module = parse(&format!("module attributes {{t.a = [{}, {}]}} {{}}", dense(4), dense(5)));
    let built = build(4);
    let parsed: Attribute = dense(5).parse().unwrap();
    let total = interned_bytes();
    build(6);
    assert!(interned_bytes() >= total + BYTES as usize);
    drop(module);
    assert_eq!([built, parsed].map(read), [4, 5].map(numbers));
}

#[test]
fn a_scope_is_its_own_threads_and_freed_data_can_come_back() {
    let scope = DataScope::open();
    let inside = build(7);
    let elsewhere = std::thread::spawn(|| build(8)).join().unwrap();
    drop(scope);
    assert!(is_freed(inside) && !is_freed(elsewhere));
    assert_eq!(build(7), inside);
    assert_eq!(read(inside), numbers(7));
}

/// Remembers attributes that no op has.
#[derive(Pass)]
struct Remember {
    initial: Option<Attribute>,
    made: Arc<Mutex<Vec<Attribute>>>,
}

impl Run for Remember {
    fn initialize(&mut self, _: &mut InitContext) -> PassResult {
        self.initial = Some(build(9));
        Ok(())
    }

    fn run(&mut self, _: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        assert_eq!(read(self.initial.unwrap()), numbers(9));
        assert!(!self.made.lock().unwrap().iter().any(|&earlier| is_freed(earlier)));
        let first = 300 + self.made.lock().unwrap().len() as i64;
        let made = parallel_map(first..first + 4, 1, build);
        self.made.lock().unwrap().extend(made);
        Ok(())
    }
}

#[test]
fn a_run_keeps_what_its_threads_make_and_a_pass_what_it_initializes() {
    let made = Arc::<Mutex<Vec<Attribute>>>::default();
    let mut inner = Pipeline::new("func.func");
    inner.add(Remember { initial: None, made: made.clone() }).unwrap();
    let mut pipeline = Pipeline::new("builtin.module");
    pipeline.add(inner).unwrap();
    let mut manager = PassManager::new(pipeline);
    manager.set_threads(Threads::new(NonZero::new(3).unwrap()).unwrap());
    let text: String = (0..6).map(|it| format!("func.func @f{it}() {{ return }}")).collect();
    for _ in 0..2 {
        manager.run(&mut parse(&text)).unwrap();
        let made = std::mem::take(&mut *made.lock().unwrap());
        assert_eq!(made.into_iter().filter(|&it| is_freed(it)).count(), 24);
    }
}

/// Hands the host data that no op has.
#[derive(Pass)]
struct Export;

impl Run for Export {
    fn run(&mut self, _: &mut IsolatedOp, cx: &mut PassContext) -> PassResult {
        cx.produce(build(12));
        Ok(())
    }
}

#[test]
fn the_data_in_a_product_lasts_as_long_as_the_module() {
    let mut module = parse("func.func @f() { return } func.func @g() { return }");
    let products: Vec<Attribute> =
        manager("builtin.module(func.func(export))").collect(&mut module).unwrap();
    manager("builtin.module(canonicalize)").run(&mut module).unwrap();
    assert_eq!(read(products[1]), numbers(12));
    drop(module);
    assert!(is_freed(products[1]));
}

#[test]
fn building_and_reading_intern_no_element() {
    let kept = kept_per_request(400, |seed| {
        let _scope = DataScope::open();
        assert_eq!(read(build(seed)), numbers(seed));
    });
    assert!(kept < BYTES / 2, "{kept} bytes stay");
}

#[test]
fn bytes_go_in_and_out() {
    let from =
        |ty: &str, bytes: &[u8]| DenseElements::from_bytes(ty.parse().unwrap(), bytes.into());
    let pair = from("tensor<2xi12>", &[1, 0xF0, 0xFF, 0xFF]).unwrap();
    assert_eq!(*pair.bytes().unwrap(), [1, 0, 0xFF, 0x0F]);
    assert_eq!(Attribute::from(pair), "dense<[1, -1]> : tensor<2xi12>".parse().unwrap());
    assert!(from("tensor<3xi8>", &[5, 5, 5]).unwrap().is_splat());
    assert_eq!(from("tensor<3xi8>", &[1, 2]), None);
}
