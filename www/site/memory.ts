/** What the browser keeps under this name, once it has been given any `value`. It may refuse, as in a sandbox. */
export function remembered(name: string, value?: string): string | undefined {
  try {
    if (value) localStorage.setItem(`mixture-density-${name}`, value);
    return localStorage.getItem(`mixture-density-${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}
