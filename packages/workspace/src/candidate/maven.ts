import { randomUUID } from "node:crypto";
import os from "node:os";
import path from "node:path";
import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { isWithin, realPath, textOf } from "./paths.js";

/** What a check may know of the user's Maven set-up. It holds no address, since a token can be part of one. */
export interface MavenCache {
  /** The local repository. */
  folder: string;
  /** Maven files the versions that it knows of under the id of the mirror or repository that listed them. */
  mirrors: { id: string; mirrorOf: string }[];
  repositories: string[];
}

/** How a check's Maven reaches the cache. */
export interface MavenAccess {
  /** The check's home folder, as the check sees it. */
  home: string;
  /** Whether the cache is under an overlay, which takes the writes. If not, Maven gets a repository of its own. */
  isOverlaid: boolean;
  isOffline: boolean;
  /** Whether the network is granted. An unconfined check has it in any case. */
  downloads: boolean;
}

/** Under a check's home folder. */
export const OWN_REPOSITORY = ".cape-r/maven";
const NOWHERE = "https://offline.invalid/";

/** Where the user's settings may be. Java takes its home from the user database, whatever `HOME` says. */
export const mavenHomes = (home: string): string[] => [home, accountHome()].map((one) => path.join(one, ".m2"));

/** The user's local repository, if there is one. */
export function findMavenCache(home: string): MavenCache | undefined {
  const folder = mavenHomes(home).find(realPath) ?? path.join(home, ".m2");
  const settings = readSettings(path.join(folder, "settings.xml"));
  const { MAVEN_OPTS = "", MAVEN_ARGS = "" } = process.env;
  const moved =
    /-Dmaven\.repo\.local=(\S+)/.exec(`${MAVEN_ARGS} ${MAVEN_OPTS}`)?.[1] ??
    valueIn(settings, "localRepository").replace(/\$\{(?:user\.home|env\.HOME)\}/, () => path.dirname(folder));
  const repository = realPath(path.isAbsolute(moved) ? moved : path.join(folder, "repository"));
  // One that is `~/.m2` itself, or above it, cannot be shown without the credentials in the settings.
  if (repository === undefined || isWithin(repository, realPath(folder) ?? folder)) return undefined;
  const profiles = under(settings, "profiles", "profile");
  const repositories = [
    ...under(profiles, "repositories", "repository"),
    ...under(profiles, "pluginRepositories", "pluginRepository"),
  ];
  return {
    folder: repository,
    mirrors: under(settings, "mirrors", "mirror").map((mirror) => ({
      id: valueIn([mirror], "id"),
      mirrorOf: valueIn([mirror], "mirrorOf"),
    })),
    repositories: [...new Set(repositories.map((one) => valueIn([one], "id")))],
  };
}

/** The files, by their path in a check's home folder, that lead its Maven to the cache. */
export function mavenFiles(cache: MavenCache | undefined, access: MavenAccess): Record<string, string> {
  const { home, isOverlaid, isOffline, downloads } = access;
  const behind = isOverlaid ? undefined : cache?.folder;
  const options = [
    `-Duser.home=${home}`,
    // Maven refuses a cached artifact that came from a repository it is not told of now, unless it has no note of that.
    ...["enhancedLocalRepository", "lrm.enhanced"].map((key) => `-Daether.${key}.trackingFilename=_${randomUUID()}`),
    // Downloads need somewhere to go, even if the user's own settings are granted.
    ...(downloads && !isOverlaid ? [`-Dmaven.repo.local=${path.join(home, OWN_REPOSITORY)}`] : []),
    // From 3.9, Maven reads a second local repository in place. Older ones copy from it, as from a remote one.
    ...(behind ? [`-Dmaven.repo.local.tail=${behind}`, "-Daether.offline.protocols=file"] : []),
  ];
  // Maven's launcher splits its options at white space.
  const usable = options.filter((option) => !/[\s']/.test(option));
  const { mirrors = [], repositories = [] } = (isOffline && cache) || {};
  const cached = behind ? [{ id: "cache", url: `file://${behind}` }] : [];
  const sources = [...cached, ...repositories.map((id) => ({ id, url: NOWHERE }))].map(
    (source) => fields(source) + ["releases", "snapshots"].map((kind) => tag(kind, UNCHECKED)).join(""),
  );
  const allMirrors = [
    ...cached.map((source) => ({ ...source, mirrorOf: source.id })),
    ...mirrors.map((mirror) => ({ ...mirror, url: NOWHERE })),
  ];
  const settings = [
    fields({
      localRepository: cache && isOverlaid ? cache.folder : path.join(home, OWN_REPOSITORY),
      offline: String(isOffline),
    }),
    tag("mirrors", ...allMirrors.map((mirror) => tag("mirror", fields(mirror)))),
    tag(
      "profiles",
      tag(
        "profile",
        fields({ id: "cape-r" }),
        tag("repositories", ...sources.map((source) => tag("repository", source))),
        tag("pluginRepositories", ...sources.map((source) => tag("pluginRepository", source))),
      ),
    ),
    tag("activeProfiles", fields({ activeProfile: "cape-r" })),
  ];
  return {
    ".mavenrc": `MAVEN_OPTS='${usable.join(" ")}'" $MAVEN_OPTS"\n`,
    ".m2/settings.xml": tag("settings", ...settings),
  };
}

const UNCHECKED = "<checksumPolicy>ignore</checksumPolicy>";

const tag = (name: string, ...content: string[]): string => `<${name}>${content.join("")}</${name}>\n`;

function fields(values: Record<string, string>): string {
  const escaped = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return Object.entries(values)
    .map(([name, value]) => tag(name, escaped(value)))
    .join("");
}

/** Settings that cannot be read are Maven's to complain of, when the user runs it. */
function readSettings(file: string): XmlElement[] {
  try {
    const { root } = parseXml((textOf(file) ?? "").trim(), { ignoreUndefinedEntities: true });
    return root ? [root] : [];
  } catch {
    return [];
  }
}

function under(elements: XmlElement[], ...names: string[]): XmlElement[] {
  const childrenNamed = (parents: XmlElement[], name: string): XmlElement[] =>
    parents
      .flatMap(({ children }) => children.filter((child) => child instanceof XmlElement))
      .filter((one) => one.name === name);
  return names.reduce(childrenNamed, elements);
}

const valueIn = (elements: XmlElement[], name: string): string => under(elements, name)[0]?.text.trim() ?? "";

function accountHome(): string {
  try {
    return os.userInfo().homedir;
  } catch {
    // A container may run as a user that has no entry.
    return os.homedir();
  }
}
