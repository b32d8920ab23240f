// What was read from a table, with a choice of what each column is for.

import { h } from "../../dom.js";
import { format } from "../../format.js";
import type { Table } from "../../index.js";
import { explain, words } from "../language.js";

export interface Choice {
  x: string[];
  t: string[];
}

export interface Import {
  name: string;
  table: Table;
  choice: Choice;
  hasCredit?: boolean;
}

export function preview(
  { name, table, choice, hasCredit }: Import,
  choose: (choice: Choice, focusId: string) => void,
): Node[] {
  const text = words();
  const roleOf = (name: string) => (choice.x.includes(name) ? "x" : choice.t.includes(name) ? "t" : "unused");
  const chooser = (name: string, k: number) => {
    const onchange = () => {
      const having = (role: string) =>
        table.columns
          .map((column) => column.name)
          .filter((other) => (other === name ? select.value : roleOf(other)) === role);
      choose({ x: having("x"), t: having("t") }, select.id);
    };
    const options = Object.entries(text.roles).map(([value, label]) =>
      h("option", { value, selected: value === roleOf(name) }, label),
    );
    const select: HTMLSelectElement = h(
      "select",
      { id: `role-${k}`, "aria-label": format(text.roleOf, { name }), onchange },
      ...options,
    );
    return select;
  };
  const row = (tag: "th" | "td", content: (name: string, k: number) => Node | string) =>
    h(
      "tr",
      {},
      ...table.columns.map(({ name }, k) => h(tag, { class: `role-${roleOf(name)}` }, content(name, k))),
    );
  const head = h(
    "thead",
    {},
    row("th", (name) => name),
    row("td", (name, k) => (table.columns[k]?.kind === "number" ? chooser(name, k) : text.text)),
  );
  const body = h("tbody", {}, ...table.preview.map((cells) => row("td", (_, k) => cells[k] ?? "")));
  const swap = h(
    "button",
    { type: "button", id: "swap", onclick: () => choose({ x: choice.t, t: choice.x }, "swap") },
    text.swap,
  );
  const summary = format(text.summary, {
    name,
    rows: table.rowCount.toLocaleString("en"),
    columns: table.columns.length,
  });
  // A gap in a column that is not used drops no row.
  const notices = table.notices.filter(
    ({ code, column }) => code !== "missing-values" || roleOf(column as string) !== "unused",
  );
  return [
    h("div", { class: "row" }, h("b", {}, summary), swap),
    h(
      "div",
      { class: "scroller", role: "region", tabindex: "0", "aria-label": text.preview },
      h("table", {}, head, body),
    ),
    ...(hasCredit ? [h("p", { class: "aside" }, text.penguinCredit)] : []),
    ...notices.slice(0, 20).map((notice) => h("p", { class: "aside" }, explain(notice))),
  ];
}
