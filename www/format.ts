// Numbers and templates as text.

/** The first ten items, with commas between them. */
export const listed = (items: unknown[]): string =>
  items.slice(0, 10).join(", ") + (items.length > 10 ? ", …" : "");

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

/** A number to about three significant digits. */
export const significant = (value: number): string =>
  Math.abs(value) >= 1e9 ? value.toExponential(2) : numeral(value, Math.abs(value) / 100 || 0.01);

/** A place on an axis, without the noise of its last bits. A large offset does not cost it its decimals. */
export function position(x: number): string {
  const digits = Math.min(Math.max(Math.ceil(Math.log10(Math.abs(x))) + 4, 7), 15);
  return Number.isNaN(x) ? "–" : `${Number(x.toPrecision(digits))}`.replace("-", "−");
}

export const percent = (share: number): string => `${Math.round(100 * share)}%`;
