import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { has, hasSandbox, METHODS, machine } from "../../test/machine.js";
import { put, readTree } from "../../test/tree.js";
import { defaultBounds } from "./bounds.js";
import { openCandidates } from "./index.js";
import { runOn } from "./run.js";
import { PLAIN } from "./stage.js";
import { viewOf } from "./view.js";

const pom = (body) => `<project><modelVersion>4.0.0</modelVersion>${body}<packaging>pom</packaging></project>`;
const parent = (version) => `<groupId>shop</groupId><artifactId>parent</artifactId><version>${version}</version>`;
const SETTINGS = `\ufeff<settings>\r
  <!-- <localRepository>/nowhere</localRepository> -->
  <localRepository>\${user.home}/jars</localRepository>
  <servers><server><id>corp</id><password>SECRET</password></server></servers>
  <mirrors><mirror><id>corp</id><mirrorOf>*</mirrorOf><url>https://maven.invalid/SECRET</url></mirror></mirrors>
</settings>`;

describe.for(METHODS)("in $name", (method) => {
  const { isolation } = method;
  const cannotRun = isolation === "sandbox" && !hasSandbox;
  const run = async (root, command, grants) =>
    (await openCandidates({ root, isolation, grants })).run({ command, timeoutMs: 60_000 });

  it.skipIf(cannotRun || !has("mvn"))("Maven finds what a mirror gave it, and changes nothing there", async () => {
    const { root, home } = machine(method);
    put(home, {
      ".m2/settings.xml": SETTINGS,
      "jars/shop/parent/1/parent-1.pom": pom(parent(1)),
      "jars/shop/parent/1/_remote.repositories": "parent-1.pom>corp=\n",
      "jars/shop/parent/maven-metadata-corp.xml":
        "<metadata><versioning><versions><version>1</version></versions></versioning></metadata>",
    });
    // Before Maven 3.9, only an overlay shows the lists of versions that a range needs.
    const version = isolation === "sandbox" && !method.old ? "[1,2)" : 1;
    put(root, {
      "pom.xml": pom(`<parent>${parent(version)}</parent><artifactId>app</artifactId><version>1</version>`),
    });
    const before = readTree(home);
    const command = "MAVEN_OPTS=-XX:TieredStopAtLevel=1 mvn -B validate && cat ~/.m2/*.xml; touch ~/jars/new";
    const { output } = await run(root, command);
    expect(output).toContain("BUILD SUCCESS");
    expect(output).not.toContain("SECRET");
    expect(readTree(home)).toEqual(before);
  });

  it.skipIf(cannotRun)("a Maven repository that has the settings in it is not shown", async () => {
    const { root, home } = machine(method);
    put(home, { ".m2/settings.xml": SETTINGS.replace("/jars", "/.m2") });
    expect((await run(root, "cat ~/.m2/settings.xml")).output).toMatch(/^<settings>(?!.*SECRET)/s);
  });

  it.skipIf(cannotRun)("Gradle gets a home to write in, the cache to read, and only granted settings", async () => {
    const { root, home } = machine(method);
    put(`${home}/.gradle`, {
      "gradle.properties": "SECRET",
      "init.d/mirror.gradle": "mirror ",
      "caches/modules-2/jar": "jar ",
      "wrapper/dists/gradle-9-bin/id/gradle-9/launcher": "launcher ",
      "wrapper/dists/gradle-9-bin/id/gradle-9-bin.zip.lck": "",
    });
    const before = readTree(home);
    const command = `cd "$GRADLE_USER_HOME" && echo x > wrapper/dists/gradle-9-bin/id/gradle-9-bin.zip.lck && mkdir caches &&
      cat "$GRADLE_RO_DEP_CACHE"/modules-2/jar wrapper/dists/*/id/*/launcher init.d/mirror.gradle *.properties ~/.gradle/*.properties 2>/dev/null`;
    expect((await run(root, command)).output).toBe("jar launcher ");
    expect((await run(root, command, { read: ["~/.gradle/init.d"] })).output).toBe("jar launcher mirror ");
    expect(readTree(home)).toEqual(before);
  });
});

it.skipIf(!hasSandbox)(
  "credentials that are linked from outside the masked folders are read only if granted",
  async () => {
    const { base, root, home } = machine();
    const secrets = [
      "m2/settings.xml",
      "m2/settings-security.xml",
      "properties",
      "init.d/a.gradle",
      "cargo/credentials.toml",
    ];
    put(`${base}/disk`, { open: "open ", ...Object.fromEntries(secrets.map((file) => [file, `${file} `])) });
    fs.mkdirSync(`${home}/.gradle`);
    const links = {
      ".m2": "m2",
      ".cargo": "cargo",
      ".gradle/gradle.properties": "properties",
      ".gradle/init.d": "init.d",
    };
    for (const [link, target] of Object.entries(links)) fs.symlinkSync(`${base}/disk/${target}`, `${home}/${link}`);
    const command = `cd ${base}/disk; cat open ${secrets.join(" ")} 2>/dev/null`;
    const seen = async (read) => {
      // A test can write only in folders that are masked, so here the home folder alone is.
      const view = { ...viewOf(root, { grants: { read } }), masked: [home] };
      const site = { view, method: "overlay", bounds: defaultBounds() };
      return (await runOn(site, PLAIN, { command, timeoutMs: 30_000 })).output;
    };
    expect(await seen([])).toBe("open ");
    expect(await seen(["~/.m2/settings.xml"])).toBe("open m2/settings.xml ");
  },
);
