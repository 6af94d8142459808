import { existsSync } from "node:fs";
import * as vscode from "vscode";
import { DidChangeConfigurationNotification, ExecuteCommandRequest, LanguageClient } from "vscode-languageclient/node";
import type { Question, View } from "./protocol";

/** By path and not by language, as GitHub's extension gives these files a language of its own. */
export const selector = ["**/.github/workflows/*.{yml,yaml}", "**/action.{yml,yaml}"].map((pattern) => ({ scheme: "file", pattern }));

class Client extends LanguageClient {
  // The library would register the server's commands, whose names the extension needs in order to show their results.
  override registerFeature(feature: Parameters<LanguageClient["registerFeature"]>[0]): void {
    if (!("registrationType" in feature && feature.registrationType.method === ExecuteCommandRequest.method)) {
      super.registerFeature(feature);
    }
  }

  // The library's notice of a failed start would stand beside ours, and say less.
  override error(message: string, data?: unknown, notify?: boolean | "force"): void {
    super.error(message, data, this.initializeResult ? notify : false);
  }
}

/** The server's process, across restarts. */
export class Server {
  readonly log = vscode.window.createOutputChannel("workflowls", { log: true });
  /** Each start and stop waits for the one before it. */
  private client = Promise.resolve<Client | undefined>(undefined);

  constructor(private readonly extension: vscode.ExtensionContext) {}

  async restart(): Promise<void> {
    await (this.client = this.stop().then(() => this.start()));
  }

  stop(): Promise<undefined> {
    return (this.client = this.client.then((client) => client?.dispose()).then(() => undefined, () => undefined));
  }

  /** Has the server ask for the settings again. */
  async settingsChanged(): Promise<void> {
    await (await this.client)?.sendNotification(DidChangeConfigurationNotification.type, { settings: null });
  }

  async ask(view: View, uri: vscode.Uri, question: Question): Promise<unknown> {
    const client = await this.client;
    if (!client) {
      throw new Error("The server is not running. See workflowls: Show Log.");
    }
    const argument = { ...question, uri: client.code2ProtocolConverter.asUri(uri) };
    return client.sendRequest(ExecuteCommandRequest.type, { command: `workflowls.${view}`, arguments: [argument] });
  }

  private async start(): Promise<Client | undefined> {
    const command = this.program();
    // Windows looks for programs in the working folder, so that must not be the user's repository.
    const options = { cwd: this.extension.extensionPath };
    const client = new Client("workflowls", { command, args: ["serve"], options }, { documentSelector: selector, outputChannel: this.log });
    try {
      await client.start();
      return client;
    } catch {
      void this.explainFailure(command);
      return undefined;
    }
  }

  private program(): string {
    const bundled = this.extension.asAbsolutePath(process.platform === "win32" ? "bin/workflowls.exe" : "bin/workflowls");
    return vscode.workspace.getConfiguration("workflowls").get<string>("path") || (existsSync(bundled) ? bundled : "workflowls");
  }

  private async explainFailure(command: string): Promise<void> {
    const choice = await vscode.window.showErrorMessage(
      `Cannot start ${command}. Install the .vsix for this platform and leave the setting workflowls.path empty, ` +
        'or run "go install ./cmd/workflowls" in a clone of workflowls and set that path to the result.',
      "Open Settings",
      "Show Log",
    );
    if (choice === "Open Settings") {
      await vscode.commands.executeCommand("workbench.action.openSettings", "workflowls.path");
    } else if (choice) {
      this.log.show();
    }
  }
}
