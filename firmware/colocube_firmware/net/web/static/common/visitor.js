// A page that is shown before signing in can't ask the prop for its language, so it takes the browser's.
import { speak } from "./gettext.js";

speak(navigator.language.split("-")[0]);
