// A stored number as its cell shows it: a date, a time, or a number with its unit. No digit is rounded away.

import { format, getFormatDateInfo, getFormatInfo } from "numfmt";

export type Writer = (value: number) => string;

const DAY = 86_400_000;

/** `epoch` is the time of day 0, in milliseconds since 1970. */
export function writerOf(pattern: string, epoch: number): Writer {
  const { isDate, scale } = getFormatInfo(pattern);
  if (isDate) {
    const { year, month, day } = getFormatDateInfo(pattern);
    // A time of day may hide a date, but not one in the first year.
    const hasDate = (days: number) => year || month || day || (days > 366 && !/\[[hms]/i.test(pattern));
    return (days) => (hasDate(days) ? date(days, epoch) : clock(days));
  }
  // A format with conditions, as for a telephone number, has no one way to write a number.
  if (/\[[<>=]/.test(pattern)) return String;
  // How the format writes a 1 shows what it puts around any number.
  const one = format(pattern, 1 / scale, { throws: false }).trim();
  const [, before = "", digits = "", after = ""] = /^(\D*?)(\d+)(?:[.,]0*)?(\D*)$/.exec(one) ?? [];
  return (value) => {
    const size = scale === 1 ? Math.abs(value) : Number(Math.abs(value * scale).toPrecision(15));
    return `${value < 0 ? "-" : ""}${before}${`${size}`.padStart(digits.length, "0")}${after}`;
  };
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
