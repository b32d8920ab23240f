// What a cell's format says about its stored number: whether it is a date or a duration, its unit, and its scale.

import { isDateFormat, isValidFormat, type Token, tokenize } from "numfmt";

export interface Cell {
  /** What a preview or an export shows. */
  text: string;
  /** Only a number has these. 50% is 50. */
  value?: number;
  unit?: string;
}

export type Format = (stored: number) => Cell;

const DAY = 86_400_000;
const DIGITS = ["ZERO", "HASH", "QMARK", "DIGIT", "GENERAL"];
const LITERALS = ["CURRENCY", "STRING", "CHAR", "ESCAPED", "SPACE", "SLASH"];

/** `epoch` is the time of day 0, in milliseconds since 1970. */
export function formatOf(pattern: string, epoch: number): Format {
  if (!isValidFormat(pattern)) return formatOf("General", epoch);
  // The other sections only say how negative numbers, zeros and texts look.
  const all = tokenize(pattern);
  const end = all.findIndex(({ type }) => type === "BREAK");
  const tokens = end < 0 ? all : all.slice(0, end);
  return isDateFormat(pattern) ? dateFormat(tokens, epoch) : numberFormat(tokens);
}

function numberFormat(tokens: Token[]): Format {
  const isDigit = ({ type }: Token) => DIGITS.includes(type);
  const has = (wanted: string) => tokens.some(({ type }) => type === wanted);
  const first = tokens.findIndex(isDigit);
  const last = tokens.findLastIndex(isDigit);
  // The K of $12K is no unit, since the number that is stored is 12,000.
  const isPartOfUnit = has("SCALE") ? /\p{Sc}/gu : /[\p{L}\p{N}\p{Sc}%‰°/ ]/gu;
  const words = (part: Token[]) => part.map(literal).join("").match(isPartOfUnit)?.join("").trim() ?? "";
  const scale = has("PERCENT") ? 100 : 1;
  const before = first < 0 || scale > 1 ? "" : words(tokens.slice(0, first)).replace(/\d/g, "");
  const after = scale > 1 ? "%" : first < 0 || before ? "" : words(tokens.slice(last + 1));
  const gap = /^\p{L}{2}/u.test(after) ? " " : "";
  // A code such as 01234 keeps its zeros.
  const digits = tokens.every(({ type }) => type === "ZERO") ? tokens.length : 0;
  return (stored) => {
    // A spreadsheet shows 15 digits. Those beyond are rounding errors, as in 547.3319999999999.
    const value = Number.isSafeInteger(stored) ? scale * stored : Number((scale * stored).toPrecision(15));
    const size = `${Math.abs(value)}`.padStart(digits, "0");
    return { text: `${value < 0 ? "-" : ""}${before}${size}${gap}${after}`, value, unit: before || after };
  };
}

/** The text that a token puts beside the number. A locale may begin with its currency, as in [$€-407]. */
function literal({ type, value }: Token): string {
  if (type === "LOCALE") return `${value}`.replace(/-.*/, "");
  return LITERALS.includes(type) ? `${value}` : "";
}

function dateFormat(tokens: Token[], epoch: number): Format {
  const has = (letters: RegExp) =>
    tokens.some(({ type, value }) => type === "DATETIME" && letters.test(`${value}`));
  if (tokens.some(({ type }) => type === "DURATION")) return (days) => ({ text: clock(days) });
  // An m is the minutes beside hours or seconds, and otherwise the month.
  const isTime = has(/[hs]/i) && !has(/[yd]/i);
  // A time of day may hide a date, but not one in the first year.
  return (days) => ({ text: isTime && days <= 366 ? clock(days) : date(days, epoch) });
}

/** Such as 26:30:00.25. */
function clock(days: number): string {
  const milliseconds = Math.round(Math.abs(days) * DAY);
  const rest = new Date(milliseconds % 3_600_000).toJSON().slice(13, -1).replace(".000", "");
  return `${days < 0 ? "-" : ""}${`${Math.floor(milliseconds / 3_600_000)}`.padStart(2, "0")}${rest}`;
}

function date(days: number, epoch: number): string {
  // Excel counts a 29 February 1900, which there never was.
  const isBeforeLeap = epoch < Date.UTC(1900, 0) && days >= 1 && days < 60;
  const moment = new Date(epoch + Math.round((days + Number(isBeforeLeap)) * DAY)).toJSON();
  return moment ? isoDate(moment) : `${days}`;
}

/** An ISO date without the parts that are 0. A workbook's dates have no zone. */
export const isoDate = (text: string): string =>
  text
    .replace(/(T00:00:00)?(\.0+)?Z?$/, "")
    .replace(/^(1899-12-3.)?T/, "")
    .replace("T", " ");
