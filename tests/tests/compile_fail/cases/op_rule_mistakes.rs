use ir_core::dialects::arith::SubI;

ir_core::rules! {
    pub static RULES = "toy" {
        cancel: (SubI x (= x)) => [0];
        cancel: (SubI x [0]) => x; // error
        repeated: (SubI x x) => [0]; // error
        unbound: (SubI x (= y)) => x; // error
        no_op: x => x; // error
        no_replacement: (SubI x y) => 0; // error
    }
}

fn main() {
    RULES.rules();
}
