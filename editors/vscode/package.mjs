// Packs the built extension together with a server.
//
//   node package.mjs                              builds the server for this machine, and packs it here
//   node package.mjs SERVER GOOS GOARCH VERSION FOLDER
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import process from "node:process";
import { createVSIX } from "@vscode/vsce";
import manifest from "./package.json" with { type: "json" };

const here = import.meta.dirname;
const repository = join(here, "..", "..");
const [server, os = process.platform, arch = process.arch, version = manifest.version, folder = here] = process.argv.slice(2);
const target = `${os.replace("windows", "win32")}-${arch.replace("amd64", "x64")}`;

// A release packs all platforms at once, so each gets a folder of its own.
const stage = mkdtempSync(join(tmpdir(), "workflowls-vsix-"));
try {
  if (server) {
    cpSync(server, join(stage, "bin", basename(server)));
  } else {
    const env = { ...process.env, CGO_ENABLED: "0" };
    execFileSync("go", ["build", "-ldflags=-s -w", "-o", join(stage, "bin/"), "./cmd/workflowls"], { cwd: repository, env, stdio: "inherit" });
  }
  const files = ["README.md", "dist", "syntaxes"];
  for (const name of files) {
    cpSync(join(here, name), join(stage, name), { recursive: true });
  }
  cpSync(join(repository, "LICENSE"), join(stage, "LICENSE"));
  // Without scripts and dependencies, vsce runs nothing and looks for nothing.
  const packed = { ...manifest, version, scripts: undefined, dependencies: undefined, files: [...files, "LICENSE", "bin"] };
  writeFileSync(join(stage, "package.json"), JSON.stringify(packed, null, 2));
  const packagePath = resolve(folder, `workflowls-${version}-${target}.vsix`);
  await createVSIX({ cwd: stage, target, packagePath, dependencies: false, allowMissingRepository: true });
} finally {
  rmSync(stage, { recursive: true });
}
