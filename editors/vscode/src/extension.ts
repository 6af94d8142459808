import * as vscode from "vscode";
import { Panel } from "./panel";
import type { View } from "./protocol";
import { selector, Server } from "./server";

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const server = (running = new Server(context));
  const assets = vscode.Uri.joinPath(context.extensionUri, "dist");

  // A code lens passes the file and the job, the editor's title bar the file, and the palette nothing.
  const show = (view: View, from?: vscode.Uri | { uri: string; job?: string }) => {
    if (from && !(from instanceof vscode.Uri)) {
      Panel.show(server, assets, view, vscode.Uri.parse(from.uri), { job: from.job });
      return;
    }
    const uri = from ?? workflowInView();
    if (uri) {
      Panel.show(server, assets, view, uri, {});
    } else {
      void vscode.window.showInformationMessage("Open a workflow in .github/workflows first.");
    }
  };

  context.subscriptions.push(
    server.log,
    ...(["matrix", "plan", "graph"] as const).map((view) => vscode.commands.registerCommand(`workflowls.${view}`, show.bind(undefined, view))),
    vscode.commands.registerCommand("workflowls.restart", () => server.restart()),
    vscode.commands.registerCommand("workflowls.log", () => {
      server.log.show();
    }),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("workflowls")) {
        await (change.affectsConfiguration("workflowls.path") ? server.restart() : server.settingsChanged());
      }
    }),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

/** No editor is active while a panel has the focus, so any visible one counts too. */
function workflowInView(): vscode.Uri | undefined {
  const editors = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors];
  return editors.find((editor) => editor && vscode.languages.match(selector, editor.document))?.document.uri;
}
