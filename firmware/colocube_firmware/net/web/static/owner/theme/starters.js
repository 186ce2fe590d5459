// Themes to start from.
import { _ } from "../../common/gettext.js";

export const starters = () => [
  {
    accent: "#2fe0b0",
    idle_look: "glow",
    title: _("The Reactor Core"),
    story: _("The station has run on batteries since the storm, and the lights are fading.\nThe last engineer left the restart codes scattered about the control room.\nFind them, and wake the core before the batteries are flat."),
    success: _("The core hums, and the lights come back on."),
    failure: _("The batteries are flat. The station sleeps until spring."),
  },
  {
    accent: "#b58cff",
    idle_look: "stars",
    title: _("The Wizard's Lock"),
    story: _("Your teacher has gone to market and locked the spell book away again.\nThe lock asks riddles in colours, and her cat has hidden the answers all over the tower.\nOpen it before she is back."),
    success: _("The lock yawns and opens. The spell book is yours."),
    failure: _("Footsteps on the stairs! It is back to scrubbing cauldrons."),
  },
  {
    accent: "#ffa94d",
    idle_look: "orbit",
    title: _("The Last Lighthouse"),
    story: _("Fog has closed over the bay, and the night ferry is looking for the harbour.\nThe lamp lights only for someone who knows the old keeper's signals.\nHis notes are somewhere in this room. Bring the ferry home."),
    success: _("The beam sweeps the bay, and the ferry sounds its horn."),
    failure: _("The ferry drops anchor and waits for the morning."),
  },
];
