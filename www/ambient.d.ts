// What the build puts into the bundle.

declare function workerSource(): string;
declare const ELEMENT_STYLES: string;
/** The function that the classic script is wrapped in. */
declare function wholeScript(): void;
/** What stands before that function. */
declare const SCRIPT_START: string;

declare module "*.xz" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "*.csv" {
  const text: string;
  export default text;
}

declare module "*.css";
