import type { MatrixJob } from "../protocol";
import { element, note, send, showAnswers } from "./page";

function section({ id, range, count, columns, rows }: MatrixJob): HTMLElement {
  const onclick = () => {
    send({ reveal: range });
  };
  const size = count === null ? "" : count === 1 ? "1 job" : `${count} jobs`;
  const heading = element("h2", {}, element("button", { onclick, title: "Go to the matrix" }, id), element("small", {}, size));
  if (!rows?.length) {
    return element("section", {}, heading, note(count === null ? "Its jobs cannot be listed: the matrix is computed as the workflow runs, or has a mistake." : "There are no jobs to list."));
  }
  const row = (tag: "th" | "td", cells: string[]) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  const table = element(
    "table",
    {},
    element("thead", {}, row("th", ["#", ...(columns ?? []), "Job name"])),
    element("tbody", {}, ...rows.map(({ name, values }, i) => row("td", [String(i + 1), ...values, name]))),
  );
  return element("section", {}, heading, table);
}

showAnswers("matrix", ({ jobs }) => (jobs?.length ? jobs.map(section) : [note("No job of this workflow has a matrix.")]));
send({ ask: {} });
