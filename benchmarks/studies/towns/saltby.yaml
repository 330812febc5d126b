# The four of Saltby's twelve who spend the morning at the Copper Pot. They are fiction.
name: Saltby
about: Four neighbours, who spend the morning in one cafe.
start: 2026-09-07 07:00

places:
  - {name: Copper Pot, about: "coffee, lunch and gossip", open: 07:30-18:00, objects: [counter, tables, sink]}
  - {name: Village Shop, about: "groceries, bottled water and the post", open: 08:00-18:00, objects: [counter, shelves]}
  - {name: Cider Works, about: pressing and bottling cider, objects: [press, bottling line, desk]}
  - {name: Pump Green, about: "walks, allotments and the village pump", objects: [pump, bench, allotments]}

residents:
  - name: Dilys Crane
    age: 54
    persona: Runs the Copper Pot. Quick to believe and quicker to tell.
    home: Crane House
    work: Copper Pot
    memories: [Owen Crane is my husband., Farida Noor is my waitress., Walter Pike comes in every day for the news.]
  - name: Farida Noor
    age: 22
    persona: A waitress. Lively and curious; she talks to everyone.
    home: Mill Flats
    work: Copper Pot
    memories: [Dilys Crane is my boss., I share a flat with Jonas Ek and Tilly Moss.]
  - name: Walter Pike
    age: 76
    persona: A retired signalman. Gloomy, talkative and sure of the worst.
    home: Almshouses
    habits: Walter spends his mornings at the Copper Pot.
    memories: [Greta Lund and Enid Shaw are my neighbours., Dilys Crane always has news.]
  - name: Rosa Shaw
    age: 33
    persona: A cook, expecting her first child. Warm, and fiercely protective.
    home: Green Cottage
    work: Copper Pot
    memories: [Callum Shaw is my husband., I cook for Dilys Crane.]
