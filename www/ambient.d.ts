// What the build puts into the bundle.

declare function workerSource(): string;
declare const ELEMENT_STYLES: string;
declare const LINK_STYLES: string;
/** The lesson's text in each language but English, by its `data-text` attributes. */
declare const LESSON_TRANSLATIONS: import("./locales/index.js").Prose;
/** The function that the classic script is wrapped in. */
declare function wholeScript(): void;

declare module "*.xz" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "*.csv" {
  const text: string;
  export default text;
}

declare module "*.py" {
  const text: string;
  export default text;
}

declare module "*.css";

declare module "saxen" {
  type Decode = (text: string) => string;
  export class Parser {
    on(
      event: "openTag",
      use: (name: string, attributes: () => Record<string, string>, decode: Decode) => void,
    ): void;
    on(event: "closeTag" | "text" | "cdata", use: (text: string, decode: Decode) => void): void;
    /** It throws if the XML is not well formed. */
    parse(xml: string): void;
  }
}

declare module "gifenc" {
  export function quantize(rgba: Uint8Array, colors: number): number[][];
  export function nearestColorIndex(palette: number[][], color: number[]): number;
  export function GIFEncoder(): {
    writeFrame(indices: Uint8Array, width: number, height: number, options: object): void;
    finish(): void;
    bytes(): Uint8Array<ArrayBuffer>;
  };
}
