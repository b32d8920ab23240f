// What the build puts into the bundle.

declare const WORKER_SOURCE: string;
declare const ELEMENT_STYLES: string;

declare module "*.gz" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "*.csv" {
  const text: string;
  export default text;
}

declare module "*.css";
