import base64
import gzip
import io
import json
import struct
import zlib

import pytest
import zstandard
from PIL import Image

from townsfolk import InputError
from townsfolk.scenario.sources import load_scenario

PLAN = """\
............
.######.###.
.#..#.#.#.#.
.#....#.###.
.##.###.....
............
""".split()
WIDTH, HEIGHT, SIDE = len(PLAN[0]), len(PLAN), 4
GRASS, WALLS = [1] * WIDTH * HEIGHT, [2 * (tile == "#") for row in PLAN for tile in row]
GREEN, GREY, RED = (0, 200, 0, 255), (90, 90, 90, 255), (255, 0, 0, 255)
# Each is a name, a class and a box, in tiles.
MARKS = [
    ("Пекарня", "", (1, 1, 6, 4)),
    ("loft", "", (5, 2, 1, 2)),
    ("oven", "", (2.5, 2.5, 0, 0)),
    ("bed", "", (5.5, 2.5, 0, 0)),
    ("Ines", "NPC", (3.5, 3.5, 0, 0)),
    ("Spawn Point", "", (0.5, 0.5, 0, 0)),
]
VAULT = ("Vault", "place", (9, 2, 1, 1))
TILESET = {"name": "t", "tilewidth": SIDE, "tileheight": SIDE, "margin": 1, "spacing": 1}


def objects(marks, shift=0):
    return [
        {"name": name, "type": kind, "x": (x - shift) * SIDE, "y": y * SIDE}
        | {"width": width * SIDE, "height": height * SIDE}
        for name, kind, (x, y, width, height) in marks
    ]


def layer(name, data, **more):
    return {
        "type": "tilelayer",
        "name": name,
        "width": WIDTH,
        "height": HEIGHT,
        "data": data,
    } | more


def tmj(*layers, marks=MARKS, shift=0, tileset=None, **more):
    top = {"width": WIDTH, "height": HEIGHT, "tilewidth": SIDE, "tileheight": SIDE}
    things = {"type": "objectgroup", "name": "Objects", "objects": objects(marks, shift)}
    tilesets = [TILESET | {"firstgid": 1, "image": "tiles.png"} | (tileset or {})]
    layers = layers or (layer("Ground", GRASS), layer("Walls", WALLS))
    return json.dumps(top | {"tilesets": tilesets, "layers": [*layers, things]} | more)


def packed(ids, compress):
    return base64.b64encode(compress(struct.pack(f"<{len(ids)}I", *ids))).decode()


def attributes(values):
    return " ".join(f'{key}="{value}"' for key, value in values.items())


def tmx(data):
    size = attributes({"width": WIDTH, "height": HEIGHT})
    layers = (
        f'<layer name="{n}" {size}>{data(ids)}</layer>'
        for n, ids in (("G", GRASS), ("Walls", WALLS))
    )
    shapes = "".join(f"<object {attributes(shape)}/>" for shape in objects(MARKS))
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<map {size} tilewidth="{SIDE}" tileheight="{SIDE}">'
        f'<tileset firstgid="1" {attributes(TILESET)}><image source="tiles.png"/></tileset>'
        f"{''.join(layers)}<group><objectgroup>{shapes}</objectgroup></group></map>"
    )


def compressed(name, compress):
    return tmx(
        lambda ids: f'<data encoding="base64" compression="{name}">{packed(ids, compress)}</data>'
    )


def chunked(name, ids):
    return {"type": "tilelayer", "name": name, "chunks": [layer("", ids, x=-16, y=0)]}


ONE_LAYER = layer("Map", [wall or 1 for wall in WALLS])
SHAPED = {"objects": [{"width": SIDE, "height": SIDE}]}
DRAWN_ANOTHER_WAY = {
    "csv.tmx": tmx(lambda ids: f'<data encoding="csv">{",".join(map(str, ids))}</data>'),
    "xml.tmx": tmx(lambda ids: "<data>" + "".join(f'<tile gid="{n}"/>' for n in ids) + "</data>"),
    "zlib.tmx": compressed("zlib", zlib.compress).encode("utf-8-sig"),
    "gzip.tmx": compressed("gzip", gzip.compress),
    "zstd.tmx": compressed("zstd", zstandard.compress),
    "base64.json": tmj(layer("G", GRASS), layer("Walls", packed(WALLS, bytes), encoding="base64")),
    "infinite.tmj": tmj(chunked("G", GRASS), chunked("Walls", WALLS), shift=16, infinite=True),
    "property.tmj": tmj(
        ONE_LAYER,
        tileset={
            "tiles": [
                {"id": 1, "properties": [{"name": "collides", "type": "bool", "value": True}]}
            ]
        },
    ),
    "old property.json": tmj(ONE_LAYER, tileset={"tileproperties": {"1": {"walkable": False}}}),
    "tile shapes.tmj": tmj(ONE_LAYER, tileset={"tiles": [{"id": 1, "objectgroup": SHAPED}]}),
}


@pytest.fixture
def tiles(tmp_path):
    """Grass, and a wall with a red top left corner."""
    image = Image.new("RGBA", (11, 6))
    image.paste(GREEN, (1, 1, 5, 5))
    image.paste(GREY, (6, 1, 10, 5))
    image.putpixel((6, 1), RED)
    image.save(tmp_path / "tiles.png")


@pytest.fixture
def on_map(write):
    def on_map(content, name="m.tmj", more="residents: [Al]"):
        write(content, name)
        return load_scenario(write(f"map: {name}\n{more}"))

    return on_map


def art_of(town):
    return Image.open(io.BytesIO(base64.b64decode(town.art.png)))


def test_a_map_becomes_walls_places_rooms_things_people_and_art(
    bring, write, tiles, live, tmp_path
):
    town, said = bring(write(tmj(), "m.tmj"))
    assert [row.replace("_", ".") for row in town.ground] == PLAN
    rooms = {room.name: [thing.name for thing in room.things] for room in town.places[0].rooms}
    assert (town.places[0].name, rooms) == ("Пекарня", {"": ["oven"], "loft": ["bed"]})
    assert [(r.name, r.bed) for r in town.residents] == [("Ines", "Пекарня/loft/bed")]
    art = art_of(town)
    assert (art.size, town.art.tile_size) == ((WIDTH * SIDE, HEIGHT * SIDE), SIDE)
    assert [art.getpixel(at) for at in ((0, 0), (4, 4), (5, 5))] == [GREEN, RED, GREY]
    assert "Spawn Point" in said
    live(tmp_path / "out", "1d")


@pytest.mark.parametrize("name", DRAWN_ANOTHER_WAY)
def test_a_map_saved_another_way_is_the_same_town(on_map, tiles, name):
    assert on_map(DRAWN_ANOTHER_WAY[name], name) == on_map(tmj())


def test_a_flipped_tile_is_drawn_flipped_and_still_blocks(on_map, tiles):
    town = on_map(tmj(layer("G", GRASS), layer("Walls", [n and n | 1 << 31 for n in WALLS])))
    assert art_of(town).getpixel((7, 4)) == RED and town.ground[1][1] == "#"


def test_a_collision_layer_decides_alone_and_is_not_drawn(on_map, tiles):
    town = on_map(tmj(layer("Walls", GRASS), layer("Collisions", WALLS)))
    assert town.ground == on_map(tmj()).ground and art_of(town).getpixel((5, 5)) == GREEN


@pytest.mark.parametrize("tileset", [{}, {"source": "gone.tsx"}], ids=["image", "tileset"])
def test_missing_art_is_no_obstacle(bring, write, tileset):
    town, said = bring(write(tmj(tileset=tileset), "m.tmj"))
    assert town.art is None and tileset.get("source", "tiles.png") in said


def test_a_walled_off_room_is_a_problem_in_a_scenario_and_left_out_of_an_import(
    on_map, bring, tmp_path
):
    with pytest.raises(InputError, match=r"town.yaml:1: nobody can reach 'Vault'"):
        on_map(tmj(marks=[*MARKS, VAULT]))
    assert "left out 'Vault', which nobody can reach" in bring(tmp_path / "m.tmj")[1]


def test_a_solid_building_is_visited_at_its_doorstep(on_map):
    town = on_map(tmj(marks=[("Tower", "building", (8, 1, 3, 1))]))
    x, y = town.places[0].rooms[0].tile
    assert town.places[0].name == "Tower" and PLAN[y][x] == "."


def test_a_scenario_adds_to_a_map_and_everything_gets_a_tile_to_stand_on(on_map, live, tmp_path):
    more = "places: [{name: пекарня, open: 8am-5pm, objects: [till]}, Well]\npopulation: {size: 9}"
    town = on_map(tmj(), more=more)
    assert [thing.name for thing in town.places[0].rooms[0].things] == ["oven", "till"]
    spots = (part for p in town.places for room in p.rooms for part in (room, *room.things))
    assert {PLAN[spot.tile[1]][spot.tile[0]] for spot in spots} == {"."}
    live(tmp_path / "town.yaml", "3h")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (tmj(layer("Walls", GRASS)), "no tile that can be walked on"),
        (tmj(width=5000, height=5000), "over the limit of 1,000,000 tiles"),
        (tmj(layer("G", packed([0] * 10**6, zlib.compress), compression="zlib")), "not 12 by 6"),
        (tmj(layer("G", "AAAA", compression="zlib")), "damaged"),
        (tmj({"name": "typeless"}), "not a Tiled map that can be read"),
        ('<!DOCTYPE map [<!ENTITY a "b">]><map/>', "XML entities"),
        ("<map>\n<layer></map>", r"m.tmj:2: not valid XML"),
    ],
    ids=range(7),
)
def test_an_unusable_map_is_refused_with_the_reason(bring, write, content, message):
    with pytest.raises(InputError, match=message):
        bring(write(content, "m.tmj"))
