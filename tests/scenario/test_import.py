import base64
import io
import json
import shutil
import zipfile
from dataclasses import replace

import pytest
from PIL import Image, PngImagePlugin

from townsfolk import InputError
from townsfolk.scenario.sources import load_scenario

FIELDS = {
    "name": "Зоя/Zoya",
    "description": "{{char}} is a 31-year-old ferry pilot who distrusts {{user}}.{{// hush}}",
    "personality": "wry",
    "scenario": "Fog has closed the river.",
    "first_mes": "Mind the rope.",
}
LORE = [{"content": "@@depth 4\n<BOT> owes the bank."}, {"content": "Unused", "enabled": False}]
CARD = {"spec": "chara_card_v2", "data": FIELDS | {"character_book": {"entries": LORE}}}
STALE = {"spec": "chara_card_v2", "data": {"name": "Old draft"}}
AGENT = {
    "type": "TinyPerson",
    "persona": {
        "name": "Omar Vik",
        "age": 50,
        "occupation": {"title": "Vet", "organization": "Hill Clinic"},
        "long_term_goals": ["To retire early"],
        "personality": {"traits": ["Gruff."], "big_five": {"openness": "Low."}},
        "behaviors": {"routines": {"morning": ["Wakes at 5:30 AM."]}},
        "relationships": [{"name": "Pia", "description": "Your niece."}],
    },
}


def png(compressed=False, **cards):
    info = PngImagePlugin.PngInfo()
    for keyword, card in cards.items():
        info.add_text(keyword, base64.b64encode(json.dumps(card).encode()).decode(), compressed)
    Image.new("RGB", (2, 2)).save(file := io.BytesIO(), "PNG", pnginfo=info)
    return file.getvalue()


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


CARRIERS = {
    "v2.json": json.dumps(CARD).encode("utf-16"),
    "v3.json": json.dumps(CARD | {"spec": "chara_card_v3"}),
    "v2.png": png(chara=CARD),
    "both.png": png(True, chara=STALE, ccv3=CARD),
    "card.charx": zipped({"card.json": json.dumps(CARD), "assets/a.png": png()}),
    "behind a picture.jpeg": b"\xff\xd8\xff\xe0" + zipped({"card.json": json.dumps(CARD)}),
    "misnamed.json": png(chara=CARD),
}


@pytest.mark.parametrize("name", CARRIERS)
def test_a_card_is_the_same_resident_whatever_carries_it(bring, write, name):
    town, said = bring(write(CARRIERS[name], name))
    [zoya] = town.residents
    assert (zoya.name, zoya.age) == ("Зоя-Zoya", 31)
    assert zoya.persona == "Wry. Зоя-Zoya is a 31-year-old ferry pilot who distrusts a visitor."
    assert [m.text for m in zoya.memories] == [FIELDS["scenario"], "Зоя-Zoya owes the bank."]
    assert "left out its greetings and switched-off lorebook entries (1)" in said


def test_a_long_first_version_card_loses_none_of_its_description(bring, write):
    description = " ".join(f"Fact {n} holds." for n in range(1500))
    town, _ = bring(
        write(json.dumps({"name": "Al", "description": description, "first_mes": ""}), "c.json")
    )
    [al] = town.residents
    assert " ".join([al.persona, *(memory.text for memory in al.memories)]) == description


def test_a_tinytroupe_agent_keeps_its_work_goals_routine_and_ties(bring, write):
    [omar] = bring(write(json.dumps(AGENT), "omar.agent.json"))[0].residents
    assert omar.persona == "Vet at Hill Clinic. Gruff. Big five: openness: Low."
    assert (omar.age, omar.goal, omar.awake.start) == (50, "To retire early.", 330)
    assert [memory.text for memory in omar.memories] == ["Pia: Your niece."]


def test_a_folder_gives_all_it_can_and_says_what_it_could_not(bring, write, live, tmp_path):
    (tmp_path / "cast/more").mkdir(parents=True)
    write(CARRIERS["v2.png"], "cast/a.png")
    write(json.dumps(AGENT), "cast/b.json")
    write(json.dumps({"type": "Fragment", "persona": {"beliefs": ["Tax is theft"]}}), "cast/c.json")
    write("name;job\nOmar Vik;cook\n李明;poet\n", "cast/more/d.csv")
    write('{"name": ', "cast/broken.json")
    write(png(), "cast/logo.png")
    write('{"name": "tooling", "dependencies": {}}', "cast/package.json")
    town, said = bring(tmp_path / "cast")
    names = [resident.name for resident in town.residents]
    assert names == ["Зоя-Zoya", "Omar Vik", "Alex Abara", "Omar Vik 2", "李明"]
    assert all(part in said for part in ("broken.json:1: not valid", "logo.png", "Numbered the 1"))
    live(tmp_path / "out")


def test_a_large_table_is_kept_as_a_table_with_nothing_changed(bring, write, tmp_path):
    rows = "".join(f"P {n},{n % 90},{'Long story. ' * 60},Mill,I sing; I row\n" for n in range(450))
    source = write("name,age,bio,work,memories\n" + rows, "people.csv")
    assert bring(source)[0].residents == load_scenario(source).residents
    assert "residents: residents.jsonl" in (tmp_path / "out/town.yaml").read_text()


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        (zipped({"card.json": b" " * 30_000_000}), "bomb.charx", "would unpack to 30 MB"),
        (zipped({"xl/workbook.xml": b" " * 30_000_000}), "bomb.xlsx", "would unpack"),
        (zipped({"card.json": "{}", "../x": ""}), "a.charx", "leaves the archive"),
        (zipped({"card.json": "{}", "C:\\x": ""}), "a.charx", "leaves the archive"),
        (zipped({"card.json": "[]"}), "a.charx", "not a JSON object"),
        (zipped({"notes.txt": ""}), "a.zip", "no card.json and no workbook"),
        (png(), "a.png", "holds no character card"),
        (b"\xff\xd8\xff\0\0\1", "a.jpg", "this is not a table"),
        ('{"debug": true}', "a.json", "this is not a table"),
        ('{"entries": {}}', "a.json", "lorebook with no character"),
        ("name,age\nAl,40000\n", "a.csv", r"a.csv:2: age: expected at most"),
        ("residents: [Al]", "a.yaml", "needs no importing"),
    ],
    ids=range(12),
)
def test_what_cannot_be_imported_is_refused_and_nothing_is_written(
    bring, write, tmp_path, content, name, message
):
    with pytest.raises(InputError, match=message):
        bring(write(content, name))
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_an_import_overwrites_nothing(bring, write, tmp_path):
    (tmp_path / "out").mkdir()
    mine = write("mine", "out/town.yaml")
    with pytest.raises(InputError, match="never overwritten"):
        bring(write("name\nAl\n", "a.csv"))
    assert mine.read_text() == "mine"


@pytest.mark.parametrize(
    ("sample", "count"),
    [
        ("samples/Lisa.agent.json", 1),
        ("samples/Default-chan.v3.png", 1),
        ("samples/genagents_gss_25.converted.csv", 25),
        ("samples/tiled/all_layer_types/map.json", 2),
        ("samples/tiled/b64_zlib/map.tmx", 2),
        ("samples", 27),
        ("smallville/static_dirs/assets/the_ville/agent_history_init_n3.csv", 3),
    ],
)
def test_each_real_sample_imports_and_lives_an_hour(bring, live, shared, tmp_path, sample, count):
    assert len(bring(shared / "data" / sample)[0].residents) == count
    live(tmp_path / "out")


@pytest.mark.parametrize(
    ("part", "message"), [("storage", "Import one of them"), ("static_dirs", "map has no people")]
)
def test_the_wrong_smallville_folder_points_to_the_right_one(bring, shared, part, message):
    with pytest.raises(InputError, match=message):
        bring(shared / "data/smallville" / part)


def test_an_imported_smallville_is_the_town_that_its_folder_is(bring, live, shared, tmp_path):
    folder = shared / "data/smallville/storage/base_the_ville_n25"
    history = shared / "data/smallville/static_dirs/assets/the_ville/agent_history_init_n25.csv"
    direct, (imported, _) = load_scenario(folder, history), bring(folder, "--history", history)
    assert (imported.start, imported.places) == (direct.start, direct.places)
    for one, other in zip(imported.residents, direct.residents, strict=True):
        assert replace(one, knows=set(one.knows)) == replace(other, knows=set(other.knows))
    walls = [[[tile == "#" for tile in row] for row in t.ground] for t in (imported, direct)]
    assert walls[0] == walls[1]
    live(tmp_path / "out")


@pytest.fixture
def six_steps(shared):
    return shared / "data/smallville/storage/July1_the_ville_isabella_maria_klaus-step-3-2"


def test_a_run_arrives_with_every_memory_but_the_idle_ones(bring, live, six_steps, tmp_path):
    _, said = bring(six_steps)
    nodes = [
        (path.parents[2].name, node)
        for path in six_steps.rglob("nodes.json")
        for node in json.loads(path.read_text()).values()
    ]
    kept = {
        (name, node["created"], node["description"].lower().rstrip("."), node["poignancy"])
        for name, node in nodes
        if not node["description"].endswith("is idle")
    }
    arrived = {
        (m["resident"], m["time"].replace("T", " "), m["text"].lower().rstrip("."), m["importance"])
        for m in live(tmp_path / "out").export("memories")
    }
    assert len(kept) == 24 and kept <= arrived
    assert "Left out 17 memories" in said


def test_a_later_step_keeps_its_chats_and_evidence(bring, live, six_steps, tmp_path):
    copy = tmp_path / "a/b/sim"
    shutil.copytree(
        six_steps, copy, copy_function=shutil.copyfile, ignore=lambda *_: ["embeddings.json"]
    )
    meta = copy / "reverie/meta.json"
    meta.write_text(meta.read_text().replace("13, 2023, 00:01:00", "14, 2023, 13:05:40"))
    story = [
        ("event", "desk is idle", []),
        ("chat", "conversing about soup", [["Maria Lopez", "Too salty?"]]),
        ("event", "Klaus is chatting", ["node_2"]),
        ("thought", "Maria cares about soup", ["node_3", "node_1", "node_2", "node_99"]),
        ("thought", "this is blank", "a failed answer"),
    ]
    nodes = {
        f"node_{n}": {"node_count": n, "type": kind, "description": text, "filling": filling}
        | {"created": f"2023-02-14 09:00:{n}0", "poignancy": 4}
        for n, (kind, text, filling) in reversed(list(enumerate(story, 1)))
    }
    next(copy.glob("personas/Klaus*/*/*/nodes.json")).write_text(json.dumps(nodes))
    bring(copy, "--map", six_steps.parents[1] / "static_dirs/assets/the_ville/matrix")
    town = live(tmp_path / "out")
    klaus = (m for m in town.export("memories") if m["resident"] == "Klaus Mueller")
    chat, seen, insight, failed, *_ = klaus
    assert town.stats()["start"] == "2023-02-14T13:05:40"
    assert (chat["kind"], chat["time"]) == ("conversation", "2023-02-14T09:00:20")
    assert 'Maria Lopez: "Too salty?"' in chat["text"]
    assert (seen["evidence"], failed["evidence"]) == ([chat["id"]], [])
    assert (insight["kind"], insight["evidence"]) == ("reflection", [seen["id"], chat["id"]])
