# Everyone here, and the bus company, is fiction.
name: Focus group
about: Eight passengers discuss a bus company's plan, and then say whether they want it.
start: 2026-04-14 17:30

places:
  - {name: Community Room, about: meetings and evening classes, objects: [table, flip chart]}

residents:
  - name: Ines Carvalho
    age: 41
    persona: A researcher who runs focus groups. Warm, brief and neutral.
  - name: Walter Pryce
    age: 82
    persona: A retired postman. Courteous and stubborn.
    memories: [I have never owned a mobile phone. I take the 9:10 bus to the surgery every week.]
  - name: Shreya Nair
    age: 24
    persona: A care worker on shifts. Quick and direct.
    memories: ["My shift ends at eleven, after the last bus, and taxis home eat a third of my pay."]
  - name: Dominic Achebe
    age: 52
    persona: A driver on route 7, and a union steward.
    memories: [The depot says that vans would need only half of us drivers.]
  - name: Lotte Brandt
    age: 37
    persona: A bookkeeper who uses a wheelchair. Precise.
    memories: ["The nearest stop is up a hill that I cannot climb, so I have not ridden a bus in years."]
  - name: Callum Reyes
    age: 17
    persona: A college student. Shy.
    memories: [My phone is out of credit by the middle of every month.]
  - name: Hana Sato
    age: 45
    persona: Keeps the bakery beside the main bus stop. Blunt.
    memories: [Most of my morning customers are people waiting for the bus.]
  - name: Owen Tregear
    age: 60
    persona: A farmer, four miles out of town. Dry.
    memories: ["No bus comes down our lane, so I drive my mother everywhere and lose half my day."]
  - name: Farah Haddad
    age: 33
    persona: A software tester with twins. Cheerful and hurried.
    memories: [Last winter we waited forty minutes in sleet for a bus that never came.]

meetings:
  - at: 2026-04-14 18:00
    place: Community Room
    chair: Ines Carvalho
    about: Should the timetabled buses be replaced by vans that come to your door at any hour, booked by app?
    vote: [switch to vans, keep the buses]
    attend: everyone
