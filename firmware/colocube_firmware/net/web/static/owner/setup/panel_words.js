// The questions and answers of lining up the panels.
import { _, listed, pgettext } from "../../common/gettext.js";

export const faceName = (face) =>
  ({
    front: pgettext("a face of the cube", "Front"),
    right: pgettext("a face of the cube", "Right"),
    back: pgettext("a face of the cube", "Back"),
    left: pgettext("a face of the cube", "Left"),
    top: pgettext("a face of the cube", "Top, from the front"),
  })[face];

export const whereToLook = (face) =>
  ({
    front: _("Look at the front."),
    right: _("Face the right side."),
    back: _("Face the back."),
    left: _("Face the left side."),
    top: _("Stand at the front, and look down on the top."),
  })[face];

export const questionText = (question) =>
  ({
    kind: _("Are the lit LEDs all one colour, or a mix?"),
    shape: _("Which shape is on it?"),
    edge: _("Where is the bar?"),
    rows: _("Which picture is on it now?"),
    colors: _("What are the stripes' colours, from left to right?"),
    proof: _("Does the cube look like this, with a red dot in the corner?"),
  })[question];

const primaryName = (primary) =>
  ({
    R: pgettext("a stripe's colour", "red"),
    G: pgettext("a stripe's colour", "green"),
    B: pgettext("a stripe's colour", "blue"),
  })[primary];

const cornerName = (corner) =>
  ({
    top_left: _("top left"),
    top_right: _("top right"),
    bottom_right: _("bottom right"),
    bottom_left: _("bottom left"),
  })[corner];

const answerText = (answer, corner) =>
  ({
    "kind.R": _("All red"),
    "kind.G": _("All green"),
    "kind.B": _("All blue"),
    "kind.mix": _("Any mix of colours"),
    "shape.square": pgettext("a shape", "Square"),
    "shape.frame": pgettext("a shape", "Frame"),
    "shape.plus": pgettext("a shape", "Plus"),
    "shape.cross": pgettext("a shape", "X"),
    "shape.corners": pgettext("a shape", "Corners"),
    "edge.top": pgettext("an edge of a panel", "Top"),
    "edge.right": pgettext("an edge of a panel", "Right"),
    "edge.bottom": pgettext("an edge of a panel", "Bottom"),
    "edge.left": pgettext("an edge of a panel", "Left"),
    "rows.block": _("One block, {corner}", { corner }),
    "rows.lines": _("Two lines {corner}, one apart", { corner }),
  })[answer];

export function label(question, name) {
  if (question === "colors") return listed([...name].map(primaryName));
  const [look, corner] = name.split("-");
  return answerText(`${question}.${look}`, cornerName(corner));
}
