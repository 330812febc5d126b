# Saltby and everyone in it are fiction.
name: Saltby
about: Twelve neighbours, whose homes and work overlap enough for news to get round in a day.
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
  - name: Owen Crane
    age: 57
    persona: The foreman at the Cider Works. Stolid, and slow to be alarmed.
    home: Crane House
    work: Cider Works
    memories: [Dilys Crane is my wife., I work with Jonas Ek and Priya Rao.]
  - name: Farida Noor
    age: 22
    persona: A waitress. Lively and curious; she talks to everyone.
    home: Mill Flats
    work: Copper Pot
    memories: [Dilys Crane is my boss., I share a flat with Jonas Ek and Tilly Moss.]
  - name: Jonas Ek
    age: 28
    persona: A bottler. Suspicious of officials, and fond of a theory.
    home: Mill Flats
    work: Cider Works
    memories: [I share a flat with Farida Noor and Tilly Moss., Owen Crane is my foreman.]
  - name: Tilly Moss
    age: 24
    persona: A shop assistant. Anxious, kind and careful of her health.
    home: Mill Flats
    work: Village Shop
    memories: [I share a flat with Farida Noor and Jonas Ek., Hamid Rao is my boss.]
  - name: Hamid Rao
    age: 49
    persona: Keeps the Village Shop. Genial, and alert to what will sell.
    home: Rao House
    work: Village Shop
    memories: [Priya Rao is my wife., Tilly Moss works for me., Greta Lund is my best customer.]
  - name: Priya Rao
    age: 46
    persona: The chemist at the Cider Works. Exact and sceptical; she asks for evidence.
    home: Rao House
    work: Cider Works
    memories: [Hamid Rao is my husband., I work with Owen Crane.]
  - name: Walter Pike
    age: 76
    persona: A retired signalman. Gloomy, talkative and sure of the worst.
    home: Almshouses
    habits: Walter spends his mornings at the Copper Pot.
    memories: [Greta Lund and Enid Shaw are my neighbours., Dilys Crane always has news.]
  - name: Greta Lund
    age: 71
    persona: A retired nurse. Brisk and sensible; she trusts official advice.
    home: Almshouses
    habits: Greta shops at the Village Shop, and walks on Pump Green.
    memories: [Walter Pike and Enid Shaw are my neighbours., Walter Pike exaggerates.]
  - name: Enid Shaw
    age: 83
    persona: A widow. Sweet, trusting and easily worried.
    home: Almshouses
    habits: Enid sits on Pump Green when it is fine.
    memories: [Greta Lund looks in on me., Callum Shaw is my grandson.]
  - name: Callum Shaw
    age: 34
    persona: Tends the allotments. Easy-going, and too busy for gossip.
    home: Green Cottage
    work: Pump Green
    memories: [Rosa Shaw is my wife., Enid Shaw is my grandmother.]
  - name: Rosa Shaw
    age: 33
    persona: A cook, expecting her first child. Warm, and fiercely protective.
    home: Green Cottage
    work: Copper Pot
    memories: [Callum Shaw is my husband., I cook for Dilys Crane.]
