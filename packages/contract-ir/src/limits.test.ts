import { describe, expect, it } from "vitest";
import { amendContract, contractFor, contractHash, narrowContract, parseContract, unsetLimits } from "./index.js";

const contract = parseContract("goal: Go.\nlimits: { repairs: 3, tokens: 5 }");
const REST = ["candidates", "transactions", "seconds"];

describe("the limits that a contract leaves unset", () => {
  it("are those not written, whatever the values of the others", () => {
    expect(unsetLimits(contract)).toEqual(REST);
    expect(unsetLimits(parseContract("goal: Go.\nlimits:"))).toHaveLength(5);
  });

  it("show in neither its JSON nor its hash", () => {
    const stored = parseContract(JSON.stringify(contract));
    expect(unsetLimits(stored)).toEqual([]);
    expect(stored).toStrictEqual(contract);
    expect(contractHash(stored)).toBe(contractHash(contract));
  });

  it("stay unset when it is parsed again, as it is or with another goal", () => {
    expect(unsetLimits(parseContract(contract))).toEqual(REST);
    expect(unsetLimits(parseContract({ ...contract, goal: "Stop." }))).toEqual(REST);
  });

  it("stay unset until an amendment or a builder sets them", () => {
    expect(unsetLimits(amendContract(contract, { goal: "Stop." }))).toEqual(REST);
    const limits = { candidates: 4, seconds: undefined };
    expect(unsetLimits(amendContract(contract, { limits }))).toEqual(["transactions", "seconds"]);
    const built = contractFor("Go.").limits(contract.limits).limits(limits).build();
    expect(unsetLimits(built)).toEqual(["transactions", "seconds"]);
  });

  it("under a ceiling, are those that neither it nor the request sets", () => {
    const narrowed = narrowContract(contract, { limits: { seconds: 900 } });
    expect(unsetLimits(narrowed.contract)).toEqual(["candidates", "transactions"]);
    expect(narrowed.contract.limits).toEqual(contract.limits);
  });
});
