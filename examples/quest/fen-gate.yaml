name: Fen Gate
start: 2026-05-04 09:00
era: A walled town at the edge of a fen, in an age of oil lamps and ox carts.
settings: {sight: 3}

lore:
  - The fen gate is shut to strangers, by order of the warden.

places:
  - {name: Gatehouse, about: guarding the fen gate}
  - {name: Eel Pot, about: ale and supper}

residents:
  - name: Maren Holt
    persona: The gate guard. Wary of strangers, and loyal for life to anyone who does her family a good turn.
    home: Holt Cottage
    work: Gatehouse
    hours: 08:00-17:00
    memories: [My daughter Pia is lost in the fen.]
    confides:
      - {text: A tunnel under the chapel leads out of town., when: {flag: pia_rescued}}
  - name: Edda Lark
    persona: Keeps the Eel Pot, and lodges with Maren. Loves to pass on news.
    home: Holt Cottage
    work: Eel Pot
    hours: 08:00-17:00

actions:
  - name: open_gate
    about: Open the fen gate for someone who has earned it
    who: [Maren Holt]
    takes: {traveller: person}
    when: {flag: pia_rescued}
    sets: gate_open
