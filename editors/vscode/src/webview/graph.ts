import { instance, type Viz } from "@viz-js/viz";
import type { Answers } from "../protocol";
import { element, note, send, showAnswers } from "./page";

/** Graphviz reads labels as markup, and a backslash as an escape even there. */
function escaped(text: string): string {
  const short = text.length > 48 ? `${text.slice(0, 47).replace(/\p{Surrogate}/gu, "")}…` : text;
  return element("span", {}, short.replace(/[\p{Control}\s]+/gu, " ").replaceAll("\\", "\\\\").trim() || "-").innerHTML;
}

function draw(viz: Viz, graph: Answers["graph"]): Node {
  const jobs = graph.nodes ?? [];
  if (jobs.length === 0) {
    return note("This workflow has no jobs.");
  }
  // Nodes go by number, so that no id of a job is read as Graphviz's syntax.
  const names = new Map(jobs.map(({ id }, i) => [id, `job${i}`]));
  const picture = viz.renderSVGElement({
    graphAttributes: { rankdir: "TB", bgcolor: "transparent", nodesep: 0.25, ranksep: 0.45, pad: 0.1 },
    nodeAttributes: { shape: "box", style: "rounded,filled", fontname: "Helvetica", fontsize: 11, margin: "0.18,0.1" },
    edgeAttributes: { arrowsize: 0.7 },
    nodes: jobs.map(({ label, detail }, i) => {
      const cell = (markup: string) => `<tr><td>${markup}</td></tr>`;
      const rows = cell(`<b>${escaped(label)}</b>`) + (detail ? cell(`<font point-size="9">${escaped(detail)}</font>`) : "");
      return { name: `job${i}`, attributes: { id: `job${i}`, label: { html: `<table border="0" cellspacing="0">${rows}</table>` } } };
    }),
    edges: (graph.edges ?? []).flatMap(({ from, to }) => {
      const [tail, head] = [names.get(from), names.get(to)];
      return tail && head ? [{ tail, head }] : [];
    }),
  });
  for (const title of picture.querySelectorAll(".edge > title, .graph > title")) {
    title.remove();
  }
  jobs.forEach(({ label, detail, range }, i) => {
    const node = picture.getElementById(`job${i}`) as SVGGElement;
    node.querySelector("title")?.replaceChildren([label, detail].filter(Boolean).join("\n"));
    Object.assign(node, { role: "link", tabIndex: 0 });
    node.onclick = node.onkeydown = (event: Event) => {
      if (!(event instanceof KeyboardEvent) || event.key === "Enter") {
        send({ reveal: range });
      }
    };
  });
  // A wide graph shrinks to fit while it can still be read, and scrolls beyond that.
  picture.style.minWidth = `${picture.viewBox.baseVal.width}px`;
  return picture;
}

void instance().then((viz) => {
  showAnswers("graph", (graph) => [draw(viz, graph)]);
  send({ ask: {} });
});
