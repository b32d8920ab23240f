// The lab page's script.

import "../site/site.css";
import "./lab.css";
import "./predictor/predictor.css";
import { PROSE } from "../locales/lab.js";
import { showHeader } from "../site/look.js";
import { Workbench } from "./workbench.js";

showHeader(PROSE);
new Workbench(document.getElementById("lab") as HTMLElement);
