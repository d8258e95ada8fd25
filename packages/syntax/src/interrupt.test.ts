import { expect, it } from "vitest";
import { startChild } from "../../workspace/test/child.js";

async function afterCtrlC(marks, work) {
  const body = `
    const heard = () => console.log("heard");
    process.once("SIGINT", Object.assign(heard, { ${marks} }));
    const done = lib.interruptible(() => { process.kill(process.pid, "SIGINT"); ${work} });
    console.log(await done.catch(({ name }) => name));`;
  return (await startChild(new URL("../dist/index.js", import.meta.url), body).ended).output;
}

it("lets Ctrl-C into endless synchronous work, in a program that it ends", async () => {
  expect(await afterCtrlC('[Symbol.for("cape-r.ends-program")]: true', "for (;;);")).toBe("heard\nAbortError\n");
});

it("finishes the work in any other program", async () => {
  expect(await afterCtrlC("", 'return "done";')).toContain("done\n");
});
