// Run by editors/test/run. The steps build on each other, so the first failure ends the test.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { Workbench } from "./workbench";

const { REPOSITORY, VSIX, SCREENSHOTS } = process.env;
assert(REPOSITORY && VSIX, "run editors/test/run vscode");
const code = new Workbench(REPOSITORY);

const suggestion = (label: string) => code.page.locator(".suggest-widget.visible .monaco-list-row", { hasText: label }).first();

const steps: Record<string, () => Promise<void>> = {
  async "diagnostics appear in an untrusted workspace"() {
    await code.problems(1, 1);
    await code.page.locator(".squiggly-error").waitFor({ state: "attached" });
    await code.page.locator(".statusbar-item", { hasText: "Restricted Mode" }).waitFor();
  },

  async "shell has colours"() {
    // Without the grammar, the whole script is one token. VS Code gives up on a line that takes long, until it changes.
    await code.goTo(14, 1);
    await code.summon(["End", "Space", "Backspace"], code.line(/run:\smake/).getByText("make", { exact: true }));
  },

  async "typing clears a diagnostic"() {
    await code.goTo(9, 19);
    await code.page.keyboard.type("s");
    await code.problems(0, 1);
  },

  async "an action input completes"() {
    await code.goTo(13, 18);
    await code.summon(["Control+Space"], suggestion("fetch-depth"));
  },

  async "a fix applies"() {
    await code.goTo(13, 15);
    await code.summon(["Control+."], code.page.locator(".action-widget .monaco-list-row.focused", { hasText: "fetch-depth" }));
    await code.page.keyboard.press("Enter");
    await code.line("fetch-depth:").waitFor();
    await code.problems(0, 0);
  },

  async "a matrix key completes"() {
    await code.goTo(24, 31);
    await code.summon(["Control+Space"], suggestion("toolchain"));
  },

  async "hover shows the values of a matrix key"() {
    await code.goTo(24, 31);
    await code.summon(["Control+k", "Control+i"], code.page.locator(".monaco-hover:visible", { hasText: "oldstable" }));
  },

  async "rename reaches a use after an emoji"() {
    await code.goTo(21, 12);
    const field = code.page.locator(".rename-box input:focus");
    await code.summon(["F2"], field);
    await field.fill("release");
    await field.press("Enter");
    await code.line(/\{\{\smatrix\.release\s\}\}/).waitFor();
    await code.line(/release:\s\[stable/).waitFor();
  },

  async "the lens opens a table that follows edits, and text stays text"() {
    await code.click(code.page.locator(".codelens-decoration a", { hasText: "4 jobs" }), code.page.locator(".tab", { hasText: "Matrix: " }));
    await code.panel().getByText("4 jobs").waitFor();
    await code.goTo(21, 19);
    await code.page.keyboard.insertText("<b>new</b>, ");
    await code.panel().getByRole("cell", { name: "<b>new</b>", exact: true }).first().waitFor();
    assert.equal(await code.panel().locator("tbody tr").count(), 6);
  },

  async "the plan follows its fields"() {
    await code.closePanel();
    await code.command("workflowls: Show What an Event Runs");
    await code.panel().locator("pre", { hasText: "lint" }).waitFor();
    await code.panel().getByLabel("Event").fill("pull_request");
    await code.panel().locator("main", { hasText: "pull_request" }).waitFor();
  },

  async "the graph follows edits, and a click goes to the job"() {
    await code.closePanel();
    await code.command("workflowls: Show Job Graph");
    await code.panel().locator(".edge").waitFor({ state: "attached" });
    await code.goTo(8, 5);
    await code.page.keyboard.insertText("name: <i>Tidy</i> & \\N");
    await code.page.keyboard.press("Enter");
    await code.goTo(1, 1);
    const job = code.panel().locator(".node text", { hasText: "<i>Tidy</i> & \\N" });
    await code.click(job, code.page.locator("#status\\.editor\\.selection", { hasText: "Ln 7," }));
  },

  async "other YAML is left alone"() {
    await code.closePanel();
    // All four files have the same mistakes, so the count shows how many of them were checked.
    for (const name of ["other.yml", "my-action.yml", "dependabot.yml", "action.yml"]) {
      await code.pick(join(REPOSITORY, name === "dependabot.yml" ? ".github" : "", name), name);
      await code.page.locator(`.tab.active[data-resource-name="${name}"]`).dblclick();
    }
    await code.command("View: Focus Problems");
    const files = code.page.locator('.markers-panel .monaco-list-row[aria-level="1"] .label-name');
    await files.getByText("action.yml", { exact: true }).waitFor();
    assert.deepEqual((await files.allInnerTexts()).filter((name) => name !== "ci.yml"), ["action.yml"]);
    await code.page.locator('.tab[data-resource-name="action.yml"]').click({ button: "middle" });
    await code.problems(0, 0);
  },

  async "a setting takes effect at once"() {
    code.configure({ "workflowls.audit": true });
    await code.page.locator(".markers-panel .monaco-list-row", { hasText: "unpinned" }).first().waitFor();
  },

  async "a missing program is explained, and the server comes back"() {
    code.configure({ "workflowls.audit": true, "workflowls.path": join(REPOSITORY, "no-such-program") });
    await code.page.locator(".notification-toast", { hasText: "go install" }).waitFor();
    await code.problems(0, 0);
    code.configure({ "workflowls.audit": true });
    await code.page.locator(".markers-panel .monaco-list-row", { hasText: "unpinned" }).first().waitFor();
  },
};

void test("the installed extension", async (t) => {
  t.after(() => code.stop());
  await code.start(VSIX, ".github/workflows/ci.yml");
  for (const [name, step] of Object.entries(steps)) {
    try {
      await step();
      console.log(`ok  ${name}`);
    } finally {
      if (SCREENSHOTS) {
        await code.page.screenshot({ path: join(SCREENSHOTS, `${name}.png`) });
      }
    }
  }
});
