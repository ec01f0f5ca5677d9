use ir_core::ir::Dominance;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::function;

/// Which blocks can be reached without going through `avoided`.
fn reachable(edges: &[Vec<usize>], avoided: Option<usize>) -> Vec<bool> {
    let (mut seen, mut stack) = (vec![false; edges.len()], vec![0]);
    while let Some(block) = stack.pop() {
        if Some(block) != avoided && !std::mem::replace(&mut seen[block], true) {
            stack.extend(&edges[block]);
        }
    }
    seen
}

fn graphs() -> impl Strategy<Value = Vec<Vec<usize>>> {
    use proptest::collection::vec;
    (2..16_usize).prop_flat_map(|blocks| vec(vec(1..blocks, 1..4), blocks))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 500, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_block_dominates_those_that_cannot_be_reached_without_it(edges in graphs()) {
        let block = |(number, targets): (usize, &Vec<usize>)| {
            let targets: Vec<_> = targets.iter().map(|target| format!("^b{target}")).collect();
            format!("^b{number}: \"t.br\"()[{}] : () -> ()\n", targets.join(", "))
        };
        let body: String = edges.iter().enumerate().map(block).collect();
        let ir = function(&format!("func.func @f() {{ {body} }}"));
        let blocks: Vec<_> = ir.blocks(ir.region(ir.root(), 0)).collect();
        let (dominance, reached) = (Dominance::new(&ir), reachable(&edges, None));
        for (one, &dominator) in blocks.iter().enumerate() {
            prop_assert_eq!(dominance.is_reachable(dominator), reached[one]);
            for (&block, avoids) in blocks.iter().zip(reachable(&edges, Some(one))) {
                prop_assert_eq!(dominance.block_dominates(dominator, block), !avoids);
            }
        }
    }
}
