use ir_core::ir::{CallGraph, Name};
use ir_core::text::parse;
use proptest::prelude::*;

use crate::{FORWARD, chain};

#[test]
fn nodes_know_their_calls() {
    let module = parse(
        "func.func private @declared()
         module @inner { func.func private @declared() }
         func.func @caller(%f: () -> ()) {
           call @declared() : () -> ()
           call @declared() : () -> ()
           call_indirect %f() : () -> ()
           builtin.module {
             func.func @caller() { func.call @caller() : () -> ()  func.return }
           }
           return
         }",
    )
    .unwrap();
    let graph = CallGraph::new(&module);
    let [declared, caller] = graph.nodes() else { panic!("{graph:?}") };
    assert_eq!(graph.find(Name::new("caller")), Some(1));
    assert_eq!((caller.calls.len(), &caller.callees[..]), (2, &[0][..]));
    assert!(caller.calls_unknown && !declared.calls_unknown && !caller.is_recursive);
}

#[test]
fn a_long_cycle_needs_no_stack() {
    let text = chain(20_000, FORWARD).replacen(
        "arith.muli %x, %x : i32",
        "call @f20000(%x) : (i32) -> i32",
        1,
    );
    let graph = CallGraph::new(&parse(&text).unwrap());
    assert_eq!(graph.components().map(<[_]>::len).collect::<Vec<_>>(), [20_001]);
}

const NODES: usize = 8;

proptest! {
    #[test]
    fn components_agree_with_reachability(edges in prop::collection::vec((0..NODES, 0..NODES), 0..16)) {
        let function = |node: usize| {
            let callees = edges.iter().filter(|edge| edge.0 == node);
            let calls: String = callees.map(|edge| format!("call @f{}() : () -> ()\n", edge.1)).collect();
            format!("func.func @f{node}() {{ {calls} return }}\n")
        };
        let graph = CallGraph::new(&parse((0..NODES).map(function).collect::<String>()).unwrap());

        let mut reaches = [[false; NODES]; NODES];
        edges.iter().for_each(|&(from, to)| reaches[from][to] = true);
        let pairs = || (0..NODES).flat_map(|a| (0..NODES).map(move |b| (a, b)));
        for via in 0..NODES {
            pairs().for_each(|(a, b)| reaches[a][b] |= reaches[a][via] && reaches[via][b]);
        }

        let place = |node| graph.components().position(|it| it.contains(&node)).unwrap();
        for (a, b) in pairs() {
            prop_assert_eq!(place(a) == place(b), a == b || reaches[a][b] && reaches[b][a]);
            prop_assert!(!reaches[a][b] || place(b) <= place(a));
            prop_assert_eq!(graph.nodes()[a].is_recursive, reaches[a][a]);
        }
    }
}
