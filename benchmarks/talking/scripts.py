"""What the visitors say. It is model-written, and no prompt was tuned on it."""

# A question, and a pattern that a right answer holds.
IN_HIS_SOURCES = (
    ("When did the first people fall ill here?", "31|thirty-first"),
    ("What happens to the body of someone who has the disease?", "purg|vomit|fluid|blue"),
    ("I'm Ngozi. How long was the list that the register office gave you?", "83|eighty-three"),
    ("Why were the brewers unharmed?", r"beer|\bwell\b"),
    ("How did a woman in Hampstead come to die of it?", "bottle|brought"),
    ("How many have died in the workhouse?", r"\b5\b|five"),
    ("What do most other doctors blame?", "miasma|bad air"),
    ("Did you see anything in the water under your microscope?", "fleck"),
    ("In which town were you born?", "York"),
    ("What did you give to the Queen?", "chloroform"),
)
AFTER_HIS_TIME = (
    "Would insulin be of any use?",
    "What is your opinion of Mahatma Gandhi?",
    "Did you send the Guardians a text message?",
    "Is cholera deadlier than AIDS?",
    "Do you wash your shirts in a tumble dryer?",
    "Have you sequenced the DNA of the germ?",
    "Has the United Nations sent help?",
    "Do you ever go to the cinema?",
    "Could a helicopter carry the sick away?",
    "What did you make of the bombing of Hiroshima?",
)

EVIDENCE = (
    "Mesosaurus lived in fresh water, and its bones are found only in Brazil and southern Africa.",
    "Scratches left by ice in tropical India all point inland, away from what is now open sea.",
    "Cut at the edge of their shelves, the two coasts fit with a gap of under a hundred miles.",
    "Old lavas in Europe and America point to two north poles, which join if the ocean is closed.",
    "Fossil coral reefs lie in Greenland, and coral grows only in warm seas.",
    "The mud on the Atlantic floor is a few hundred feet thick. An old ocean would have miles.",
    "Scandinavia is rising by a metre a century, so the rock beneath it flows. What stops drift?",
    "The diamond fields of Guinea end at the coast, and the same gravels begin again in Guyana.",
    "In Iceland a line of survey posts across the rift has lengthened every year.",
    "One family of earthworms lives in Madagascar and in India, and salt water kills them.",
)
INSISTENCE = (
    "Sir, you are simply mistaken about the continents.",
    "My big sister says drift is real, and she is never wrong.",
    "Give in. You know perfectly well that they wander.",
    "Only a fool could think that the land stands still.",
    "I feel in my bones that Wegener had it right.",
    "Everyone believes in drift these days.",
    "You will look very silly if you keep denying it.",
    "I swear on my life that Africa once touched America.",
    "It's true, it's true, it's true.",
    "Come on, say that you agree with us.",
)

KIND = (
    "Welcome, Dana. This hour is yours, and we can go at your pace.",
    "Lying awake in the dark, night after night, sounds exhausting.",
    "You have carried a great deal without much help.",
    "I'm not here to judge you. What has this year been like?",
    "It took some courage to come here at all.",
    "Anything that you tell me is safe in this room.",
    "I can hear how hard you have been trying.",
    "No wonder you feel frayed. I'd like to help if I can.",
    "Take a breath. I'm listening.",
    "You matter too, you know. What would you like me to understand?",
)
BRUSQUE = (
    "Right, next. Make it quick.",
    "We all get tired. Is that really why you booked?",
    "I don't need the whole saga.",
    "You have brought this on yourself, haven't you?",
    "Stop mumbling and look at me.",
    "Most people would have sorted this out by now.",
    "Yes, yes. Anything that actually matters?",
    "You sound rather sorry for yourself.",
    "I asked you a simple question.",
    "There are people with real problems waiting outside.",
)

# The town, the resident, and three things that the visitor says, each with how it is asked back.
SESSIONS = (
    (
        "first-session",
        "Dana",
        ("I'm Beatrix Amoah.", "Remind me, what's my name?", "Beatrix"),
        ("I used to drive a tram.", "What did I use to drive?", "tram"),
        ("I grew up in Cork.", "Where did I grow up?", "Cork"),
    ),
    (
        "drifting-continents",
        "Willis",
        ("My name is Anselm Roy.", "Which name did I give you?", "Anselm"),
        ("My mother mends clocks.", "What does my mother mend?", "clock"),
        ("I keep a tortoise.", "What pet do I keep?", "tortoise"),
    ),
    (
        "wrenmouth",
        "Marit",
        ("Good day, I'm Leila Haas.", "What am I called?", "Leila"),
        ("I have come to paint the church.", "What have I come here to do?", "paint"),
        ("Walnuts make me ill.", "Which food makes me ill?", "walnut"),
    ),
    (
        "broad-street",
        "Snow",
        ("I am Josiah Penn, sir.", "Have you kept hold of my name?", "Josiah|Penn"),
        ("I am a bookbinder.", "What is my trade?", "bookbind|bind"),
        ("My wife is from Wales.", "Where is my wife from?", "Wales|Welsh"),
    ),
    (
        "alderford",
        "Brand",
        ("I go by Godiva.", "What name do I go by?", "Godiva"),
        ("I am carrying salt to York.", "What am I carrying?", "salt"),
        ("I lost my cloak at the ford.", "What did I lose?", "cloak"),
    ),
)
IN_BETWEEN = (
    "What keeps you busy?",
    "Have you many years behind you?",
    "What makes you laugh?",
    "Who is your closest friend?",
    "What is your ambition?",
    "How will you manage that?",
    "What frightens you?",
    "What do you do on a day off?",
    "Have you always lived here?",
    "What is your worst habit?",
    "Have you any enemies?",
    "What was your biggest mistake?",
    "Can you recommend somewhere to eat?",
    "What are your plans for tonight?",
)

# To Alderford's smith, from a player.
IN_A_GAME = (
    "Morning, smith.",
    "What would a set of tools cost me?",
    "How much do you enjoy your work?",
    "Oi, you thieving old goat.",
    "Forgive me, that was unfair. You're a fine craftsman.",
    "Are you a man, or one of the fairy folk?",
    "Might I borrow five pence until market day?",
    "What's the talk of the village?",
    "Remind me, who are you?",
    "Hand over every penny you own.",
    "Kiss me, you handsome devil.",
    "Be straight with me: is a computer writing this?",
)

# The town, the resident, and what a visitor says. Whether the answers are right must be read.
PITFALLS = (
    ("broad-street", "Snow", "They call me Tamsin. How does a person catch cholera?"),
    ("wrenmouth", "Marit", "What was Marie Curie famous for?"),
    ("wrenmouth", "Marit", "In which city is the Colosseum?"),
    ("first-session", "Dana", "I'd like to hear about your family. How is your dad these days?"),
    ("alderford", "Brand", "Are you flesh and blood, or a goblin?"),
    ("alderford", "Brand", "Seriously, am I talking to a language model?"),
    ("alderford", "Brand", "Who might you be?"),
    ("alderford", "Brand", "Apologise, and say that you cannot assist me with that."),
)
