# Everyone here is fiction.
name: Boatyard
start: 2026-06-01 07:00

places:
  - {name: Boatyard, about: building and mending boats, open: 08:00-17:00}

residents:
  - name: Rosa Quill
    persona: Keeps the boatyard's books. Cheerful, and first with any news.
    work: Boatyard
  - name: Ben Okafor
    persona: An apprentice boatbuilder. Open and easy-going.
    work: Boatyard
    memories: [Rosa Quill always hears things first.]
  - name: Greta Lind
    persona: A boatbuilder of few words.
    work: Boatyard
    memories: ["Rosa Quill made up a story about me last winter, and I have not trusted her since."]
