// What the build puts into the bundle.

declare function workerSource(): string;
declare const ELEMENT_STYLES: string;
/** The function that the classic script is wrapped in, and its argument. */
declare function wholeScript(): void;
declare const IS_WORKER: boolean;
/** What stands before that function. */
declare const SCRIPT_START: string;
/** Guards the text that only the lesson page needs. The embedded script is built with it false. */
declare const ON_PAGE: true;

declare module "*.xz" {
  const bytes: Uint8Array;
  export default bytes;
}

declare module "*.csv" {
  const text: string;
  export default text;
}

declare module "*.css";
