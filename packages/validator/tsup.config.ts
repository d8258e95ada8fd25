import { library } from "../../tsup.base.js";

export default {
  ...library,
  entry: { index: "src/index.ts", "types-worker": "src/types/worker.ts" },
  dts: { entry: "src/index.ts" },
};
