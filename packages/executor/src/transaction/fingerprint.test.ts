import { expect, it } from "vitest";
import { fingerprint } from "./fingerprint.js";

it.each([
  ["a.js", "f(a + b);\n", "  f( a+b );  // Again.\n\n"],
  ["a.ts", "x = 1;\ny = 2;", "x = 1;\n/* Then: */\n\ty = 2;"],
  ["a.py", "if a:\n    b = 1", "if a:  # Why.\n\n    b=1\n"],
])("takes two spellings in %s for one edit", async (path, one, other) => {
  expect(await fingerprint(path, one)).toBe(await fingerprint(path, other));
});

it.each([
  ["a.js", 'join(", ")', 'join(",")'],
  ["a.js", "x = `a\n  b`", "x = `a\nb`"],
  ["a.js", 'get("http://a")', 'get("http://b")'],
  ["a.js", "split(/, /)", "split(/,/)"],
  ["a.js", "return\nx", "return x"],
  ["a.js", "(a) = > b", "(a) => b"],
  ["a.js", "a + +b", "a++ b"],
  ["a.py", "if a:\n    b\n    c", "if a:\n    b\nc"],
  ["a.py", "a // 2", "a // 3"],
  ["a.js", "a = [/[//]a/];", "a = [/[//]b/];"],
  ["a.js", "if (a) /^https?:\\/\\//.test(b);", "if (a) /^https?:\\/\\//i.test(b);"],
  ["a.js", "const f = () => /a b/;", "const f = () => /a  b/;"],
  ["a.jsx", "<a>http://a</a>", "<a>http://b</a>"],
  ["a.rs", 'const A: &str = r#""//a"#;', 'const A: &str = r#""//b"#;'],
  ["a.ts", "// @ts-expect-error\nf();", "f();"],
  ["a.js", "#!/usr/bin/env node\nf();", "f();"],
  ["a.go", "//go:build linux\n\npackage a", "//go:build unix\n\npackage a"],
  ["a.py", "a = f()  # type: ignore", "a = f()"],
  ["a.py", "#!/usr/bin/python2\nf()", "#!/usr/bin/python3\nf()"],
  ["a.txt", "a b", "a  b"],
])("tells apart, in %s, %j and %j", async (path, one, other) => {
  expect(await fingerprint(path, one)).not.toBe(await fingerprint(path, other));
});
