// `npm start` runs this first, so that nobody waits for an install, a build and a download that cannot end in a mission.

/** Those for which onnxruntime-node ships a binary. */
const SYSTEMS = ["darwin arm64", "linux arm64", "linux x64", "win32 arm64", "win32 x64"];

// Its Linux binaries need glibc, which Alpine lacks.
const isMusl = process.platform === "linux" && !process.report.getReport().header.glibcVersionRuntime;
const system = `${process.platform} ${process.arch}${isMusl ? " without glibc" : ""}`;
if (!SYSTEMS.includes(system) && !/^https?:\/\//i.test(process.env.CAPE_MODEL ?? "")) {
  console.error(`ONNX Runtime has no build for ${system}, so no model can run here. It has: ${SYSTEMS.join(", ")}.`);
  if (process.platform === "darwin") console.error("On Apple silicon, install an arm64 Node. On an Intel Mac:");
  console.error("Use a Debian container, or serve a model and set CAPE_MODEL to its URL (see docs/servers.md).");
  process.exitCode = 2;
}
