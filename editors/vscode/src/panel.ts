import { posix } from "node:path";
import * as vscode from "vscode";
import type { FromPage, Question, ToPage, View } from "./protocol";
import type { Server } from "./server";

const titles: Record<View, string> = { matrix: "Matrix", plan: "Plan", graph: "Jobs" };

/** A page beside the editor that shows one of the server's answers, and follows edits. */
export class Panel {
  private static readonly open = new Map<string, Panel>();

  private readonly panel: vscode.WebviewPanel;
  private asking = false;
  private stale = false;
  private closed = false;

  static show(server: Server, assets: vscode.Uri, view: View, uri: vscode.Uri, question: Question): void {
    const key = `${view} ${uri.toString()}`;
    const existing = Panel.open.get(key);
    if (existing) {
      existing.question = { ...existing.question, job: undefined, ...question };
      existing.panel.reveal(undefined, true);
      void existing.refresh();
      return;
    }
    const created = new Panel(server, assets, view, uri, question);
    Panel.open.set(key, created);
    created.panel.onDidDispose(() => Panel.open.delete(key));
  }

  private constructor(
    private readonly server: Server,
    assets: vscode.Uri,
    private readonly view: View,
    private readonly uri: vscode.Uri,
    private question: Question,
  ) {
    this.panel = vscode.window.createWebviewPanel(
      `workflowls.${view}`,
      `${titles[view]}: ${posix.basename(uri.path)}`,
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: view !== "plan" },
      { enableScripts: true, enableFindWidget: true, retainContextWhenHidden: true, localResourceRoots: [assets] },
    );
    const listeners = vscode.Disposable.from(
      this.panel.webview.onDidReceiveMessage((message: FromPage) => this.receive(message)),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (document.uri.toString() === uri.toString()) {
          // The language client must hear of the edit first, to send it ahead of our question.
          setImmediate(() => void this.refresh());
        }
      }),
    );
    this.panel.onDidDispose(() => {
      this.closed = true;
      listeners.dispose();
    });
    this.panel.webview.html = page(this.panel.webview, assets, view);
  }

  private async receive(message: FromPage): Promise<void> {
    if ("ask" in message) {
      this.question = { ...this.question, ...message.ask };
      return this.refresh();
    }
    const { line, character } = message.reveal.start;
    const editor = vscode.window.visibleTextEditors.find(({ document }) => document.uri.toString() === this.uri.toString());
    await vscode.window.showTextDocument(this.uri, {
      viewColumn: editor?.viewColumn ?? vscode.ViewColumn.One,
      selection: new vscode.Range(line, character, line, character),
    });
  }

  /** Asks one question at a time; the edits made meanwhile share the next one. */
  private async refresh(): Promise<void> {
    if (this.asking) {
      this.stale = true;
      return;
    }
    this.asking = true;
    const message: ToPage<unknown> = await this.server.ask(this.view, this.uri, this.question).then(
      (answer) => ({ answer }),
      (error: unknown) => ({ error: error instanceof Error ? error.message : String(error) }),
    );
    this.asking = false;
    if (this.closed) {
      return;
    }
    void this.panel.webview.postMessage(message);
    if (this.stale) {
      this.stale = false;
      await this.refresh();
    }
  }
}

/** The page holds no text of the workflow: its script receives that as data. */
function page(webview: vscode.Webview, assets: vscode.Uri, view: View): string {
  const asset = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(assets, name)).toString();
  return `<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src ${webview.cspSource} 'wasm-unsafe-eval'">
<link rel="stylesheet" href="${asset("style.css")}">
<body><script src="${asset(`${view}.js`)}"></script></body>
</html>`;
}
