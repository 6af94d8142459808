// What all pages share. Text of a workflow enters a page only as text nodes.
import type { Answers, FromPage, ToPage, View } from "../protocol";

const host = acquireVsCodeApi();

export function send(message: FromPage): void {
  host.postMessage(message);
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const created = Object.assign(document.createElement(tag), properties);
  created.append(...children);
  return created;
}

export function note(text: string): HTMLElement {
  return element("p", { className: "note" }, text);
}

/** Shows each answer of the server, or its refusal, at the end of the page. */
export function showAnswers<Of extends View>(_view: Of, render: (answer: Answers[Of]) => Node[]): void {
  const main = document.body.appendChild(element("main", {}));
  window.addEventListener("message", ({ data }: MessageEvent<ToPage<Answers[Of]>>) => {
    main.replaceChildren(...("error" in data ? [note(data.error)] : render(data.answer)));
  });
}
