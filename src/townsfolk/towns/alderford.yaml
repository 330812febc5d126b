# Alderford and everyone in it are fiction.
name: Alderford
about: A medieval village at a river crossing, whose reeve wants a stone bridge and taxes for it.
start: 2026-09-07 08:00
era: A medieval village. Nobody has heard of engines, electricity or anything as modern.

society:
  money: pence
  prices: {grain: 5, flour: 8, bread: 5, ale: 4, iron: 8, charcoal: 5, tools: 14, wool: 5, cloth: 20, herbs: 3, stone: 16}
  uses: {bread: 1}
  players_bring: {pence: 80}
  offices:
    - {name: reeve, holder: Godric Vane, term: 9d, tax: 10%, most_tax: 30%, fine: 6}

places:
  - {name: Market Cross, about: "stalls, bargains and gossip", outdoor: true, objects: [stalls, well, stocks]}
  - {name: Three Herons, about: "an inn for ale, supper and dice", open: 11:00-23:00, objects: [barrels, hearth, tables]}
  - {name: Forge, about: working iron, objects: [anvil, furnace, tool rack]}
  - {name: Watermill, about: grinding grain, objects: [millstone, sacks]}
  - {name: Bakehouse, about: baking and selling bread, objects: [oven, trough, shelves]}
  - {name: Long Field, about: ploughing and minding sheep, outdoor: true, objects: [plough, sheepfold]}
  - {name: Delves, about: digging iron and stone, outdoor: true, objects: [pit, barrow]}
  - {name: Alder Wood, about: burning charcoal and gathering herbs, outdoor: true, objects: [kiln, woodpile]}
  - {name: Loom House, about: spinning and weaving, objects: [loom, dye vat]}
  - {name: Moot Hall, about: "the village's accounts and quarrels", objects: [strongbox, long table]}

  - name: Smith's Cottage
    rooms: &cottage
      - {name: hall, objects: [hearth, table, bench]}
      - {name: privy, objects: [basin]}
      - {name: loft, objects: [bed, chest]}
  - {name: Thresher Farm, rooms: *cottage}
  - {name: Vane House, rooms: *cottage}
  - {name: Mill House, rooms: *cottage}
  - {name: Crumb Cottage, rooms: *cottage}
  - {name: Pit Cottage, rooms: *cottage}
  - {name: Burner's Hut, rooms: *cottage}
  - {name: Webb Cottage, rooms: *cottage}
  - {name: Reed Cottage, rooms: *cottage}
  - {name: Ferry Hut, rooms: *cottage}

residents:
  - name: Godric Vane
    age: 52
    persona: The reeve. Proud, exact and sure that he knows best.
    goal: Raise the pence and the stone to bridge the ford.
    work: Moot Hall
    home: Vane House
    inventory: {pence: 120, bread: 3}
    makes: {pence: 12}                # rents
    uses: {stone: 1, ale: 1}
    target: {pence: 300}
    seeks: reeve
    regards: {Maud Thresher: 25, Edith Webb: 20, Brand Ashby: -10}
  - name: Brand Ashby
    age: 44
    persona: The smith. Gruff and honest, and he never forgets a wrong.
    goal: Save enough to buy the forge from the manor.
    work: Forge
    home: Smith's Cottage/loft
    inventory: {pence: 70, tools: 5, iron: 3, charcoal: 3, bread: 3}
    makes: {tools: 3}
    needs: {iron: 1, charcoal: 1}
    uses: {ale: 1}
    target: {pence: 300}
    regards: {Sela Ashby: 60, Wulf Pickering: 20, Godric Vane: -10}
    memories: [Sela Ashby is my wife., I think the reeve's bridge is vanity.]
  - name: Sela Ashby
    age: 41
    persona: The alewife of the Three Herons. Merry, and she repeats everything that she hears.
    goal: Put by enough to build a second storey on the inn.
    work: Three Herons
    home: Smith's Cottage/loft
    hours: 11:00-22:00
    inventory: {pence: 60, ale: 14, grain: 4, bread: 3}
    makes: {ale: 9}
    needs: {grain: 2}
    uses: {charcoal: 1, herbs: 1}
    target: {pence: 600}
    seeks: reeve
    regards: {Brand Ashby: 60}
    memories: [Brand Ashby is my husband.]
  - name: Osbert Quern
    age: 49
    persona: The miller. Quarrelsome and grasping; people say that his measure is short.
    goal: Be the richest man in the valley.
    work: Watermill
    home: Mill House
    inventory: {pence: 110, flour: 8, grain: 6, bread: 3}
    makes: {flour: 3}
    needs: {grain: 2}
    uses: {ale: 1}
    target: {pence: 400}
    seeks: reeve
    regards: {Maud Thresher: -10}
  - name: Joan Crumb
    age: 35
    persona: The baker. Warm-hearted and hard-working, and too ready to give credit.
    work: Bakehouse
    home: Crumb Cottage
    hours: 06:00-14:00
    inventory: {pence: 50, bread: 30, flour: 8, charcoal: 3}
    makes: {bread: 13}
    needs: {flour: 3, charcoal: 1}
    uses: {ale: 1, herbs: 1}
    habits: Joan spends her afternoons at Market Cross.
    regards: {Agnes Reed: 25, Osbert Quern: 15}
  - name: Maud Thresher
    age: 47
    persona: A farmer. Blunt, thrifty and loyal to the reeve, who is her cousin.
    work: Long Field
    home: Thresher Farm
    inventory: {pence: 90, grain: 15, tools: 2, bread: 3}
    makes: {grain: 5}
    uses: {tools: 1}
    regards: {Godric Vane: 30, Perkin Thresher: 50, Osbert Quern: -10}
    memories: [Perkin Thresher is my son., Godric Vane is my cousin.]
  - name: Perkin Thresher
    age: 19
    persona: The shepherd. Dreamy and open-handed, and always in debt for ale.
    work: Long Field
    home: Thresher Farm
    inventory: {pence: 14, wool: 6, bread: 2}
    makes: {wool: 3}
    uses: {ale: 2}
    habits: Perkin spends his evenings at the Three Herons.
    regards: {Maud Thresher: 40}
    memories: [Maud Thresher is my mother.]
  - name: Wulf Pickering
    age: 38
    persona: A miner. Surly, strong and quick to take offence.
    work: Delves
    home: Pit Cottage
    inventory: {pence: 45, iron: 4, stone: 4, tools: 1, bread: 3}
    makes: {iron: 2, stone: 1}
    uses: {ale: 1, tools: 1}
    regards: {Brand Ashby: 25, Osbert Quern: 20}
  - name: Hamo Cole
    age: 58
    persona: The charcoal burner. Quiet and watchful.
    work: Alder Wood
    home: Burner's Hut
    inventory: {pence: 40, charcoal: 9, bread: 3}
    makes: {charcoal: 4}
    uses: {ale: 1, herbs: 1}
    regards: {Osbert Quern: 12}
  - name: Edith Webb
    age: 29
    persona: The weaver. Clever and ambitious; she wants the bridge, for the buyers it would bring.
    work: Loom House
    home: Webb Cottage
    inventory: {pence: 60, cloth: 8, wool: 4, bread: 3}
    makes: {pence: 16}                # cloth for merchants downriver
    needs: {wool: 2}
    sells: [cloth]
    regards: {Godric Vane: 25}
  - name: Agnes Reed
    age: 67
    persona: A widow who gathers herbs. Poor, kind and grateful for small things.
    work: Market Cross
    home: Reed Cottage
    inventory: {pence: 12, herbs: 8, bread: 1}
    makes: {herbs: 4}
    regards: {Joan Crumb: 30, Godric Vane: 10}
  - name: Lambert Tull
    age: 61
    persona: The ferryman. A teller of tall tales, who fears that the bridge will ruin him.
    habits: Lambert waits for travellers at Market Cross.
    work: Market Cross
    home: Ferry Hut
    inventory: {pence: 30}
    agent_config: {persistence_mode: false}
