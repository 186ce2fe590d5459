import shutil
from itertools import product

import numpy as np
import pytest
import trimesh
from kit import BUILD, drawings
from kit.model import Model, variants
from manifold3d import Manifold

from colocube_firmware.config import Config

from .guide import table
from .solids import assembly, longest_overhang, mesh, solid, struck

pytestmark = [
    pytest.mark.sweep,
    pytest.mark.skipif(not shutil.which("openscad"), reason="OpenSCAD is not installed"),
]

BED = 220
LONGEST_BRIDGE = 10
SIDES = ("front", "right", "back", "left")
# From the table top under the cube's centre, for a player facing the front.
EYES = {"standing": (0, -400, 850), "seated": (0, -480, 450), "standing to one side": (250, -400, 850)}


@pytest.fixture(scope="module")
def stls(tmp_path_factory):
    return tmp_path_factory.mktemp("kit")


@pytest.fixture(scope="module")
def prints(stls):
    return sorted({model.stl(shape) for model in variants(stls) for shape in model.prints})


@pytest.fixture(scope="module", params=product(("panels", "budget"), ("0.56", "1.2")), ids=" ".join)
def model(request, stls):
    return Model(stls, *request.param)


def test_every_print_is_one_watertight_solid(prints):
    for path in prints:
        assert mesh(path).is_volume, path.name
        assert len(solid(path).decompose()) == 1, path.name


def test_every_print_lies_on_the_bed_and_fits_it(prints):
    for path in prints:
        assert mesh(path).bounds[0][2] == pytest.approx(0, abs=0.001), path.name
        assert max(mesh(path).extents) <= BED - 10, path.name


def test_no_print_needs_supports(prints):
    for path in prints:
        assert longest_overhang(mesh(path)) <= LONGEST_BRIDGE, path.name


def test_the_overhang_check_catches_a_base_printed_the_wrong_way_up(stls):
    base = mesh(Model(stls).stl("base")).copy()
    base.apply_transform(trimesh.transformations.rotation_matrix(np.pi, (1, 0, 0))).apply_translation(
        (0, 0, 50)
    )
    assert longest_overhang(base) > 100


def collisions(model):
    pieces = assembly(model)
    return [(name, other) for name in list(pieces) for other in struck(pieces.pop(name), pieces)]


def test_nothing_collides(model):
    assert collisions(model) == []


@pytest.mark.parametrize(("size", "pitch"), [(65, 8.1), (80, 10)])
def test_the_case_resizes_round_other_panels(tmp_path, size, pitch):
    model = Model(tmp_path, measurements={"panel_size": size, "panel_pitch": pitch})
    assert mesh(model.stl("panel")).extents[0] == pytest.approx(size)
    assert collisions(model) == []
    assert max(mesh(model.stl("base")).extents) <= BED


def cube_parts(pieces, places):
    return {name: body for name, body in pieces.items() if name[1] in places and name[0] != "button"}


def tile(pieces, face):
    return sum(cube_parts(pieces, [face]).values(), Manifold())


def test_the_cube_goes_together_in_the_order_of_the_guide(model):
    pieces = assembly(model)
    fitted = {"frame": pieces.pop(("frame", "cube"))}
    steps = {face: tile(pieces, face) for face in ("top", *SIDES)}
    for name, body in (steps | {"plinth": tile(pieces, "cube")}).items():
        for distance in range(0, 100, 4):
            assert struck(body.translate((0, 0, -distance)), fitted) == [], (name, distance)
        fitted[name] = body


@pytest.mark.parametrize("face", ["top", *SIDES])
def test_a_tile_is_trapped_without_glue(model, face):
    pieces = assembly(model)
    others = cube_parts(pieces, {"cube", "top", *SIDES} - {face})
    for nudge in (*np.eye(3), *-np.eye(3)):
        assert struck(tile(pieces, face).translate(nudge), others), nudge


def transform(model, shape, place):
    return np.array(next(piece.transform for piece in model.pieces if piece[:2] == (shape, place)))


def sight(eye, frame, size, height):
    """Every line from the eye to a rectangle."""
    corners = [(frame @ (x * size[0], y * size[1], height, 1))[:3] for x, y in product((-0.5, 0.5), repeat=2)]
    return Manifold.hull_points(np.array([eye, *corners], float))


def arm(eye, side, fingertips):
    """Four fingers flat on the spot, the knuckles raised behind them, and a straight arm to the shoulder."""
    fingers = Manifold.cube((80, 40, 22), center=True).translate(np.add(fingertips, (0, 0, 11)))
    knuckles = Manifold.cube((90, 50, 35), center=True).translate(np.add(fingertips, (0, -90, 45)))
    shoulder = Manifold.sphere(55, 16).translate(np.add(eye, (side * 190, -60, -230)))
    return (fingers + knuckles).hull() + (knuckles + shoulder).hull()


@pytest.mark.parametrize("eye", EYES.values(), ids=EYES)
def test_the_whole_clock_is_in_sight_while_either_hand_presses_either_button(model, eye):
    clock = transform(model, "clock", "tower")
    view = sight(eye, clock, model.facts["clock_digits"], 0.1)
    arms = {
        (button, side): arm(eye, side, (transform(model, "button", button) @ (0, 0, 6.5, 1))[:3])
        for button, side in product(("front", "back"), (-1, 1))
    }
    assert struck(view, assembly(model) | arms) == []
    assert struck(view, {"hand over the clock": arm(eye, 1, clock[:3, 3])})


@pytest.mark.parametrize("eye", EYES.values(), ids=EYES)
@pytest.mark.parametrize(("button", "place"), [("front", "base"), ("back", "tower")])
def test_each_button_and_its_name_are_in_sight(model, eye, button, place):
    pieces = assembly(model)
    assert struck(sight(eye, transform(model, "button", button), (24, 24), 6.6), pieces) == []
    assert struck(sight(eye, transform(model, f"{button}_plate", place), (56, 12), 2.1), pieces) == []


def test_the_buttons_are_before_and_behind_the_cube(model):
    pieces = assembly(model)
    front, cube, back = (
        pieces[name].bounding_box() for name in (("button", "front"), ("frame", "cube"), ("button", "back"))
    )
    assert front[4] < cube[1] < cube[4] < back[1]


def test_the_guide_lists_what_to_print(stls):
    rows = table("STL", "Five panels", "Budget")
    for column, body in ((1, "panels"), (2, "budget")):
        model = Model(stls, body)
        listed = {row[0]: int(row[column]) for row in rows if row[column] != "0"}
        assert listed == {model.stl(shape).stem: count for shape, count in model.prints.items()}


def test_the_drum_is_sized_for_the_default_strip(stls):
    assert Model(stls).facts["strip_length"] == Config().wiring.cube.strip_length


def test_the_label_is_current_and_fits_the_front_of_the_base(stls):
    width, height = Model(stls).facts["label_size"]
    assert (BUILD / "label.svg").read_text(encoding="utf-8") == drawings.label(width, height), "run make kit"
    across, _, tall = mesh(Model(stls).stl("base")).extents
    assert width < across - 20
    assert height < tall
