import { library } from "../../tsup.base.js";

// tsup leaves only ordinary dependencies out by itself.
export default { ...library, external: ["better-sqlite3", "better-sqlite3-13"] };
