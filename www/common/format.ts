// Numbers and templates as text.

/** The first ten items, with commas between them. */
export const listed = (items: unknown[]): string =>
  items.slice(0, 10).join(", ") + (items.length > 10 ? ", …" : "");

/** Text that runs from right to left would otherwise turn the numbers and signs beside it round. `labels.rs` does this on the canvas. */
export const isolated = (text: string): string =>
  /[\u0590-\u08ff]/.test(text) ? `\u2068${text}\u2069` : text;

/** Fills each `{name}` of a template. Braces in a value stay as they are. */
export function format(template: string, values: Record<string, unknown>): string {
  const text = (value: unknown) => (Array.isArray(value) ? listed(value) : String(value));
  return template.replace(/{(\w+)}/g, (whole, name) => (name in values ? text(values[name]) : whole));
}

/** A number with a true minus sign, and with enough decimals to tell steps of `resolution` apart. */
export function numeral(value: number, resolution = 0.01): string {
  if (!Number.isFinite(value)) return "–";
  const decimals = Math.max(0, Math.ceil(-Math.log10(resolution) - 1e-9));
  const digits = Math.ceil(Math.log10(Math.abs(value) / resolution));
  const text =
    decimals > 8 || Math.abs(value) >= 1e15
      ? value.toExponential(Math.min(Math.max(digits - 1, 2), 14))
      : value.toFixed(decimals);
  return text.replace(/^-(?=[0.]+$)/, "").replace(/-/g, "−");
}

export const numerals = (values: number[], resolution?: number): string[] =>
  values.map((value) => numeral(value, resolution));

/** A number to three significant digits. */
export function significant(value: number): string {
  if (!Number.isFinite(value)) return "–";
  const size = Math.abs(Number(value.toPrecision(3)));
  const text =
    size !== 0 && (size < 1e-3 || size >= 1e6)
      ? value.toExponential(2)
      : size >= 100
        ? `${Math.sign(value) * size}`
        : value.toPrecision(3);
  return text.replace("e+", "e").replace(/-/g, "−");
}

/** A number that is read by its decimals, as a loss is, until it is so large that they say nothing. */
export const brief = (value: number, resolution?: number): string =>
  Math.abs(value) < 1000 ? numeral(value, resolution) : significant(value);

/** A place on an axis, to about a thousandth of that axis's span, however far from 0 it lies. */
export function position(x: number, span = Math.abs(x) / 1e4): string {
  const digits = Math.min(Math.max(Math.ceil(Math.log10(Math.abs(x) / span) || 0) + 3, 3), 15);
  return Number.isNaN(x) ? "–" : `${Number(x.toPrecision(digits))}`.replace("-", "−");
}

export const percent = (share: number): string => `${Math.round(100 * share)}%`;
