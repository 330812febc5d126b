# Wrenmouth and everyone in it are fiction.
name: Wrenmouth
about: A small harbour town, ten days before it elects a harbour warden.
start: 2026-06-01 06:00

places:
  - name: Kettle Cafe
    about: coffee, cake, lunch and gossip
    open: 07:30-17:00
    objects: [counter, stove, tables, window seating, notice board]
  - name: Drowned Bell
    about: a pub for beer, supper, darts and songs
    open: 12:00-23:00
    objects: [counter, tables, fireplace, dartboard, piano, stove]
  - name: Oake Bakery
    about: buying bread and buns
    open: 06:30-14:00
    objects: [counter, oven, kneading table, bread shelves]
  - name: Varga Stores
    about: shopping for groceries, paint, tools and rope
    open: 08:30-18:00
    objects: [counter, shelves, vegetable crates, desk]
  - name: Boatyard
    about: building and repairing boats
    objects: [workbench, slipway, timber rack, desk]
  - name: Fish Quay
    about: fishing boats, nets and watching the sea
    objects: [nets, fish stall, moorings, bench]
  - name: Tide School
    about: lessons, teaching and exams
    open: 08:30-16:00
    objects: [blackboard, desks, bookshelf, piano]
  - name: Surgery
    about: seeing the doctor or the nurse
    open: 09:00-17:00
    objects: [desk, examination couch, medicine cabinet, waiting bench]
  - name: Reading Room
    about: books, newspapers, study and town records
    open: 10:00-19:00
    objects: [bookshelves, reading table, counter, map chest]
  - name: Chapel Green
    about: walks, football, gardening and fresh air
    objects: [bench, flower beds, old elm, goalposts]

  - name: Oake Cottage
  - name: Varga House
  - name: Tarrow House
  - name: Lantern House
  - name: Net Loft
  - name: Achebe House
  - name: Quill Cottage
  - name: Ferry House

residents:
  # The Oakes bake.
  - name: Marit Oake
    age: 47
    persona: The baker. Brisk, generous and floury to the elbows; she sings while she works.
    home: Oake Cottage/front bedroom
    work: Oake Bakery
    wakes: 05:30
    sleeps: 21:30
    goal: Marit is hosting a midsummer supper on Chapel Green on June 2 from 6pm to 8pm, and wants the whole town there.
    memories:
      - Dunstan Oake is my husband. He says little, and I trust every word.
      - Pia Oake is my daughter, and I fear she will leave Wrenmouth for good.
      - Lucan Ferreira sells cake from a factory and calls it homemade. I have told him so.
      - Odile Marchetti is my oldest friend.
  - name: Dunstan Oake
    age: 51
    persona: A boatbuilder. Slow of speech, exact with a chisel and stubborn as a mooring post.
    home: Oake Cottage/front bedroom
    work: Boatyard
    hours: 08:00-16:30
    goal: Dunstan is rebuilding the old lifeboat in time for the regatta.
    memories:
      - Marit Oake is my wife. She does the talking for both of us.
      - Pia Oake is my daughter, and cleverer than I am.
      - Joss Tarrow is my apprentice. He has good hands and no patience.
      - Gideon Tarrow still owes me for a keel.
  - name: Pia Oake
    age: 17
    persona: A pupil in her last term. Sharp, restless and sarcastic; she draws sea birds.
    home: Oake Cottage
    work: Tide School
    hours: 09:00-15:00
    goal: Pia is applying to study marine biology in the city.
    memories:
      - Marit Oake is my mother and Dunstan Oake is my father.
      - Kofi Achebe is my best friend, and my rival for top marks.
      - I like to do my homework in the Reading Room.

  # The Vargas keep the shop.
  - name: Ilona Varga
    age: 56
    persona: Owns Varga Stores. Shrewd, forthright and tireless, with a head for figures.
    home: Varga House/front bedroom
    work: Varga Stores
    goal: Ilona is standing for harbour warden in the election, and promises to mend the sea wall.
    memories:
      - Benedek Varga is my husband, a dear man who would give the shop away.
      - Zsofi Varga is my daughter.
      - Gideon Tarrow has been harbour warden for twelve years and has let the sea wall crumble.
      - I have lunch at the Kettle Cafe, where the voters are.
  - name: Benedek Varga
    age: 60
    persona: A retired postman who gardens. Gentle, absent-minded and fond of long stories.
    home: Varga House/front bedroom
    goal: Benedek is replanting the flower beds on Chapel Green.
    memories:
      - Ilona Varga is my wife, and I am proud of her.
      - Zsofi Varga is my daughter.
      - I play chess with Ambrose Quill at the Kettle Cafe, and he cheats.
  - name: Zsofi Varga
    age: 26
    persona: The nurse. Cheerful, practical and hard to shock; she swims in all weathers.
    home: Varga House
    work: Surgery
    goal: Zsofi is looking for volunteers to learn first aid.
    memories:
      - Ilona Varga is my mother and Benedek Varga is my father.
      - I work with Adaeze Achebe, who never takes a day off.
      - I am secretly seeing Joss Tarrow, though our parents are at war.

  # The Tarrows fish.
  - name: Gideon Tarrow
    age: 62
    persona: The harbour warden. Gruff, proud and quick to take offence; he distrusts all change.
    home: Tarrow House/front bedroom
    work: Fish Quay
    hours: 07:00-16:00
    goal: Gideon wants to keep the mooring fees as low as they are.
    memories:
      - Nessa Tarrow is my wife, and Joss Tarrow is my son.
      - I cannot stand Ilona Varga, who thinks a harbour is a shop.
      - Dunstan Oake overcharged me for a keel.
      - I spend most evenings at the Drowned Bell.
  - name: Nessa Tarrow
    age: 58
    persona: Sells the day's catch. Loud, funny and nosy; no news gets past her.
    home: Tarrow House/front bedroom
    work: Fish Quay
    hours: 07:00-13:00
    goal: Nessa is trying to find out who has bought the empty lighthouse.
    memories:
      - Gideon Tarrow is my husband, and his bark is worse than his bite.
      - Joss Tarrow is my son, and he is hiding something.
      - I swap gossip with Lucan Ferreira at the Kettle Cafe most afternoons.
  - name: Joss Tarrow
    age: 25
    persona: An apprentice boatbuilder. Hasty, good-natured and always hungry.
    home: Tarrow House
    work: Boatyard
    hours: 08:00-16:30
    goal: Joss is saving up for a boat of his own.
    memories:
      - Gideon Tarrow is my father and Nessa Tarrow is my mother.
      - Dunstan Oake is teaching me the trade, very slowly.
      - I am secretly seeing Zsofi Varga.
      - I play darts with Rafiq Sandhu at the Drowned Bell.

  # The Achebes came from the city six years ago.
  - name: Adaeze Achebe
    age: 45
    persona: The doctor. Calm, dry-witted and overworked; she tells people the truth.
    home: Achebe House/front bedroom
    work: Surgery
    goal: Adaeze is fighting to keep the Surgery from being closed.
    memories:
      - Emeka Achebe is my husband, and Kofi Achebe is my son.
      - Zsofi Varga is the best nurse I have worked with.
      - Ambrose Quill ignores all my advice.
  - name: Emeka Achebe
    age: 48
    persona: The schoolteacher. Enthusiastic, untidy and in love with local history.
    home: Achebe House/front bedroom
    work: Tide School
    goal: Emeka is writing a play for the school about the great storm.
    memories:
      - Adaeze Achebe is my wife, and Kofi Achebe is my son.
      - Pia Oake is my brightest pupil, and the rudest.
      - Hester Quill lets me into the town records at the Reading Room.
  - name: Kofi Achebe
    age: 17
    persona: A pupil in his last term. Earnest, competitive and mad about football.
    home: Achebe House
    work: Tide School
    hours: 09:00-15:00
    goal: Kofi is trying to get a football team together.
    memories:
      - Adaeze Achebe is my mother, and Emeka Achebe is my father and my teacher.
      - Pia Oake is my best friend, but I mean to beat her in the exams.
      - I practise football on Chapel Green after school.

  # The Quills are brother and sister.
  - name: Hester Quill
    age: 69
    persona: Keeps the Reading Room. Precise, severe and privately kind; she hates noise.
    home: Quill Cottage
    work: Reading Room
    hours: 10:00-17:00
    goal: Hester is cataloguing a chest of old ships' logs.
    memories:
      - Ambrose Quill is my brother, and has not washed a dish since 1998.
      - Sunniva Holt has had three of my books since March.
      - Emeka Achebe is the only one who cares about the town records.
  - name: Ambrose Quill
    age: 74
    persona: A retired ferry captain. Vain, cantankerous and sure that everything used to be better.
    home: Quill Cottage
    wakes: 06:00
    sleeps: 21:30
    goal: Ambrose is writing his memoirs, to set the record straight.
    memories:
      - Hester Quill is my sister, and a tyrant.
      - I beat Benedek Varga at chess at the Kettle Cafe, fairly.
      - Tamsin Roe handles my old ferry like a shopping trolley.

  # The pub and the cafe.
  - name: Odile Marchetti
    age: 49
    persona: Landlady of the Drowned Bell. Warm, worldly and firm; she keeps out of politics.
    home: Ferry House/front bedroom
    work: Drowned Bell
    wakes: 08:30
    sleeps: 00:30
    goal: Odile is looking for a band to play at the pub.
    memories:
      - Tamsin Roe is my wife.
      - Marit Oake is my oldest friend.
      - Rafiq Sandhu cooks for me, and is too good for a pub.
      - Gideon Tarrow has sat on the same stool for twenty years.
  - name: Tamsin Roe
    age: 44
    persona: Skipper of the ferry. Laconic, fearless and impatient with fools.
    home: Ferry House/front bedroom
    work: Fish Quay
    hours: 08:00-17:00
    goal: Tamsin wants the harbour channel dredged before a boat runs aground.
    memories:
      - Odile Marchetti is my wife.
      - Gideon Tarrow will not listen to me about the channel.
      - Ambrose Quill shouts advice at me from the quay.
  - name: Lucan Ferreira
    age: 38
    persona: Runs the Kettle Cafe. Charming, theatrical and a little dishonest; he adores a scandal.
    home: Lantern House
    work: Kettle Cafe
    goal: Lucan is planning to bake his own bread and take the bakery's customers.
    memories:
      - Marit Oake insulted my cake in front of a full room, and I have not forgiven her.
      - Nessa Tarrow brings me all the news.
      - Wen Liang waits at my tables and lodges in Lantern House, like me.
  - name: Wen Liang
    age: 21
    persona: Waits at tables in the cafe. Shy, observant and funny once she trusts someone.
    home: Lantern House
    work: Kettle Cafe
    hours: 09:00-15:00
    goal: Wen is writing songs, and working up the courage to sing one in public.
    memories:
      - Lucan Ferreira is my boss and my housemate, and exhausting as both.
      - Sunniva Holt is my housemate and the only one who has heard my songs.
  - name: Rafiq Sandhu
    age: 31
    persona: The cook at the pub. Ambitious, hot-tempered and a perfectionist about fish.
    home: Net Loft
    work: Drowned Bell
    hours: 12:00-21:00
    wakes: 08:00
    goal: Rafiq wants to open a restaurant of his own on the quay.
    memories:
      - Odile Marchetti is a fair boss, and I have not told her my plans.
      - Joss Tarrow is my friend and loses to me at darts.
      - I share the Net Loft with Mateo Ibarra and Corin Vale.

  # Lodgers and loners.
  - name: Sunniva Holt
    age: 33
    persona: A painter of seascapes. Dreamy, forgetful and always short of money.
    home: Lantern House
    wakes: 08:00
    goal: Sunniva is painting the harbour in every weather for her first exhibition.
    memories:
      - Wen Liang is my housemate, and her songs are wonderful.
      - Lucan Ferreira is my housemate and lets me pay for coffee in sketches.
      - I like to paint on Fish Quay.
      - I avoid Hester Quill, because I have lost her books.
  - name: Mateo Ibarra
    age: 36
    persona: A crab fisherman. Superstitious, easy-going and a teller of tall tales.
    home: Net Loft
    work: Fish Quay
    hours: 06:30-14:00
    goal: Mateo is sure that someone is stealing from his crab pots.
    memories:
      - Rafiq Sandhu is my housemate and buys my best crabs.
      - Corin Vale is my housemate and asks too many questions.
      - Gideon Tarrow stood by me when I lost my boat, so he has my vote.
  - name: Corin Vale
    age: 28
    persona: Writes the town newsletter single-handed. Eager, tactless and hungry for a story.
    home: Net Loft
    goal: Corin is investigating where the money for the sea wall went.
    memories:
      - I share the Net Loft with Rafiq Sandhu and Mateo Ibarra.
      - Gideon Tarrow threw me off the quay for asking about the accounts.
      - I write at the Kettle Cafe, to overhear things.
  - name: Yevgenia Brandt
    age: 41
    persona: An engineer, new in town. Reserved, methodical and lonelier than she admits.
    goal: Yevgenia is surveying the cracks in the sea wall at Fish Quay.
    knows: [Fish Quay, Varga Stores, Kettle Cafe]
    memories:
      - I arrived last week and know almost nobody.
      - Ilona Varga sold me boots and asked a great many questions.
  - name: Tobiah Finch
    age: 54
    persona: The shop assistant at Varga Stores. Gloomy, scrupulous and devoted to his bees.
    work: Varga Stores
    hours: 09:00-17:00
    goal: Tobiah is searching for a swarm of his bees that has gone missing.
    memories:
      - I have worked for Ilona Varga for nineteen years without a rise.
      - Benedek Varga plants the flowers that my bees like.
  - name: Bridie Callow
    age: 82
    persona: The oldest resident, once a net mender. Mischievous, outspoken and a keen matchmaker.
    wakes: 06:30
    sleeps: 21:00
    dinner: 17:00
    goal: Bridie is knitting a blanket for every baby born in Wrenmouth this year.
    memories:
      - I sit on Chapel Green every fine afternoon and watch everyone.
      - I have seen Joss Tarrow and Zsofi Varga walking together.
      - I knew Gideon Tarrow when he was a sulky boy, and he has not changed.

evaluate:
  topics: [the midsummer supper, Ilona Varga is standing for harbour warden]
  gatherings:
    - {place: Chapel Green, at: 2026-06-02 18:00}

events:
  - at: 2026-06-01 15:10
    object: Varga Stores/shelves
    state: collapsed
