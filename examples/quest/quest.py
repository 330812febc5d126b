"""One quest, from the game's side: `python quest.py ADDRESS`. docs/first-quest.md explains it."""

import sys
import time

from townsfolk import Client

game = Client(sys.argv[1])
game.clock(paused=True)
game.report("whereabouts", who="Maren", place="Gatehouse")
me = game.join("Robin", "Gatehouse")


def say(to: str, text: str) -> None:
    cursor = me.look()["cursor"]
    print(f"Robin: {text}\n{to}: {me.say(to, text)}")
    for event in game.events(cursor):
        if event["kind"] == "action":
            # Here a real game would swing the gate, and then say how that went.
            print(f"[{event['who']}: {event['action']} for {event['args']['traveller']}]")
            game.report("outcome", id=event["id"], done=True)


def show_state() -> None:
    flags = ", ".join(sorted(game.quests()["flags"])) or "none"
    regard = [game.resident(name)["regard"].get("Robin", 0) for name in ("Maren", "Edda")]
    print(f"[Flags: {flags}. Regard for Robin: Maren {regard[0]}, Edda {regard[1]}]")


print("# A stranger")
game.save("before the rescue")
say("Maren", "Please open the gate for me.")
say("Maren", "Is there another way out of town?")
show_state()

print("# The rescue")
rescue = "Robin rescued Maren Holt's daughter Pia from the fen."
game.report("joined", who="Pia Holt", place="Gatehouse", age=9, persona="Maren's daughter.")
game.report(
    "happening", place="Gatehouse", text=rescue, importance=9, by="Robin", to="Maren", regard=60
)
game.report("flag", name="pia_rescued")
say("Maren", "Is there another way out of town?")
say("Maren", "Please open the gate for me.")

print("# Word gets round")
me.leave()
game.report("release", who="Maren")
game.clock(paused=False, speed=3600)
while not game.resident("Edda")["regard"].get("Robin"):
    time.sleep(0.1)
game.clock(paused=True)
game.report("whereabouts", who="Edda", place="Eel Pot")
game.report("whereabouts", who="Robin", place="Eel Pot")
say("Edda", "What have you heard about Pia?")
show_state()

print("# A load")
game.load("before the rescue")
say("Maren", "Please open the gate for me.")
show_state()
