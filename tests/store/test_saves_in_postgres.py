import pytest
from games import A_LOAF, MARKET, serving
from stories import rows

from townsfolk import Town


@pytest.mark.postgres
def test_a_world_in_postgresql_is_saved_as_a_file_and_loaded_from_it(found, tmp_path, postgres):
    town = found(address := postgres.address(), MARKET)
    town.advance("1h")
    with serving(address, tmp_path, "--speed=0.01", f"--saves={tmp_path / 'slots'}") as served:
        game, me = served.game, served.game.join("Robin", "Bakehouse")
        assert me.intend(**A_LOAF)["accepted"] and me.say("Joan", "Good day!")
        save, loaves = Town(game.save("slot")["file"]), me.look()["inventory"]["bread"]
        assert me.intend(**A_LOAF)["accepted"]
        game.load("slot")
        assert rows(town, "deeds", kind="trade") == rows(save, "deeds", kind="trade")
        assert me.intend(**A_LOAF)["accepted"] and me.look()["inventory"]["bread"] == loaves + 1
