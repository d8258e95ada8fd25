import { nameOf } from "./files.js";

/** Manifests, lockfiles, and the settings of package managers. */
const MANIFESTS = [
  /^(?:package\.json|npm-shrinkwrap\.json|pnpm-workspace\.yaml|\.npmrc|\.yarnrc(?:\.yml)?|\.pnpmfile\.cjs|deno\.jsonc?)$/,
  /^(?:pyproject\.toml|setup\.py|setup\.cfg|pipfile|environment\.ya?ml|(?:.*[-_.])?(?:requirements|constraints).*\.(?:txt|in))$/,
  /^(?:cargo\.toml|go\.(?:mod|sum|work|work\.sum)|gemfile|.*\.gemspec|composer\.json|mix\.exs|pubspec\.yaml|package\.swift)$/,
  /^(?:pom\.xml|.*\.gradle(?:\.kts)?|gradle(?:-wrapper)?\.properties|.*\.versions\.toml|.*\.[cf]sproj|directory\.packages\.props)$/,
  /[.-]lock(?:b|file|\.json|\.ya?ml)?$|^pylock\..*toml$|^package\.resolved$/,
];

/** Whether a file says what a project depends on. */
export function isManifest(path: string): boolean {
  const folded = path.toLowerCase();
  return (
    MANIFESTS.some((names) => names.test(nameOf(folded))) || /(?:^|\/)requirements\/[^/]+\.(?:txt|in)$/.test(folded)
  );
}

/** A plugin's dependencies are part of how the build runs, so the first alternative steps over them. */
const IN_POM =
  /(<build>.*?<\/build>)|<\/?dependencies>|<dependency>(?:<\/?(?:groupId|artifactId|version|scope|type|classifier|optional|exclusions?)>|[^<>])*<\/dependency>/gs;
/** A line that gives a dependency by its coordinates or its name in a catalog, and runs no code. */
const IN_GRADLE =
  /^[ \t]*(?:api|(?:i|testI)mplementation|(?:c|testC)ompileOnly|(?:r|testR)untimeOnly)[ (]+(?:(?:platform|project)\()?(?:"[\w.:+@-]+"|'[\w.:+@-]+'|libs(?:\.\w+)+)[) \t]*$/gm;

/** For a build file that also lists dependencies: what gives the rest of its text, which decides how checks run. */
export function withoutDependencies(path: string): ((text: string) => string) | undefined {
  const lines = (text: string): string => text.replace(/\s*\n\s*/g, "\n").trim();
  if (nameOf(path) === "pom.xml") return (text) => text.replace(IN_POM, "$1").split(/(?=<)/).map(lines).join("");
  if (!/^build\.gradle(?:\.kts)?$/.test(nameOf(path))) return undefined;
  return (text) => lines(text.replace(IN_GRADLE, "").replace(/^dependencies\s*\{\s*\}/gm, ""));
}
