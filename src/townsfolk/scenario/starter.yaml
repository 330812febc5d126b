# yaml-language-server: $schema=town.schema.json
# A town that runs as it is. Only `residents` is required: the rest is supplied if you leave it out.
# After each edit, `townsfolk check` on this folder shows what was understood.
name: Larkfield
start: 2026-06-01 06:00

places:
  - name: Bakery
    about: bread, coffee and lunch  # Residents choose where to go by this.
    open: 7am-7pm
    objects: [counter, oven, tables]
  - name: Post Office
    about: letters, parcels and news
    open: 9am-5pm
  - name: Green
    about: walks and games

residents:  # Or a table beside this file, as in `residents: people.csv`.
  - name: Mara Quill
    age: 41
    persona: The baker. Generous, bossy and up at five.
    work: Bakery
    # A day and a time in a goal make an appointment, and she will invite people.
    goal: Hold a pie contest at the Bakery on June 2 at 5pm.
    memories:
      - Jonas Quill is my younger brother.
    home: Quill House  # Those who name one home share it.
  - name: Jonas Quill
    age: 33
    persona: The postman. Cheerful, and cannot keep news to himself.
    work: Post Office
    memories:
      - Mara Quill is my sister.
      - {text: I lost a parcel that was meant for Priya Lund., importance: 8}
    home: Quill House
  - name: Priya Lund
    age: 67
    persona: A retired judge who has just moved here. Dry and observant.
    goal: Find out what became of her parcel.

events:  # Whoever sees it decides what to do.
  - {at: 2026-06-01 10:00, object: Bakery/oven, state: pouring out smoke}
