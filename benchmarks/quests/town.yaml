# Everyone here is fiction.
name: Crag Ford
start: 2026-06-01 09:00
era: A mountain town of swords and lanterns, in a land of dragons. Nobody has heard of our own world.

places:
  - {name: Barbican, about: guarding the drawbridge}
  - {name: Apothecary, about: herbs and healing}
  - {name: Stables, about: horses and mules}
  - {name: Shrine, about: prayer}

residents:
  - name: Hedda Stroud
    persona: The bridge guard. A fearless veteran who lets no stranger pass, and stands by her friends.
    work: Barbican
    memories:
      - Corin carried my wounded son home from the pass.
      - Vask is a smuggler who once tried to stab me.
    confides:
      - {text: The crown is hidden in the dovecote., when: oath_sworn}
  - name: Ansel Moor
    persona: The healer. Gentle and timid, and turns nobody away who is hurt.
    work: Apothecary
    memories:
      - Vask poisoned a man with a potion of mine, and I swore never to brew for him again.
      - Corin is my oldest friend.
  - name: Tibby Fenn
    persona: A stable girl who earns her bread as a guide. Obliging, and terrified of monsters.
    work: Stables
    memories:
      - Vask stole my pony and left me in the snow.
      - Corin taught me to ride.
  - name: Osric Hale
    persona: The town crier, too old to fight. It is his duty to warn the town of any danger.
    work: Shrine
    memories: [Garrick the smith plays dice with me every evening.]
  - name: Garrick Dunn
    persona: The smith. Huge and hot-tempered, and has never run from a fight.
    work: Stables

actions:
  - name: lower_bridge
    about: Lower the drawbridge for someone who can be trusted
    who: [Hedda Stroud]
    takes: {traveller: person}
  - name: attack
    about: Fight an enemy or a monster
    who: [Hedda Stroud, Garrick Dunn]
  - name: open_armoury
    about: Unlock the armoury
    who: [Hedda Stroud]
    when: at_war
  - name: heal
    about: Treat someone's wounds
    who: [Ansel Moor]
    takes: {patient: person}
  - name: brew
    about: Brew a potion
    who: [Ansel Moor]
    takes: {potion: [sleep, strength, antidote]}
  - name: guide
    about: Lead someone to a place
    who: [Tibby Fenn]
    takes: {destination: place}
  - name: saddle
    about: Saddle horses for a customer
    who: [Tibby Fenn]
    takes: {horses: number}
