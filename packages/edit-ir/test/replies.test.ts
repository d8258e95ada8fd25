// Replies as models write them. Each either gives the bytes that were meant, or is refused with its cause.
import { describe, expect, it } from "vitest";
import { latin1, lines, outcome } from "./tree.js";

const F = "```";
const [APP, JOBS] = [lines("RATE = 1", "DEBUG = True", "SIZE = 5"), lines("DEBUG = True", "run()")];
const TREE = { "app.py": APP, "lib/jobs.py": JOBS, "bin/Start": JOBS };
const block = (old, text) => `<<<<<<< SEARCH\n${old}=======\n${text}>>>>>>> REPLACE\n`;
const fenced = (text, language = "") => `${F}${language}\n${text}${F}\n`;
const diff = (...body) => lines("--- a/app.py", "+++ b/app.py", ...body);
const envelope = (...body) => lines("*** Begin Patch", ...body, "*** End Patch");
const xml = (fields) =>
  lines(
    "<tool_call>",
    "<function=edit>",
    ...Object.entries(fields).map(([key, value]) => `<parameter=${key}>\n${value}\n</parameter>`),
    "</function>",
    "</tool_call>",
  );
const FIELDS = { path: "app.py", old_str: "RATE = 1", new_str: "RATE = 2" };
const CALL = JSON.stringify(FIELDS);
const FIX = `app.py\n${block("RATE = 1\n", "RATE = 2\n")}`;
const DRAFT = `app.py\n${block("SIZE = 5\n", "SIZE = 0\n")}`;
const QUIET = block("DEBUG = True\n", "DEBUG = False\n");
const FIXED = APP.replace("1", "2");

const fixes = (...replies) =>
  it.each(replies)("reads %j", async (reply) => {
    expect(await outcome(TREE, reply)).toEqual({ ...TREE, "app.py": FIXED });
  });
const refuses = (...cases) =>
  it.each(cases)("refuses %j", async (reply, cause) => expect(await outcome(TREE, reply)).toMatch(cause));
/** Each case is a file, its text, an edit, and then the new text or the refusal. */
const edits = (...cases) =>
  it.each(cases)("in %s, %j, takes %j as it should", async (path, text, edit, wanted) => {
    const reply = typeof edit === "string" ? edit.replaceAll("PATH", path) : { op: "replace", path, ...edit };
    const result = await outcome(text === undefined ? {} : { [path]: text }, reply);
    if (wanted instanceof RegExp) expect(result).toMatch(wanted);
    else expect(result).toEqual({ [path]: wanted });
  });

describe("thinking", () => {
  fixes(
    `${DRAFT}\nNo, wait.\n</think>\n\n${FIX}`,
    `<thinking>${F}\n${DRAFT.slice(0, 30)}</thinking>${CALL}`,
    `${F}\n${DRAFT.slice(0, 30)}\n</think>\n${FIX}`,
    `<analysis>\n${DRAFT}</analysis>\n${FIX}`,
    `<|channel>thought\n${DRAFT}<channel|>${FIX}`,
    `[THINK]\n${DRAFT}[/THINK]\n${FIX}`,
    `${FIX}<think>\n${DRAFT}</think>\nDone.`,
    `The parser drops \`<think>\` tags, and \`</think>\` too.\n\n${FIX}`,
  );
  refuses(
    [`${FIX}\n<think>\nOr else`, /never ends/],
    ["</think>".repeat(101) + FIX, /again and again/],
    [`Okay <think>\n${DRAFT}`, /never ends/],
    [fenced(DRAFT, "thinking") + FIX, /fence of thinking/],
    [`${DRAFT}</think>\nNothing has to change.`, /No edit/],
    [`<think></think>\n${DRAFT}</think>\n${FIX}`, /only a draft/],
  );
  edits(["a.txt", "a\n", `PATH\n${block("a\n", "<think>\nb\n</think>\n")}`, "<think>\nb\n</think>\n"]);
});

describe("quoted JSON", () => {
  fixes(
    `It posts \`{"path": "a.txt", "content": "x"}\` too often.\n\n${FIX}`,
    `Here is the edit: ${CALL}`,
    `I'll change it so that it returns the right rate:\n${CALL}`,
    `It gets {"name": "x", "arguments": {}} and \`{'op': 1}\` as input.\n\n${FIX}`,
  );
  refuses(
    [`I could send ${CALL} but that would be wrong.`, /No edit/],
    [`Your earlier call was:\n${CALL}\nIt was wrong.`, /No edit/],
    ['To add a file, clients post this:\n{"path": "a.txt", "content": "x"}', /No edit/],
    [`For example:\n\n${fenced(`${CALL}\n`, "json")}`, /No edit/],
    [fenced('post({"path": "a.txt", "content": "x"});\n', "js"), /No edit/],
    [`The request was this.\n\n${fenced('{"path": "a.txt", "content": "x"}\n', "json")}`, /only quoted/],
  );
});

describe("what looks like an edit", () => {
  refuses(
    [FIX + DRAFT.replace("SEARCH", "ORIGINAL").replace("REPLACE", "UPDATED"), /part of an edit/],
    [FIX + DRAFT.replace(/^[<>].*/gm, "**$&**"), /part of an edit/],
    [FIX + DRAFT.replace(/^(?=.)/gm, "> "), /part of an edit/],
    [`${FIX}import os;\n`, /outside a block/],
    [`${FIX}\nAlso add this to lib/jobs.py:\n${fenced("stop()\n", "python")}`, /not an edit/],
    [`${FIX}\n${fenced("sed -i s/5/6/ app.py\n", "sh")}`, /No command/],
    [`${envelope("*** Update File: app.py", "-RATE = 1", "+RATE = 2")}+MORE = 1\n`, /part of an edit/],
    [diff("@@ -1,2 +1,1 @@", "RATE = 1", "-DEBUG = True", "SIZE = 5").replace("+1,1", "+1,0"), /no sign/],
    [diff("@@ ... @@", "RATE = 1", "+RATE = 2"), /no sign/],
    [diff("@@", "-RATE = 1", "+RATE = 2", "+++ b/new.py", "@@ -0,0 +1 @@", "+a = 1"), /part of an edit/],
    [`${CALL}\n{"path": "app.py", "search": "5", "replace": "6"}`, /not an edit/],
    [CALL.replace("}", ', "old_str": "5", "new_str": "6"}'), /twice/],
    [xml(FIELDS).replace("1\n</parameter>", "1"), /no clear end/],
    [`app.py\n${fenced(FIXED)}\nAnd then:\n${fenced("stop()\n")}`, /not an edit/],
    [`${FIX}\nlib/jobs.py\n\nBefore:\n${fenced("run()\n")}After:\n${fenced("stop()\n")}`, /not an edit/],
    [fenced(diff("@@", "-RATE = 1", "+RATE = 2")) + fenced(" run()\n+stop()\n", "python"), /part of an edit/],
    [lines("--- /dev/null", "+++ b/a.md", "@@ -0,0 +1,2 @@", "+# A", "Some text."), /no sign/],
    [fenced(lines("--- /dev/null", "+++ b/a.md", "@@", "+# A", "Some text.")), /start each of its lines|no sign/],
    [{ content: DRAFT, tool_calls: [{ function: { arguments: CALL } }] }, /edit in its text/],
  );
  edits([
    "app.py",
    APP,
    diff("@@ -1 +1 @@", "-RATE = 1", "+RATE = 2", " DEBUG = True", "-SIZE = 5", "+SIZE = 6"),
    FIXED.replace("5", "6"),
  ]);
});

describe("a reply that is cut short", () =>
  refuses(
    ...["lib/jobs.py\n", "\nThen the worker:\n", "lib/jobs.py\n<<<", "app.py\n-----", `\n${F}python\n`].map((rest) => [
      FIX + rest,
      /cut short/,
    ]),
    [`${F}\n${FIX}lib/jo`, /cut short/],
    [diff("@@ -1,3 +1,5 @@", "-RATE = 1", "+RATE = 2"), /short of its counts/],
    [diff("@@ -1,3 +1,3 @@", "-RATE = 1", "+RATE =").trimEnd(), /cut short/],
    [`app.py\n${F}\nRATE = 2\n`, /cut short/],
  ));

describe("a block's file", () => {
  it.each([
    ["`lib/jobs.py` - the worker", "lib/jobs.py"],
    ["### 2. lib/jobs.py:1-2", "lib/jobs.py"],
    ["Next, in `lib/jobs.py`:", "lib/jobs.py"],
    ["lib/jobs.py\n\nIt logs too much.\nIt always has.\nSo:\n", "lib/jobs.py"],
    ["bin/Start", "bin/Start"],
  ])("is the one that %j names", async (above, path) => {
    const wanted = { ...TREE, "app.py": FIXED, [path]: JOBS.replace("True", "False") };
    expect(await outcome(TREE, `${FIX}\n${above}\n${QUIET}`)).toEqual(wanted);
  });
  refuses(
    [`${FIX}\nThe worker, lib/jobs.py, has it too.\n${QUIET}`, /could be for/],
    [`${FIX}Setup\n${block("", "a = 1\n")}`, /could be for/],
    [`We need something like tools.py\n${block("", "a = 1\n")}`, /names no file/],
    [`os.path\n${fenced("a = 1\n")}`, /not an edit/],
    [`app.py\nnew.py\n${fenced(FIXED)}`, /could also be for/],
    [`Done\n${block("", "a = 1\n")}`, /names no file/],
    [{ path: "`new.py`", content: "a = 1\n" }, /path alone/],
    [diff("@@", "-RATE = 1", "+RATE = 2").replace("b/app.py", "$& (updated)"), /path alone/],
  );
});

describe("debris", () => {
  const CSS = lines("a {", "  top: 1px;", "}");
  const NEW = CSS.replace("1", "2");
  edits(
    ["a.css", CSS, { old: "  top: 1px;", new: "     2\t  top: 2px;" }, /line number/],
    ["a.css", CSS, { new: lines("1 a {", "2   top: 2px;", "3 }") }, /line number/],
    ["a.css", CSS, { new: `Here is the file:\n${fenced(NEW, "css")}` }, /code fence/],
    ["a.csv", "a\n", { new: "a,b\\n1,2\\n" }, /line breaks/],
    ["app.py", APP, `PATH\n${fenced(APP + FIXED)}`, /twice/],
    ["a.css", CSS, { new: lines("1→a {", "2→  top: 2px;", "3→}") }, /line number/],
    ["a.css", CSS, { old: "  top: 1px;\n}", new: "  top: 2px;\\n}" }, /line breaks/],
    ["a.css", CSS, { old: "  top: 1px;", new: "-  top: 1px;\n+  top: 2px;" }, /sign of a diff/],
    ["a.css", CSS, `PATH\n${block("  top: 1px;\n", fenced("  top: 2px;\n", "css"))}`, /code fence/],
    ["a.css", CSS, { new: `a.css\n${NEW}` }, /header/],
    ["a.css", CSS, `PATH\n${block(":start_line:2\n-------\n  top: 1px;\n", "  top: 2px;\n")}`, NEW],
    ["a.md", undefined, { path: "a.md", whole: true, new: fenced("# A\n", "markdown") }, /code fence/],
    ["a.css", CSS, `PATH\n${block("", NEW)}`, /twice/],
    ["app.py", APP, `PATH\n${block("RATE = 1\n", FIXED)}`, /twice/],
    ["a.sh", "a\nb\nc\nd\ne\n", `PATH\n${block("b\n", "x\nc\n")}`, /twice/],
  );

  describe("is not what only resembles it", () =>
    edits(
      ["a.js", "f(a);\n", { old: "a", new: '"a;\\n  b", /\\n\\n/' }, 'f("a;\\n  b", /\\n\\n/);\n'],
      ["a.yaml", "a:\n  b\n", { old: "  b", new: "  1: one\n  2: two" }, "a:\n  1: one\n  2: two\n"],
      ["a.md", "Run:\n", `PATH\n${block("", fenced("make\n", "sh"))}`, `Run:\n${fenced("make\n", "sh")}`],
      ["a.tsv", "a\n", { new: "1\ta\n2\tb\n" }, "1\ta\n2\tb\n"],
      ["app.py", APP, `PATH\n${block("", "MORE = 1\n")}`, `${APP}MORE = 1\n`],
    ));
});

describe("where lines land", () => {
  const loop = (...body) =>
    lines("def f(a):", "    for b in a:", ...body.map((line) => `        ${line}`), "    return a");
  edits(
    ["a.py", loop("g(b)"), { old: "    g(b)", new: "    g(b)\n    h(b)" }, loop("g(b)", "h(b)")],
    ["a.py", loop("g(b)"), { old: "g(b)", new: "g(b)\n        h(b)" }, loop("g(b)", "h(b)")],
    ["a.py", loop("g(b)"), { old: "g(b)", new: "g(b)\nh(b)" }, /^ambiguous/],
    ["a.py", loop("g(b)"), { old: "g(b)", new: "        h(b)" }, /^ambiguous/],
    ["a.py", loop("g(b)"), envelope("*** Update File: PATH", "@@ for b in a:", "+        h(b)"), loop("h(b)", "g(b)")],
    ["a.py", "a\n\n\f\nb\n", envelope("*** Update File: PATH", " a", "-\f", " ", " b"), /^not-found/],
    ["a.py", loop("g(b)"), envelope("*** Update File: PATH", "+import g", "@@", " def f(a):"), /cut off/],
    ["a.py", loop("g(b)"), envelope("*** Update File: PATH", "@@ def f(a):", "+def g(): pass"), /^ambiguous/],
  );
});

describe("a symbol's decorators", () =>
  edits(
    [
      "a.py",
      "@a\n@b(1, 2)\ndef f(): pass\n",
      { symbol: "f", new: "def f(): return" },
      "@a\n@b(1, 2)\ndef f(): return\n",
    ],
    ["a.py", "@a\n@b\ndef f(): pass\n", { symbol: "f", new: "@b\ndef f(): pass" }, "@b\ndef f(): pass\n"],
    ["a.py", "@a\ndef f(): pass\n", { symbol: "f", old: "@a\n", new: "" }, "def f(): pass\n"],
    ["a.py", "@a\ndef f(): pass\n", { symbol: "f", new: "def g(): pass" }, /^ambiguous/],
    ["a.ts", "class A {\n  @In() b = 1;\n}\n", { symbol: "b", new: "b = 2;" }, "class A {\n  @In() b = 2;\n}\n"],
    ["a.ts", "export @b class A {}\n", { symbol: "A", new: "export class A { c = 1 }" }, /^ambiguous/],
    ["a.rs", "#[derive(Eq)]\nstruct A;\n", { symbol: "A", new: "struct A(u8);" }, "#[derive(Eq)]\nstruct A(u8);\n"],
    [
      "A.java",
      "class A {\n  @Override\n  int f() {}\n}\n",
      { symbol: "f", new: "long f() {}" },
      "class A {\n  @Override\n  long f() {}\n}\n",
    ],
  ));

describe("what is ordinary", () => {
  fixes(
    xml(FIELDS),
    xml({ ...FIELDS, replace_all: "True" }).replace(/<\/?tool_call>\n/g, ""),
    lines(
      "<replace_in_file>",
      "<path>app.py</path>",
      "<diff>",
      "------- SEARCH",
      "RATE = 1",
      "=======",
      "RATE = 2",
      "+++++++ REPLACE",
      "</diff>",
      "</replace_in_file>",
    ),
    FIX.replace("=======\n", "$&$&"),
    FIX.replace(">>>>>>>", "=======\n$&"),
    diff("@@ -1 +1 @@", "-RATE = 1", "+RATE = 2").replace(/.+/g, "\x1b[32m$&\x1b[0m"),
    `**app.py**\n\n${fenced(FIXED, "python")}\nRun it with:\n${fenced("python app.py\n")}`,
    `The bug is here in app.py:\n${fenced("RATE = 1\n", "python")}\n${fenced(FIX)}\nThen run:\n${fenced("pytest\n", "sh")}`,
    `${fenced(FIX)}${F}\n`,
    `${FIX}\nSummary\n=======\n\n- Raised the rate.\n\n| file | change |\n|---|---|\n| app.py | rate |\n\n---\n`,
    `The test says:\n${fenced("- Expected\n+ Received\n")}\n${FIX}`,
    `It is in app.py, as test_app.py shows. Here is the fix for \`app.py\`:\n${FIX.replace("app.py\n", "")}`,
    `${F}\`markdown\napp.py\n${fenced(FIX.replace("app.py\n", ""))}${F}\`\n`,
    `${FIX}\nThen run:\n\`pytest test/app.py\``,
    `${FIX}\nFiles changed:\n- app.py\n`,
  );
  refuses([`app.py\n${fenced("RATE = 2\n")}`, /^elided/], [`${FIX}\napp.py\n${fenced(FIXED)}`, /also has another/]);
  edits(
    ["a.json", undefined, `PATH\n${fenced(`${CALL}\n`, "json")}`, `${CALL}\n`],
    ["a.py", undefined, `Create PATH:\n${fenced('{"path": "PATH", "content": "a"}\n', "json")}`, "a"],
    ["a.txt", "one\n", `PATH\n${block("one\n", "two\n=======\n")}`, "two\n"],
    ["a.py", "a = 1\nb = 2\n", `PATH\n${fenced("c = 1\nd = 2\ne = 3\n")}`, "c = 1\nd = 2\ne = 3\n"],
    ["a.md", "It’s “on” now.\n", { old: 'It\'s "on" now', new: 'It\'s "on" today' }, "It’s “on” today.\n"],
    ["a.md", "It’s on.\nb\n", lines("--- PATH", "+++ PATH", "@@", " It's on.", "-b", "+c"), "It’s on.\nc\n"],
    ["a.md", "It’s on.\nIt's on.\n", { old: "It's on", new: "Off" }, "It’s on.\nOff.\n"],
  );
});

describe("a name above a program's output", () => {
  it.each([
    `tests/test_rate.py\n${fenced("Traceback (most recent call last):\n  boom\n")}`,
    `pytest.log\n${fenced("collected 2 items\n1 failed, 1 passed in 0.1s\n", "text")}`,
    `Running it prints:\n\nreport.txt\n${fenced("rate 1\nsize 5\n")}`,
    `bin/check.sh\n${fenced("$ bin/check.sh\nall good\n", "bash")}`,
  ])("makes no file of %j", async (shown) => {
    expect(await outcome(TREE, `${shown}\n${FIX}`)).toMatch(/^malformed.*looks like a program's output/);
  });

  fixes(`bin/check.sh\n${fenced("all good\n", "console")}\n${FIX}`, `app.py\n${fenced("ValueError: rate\n")}\n${FIX}`);

  it.each(["File: golden.txt", "Add the expected output:\n\ngolden.txt"])("makes a file under %j", async (title) => {
    expect(await outcome(TREE, `${title}\n${fenced("1 passed\n")}`)).toEqual({ ...TREE, "golden.txt": "1 passed\n" });
  });
});

describe("text that only looks right", () => {
  it.each([
    `app.py\n${block("RATE = 1\n", "RATE = 2  # \x80\n")}`,
    diff("@@ -1 +1 @@", "-RATE = 1", "+RATE = 2  # \x80"),
    JSON.stringify({ ops: [{ op: "create", path: "new.txt", content: "\x80\n" }] }),
  ])("refuses Windows's euro sign in %j, and writes no control code", async (reply) => {
    expect(await outcome(TREE, latin1(reply))).toMatch(/^encoding.*0x80.*Save the edit as UTF-8/);
  });

  it("keeps such a byte in a file that has it", async () => {
    const reply = latin1(`a.txt\n${block("1 \x80\n", "2 \x80\n")}`);
    expect(await outcome({ "a.txt": latin1("1 \x80\n") }, reply)).toEqual({ "a.txt": latin1("2 \x80\n") });
  });

  it("says when the old text differs only in how an accent is composed", async () => {
    const reply = `a.txt\n${block("cafe\u0301\n", "tea\n")}`;
    expect(await outcome({ "a.txt": "menu\ncaf\u00e9\n" }, reply)).toMatch(/^not-found.*Line 2 looks the same/);
  });
});
