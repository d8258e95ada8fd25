import { expect, it } from "vitest";
import { amendContract, contractHash, isUnparsed, narrowContract, parseContract } from "./index.js";

const exempting = (unparsed) => parseContract({ goal: "g", scope: { unparsed } });

it("exempts the paths that scope.unparsed names", () => {
  const contract = exempting(["views", "!views/data.json"]);
  const paths = ["views/a.json", "views/data.json", "src/a.json"];
  expect(paths.filter((path) => isUnparsed(contract, path))).toEqual(["views/a.json"]);
});

it("leaves no trace in a contract that exempts nothing", () => {
  const plain = parseContract({ goal: "g" });
  for (const contract of [plain, exempting([]), amendContract(exempting("a"), { scope: { unparsed: [] } })]) {
    expect(contract.scope).not.toHaveProperty("unparsed");
  }
  expect(contractHash(exempting([]))).toBe(contractHash(plain));
});

it("is a grant, which a request cannot widen past its ceiling", () => {
  const under = (ceiling, unparsed) => narrowContract(exempting(ceiling), { scope: { unparsed } });
  expect(under([], ["views/**"]).problems[0].path).toEqual(["scope", "unparsed"]);
  expect(under(["views/**"], ["src/**"]).ok).toBe(false);
  expect(under(["views/**"], ["views/mail/**"]).contract.scope.unparsed).toEqual(["views/mail/**"]);
  expect(under(["views/**"], undefined).contract.scope.unparsed).toEqual(["views/**"]);
});
