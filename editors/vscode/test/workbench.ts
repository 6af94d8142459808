// Drives VS Code, as code-server in Chromium, the way a user would.
import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { type Browser, chromium, type FrameLocator, type Locator, type Page } from "playwright-core";

/** Only a failing test waits this long. */
const patience = 180_000;

const quiet = {
  "chat.disableAIFeatures": true,
  "editor.acceptSuggestionOnEnter": "off",
  "editor.minimap.enabled": false,
  "editor.occurrencesHighlight": "off",
  "editor.stickyScroll.enabled": false,
  "editor.wordBasedSuggestions": "off", // a completion must come from the server
  "files.autoSave": "off",
  "git.enabled": false,
  "security.workspace.trust.banner": "never",
  "security.workspace.trust.startupPrompt": "never", // the workspace stays untrusted
  "telemetry.telemetryLevel": "off", // built-in extensions ignore --disable-telemetry
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.enableExperiments": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

export class Workbench {
  page!: Page;
  private browser?: Browser;
  private stopServer?: () => void;
  private readonly state: string;

  constructor(private readonly repository: string) {
    this.state = join(dirname(repository), "code-server");
  }

  async start(vsix: string, file: string): Promise<void> {
    this.writeSettings("User", quiet);
    this.configure({});
    const env = { ...process.env, EXTENSIONS_GALLERY: "{}" };
    const common = ["--config", join(this.state, "config.yaml"), "--user-data-dir", this.state, "--extensions-dir", join(this.state, "extensions")];
    execFileSync("code-server", [...common, "--install-extension", vsix], { env });

    const serve = ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-proxy", "--disable-telemetry", "--disable-update-check"];
    const server = spawn("code-server", [...common, ...serve], { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
    this.stopServer = () => server.pid && server.exitCode === null && process.kill(-server.pid, "SIGKILL");
    const host = await new Promise<string>((resolve, reject) => {
      server.on("exit", () => {
        reject(new Error("code-server has ended"));
      });
      createInterface(server.stdout).on("line", (line) => {
        const address = /listening on http:\/\/([\d.:]+)/.exec(line)?.[1];
        if (address) {
          resolve(address);
        }
      });
    });

    this.browser = await chromium.launch({
      executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
      args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-gpu"],
      timeout: patience,
    });
    this.page = await this.browser.newPage({ viewport: { width: 1280, height: 800 } });
    this.page.setDefaultTimeout(patience);
    const payload = JSON.stringify([["openFile", `vscode-remote://${host}${join(this.repository, file)}`]]);
    await this.page.goto(`http://${host}/?${new URLSearchParams({ folder: this.repository, payload }).toString()}`);
  }

  async stop(): Promise<void> {
    this.stopServer?.();
    await this.browser?.close();
  }

  /** Replaces the machine's settings, which the running editor notices. */
  configure(settings: object): void {
    this.writeSettings("Machine", { "workflowls.offline": true, ...settings });
  }

  private writeSettings(scope: string, settings: object): void {
    mkdirSync(join(this.state, scope), { recursive: true });
    writeFileSync(join(this.state, scope, "settings.json"), JSON.stringify(settings));
  }

  line(text: string | RegExp): Locator {
    return this.page.locator(".editor-instance .view-line", { hasText: text }).first();
  }

  /** Waits for the status bar to count this many errors and warnings. */
  async problems(errors: number, warnings: number): Promise<void> {
    await this.page.locator("#status\\.problems", { hasText: new RegExp(`^\\s*${errors}\\s+${warnings}(?!\\d)`) }).waitFor();
  }

  async goTo(line: number, column: number): Promise<void> {
    await this.pick(`:${line}:${column}`, `line ${line}`);
    await this.page.locator("#status\\.editor\\.selection", { hasText: `Ln ${line}, Col` }).waitFor();
    await this.page.locator(".editor-instance .monaco-editor.focused").waitFor();
  }

  async command(title: string): Promise<void> {
    await this.pick(`>${title}`, title);
  }

  /** Enters a query in Quick Open and takes the row that has a text. */
  async pick(query: string, row: string): Promise<void> {
    const widget = this.page.locator(".quick-input-widget");
    await this.retry(async (timeout) => {
      await this.page.locator(".command-center-center").click({ timeout });
      await widget.locator("input").first().fill(query, { timeout });
      await widget.locator(".monaco-list-row", { hasText: row }).first().click({ timeout });
    });
  }

  /** Presses keys until what they open is there: a popup closes when a slow editor moves the focus late. */
  async summon(keys: string[], popup: Locator): Promise<void> {
    await this.retry(async (timeout) => {
      await this.page.keyboard.press("Escape");
      for (const key of keys) {
        await this.page.keyboard.press(key);
      }
      await popup.waitFor({ timeout });
    });
  }

  /** Clicks until the effect is there: a lens or a picture may be replaced under the pointer. */
  async click(target: Locator, effect: Locator): Promise<void> {
    await this.retry(async (timeout) => {
      await target.click({ force: true, timeout });
      await effect.waitFor({ timeout });
    });
  }

  private async retry(attempt: (timeout: number) => Promise<void>): Promise<void> {
    for (let timeout = 5000; timeout < patience / 2; timeout *= 2) {
      if (await attempt(timeout).then(() => true, () => false)) {
        return;
      }
      await this.page.keyboard.press("Escape");
    }
    await attempt(patience / 2);
  }

  /** The page of the one open panel. */
  panel(): FrameLocator {
    return this.page.frameLocator("iframe.webview.ready").frameLocator("#active-frame");
  }

  async closePanel(): Promise<void> {
    await this.page.locator(".tab", { hasText: /(Matrix|Plan|Jobs): / }).click({ button: "middle" });
    await this.page.locator("iframe.webview").waitFor({ state: "detached" });
  }
}
