// Each line that this prints is the same before and after `-O2`.
const HOUR = 60 * 60;
const GREETING = "hello, " + "world";

function sign(x) {
  if (1 > 2) {
    console.log("tracing", x);
  }
  if (x < 0) {
    return "negative";
  }
  if (x > 0) {
    return "positive";
  }
  return "zero";
}

function hoisting() {
  late = 1;
  return [typeof helper, late, typeof unset];
  var late = 2;
  function helper() {}
  console.log("never");
}

var shadowed = "outer";
function deadDeclarations() {
  if (false) {
    var { shadowed } = {};
  }
  const before = typeof inBranch;
  if (true) function inBranch() {}
  return [shadowed, before, typeof inBranch];
}

function sloppy() {
  {
    "use " + "strict";
  }
  return this === undefined;
}

const object = {
  isReceiver() {
    return this === object;
  },
};
const anonymous = true && function () {};

function danglingElse(a, b) {
  if (a) {
    if (b) throw new Error();
  } else {
    return "else";
  }
}

function finallyRuns(log) {
  try {
    return log;
    log.push("dead");
  } finally {
    log.push("finally");
  }
}

console.log(HOUR, GREETING, [-1, 0, 1].map(sign));
console.log(hoisting(), deadDeclarations(), sloppy());
console.log((true && object.isReceiver)(), (1 ? object.isReceiver : 0)``, anonymous.name);
console.log(delete (true && object.isReceiver), object.isReceiver(), (true && object?.a)?.b);
console.log(0 * -1, -4 % 2, 0 / 0, 1 / 3, 0 === -0, (1 - 3) ** 2, 1 << 33, 4294967297 | 0, true ** 2);
console.log(danglingElse(true, false), danglingElse(false), finallyRuns([]));
