// Makes docs/report.png from a mission on real weights: tsx bench/report-picture.ts [a folder of bench/missions]
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchChromium } from "../packages/report/test/chromium.js";
import { BIN } from "./model/measure.js";

const PICTURE = join(import.meta.dirname, "../docs/report.png");

const cwd = mkdtempSync(join(tmpdir(), "cape-picture-"));
const cape = (...args: string[]): string =>
  execFileSync(process.execPath, [BIN, ...args], { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
try {
  cpSync(join(import.meta.dirname, "missions", process.argv[2] ?? "stock"), cwd, { recursive: true });
  cape("run", "--contract", "contract.yaml");
  const html = cape("report", "--out", "-");
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: 1120, height: 600 }, deviceScaleFactor: 1.5 });
    await page.setContent(html);
    // The rows between the first and the last are folded, as a reader might, to keep the picture short.
    await page.$$eval(".transaction > details", (rows) => rows.slice(1, -1).map((row) => row.removeAttribute("open")));
    await page.screenshot({ path: PICTURE, fullPage: true });
  } finally {
    await browser.close();
  }
  console.log(PICTURE);
} finally {
  rmSync(cwd, { recursive: true });
}
