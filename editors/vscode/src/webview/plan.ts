import { element, send, showAnswers } from "./page";

const event = element("input", { value: "push" });
const ref = element("input", { placeholder: "main, refs/tags/v1.0" });
const changed = element("textarea", { placeholder: "one path on each line" });
const inputs = element("textarea", { placeholder: "one name=value on each line" });

const lines = (field: HTMLTextAreaElement) => field.value.split("\n").map((line) => line.trim()).filter(Boolean);

function ask(): void {
  const paths = lines(changed);
  const pairs = lines(inputs).map((line) => {
    const [name = "", ...value] = line.split("=");
    return [name.trim(), value.join("=").trim()] as const;
  });
  send({ ask: { event: event.value.trim(), ref: ref.value.trim(), changed: paths.length ? paths : undefined, inputs: Object.fromEntries(pairs) } });
}

const fields = Object.entries({ Event: event, "Branch or tag": ref, "Changed files": changed, Inputs: inputs });
document.body.append(element("div", { className: "fields", oninput: ask }, ...fields.map(([name, field]) => element("label", {}, name, field))));
showAnswers("plan", ({ text }) => [element("pre", {}, text)]);
ask();
