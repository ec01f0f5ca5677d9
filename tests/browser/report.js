// The page of `--pass-report`, opened from disk in Chromium. `.ci/browser` runs this.

const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const SAMPLE = fs.readFileSync(path.join(__dirname, "sample.mlir"), "utf8");
const SIX_PASSES = "inline,func.func(cse,loop-invariant-code-motion,sccp,convert-scf-to-cf,canonicalize)";

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "pass-report-"));
let browser;

before(async () => {
  const args = ["--disable-gpu", "--disable-quic"];
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
});

after(async () => {
  await browser?.close();
  fs.rmSync(folder, { recursive: true });
});

/** Runs the driver, and gives the page's file and address, and the IR that came out. */
function report(name, input, passes, { flags = [], status = 0 } = {}) {
  const file = path.join(folder, `${name}.html`);
  const args = [`--pass-pipeline=builtin.module(${passes})`, `--pass-report=${file}`, ...flags];
  const run = spawnSync(process.env.DRIVER, args, { input, encoding: "utf8", maxBuffer: Infinity });
  assert.equal(run.status, status, run.stderr);
  return { file, url: pathToFileURL(file).href, output: run.stdout };
}

/** Opens a page for one test, which fails on any error in its script and any request that it makes. */
async function open(t, url, options) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  await page.waitForSelector("main[aria-busy=false]");
  return page;
}

/** Does something that leads to another view, and waits for that. */
async function go(page, action) {
  await page.evaluate(() => (document.querySelector("main").ariaBusy = "true"));
  await action();
  await page.waitForSelector("main[aria-busy=false]");
}

const press = (page, key) => go(page, () => page.keyboard.press(key));
const choose = (page, name) => go(page, () => page.locator("#units a", { hasText: name }).first().click());
const texts = (page, selector) => page.locator(selector).allTextContents();
const currentStep = async (page) => (await page.textContent(".steps [aria-current]")).split(" ")[0];

async function search(page, text) {
  await page.keyboard.press("/");
  await page.keyboard.insertText(text);
  await press(page, "Enter");
  return page.textContent("#verdict");
}

async function shoot(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`) });
}

/** A function of many similar lines, of which `cse` erases some and so renumbers the rest. */
function chain(name, length) {
  const ops = ["addi", "muli", "xori", "subi"];
  const lines = ["%v0 = arith.muli %a, %b : i32", "%again = arith.muli %a, %b : i32"];
  for (let index = 1; index < length; index++) {
    const other = index % 3 ? "%a" : `%v${Math.max(index - 2 - ((index * 7) % 5), 0)}`;
    lines.push(`%v${index} = arith.${ops[(index * index + (index >> 2)) % 4]} %v${index - 1}, ${other} : i32`);
  }
  lines.push(`return %v${length - 1}, %again : i32, i32`);
  return `func.func @${name}(%a: i32, %b: i32) -> (i32, i32) {\n${lines.join("\n")}\n}\n`;
}

test("the pipeline is a tree with figures, a plot and a timeline", async (t) => {
  const page = await open(t, report("tree", SAMPLE, SIX_PASSES).url);
  const cells = await texts(page, "tr:has(a:text-is('loop-invariant-code-motion')) td");
  assert.deepEqual(cells.slice(2, 6).map((cell) => cell.trim()), ["3", "1", "0", "1 hoisted"]);
  assert.match(await page.textContent("tr:has(a:text-is('inline'))"), /max-iterations=4/);
  assert.equal(await page.locator("svg circle").count(), 8);
  assert.ok(await page.isVisible("canvas"));
  await go(page, () => page.click("td a:text-is('inline')"));
  assert.match(await page.textContent(".messages"), /did not inline @log into @sum: it has no body/);
});

test("the keys step through a function's history, which ends in the output", async (t) => {
  const { url, output } = report("steps", SAMPLE, SIX_PASSES);
  const page = await open(t, url);
  await choose(page, "@sum");
  assert.equal(await currentStep(page), "inline");
  assert.match(await page.textContent(".messages"), /inlined @scale into @sum/);
  await press(page, "ArrowLeft");
  assert.equal(await currentStep(page), "input");
  const count = await page.locator(".steps a").count();
  for (let step = 1; step < count; step++) await press(page, "ArrowRight");
  while (await page.isVisible(".diff button")) await page.click(".diff button");
  const lines = await texts(page, "code.after:not(.absent)");
  assert.ok(output.includes(lines.map((line) => `  ${line}\n`).join("")), lines.join("\n"));
  await press(page, "j");
  assert.match(await page.textContent("h2"), /@mix/);
});

test("renumbered values do not drown the change", async (t) => {
  const page = await open(t, report("numbers", SAMPLE + chain("long", 3000), "func.func(cse)").url);
  for (const name of ["@mix", "@long"]) {
    await choose(page, name);
    assert.equal(await page.locator(".changed").count(), 2);
    assert.deepEqual(await texts(page, "mark"), ["%1", "%0"]);
  }
});

test("renumbered blocks do not either", async (t) => {
  const input = `func.func private @use()
    func.func @jumps(%c: i1) {
      cf.br ^merged
    ^merged:
      cf.cond_br %c, ^then, ^end
    ^then:
      call @use() : () -> ()
      cf.br ^end
    ^end:
      return
    }`;
  const page = await open(t, report("blocks", input, "func.func(canonicalize)").url);
  await choose(page, "@jumps");
  const changed = (await texts(page, ".changed code:not(.absent)")).map((line) => line.trim());
  assert.deepEqual(changed, ["cf.br ^bb1", "^bb1:  // pred: ^bb0"]);
});

test("a search names the passes that brought and removed a text", async (t) => {
  const page = await open(t, report("search", SAMPLE, SIX_PASSES).url);
  assert.equal(await search(page, "scf.for"), "First brought by the input. Last removed by convert-scf-to-cf.");
  assert.match(await search(page, "no such text"), /^No version/);
  assert.equal(await search(page, "cf.cond_br"), "First brought by convert-scf-to-cf. Still in 1 unit at the end.");
  await go(page, () => page.click("#verdict a"));
  assert.match(await page.textContent(".after.found"), /cf\.cond_br/);
});

test("an address opens the same view, and a wrong one opens the pipeline", async (t) => {
  const { url } = report("address", SAMPLE, SIX_PASSES);
  const page = await open(t, url);
  await choose(page, "@sum");
  await press(page, "ArrowRight");
  const colleague = await open(t, page.url());
  assert.equal(await colleague.textContent("main"), await page.textContent("main"));
  await go(page, () => page.goBack());
  assert.equal(await currentStep(page), "inline");
  const lost = await open(t, `${url}#unit=99&step=-3&pass=length&%`);
  assert.equal(await lost.textContent("h2"), "Pipeline");
});

test("after a failure the page opens at the failure", async (t) => {
  const passes = "func.func(canonicalize{max-iterations=1 test-convergence=true})";
  const input = `func.func @fine() { return }
    func.func @stuck(%a: i32) -> i32 {
      %zero = arith.constant 0 : i32
      %b = arith.addi %a, %zero : i32
      return %b : i32
    }`;
  const page = await open(t, report("failure", input, passes, { status: 1 }).url);
  assert.match(await page.textContent("#failure"), /pass 'canonicalize' failed on 'func.func' @stuck/);
  assert.match(await page.textContent("h2"), /@stuck/);
  assert.equal(await currentStep(page), "canonicalize");
  assert.match(await page.textContent(".message.error"), /still changing/);
  await shoot(page, "failure");
});

test("names, strings and messages stay text", async (t) => {
  const markup = "</script><img src=x onerror=console.log(1)><!-- data -->&amp;$& 007 12345678901";
  const input = `func.func private @"${markup}"() attributes {note = "${markup}"}
    func.func @caller() {
      %unused = arith.constant 1 : i32
      func.call @"${markup}"() : () -> () loc("${markup}":3:1)
      return
    }`;
  const page = await open(t, report("markup", input, "inline").url);
  assert.ok((await texts(page, "#units span")).includes(`@${markup}`));
  await choose(page, "@caller");
  assert.ok((await page.textContent(".after:has-text('call @')")).includes(markup));
  assert.match(await search(page, markup), /^First brought by the input/);
  await press(page, "p");
  await go(page, () => page.click("td a:text-is('inline')"));
  assert.ok((await page.textContent(".message")).includes(`did not inline @${markup}`));
  assert.equal(await page.locator("img").count(), 0);
});

test("it fits light, dark and narrow windows", async (t) => {
  const { url } = report("looks", SAMPLE, SIX_PASSES);
  const looks = { light: {}, dark: { colorScheme: "dark" }, narrow: { viewport: { width: 400, height: 800 } } };
  for (const [name, options] of Object.entries(looks)) {
    const page = await open(t, url, options);
    const fits = () => page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);
    const paper = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    assert.equal(paper === "rgb(255, 255, 255)", name !== "dark");
    assert.ok(await fits());
    await shoot(page, `pipeline-${name}`);
    await choose(page, "@sum");
    assert.ok(await fits());
    await shoot(page, `history-${name}`);
  }
});

test("2,000 functions open, in a page within five times the input", async (t) => {
  const sum = SAMPLE.slice(SAMPLE.indexOf("func.func @sum"), SAMPLE.indexOf("func.func @mix"));
  const functionOf = (_, index) => (index % 2 ? chain(`f${index}`, 3 + (index % 23)) : sum.replace("@sum", `@f${index}`));
  const input = SAMPLE + Array.from({ length: 2000 }, functionOf).join("");
  const { file, url } = report("large", input, SIX_PASSES);
  const ratio = fs.statSync(file).size / input.length;
  assert.ok(ratio <= 5, `${ratio} times the input`);
  const page = await open(t, url);
  const elapsed = await page.evaluate(() => performance.now());
  t.diagnostic(`${ratio.toFixed(2)} times the input of ${input.length} bytes; open after ${Math.round(elapsed)} ms`);
  await shoot(page, "large");
  await page.keyboard.press("f");
  await page.keyboard.insertText("@f1998");
  await press(page, "Enter");
  assert.match(await page.textContent("h2"), /@f1998/);
  assert.match(await search(page, "cf.cond_br"), /Still in 1,001 units/);
});
