// Usage: node run.mjs MODULE.wasm [ir]
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const [path, feature] = process.argv.slice(2);
let printed = "";
let ticks = 0;

const host = {
  // A second passes at each reading, so whole seconds show that this clock was used.
  milliseconds: () => 1000 * ticks++,
  write(start, length) {
    printed += Buffer.from(instance.exports.memory.buffer, start, length).toString();
  },
};
const { instance } = await WebAssembly.instantiate(readFileSync(path), { host });

function check(name, expected) {
  printed = "";
  assert.doesNotThrow(() => instance.exports[name](), `${name} trapped`);
  assert.match(printed, expected);
  console.log(`ok ${name}`);
}

process.on("exit", (code) => code && console.error(printed));

// Each call runs the registry's constructors again, which must not register a pass twice.
check("list", /halve +Halves an even number/);
check("fixed_point", /value 5\n.*value 3\n/s);
check("failure", /failed: .*pass 'halve'.*zero has no end/);
check("timing", / [1-9]\d*\.0000 .*Halve/);
check("timing_without_clock", /set_clock/);
if (feature === "ir") {
  check("mlir", /func\.func @f1999\(%arg0: i64\) -> i64 \{\n +%0 = arith\.addi %arg0, %arg0 : i64/);
}
