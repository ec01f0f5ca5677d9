//! What a conversion says when it cannot finish.

use super::*;

const PACK: &str = r#"func.func @f(%x: i8) {
  %p = bundle.pack(%x) : (i8) -> tuple<i8>
  "other.use"(%p) : (tuple<i8>) -> ()
  return
}"#;

fn failure(conversion: &Conversion, input: &str) -> String {
    conversion.apply_partial(&mut parse(input)).unwrap_err().to_string()
}

#[track_caller]
fn assert_says(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        rest =
            rest.split_once(part).unwrap_or_else(|| panic!("no '{part}' in its place:\n{text}")).1;
    }
}

fn only_pairs(op: Pack, r: &mut Rewriter) -> ConversionResult {
    r.converted_operands(op)?;
    Err("it takes only pairs".into())
}

#[test]
fn each_illegal_op_is_listed_with_each_reason() {
    let conversion = Conversion::new(target())
        .with_types(flat_types())
        .pattern(only_pairs)
        .pattern_for_any(|op, r| r.single(r.operand(op, 0)).map(drop));
    let input = r#"%p = "other.make"(%p) : (!p) -> !p
        %q = bundle.pack(%p) : (!p) -> tuple<!p>
        %a, %b = bundle.unpack(%p) : (!p) -> (i8, f32)"#;
    let mut ir = parse(input);
    let error = conversion.apply_partial(&mut ir).unwrap_err();
    assert_eq!(ir.to_string(), parse(input).to_string());
    let parts = [
        ":3:14: error: 'bundle.pack' op is illegal, and no pattern converted it",
        "failures::only_pairs' declined: it takes only pairs",
        "failures.rs:",
        "declined: 'tuple<i8, f32>' converts to 2 types, not one",
        ":4:18: error: 'bundle.unpack' op is illegal",
    ];
    assert_says(&error.to_string(), &parts);
    assert_eq!(error.all().count(), 2);
}

#[test]
fn a_full_conversion_accepts_neither_unknown_ops_nor_casts() {
    let error = flatten().apply_full(&mut parse(PACK)).unwrap_err();
    assert_says(error.message(), &["'other.use' op is not known to be legal, and has no pattern"]);
    assert_eq!(error.all().count(), 1);

    let conversion = Conversion::new(target().legal_dialects(["other"])).with_types(flat_types());
    let error = conversion.pattern(lower_pack).apply_full(&mut parse(PACK)).unwrap_err();
    let parts = ["from 'i8' to 'tuple<i8>', but no source materialization", "'other.use' uses it"];
    assert_says(&error.to_string(), &parts);
}

#[test]
fn a_pattern_whose_answer_is_untrue_is_named() {
    fn meddle(_: Pack, r: &mut Rewriter) -> ConversionResult {
        arith::Constant::index(r, 0);
        Err("too late".into())
    }
    let error = failure(&Conversion::new(target()).pattern(meddle), PACK);
    assert_says(&error, &["::meddle' changed the IR, and then declined 'bundle.pack': too late"]);
    let error = failure(&Conversion::new(target()).pattern(|_: Pack, _| Ok(())), PACK);
    assert_says(
        &error,
        &["failures.rs:", "reported success on 'bundle.pack', but changed nothing"],
    );
}

#[test]
fn patterns_that_go_in_a_circle_are_named() {
    let conversion = Conversion::new(target()).rename::<Pack, Unpack>().rename::<Unpack, Pack>();
    let parts = ["after 256 patterns", "renaming to 'bundle.pack'", "renaming to 'bundle.unpack'"];
    assert_says(&failure(&conversion, PACK), &parts);
    let error = failure(&Conversion::new(target()).rename::<Pack, Unpack>(), PACK);
    assert_says(&error, &["'bundle.unpack' op is illegal, and has no pattern", "it comes from"]);
}

#[test]
fn types_that_cannot_be_converted_are_errors() {
    let with = |types| Conversion::new(Target::new()).with_types(types);
    let error = failure(&with(TypeConverter::new().illegal(|ty| ty == Type::I8)), PACK);
    assert_says(
        &error,
        &["'func.func' op cannot have its types converted: the type 'i8' is illegal"],
    );
    let error = failure(&with(TypeConverter::new().expand(|ty| Some([ty, ty]))), PACK);
    assert_says(&error, &["the rules go in a circle"]);
    let packs = flat_types()
        .source_materialization(|b, values, ty| Some(Pack::build(b, values, ty).tuple(b)));
    let error = failure(&flatten().with_types(packs), PACK);
    assert_says(&error, &["'bundle.pack' op is illegal, but a materialization made it"]);
    let wrong = flat_types().source_materialization(|_, values, _| Some(values[0]));
    let error = failure(&with(wrong).pattern(lower_pack), PACK);
    assert_says(&error, &["a source materialization to 'tuple<i8>' made 'i8'"]);
}

#[test]
fn an_illegal_root_is_an_error() {
    let mut module = parse("func.func private @f()");
    let (_, function) = module.isolated_ops_mut().pop().unwrap();
    let error = Conversion::new(Target::new().illegal::<func::Func>()).apply_partial(function);
    assert_says(
        &error.unwrap_err().to_string(),
        &["is illegal, but the conversion runs inside it"],
    );
}
