// A proposer of your own, with no model: it tries other operators, and the executor judges, limits and records each try.
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Proposer, runMission } from "@cape-r/executor";

const mutations: Proposer = {
  name: "mutations",
  async *propose({ mission }) {
    const [place] = await mission.index.find("Cart.subtotal");
    if (!place) return;
    const code = new TextDecoder().decode(mission.read(place.path)?.bytes).slice(place.start, place.end);
    for (const { 0: old, index } of code.matchAll(/ [-+*/] /g)) {
      for (const operator of [" * ", " / ", " + ", " - "].filter((other) => other !== old)) {
        const mutant = code.slice(0, index) + operator + code.slice(index + old.length);
        const edit = { ops: [{ op: "replace", path: place.path, old: code, new: mutant }] };
        yield { action: { kind: "EDIT", edit } };
      }
    }
  },
};

const root = mkdtempSync(join(tmpdir(), "shop-"));
cpSync(join(import.meta.dirname, "../first-mission/shop"), root, { recursive: true });
const { status, rejected, diff } = await runMission({
  root,
  contract: { goal: "Fix Cart.subtotal.", criteria: [{ run: "node --test" }] },
  proposer: mutations,
  model: () => Promise.reject(new Error("This proposer never asks for the model.")),
});
console.log(`${status}, after ${rejected.length} rejected edits\n${diff}`);
rmSync(root, { recursive: true });
