// A predictor on show: a question and its answer, the reasons for it, and the ways to take it away.

import { download, h } from "../../common/dom.js";
import { format } from "../../common/format.js";
import { asNotice } from "../../engine/errors.js";
import type { Form, OpenPortrait } from "../../engine/wasm.js";
import type { Predictor } from "../../index.js";
import { internal } from "../../site/internal.js";
import { explain } from "../../site/language.js";
import type { Sheet } from "../../training/files.js";
import { labelled, menu } from "../parts/controls.js";
import { Notation } from "../parts/notation.js";
import type { Result } from "../parts/result.js";
import { problemOf, type Setup } from "../parts/setup.js";
import type { Work } from "../parts/task.js";
import { saveExport } from "../parts/worker.js";
import { words } from "../words.js";
import { answerOf } from "./answer.js";
import { limitsOf } from "./limits.js";
import { type Question, questionForm, rowOf } from "./question.js";
import { ResponsiveCanvas } from "./responsive-canvas.js";
import { importances, verdict } from "./trust.js";

export class PredictorResult implements Result {
  readonly element = h("div", { class: "result" });
  readonly setup: Setup | undefined;
  readonly outlets: Result["outlets"];
  predictor!: Predictor;
  #name: string;
  form!: Form;
  #notation = new Notation();
  #file = "";
  #isDraft = true;
  #portrait: OpenPortrait | undefined;
  #question: Question;
  /** The input that the user has chosen to go along. */
  #along: string | undefined;
  /** The last question that had an answer, which the pictures show, and that answer's ranges. */
  #answered: Record<string, number | string> | undefined;
  #ranges: number[] = [];

  #heading = h("h3");
  #fields = h("div", { class: "question" });
  #sentence = h("div", { class: "answer", "aria-live": "polite" });
  #chooser = h("div", { class: "row" });
  #held = h("p", { class: "aside" });
  #trust = h("div", { class: "trust" });
  #canvases = {
    answer: this.#picture("answer", () => words().median),
    along: this.#picture("along", () => ""),
    calibration: this.#picture("calibration", () => words().calibration),
  };

  private constructor(name: string, setup?: Setup) {
    this.#name = name;
    this.setup = setup;
    this.#question = new Map(setup?.example?.question);
    this.outlets = {
      ...(setup && { predictions: (work: Work) => this.predictFor(setup.sheet, work) }),
      save: async () => void download("predictor.json", new Blob([this.#file])),
    };
    const { answer, along } = this.#canvases;
    const asking = h(
      "div",
      { class: "asking" },
      this.#fields,
      h("div", { class: "reply" }, this.#sentence, answer.canvas),
    );
    this.element.append(this.#heading, asking, this.#chooser, along.canvas, this.#held, this.#trust);
  }

  static load(name: string, file: string): PredictorResult {
    const result = new PredictorResult(name);
    result.#take(file, false);
    return result;
  }

  /** Shows each draft as it comes. A question about the same file carries over from the result `before`. */
  static async fit(
    setup: Setup,
    work: Work,
    show: (result: Result) => void,
    before?: Result,
  ): Promise<PredictorResult> {
    const result = new PredictorResult(setup.name, setup);
    if (before instanceof PredictorResult && before.setup?.sheet.content === setup.sheet.content) {
      result.#question = new Map(before.#question);
      result.#along = before.#along;
    }
    const file = await internal.stack(...problemOf(setup), {
      signal: work.signal,
      onProgress: ({ step, totalSteps }) => work.report(step / totalSteps),
      onDraft(draft) {
        if (work.signal.aborted) return;
        result.#take(draft, true);
        show(result);
      },
    });
    result.#take(file, false);
    return result;
  }

  title(): string {
    return format(words().predictorTitle, { name: this.#name, t: this.predictor.target });
  }

  predictFor(sheet: Sheet, work: Work): Promise<undefined> {
    const { added, notes } = words();
    const { target, inputs } = this.predictor;
    const columns = added.map((template) => format(template, { t: target }));
    const order = { file: this.#file, inputs: inputs.map(({ name }) => name), columns, notes };
    return saveExport(sheet, { ...order, kind: "predictor", limits: limitsOf(this.predictor) }, work);
  }

  build(): void {
    const { fields } = this.form;
    this.#fields.replaceChildren(
      ...questionForm(this.predictor.inputs, fields, this.#question, this.#notation, () => this.#ask()),
    );
    this.#showFit();
  }

  dispose(): void {
    for (const picture of Object.values(this.#canvases)) picture.dispose();
    this.#portrait?.free();
    this.#portrait = undefined;
  }

  #take(file: string, isDraft: boolean): void {
    this.predictor = MixtureDensity.Predictor.fromJSON(file);
    this.form = internal.formOf(this.predictor);
    this.#notation = new Notation(this.form.hasDecimalCommas);
    this.#file = file;
    this.#isDraft = isDraft;
    this.#portrait?.free();
    this.#portrait = internal.portraitOf(this.predictor, this.setup?.sample);
    // Every draft has the same inputs, and the user may be typing in the form.
    if (this.#fields.hasChildNodes()) this.#showFit();
    else this.build();
  }

  /** The position of the input to go along. Left to itself, it is the one that matters most. */
  get #alongIndex(): number {
    const { inputs } = this.predictor;
    const chosen = inputs.findIndex(({ name }) => name === this.#along);
    const most = Math.max(...inputs.map(({ importance }) => importance));
    return chosen >= 0 ? chosen : inputs.findIndex(({ importance }) => importance === most);
  }

  #showFit(): void {
    const text = words();
    const { predictor } = this;
    this.element.classList.toggle("draft", this.#isDraft);
    this.#heading.replaceChildren(this.title(), h("small", {}, this.#isDraft && text.draft));
    const options = predictor.inputs.map(({ name }, k): [string, string] => [`${k}`, name]);
    const inputs = menu(undefined, options, `${this.#alongIndex}`, (k) => {
      this.#along = predictor.inputs[Number(k)]?.name;
      this.#ask();
    });
    const hadFocus = this.#chooser.contains(document.activeElement);
    this.#chooser.replaceChildren(labelled(format(text.along, { t: predictor.target }), inputs));
    if (hadFocus) inputs.focus({ preventScroll: true });

    const { calibration } = this.#canvases;
    const parts = () => [
      h(
        "div",
        {},
        h("h4", {}, text.importance),
        importances(predictor),
        h("p", { class: "aside" }, text.importanceAbout),
      ),
      h("div", {}, h("h4", {}, text.trust), h("p", {}, verdict(predictor, this.#notation))),
      calibration.canvas,
    ];
    this.#trust.replaceChildren(...(this.#isDraft ? [] : parts()));
    calibration.repaint(text.calibrationAbout);
    this.#ask();
  }

  #ask(): void {
    const text = words();
    const { predictor } = this;
    const { answer, along } = this.#canvases;
    const warning = (message: string) => h("p", { class: "problem" }, message);
    try {
      const row = rowOf(this.#question, predictor.inputs, this.#notation);
      const prediction = predictor.predict(row);
      const { sentence, ranges } = answerOf(prediction, predictor, this.form, this.#notation);
      this.#answered = row;
      this.#ranges = ranges.flat();
      // The form shows each input's unit, so a small number of per cent is meant as one.
      const notices = prediction.notices.filter(({ code }) => code !== "plain-fraction");
      this.#sentence.replaceChildren(h("p", {}, ...sentence), ...notices.map(explain).map(warning));
    } catch (error) {
      this.#sentence.replaceChildren(warning(explain(asNotice(error))));
      return;
    }
    const x = predictor.inputs[this.#alongIndex]?.name;
    const others = predictor.inputs.filter(({ name }) => name !== x);
    const held = others.map(({ name }) => `${name} = ${this.#question.get(name) || text.unknown}`);
    const key = predictor.inputs[this.#alongIndex]?.kind === "category" ? text.boxes : text.lines;
    const parts = [
      key,
      held.length > 0 && format(text.held, { held: held.join(", ") }),
      this.setup && text.dots,
    ];
    this.#held.textContent = parts.filter(Boolean).join(" ");
    answer.repaint(format(text.answerAbout, { t: predictor.target }));
    along.repaint(format(text.alongAbout, { t: predictor.target, x }));
  }

  #picture(picture: "answer" | "along" | "calibration", label: () => string): ResponsiveCanvas {
    return new ResponsiveCanvas(picture, (context, size, palette) => {
      const input = this.#alongIndex;
      const ranges = this.#ranges;
      const commas = this.#notation.hasCommas;
      const pose = { ...size, picture, input, ranges, commas, label: label() };
      // A question that is carried over may have no answer. One with every input unknown always has.
      const row = this.#answered ?? Object.fromEntries(this.predictor.inputs.map(({ name }) => [name, ""]));
      if (this.#portrait) internal.drawPortrait(this.#portrait, context, pose, row, palette);
    });
  }
}
