// The page: each edit is read, and then analysed.

import { Analyst } from "./analyst.js";
import { byId, make, named, notify, offer } from "./dom.js";
import { Editor } from "./editor.js";
import { feel } from "./feel.js";
import { offerDownloads, onFiles } from "./files.js";
import { FIRST, GALLERY } from "./gallery.js";
import { link, linked, store, stored, type Work } from "./keep.js";
import type { Section } from "./messages.js";
import { fitQuestion, onQuestion, setQuestion, typedQuestion } from "./question.js";
import { Sliders } from "./sliders.js";
import { offerTuning, stopTuning } from "./tune.js";

const [reader, analyst] = [new Analyst(), new Analyst()];
const mechanic = byId<HTMLSelectElement>("mechanic");
const first = stored() ?? FIRST;
const editor = new Editor(byId("editor"), first.text, () => editor.text !== opened && edited());
const sliders = new Sliders(byId("sliders"), editor);
/** The text that was last put in whole, whose change is no edit of the user's. */
let opened: string | undefined;

function work(): Work {
  return { text: editor.text, name: mechanic.value, question: typedQuestion() };
}

function keep(): void {
  if (!store(work())) notify("This browser cannot keep the rules. Download them before you leave.");
}

function edited(): void {
  opened = undefined;
  notify();
  keep();
  refresh();
}

function open({ text, name = "", question }: Work): void {
  opened = text.replace(/\r\n?/g, "\n");
  if (editor.text !== opened) editor.text = opened;
  offer(mechanic, named([name]));
  setQuestion(question);
  refresh();
}

/** Puts other work in the place of the user's, with a way back. */
function replace(next: Work, title: string): void {
  const before = work();
  const isOwn = [next, ...Object.values(GALLERY)].every(({ text }) => text !== before.text);
  const onclick = (): void => {
    open(before);
    edited();
  };
  open(next);
  notify(...(isOwn ? [`Opened ${title}.`, make("button", { onclick }, "Back to my rules")] : []));
}

function setState(state: "busy" | "stale" | "ready"): void {
  document.body.dataset.state = state;
  byId("results").ariaBusy = String(state === "busy");
}

async function refresh(): Promise<void> {
  const { text, name } = work();
  analyst.cancel();
  stopTuning(text);
  setState("busy");
  const read = await reader.ask({ call: "outline", text, options: { name } });
  if (!read) return;
  editor.mark(read.refusal);
  byId("mistake").textContent = read.refusal?.message ?? "";
  byId("sliders").inert = !read.answer && !sliders.fit;
  if (!read.answer) return setState("stale");

  const outline = read.answer;
  offer(mechanic, named(outline.mechanics), outline.name);
  byId("choice").hidden = outline.mechanics.length < 2;
  sliders.show(outline.sliders);
  const { beside, ...question } = fitQuestion(outline);
  const options = { ...question, beside, name: outline.name };
  const found = await analyst.ask({ call: "section", text, options });
  if (!found) return;
  byId("refusal").textContent = found.refusal?.message ?? "";
  if (!found.answer) return setState("stale");

  show(found.answer);
  offerTuning(editor, outline, found.answer, question);
  feel(text, outline.name, found.answer, beside?.toString());
  setState("ready");
}

function show({ html, warnings }: Section): void {
  // This is the report's own HTML, in which every name is escaped.
  byId("figures").innerHTML = html;
  byId("headline").textContent = byId("figures").querySelector(".lead")?.textContent ?? "";
  byId("warnings").replaceChildren(...warnings.map((warning) => make("li", {}, warning)));
}

/** A link replaces what the browser keeps only once the user edits it. */
async function openLink(): Promise<void> {
  try {
    const shared = await linked();
    if (shared) replace(shared, "the link");
  } catch {
    notify("The link cannot be opened: it is cut short, damaged or too large.");
  }
}

async function share(): Promise<void> {
  const value = await link(work()).catch((error: Error) => notify(`No link: ${error.message}.`));
  if (!value) return;
  const isCopied = await navigator.clipboard?.writeText(value).then(
    () => true,
    () => false,
  );
  const field = make("input", { value, readOnly: true, ariaLabel: "Link" });
  notify(
    isCopied ? "Copied. The link holds the rules." : "Copy this link. It holds the rules.",
    field,
  );
  field.select();
}

function start(next: Work, title: string): void {
  replace(next, title);
  keep();
}

for (const [title, example] of Object.entries(GALLERY)) {
  byId("gallery").append(make("button", { onclick: () => start(example, title) }, title));
}
onFiles((text, name) => start({ text }, name));
offerDownloads(editor);
onQuestion(edited);
mechanic.onchange = edited;
byId("share").onclick = share;
addEventListener("hashchange", openLink);
open(first);
openLink();
