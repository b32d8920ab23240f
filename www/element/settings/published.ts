// Which of the project's files other people's pages can load from where this script came.

/** Whether a site has a public name. An IP address, or a name such as `localhost`, leads elsewhere on another machine. */
export function isPublic(address: string): boolean {
  const { hostname } = new URL(address);
  return /\.[a-z][\w-]*\.?$/.test(hostname) && !/\.(localhost|local|lan|internal)\.?$/.test(hostname);
}

/** In a bundle, the current script is the host's own. */
const script =
  typeof document === "undefined" || typeof wholeScript === "undefined"
    ? undefined
    : (document.currentScript as HTMLScriptElement | null)?.src;

/** The address of the classic script, if it is a public one. */
export const PUBLISHED_SCRIPT = script && isPublic(script) ? script : undefined;

let iframePage: Promise<string | undefined> | undefined;

/** The address of the iframe page beside that script, if there is one. A site may have copied the script alone, so this asks. */
export function findIframePage(): Promise<string | undefined> {
  iframePage ??= lookUp().catch(() => undefined);
  return iframePage;
}

async function lookUp(): Promise<string | undefined> {
  if (!PUBLISHED_SCRIPT) return undefined;
  const address = new URL("embed.html", PUBLISHED_SCRIPT).href;
  const response = await fetch(address, { credentials: "omit", referrerPolicy: "no-referrer" });
  // A CDN serves HTML as plain text, and a single-page app answers every address with its own page.
  const isPage = response.ok && response.headers.get("content-type")?.includes("html");
  const mayBeFramed = !response.headers.has("x-frame-options");
  return isPage && mayBeFramed && (await response.text()).includes('src="embed.js"') ? address : undefined;
}
