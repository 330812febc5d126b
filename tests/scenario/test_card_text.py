"""A card's decorators and macros, and that none of its text is lost without a word."""

import json

import pytest


@pytest.fixture
def card(bring, write):
    def card(*lore, **fields):
        entries = [entry if isinstance(entry, dict) else {"content": entry} for entry in lore]
        data = {"name": "Al", "character_book": {"entries": entries}} | fields
        town, said = bring(write(json.dumps({"spec": "chara_card_v3", "data": data}), "al.json"))
        return town.residents[0], said

    return card


def test_decorators_decide_which_lorebook_entries_become_memories(card):
    off = [
        "@@dont_activate\nPlain.",
        "\r\n @@depth 4\r\n@@dont_activate \r\n\r\nAmong others.",
        "@@another_programs 4\n@@@and_another\n@@@dont_activate\nAs a fallback.",
        "@@dont_activate\n@@@activate\nWith a fallback that is not needed.",
        {"content": "@@activate\nDisabled.", "enabled": False},
    ]
    on = [
        "@@dont_activate\n@@activate\nOverruled.",
        "@@dont_activate_after_match\nAnother decorator.",
        "@@activate_only_after 3\n@@is_greeting 1\n@@role system\nFor chats.",
        "Al wrote @@dont_activate on a wall.",
    ]
    al, said = card(*off, *on)
    assert [memory.text for memory in al.memories] == [entry.split("\n")[-1] for entry in on]
    assert "switched-off lorebook entries (5)" in said


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("{{Al}} bakes. {{Likes: rye, figs}}.", "Al bakes. Likes: rye, figs."),
        ("Up at {{random:5:30,6:00}}.", "Up at 5:30."),
        ("Says {{pick:well\\, well,no}}.", "Says well, well."),
        ("Says {{random::yes, yes::no}} or {{pick::hm,ha}}.", "Says yes, yes or hm."),
        ("Likes {{random:{{pick:{{USER}},cats}},dogs}}.", "Likes a visitor."),
        ("Has {{roll:d6}} {{reverse:tac}}.", "Has 1 cat."),
        ("Bakes.{{// {{char}} lies}}{{comment: no}}{{hidden_key:rye}}", "Bakes."),
        ("Posts as\n@@al_bakes on Sundays.", "Posts as. @@al_bakes on Sundays."),
        (["Tall", {"Hair": "red"}], "Tall. Hair: red."),
    ],
)
def test_a_description_keeps_its_words(card, written, read):
    al, said = card(description=written)
    assert al.persona == read and "left out" not in said


def test_whatever_a_card_loses_is_named(card):
    extensions = {"depth_prompt": {"prompt": "Al is shy.", "depth": 4}}
    _, said = card(name="Al " * 40, description="{{time}} {{getvar::x}}", extensions=extensions)
    assert "left out its prompts and macros (time, getvar)" in said
    assert "shortened its name" in said
