//! Wide ops and long chains in the further dialects, which each of their users could read again.

use {ir_affine as _, ir_linalg as _, ir_tensor as _, ir_vector as _};

use crate::work::*;

const TENSOR: &str = "tensor<?xi32>";

fn make(value: &str, ty: &str) -> String {
    format!(r#"{value} = "t.make"() : () -> {ty} "#)
}

fn keep(value: &str, ty: &str) -> String {
    format!(r#" "t.keep"({value}) : ({ty}) -> () "#)
}

#[test]
fn a_chain_of_insertions_that_is_read_on_the_way_is_followed_once() {
    let text = assert_grows_in_step("canonicalize", |n| {
        let ty = format!("vector<{n}xi32>");
        let links = lines(n, |i| {
            format!(
                "%v{next} = vector.insert %x, %v{i}[{i}] : i32 into {ty}
                 %e{i} = vector.extract %v{next}[{i}] : i32 from {ty} {}",
                use_of(&format!("%e{i}")),
                next = i + 1
            )
        });
        make("%v0", &ty) + &links + &keep(&format!("%v{n}"), &ty)
    });
    assert!(text.contains("vector.broadcast") && !text.contains("vector.insert"));
}

#[test]
fn a_wide_minimum_is_not_read_for_each_user() {
    assert_grows_in_step("canonicalize", |n| {
        let symbols = list(n, |i| format!("s{i}"));
        let user = |i| {
            let minimum = format!("affine.min affine_map<()[a, b] -> (a, b)>()[%wide, %s{i}]");
            format!("%u{i} = {minimum} {}", keep(&format!("%u{i}"), "index"))
        };
        format!(
            "{} %wide = affine.min affine_map<()[{symbols}] -> ({symbols})>()[{}] {}",
            lines(n, |i| make(&format!("%s{i}"), "index")),
            list(n, |i| format!("%s{i}")),
            lines(n, user),
        )
    });
}

#[test]
fn a_wide_loop_is_not_read_for_the_size_of_each_tensor() {
    let text = assert_grows_in_step("canonicalize", |n| {
        let types = list(n, |_| TENSOR.into());
        let step = |i| {
            format!(
                "%b{i} = tensor.insert %x into %a{i}[%first] : {TENSOR}
                 %d{i} = tensor.dim %a{i}, %first : {TENSOR} {}",
                keep(&format!("%d{i}"), "index")
            )
        };
        format!(
            "%first = arith.constant 0 : index {}
             %r:{n} = scf.for %i = %k to %x step %x iter_args({}) -> ({types}) : i32 {{
               {} scf.yield {} : {types}
             }}",
            make("%t", TENSOR),
            list(n, |i| format!("%a{i} = %t")),
            lines(n, step),
            list(n, |i| format!("%b{i}")),
        )
    });
    assert_eq!(text.matches("tensor.dim %0,").count(), LARGE);
}

#[test]
fn a_wide_generic_is_not_read_for_each_index_or_cast() {
    assert_grows_in_step("canonicalize", |n| {
        let types = list(n, |_| TENSOR.into());
        let index =
            |i| format!("%i{i} = linalg.index 0 : index {}", keep(&format!("%i{i}"), "index"));
        let cast = |i| {
            let cast = format!("%s{i} = tensor.cast %r#{i} : {TENSOR} to tensor<4xi32>");
            cast + &keep(&format!("%s{i}"), "tensor<4xi32>")
        };
        format!(
            r#"{} %r:{n} = linalg.generic {{indexing_maps = [{}], iterator_types = ["parallel"]}}
                 outs({} : {types}) {{ ^body({}): {} linalg.yield {} : {} }} -> ({types}) {}"#,
            make("%t", TENSOR),
            list(n, |_| "affine_map<(d) -> (d)>".into()),
            list(n, |_| "%t".into()),
            list(n, |i| format!("%a{i}: i32")),
            lines(n, index),
            list(n, |_| "%x".into()),
            list(n, |_| "i32".into()),
            lines(n, cast),
        )
    });
}

#[test]
fn a_parallel_nest_is_not_read_for_each_of_its_loops() {
    let nest = |n| {
        let user = |i| {
            let rest = format!("%r{i} = affine.apply affine_map<(d) -> (d mod 8)>(%i{i})");
            rest + &keep(&format!("%r{i}"), "index")
        };
        format!(
            "{} affine.parallel ({}) = ({}) to ({}) {{ {} }}",
            lines(n, |i| make(&format!("%s{i}"), "index")),
            list(n, |i| format!("%i{i}")),
            list(n, |_| "0".into()),
            list(n, |i| format!("min(8, symbol(%s{i}))")),
            lines(n, user),
        )
    };
    assert!(!assert_grows_in_step("canonicalize", nest).contains("affine.apply"));
    assert_grows_in_step("int-range-optimizations", nest);
    assert_eq!(assert_grows_in_step("lower-affine", nest).matches("arith.minsi").count(), LARGE);
}

#[test]
fn a_wide_bound_is_not_read_for_each_user_of_the_count() {
    assert_grows_in_step("canonicalize", |n| {
        let symbols = list(n, |i| format!("s{i}"));
        let user = |i| {
            let rest = format!("%r{i} = affine.apply affine_map<(d) -> (d mod 8)>(%i)");
            rest + &keep(&format!("%r{i}"), "index")
        };
        format!(
            "{} affine.for %i = 0 to min affine_map<()[{symbols}] -> ({symbols})>()[{}] {{ {} }}",
            lines(n, |i| make(&format!("%s{i}"), "index")),
            list(n, |i| format!("%s{i}")),
            lines(n, user),
        )
    });
}

#[test]
fn a_generic_with_many_loops_is_not_read_for_each_index() {
    assert_grows_in_step("canonicalize", |n| {
        let ty = format!("memref<{}i32>", "?x".repeat(n));
        let loops = list(n, |i| format!("d{i}"));
        let index =
            |i| format!("%i{i} = linalg.index {i} : index {}", keep(&format!("%i{i}"), "index"));
        format!(
            "{} linalg.generic {{indexing_maps = [affine_map<({loops}) -> ({loops})>],
                                 iterator_types = [{}]}}
               outs(%m : {ty}) {{ ^body(%a: i32): {} linalg.yield %k : i32 }}",
            make("%m", &ty),
            list(n, |_| r#""parallel""#.into()),
            lines(n, index),
        )
    });
}

#[test]
fn a_wide_forall_is_not_read_for_the_size_of_each_result() {
    let text = assert_grows_in_step("canonicalize", |n| {
        let size = |i| {
            let size = format!("%d{i} = tensor.dim %r#{i}, %first : {TENSOR}");
            size + &keep(&format!("%d{i}"), "index") + &keep(&format!("%r#{i}"), TENSOR)
        };
        let write = |i| {
            format!(
                "tensor.parallel_insert_slice %one into %o{i}[%i] [1] [1] : tensor<1xi32> into {TENSOR}"
            )
        };
        format!(
            "%first = arith.constant 0 : index {} {}
             %r:{n} = scf.forall (%i) in (8) shared_outs({}) -> ({}) {{
               scf.forall.in_parallel {{ {} }}
             }} {}",
            make("%t", TENSOR),
            make("%one", "tensor<1xi32>"),
            list(n, |i| format!("%o{i} = %t")),
            list(n, |_| TENSOR.into()),
            lines(n, write),
            lines(n, size),
        )
    });
    assert_eq!(text.matches("tensor.dim %0,").count(), LARGE);
}

#[test]
fn a_wide_shuffle_is_not_read_for_each_element() {
    let text = assert_grows_in_step("canonicalize", |n| {
        let ty = format!("vector<{n}xi32>");
        let element = |i| {
            format!("%e{i} = vector.extract %s[{i}] : i32 from {ty} {}", use_of(&format!("%e{i}")))
        };
        format!(
            "{} {} %s = vector.shuffle %a, %b [{}] : {ty}, {ty} {}",
            make("%a", &ty),
            make("%b", &ty),
            list(n, |i| (2 * i).to_string()),
            lines(n, element),
        )
    });
    assert!(!text.contains("vector.shuffle"));
}
