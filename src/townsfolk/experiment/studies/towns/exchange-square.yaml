# Exchange Square and its cafes are fiction, and these shares describe no real market.
name: Exchange Square
about: People who work around one square, and buy their coffee there.
start: 2026-09-07 10:45

places:
  - {name: Bean Counter, about: "coffee, lunch and meeting colleagues", open: 07:00-18:00, objects: [counter, tables, coffee machine]}
  - {name: Corner Kiosk, about: cheap coffee and sandwiches, open: 07:00-16:00, objects: [counter, bench]}
  - {name: Insurance Office, about: claims and paperwork, open: 08:30-17:00, objects: [desks, kettle]}
  - {name: Parcel Depot, about: sorting and loading parcels, open: 08:00-16:30, objects: [conveyor, kettle]}
  - {name: Health Centre, about: seeing patients, open: 08:00-17:00, objects: [reception desk, kettle]}
  - {name: Design Studio, about: drawing and websites, open: 09:00-17:30, objects: [desks, kettle]}
  - {name: College, about: classes and study, open: 08:30-16:30, objects: [desks, kettle]}

population:
  size: 30
  shares:
    age: {19-29: 28%, 30-44: 34%, 45-66: 38%}
    work: {Insurance Office: 24%, Parcel Depot: 22%, Health Centre: 20%, Design Studio: 14%, College: 20%}
    habits:
      Buys a coffee at the Bean Counter every day.: 60%
      Has lunch and a coffee at the Bean Counter now and then.: 40%
    phone:
      loves trying new apps: 35%
      puts up with apps when there is a reason: 40%
      hates apps and pays in cash: 25%
    money: {counts every penny: 35%, comfortable: 45%, never looks at prices: 20%}
    temperament: {easy-going: 40%, quietly stubborn: 30%, outspoken and quick to complain: 30%}
