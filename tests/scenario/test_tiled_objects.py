"""What an object takes from its template and its tile, and what properties mean, in both forms."""

import base64
import io
import json
from xml.etree.ElementTree import Element, SubElement, tostring

import pytest
from PIL import Image

from townsfolk.scenario.maps.tiled import read_floorplan

SIDE, RED, BLUE = 4, (255, 0, 0, 255), (0, 0, 255, 255)
TILESET = {"name": "t", "tilewidth": SIDE, "tileheight": SIDE, "image": "tiles.png"}
INN = {"id": 9, "name": "Inn", "x": 0, "y": 0, "width": 32, "height": 32}
FORMS = ["json", "xml"]


def given(**values):
    """Properties. A pair is a type and a value."""
    types = {bool: "bool", int: "int", str: "string", dict: "class"}
    typed = {k: v if isinstance(v, tuple) else (types[type(v)], v) for k, v in values.items()}
    return {"properties": [{"name": k, "type": t, "value": v} for k, (t, v) in typed.items()]}


def xml(tag, raw):
    element = Element(tag)
    for key, value in raw.items():
        if key == "properties":
            SubElement(element, key).extend(xml("property", one) for one in value)
        elif key == "value" and isinstance(value, dict):
            element.extend(xml("", given(**value)))
        elif key == "layers":
            element.extend(xml(layer["type"], layer) for layer in value)
        elif key == "polygon":
            SubElement(element, key, points=" ".join("{x},{y}".format(**p) for p in value))
        elif key == "image":
            SubElement(element, key, source=value)
        elif key == "ellipse":
            SubElement(element, key)
        elif isinstance(value, list):
            element.extend(xml(key.removesuffix("s"), one) for one in value)
        elif isinstance(value, dict):
            element.append(xml(key, value))
        else:
            element.set(key, value if isinstance(value, str) else json.dumps(value))
    return element


@pytest.fixture
def save(tmp_path):
    """With two tiles, a red and a blue."""
    image = Image.new("RGBA", (2 * SIDE, SIDE), RED)
    image.paste(BLUE, (SIDE, 0, 2 * SIDE, SIDE))
    image.save(tmp_path / "tiles.png")
    (tmp_path / "parts").mkdir()

    def save(name, form, tag, raw):
        (tmp_path / name).write_bytes(
            tostring(xml(tag, raw)) if form == "xml" else json.dumps(raw).encode()
        )
        return tmp_path / name

    return save


@pytest.fixture(params=FORMS)
def plan(request, save):
    def plan(*objects, tileset=None, layer=None, **more):
        raw = {"width": 8, "height": 8, "tilewidth": SIDE, "tileheight": SIDE}
        raw["tilesets"] = [TILESET | {"firstgid": 1} | (tileset or {})]
        raw["layers"] = [{"type": "objectgroup", "objects": list(objects)} | (layer or {})]
        return read_floorplan(save("map", request.param, "map", raw | more))

    return plan


def walls(plan):
    return {(x, y) for y, row in enumerate(plan.ground) for x, t in enumerate(row) if t == "#"}


def painted(plan, colour):
    art = Image.open(io.BytesIO(base64.b64decode(plan.art.png)))
    middles = {(x, y): (x * SIDE + 2, y * SIDE + 2) for x in range(8) for y in range(8)}
    return {tile for tile, middle in middles.items() if art.getpixel(middle) == colour}


@pytest.mark.parametrize("form", FORMS)
def test_an_object_takes_from_its_template_what_it_does_not_say_itself(plan, save, form):
    baker = {"name": "Al", "class": "npc"} | given(job="baker", age=30)
    save("parts/baker", form, "template", {"object": baker})
    at = {"template": "parts/baker", "x": 6, "y": 6}
    found = plan(INN, at, at | {"name": "Bo"} | given(age=41), at | {"type": "thing"})
    assert found.people == (
        {"name": "Al", "job": "baker", "age": "30"},
        {"name": "Bo", "job": "baker", "age": "41"},
    )
    assert [thing.name for thing in found.places[0].rooms[0].things] == ["Al"]


@pytest.mark.parametrize("form", FORMS)
def test_a_template_gives_its_shape_and_its_turn(plan, save, form):
    bar = [{"x": x, "y": y} for x, y in ((0, 0), (8, 0), (8, 4), (0, 4))]
    save("bar", form, "template", {"object": {"polygon": bar, "rotation": 90} | given(solid=True)})
    at = {"template": "bar", "x": 8, "y": 8}
    assert walls(plan(at)) == {(1, 2), (1, 3)}
    assert walls(plan(at | {"rotation": 0})) == {(2, 2), (3, 2)}
    assert walls(plan(at | {"ellipse": True, "width": 4, "height": 4})) == {(1, 2)}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("listed", [True, False])
def test_a_template_finds_its_tile_whatever_the_tilesets_are_called(plan, save, form, listed):
    save("mine", form, "tileset", TILESET | {"tiles": [{"id": 1} | given(solid=True)]})
    template = {"tileset": {"firstgid": 1, "source": "../mine"}, "object": {"gid": 2}}
    save("parts/rock", form, "template", template)
    tilesets = [{"firstgid": 1, "source": "mine"}] * listed + [TILESET | {"firstgid": 3}]
    found = plan({"template": "parts/rock", "x": 8, "y": 8}, tilesets=tilesets)
    assert walls(found) == painted(found, BLUE) == {(2, 1)}


@pytest.mark.parametrize("content", [None, "{}", "<template/>"])
def test_a_template_that_cannot_be_read_is_named(plan, write, content):
    if content:
        write(content, "inn.tx")
    found = plan(INN | {"template": "inn.tx"})
    assert found.places[0].name == "Inn" and "the template 'inn.tx'" in found.notes[0]


@pytest.mark.parametrize("key", ["type", "class"])
def test_an_object_takes_its_class_and_properties_from_its_tile(plan, key):
    tiles = {"tiles": [{"id": 0, key: "npc"} | given(job="guard", age=20)]}
    at = {"gid": 1 | 1 << 31, "x": 8, "y": 8, "type": ""}
    al, bo = at | {"name": "Al"} | given(age=50), at | given(name="Bo")
    assert plan(INN, al, bo, at | {"name": "statue", "type": "prop"}, tileset=tiles).people == (
        {"name": "Al", "job": "guard", "age": "50"},
        {"name": "Bo", "job": "guard", "age": "20"},
    )


def test_a_tile_object_is_a_thing_though_its_class_speaks_of_a_street(plan):
    tiles = {"tiles": [{"id": 0, "type": "StreetLamp"}]}
    [inn] = plan(INN, {"name": "lamp", "gid": 1, "x": 8, "y": 8}, tileset=tiles).places
    assert [thing.name for thing in inn.rooms[0].things] == ["lamp"]


def test_an_object_overrules_its_solid_tile(plan):
    tiles = {"tiles": [{"id": 0} | given(collides=True)]}
    open_gate = {"gid": 1, "x": 16, "y": 8} | given(walkable=True)
    assert walls(plan({"gid": 1, "x": 8, "y": 8}, open_gate, tileset=tiles)) == {(2, 1)}


def test_an_unset_colour_is_no_obstacle_anywhere(plan):
    unset = given(tint=("color", ""), hair=("color", "#ff102030"), sprite=("file", ""))
    tile = {"id": 0, "objectgroup": {"objects": [unset]} | unset} | unset
    al = {"name": "Al", "type": "npc", "gid": 1, "x": 8, "y": 8} | unset
    found = plan(INN | unset, al, tileset=unset | {"tiles": [tile]}, layer=unset, **unset)
    assert (found.people, found.notes, painted(found, RED)) == (({"name": "Al"},), (), {(2, 1)})


def test_a_property_may_point_to_an_object_or_hold_others(plan):
    more = given(work=("object", 9), rival=("object", 0), looks={"hair": "red", "tall": True})
    [al] = plan(INN, {"name": "Al", "type": "npc"} | more).people
    assert (al["work"], al["rival"]) == ("Inn", "")
    assert (al["looks.hair"], al["looks.tall"]) == ("red", "True")


@pytest.mark.parametrize(
    ("more", "left", "top"),
    [
        ({"objectalignment": "unspecified"}, 4, 2),
        ({"objectalignment": "topleft"}, 4, 4),
        ({"objectalignment": "top"}, 3, 4),
        ({"objectalignment": "topright"}, 2, 4),
        ({"objectalignment": "left"}, 4, 3),
        ({"objectalignment": "center"}, 3, 3),
        ({"objectalignment": "right"}, 2, 3),
        ({"objectalignment": "bottomleft"}, 4, 2),
        ({"objectalignment": "bottom"}, 3, 2),
        ({"objectalignment": "bottomright"}, 2, 2),
        ({"tileoffset": {"x": 2, "y": -2}}, 5, 1),
    ],
)
def test_a_tile_object_stands_and_is_drawn_where_its_tileset_puts_it(plan, more, left, top):
    rock = {"gid": 1, "type": "wall", "x": 16, "y": 16, "width": 8, "height": 8}
    found = plan(rock, tileset=more)
    square = {(left + x, top + y) for x in (0, 1) for y in (0, 1)}
    assert walls(found) == painted(found, RED) == square


def test_a_tile_object_turns_about_its_position(plan):
    rock = {"gid": 1, "type": "wall", "x": 16, "y": 16, "width": 8, "height": 4, "rotation": 90}
    found = plan(rock, tileset={"objectalignment": "top"})
    assert walls(found) == painted(found, RED) == {(3, 3), (3, 4)}


def test_objects_are_drawn_in_the_order_that_their_layer_asks_for(plan):
    low, high = {"gid": 1, "y": 8, "height": 8}, {"gid": 2, "y": 4}
    assert painted(plan(low, high), BLUE) == set()
    assert painted(plan(low, high, layer={"draworder": "index"}), BLUE) == {(0, 0)}


def test_a_tall_object_on_an_isometric_map_stands_on_the_tile_at_its_foot(plan):
    tree = {"gid": 1, "type": "wall", "x": 12, "y": 20, "width": 8, "height": 16}
    assert walls(plan(tree, orientation="isometric", tilewidth=8)) == {(2, 4)}


@pytest.mark.parametrize(
    ("more", "tile"),
    [
        ({"orientation": "staggered", "staggeraxis": "y"}, (3, 6)),
        ({"orientation": "staggered", "staggeraxis": "x"}, (6, 3)),
        ({"orientation": "hexagonal", "staggeraxis": "x", "hexsidelength": 2}, (4, 3)),
    ],
)
def test_a_staggered_map_is_measured_along_its_own_axis(plan, more, tile):
    assert walls(plan({"type": "wall", "x": 13, "y": 13}, **more)) == {tile}


SOLID = [
    *({name: True} for name in "collides isSolid is_wall hasCollision ge_collide".split()),
    *({"walkable": False}, {"not_walkable": True}, {"blocked": "yes"}, {"solid": 1}),
    *({"collision": "full"}, {"physics": {"solid": True}}, {"wall_color": "", "solid": True}),
]
OPEN = [
    *({"wall_color": "red"}, {"wall_color": ("color", "#ff102030")}, {"wall": "brick"}),
    *({"wallHeight": 1}, {"has_fence": True}, {"show_collision": True}, {"walkable_speed": 0}),
    *({"no_collision": True}, {"collision": "none"}),
]


@pytest.mark.parametrize("values", SOLID + OPEN, ids=str)
def test_only_a_property_that_says_so_makes_a_wall(plan, values):
    spot, more = {"gid": 1, "x": 0, "y": 4}, given(**values)
    group = {"type": "group", "layers": [{"type": "objectgroup", "objects": [spot]}]} | more
    plans = [
        plan(spot | more),
        plan(spot, layer=more),
        plan(spot, tileset={"tiles": [{"id": 0} | more]}),
        plan(layers=[group]),
    ]
    assert [walls(one) for one in plans] == [{(0, 0)} if values in SOLID else set()] * 4


def test_a_layer_called_no_collision_is_drawn_and_open(plan):
    found = plan({"gid": 1, "x": 0, "y": 4}, layer={"name": "Decor (no collision)"})
    assert (walls(found), painted(found, RED)) == (set(), {(0, 0)})
