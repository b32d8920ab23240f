import { compile } from "./compile.mjs";
import { main } from "./shell.mjs";

main(compile);
