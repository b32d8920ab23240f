import { compile } from "./compile.mjs";
import { serve } from "./serve.mjs";
import { ROOT } from "./shell.mjs";

await compile();
// If the usual port is taken, any other will do.
const { url } = await serve(ROOT, Number(process.env.PORT ?? 8000)).catch(() => serve(ROOT));
console.log(`\nOpen ${url}  (Ctrl+C stops the server)`);
