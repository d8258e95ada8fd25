import { expect, it } from "vitest";
import { plain, plainName } from "../src/terminal.js";

it("shows what could drive a terminal or reorder a line, and leaves other text alone", () => {
  expect(plain("a\x1b[2J\u202eb\u2066\x9b\r\n\tשלום")).toBe("a\\u001b[2J\\u202eb\\u2066\\u009b\n\tשלום");
});

it("keeps a file's name on one line", () => {
  expect(plainName("a.js\r\nwrite     b.js")).toBe("a.js\\r\\nwrite     b.js");
});
