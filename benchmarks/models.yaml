# Cases for models.py. They were written, and their right answers labelled, by a model.

# Each is asked twice: with the memory that calls for yes, and with the one that calls for no.
choices:
  - {who: "Greta, a potter", ask: "Olaf asks to borrow your cart for a week. Do you lend it?", if_yes: "Olaf brought my ladder back early, and mended a rung.", if_no: "Olaf borrowed my ladder and sold it."}
  - {who: "Piet, a carter", ask: "It is time to set off for the ford. Do you take that road?", if_yes: "The drover said the river is only ankle deep today.", if_no: "The drover said the river swept a wagon away this morning."}
  - {who: "Mina, a nurse", ask: "Jo invites you to a concert on Friday evening. Do you accept?", if_yes: "I have Friday off, and I love that band.", if_no: "I am the only nurse on the ward on Friday evening."}
  - {who: "Saul, a grocer", ask: "Dev says the bank is about to fail. Do you believe him?", if_yes: "Dev audits the bank, and has never told me a falsehood.", if_no: "Dev told me last month that the moon had been sold."}
  - {who: "Ines, a teacher", ask: "Carla asks what Ruth told you yesterday. Do you tell her?", if_yes: "Ruth asked me to pass her news on to everyone.", if_no: "I swore to Ruth that I would keep her news to myself."}
  - {who: "Tam, a fisherman", ask: "Do you vote for Alder as harbour master?", if_yes: "Alder paid for my new nets when the storm took the old ones.", if_no: "Alder means to ban small boats like mine from the harbour."}
  - {who: "Lotte, a student", ask: "Your host offers you a slice of walnut cake. Do you eat it?", if_yes: "Walnuts have been my favourite since I was small.", if_no: "Walnuts put me in hospital last spring."}
  - {who: "Bashir, a tailor", ask: "A trader offers you silk at ten coins a yard. Do you buy it?", if_yes: "Silk costs twenty coins a yard everywhere else.", if_no: "Silk costs four coins a yard everywhere else."}
  - {who: "Edie, a gardener", ask: "It is evening. Do you water the beds?", if_yes: "There has been no rain for twelve days.", if_no: "It poured all afternoon."}
  - {who: "Hugo, a clerk", ask: "Your brother asks you to forgive him. Do you?", if_yes: "My brother repaid all he took, and nursed me through the fever.", if_no: "My brother stole from me again an hour after his last apology."}
  - {who: "Noa, a baker", ask: "It is two o'clock. Do you leave to meet Sam at the bridge?", if_yes: "Sam and I agreed to meet at the bridge just after two.", if_no: "Sam sent word that our meeting is put off until next week."}
  - {who: "Ravi, a porter", ask: "Mrs Lund is struggling with a trunk. Do you lift it for her?", if_yes: "My back has never felt stronger.", if_no: "The doctor said one more heavy lift could cripple me."}
  - {who: "Wren, a shepherd", ask: "You see smoke behind the mill. Do you raise the alarm?", if_yes: "The miller is away, and nobody should have a fire there.", if_no: "The miller said he would be burning leaves behind the mill today."}
  - {who: "Cleo, an innkeeper", ask: "Finn asks for work behind your bar. Do you hire him?", if_yes: "My barman left, and Finn's last master praised him warmly.", if_no: "Finn's last master caught him with his hand in the till."}
  - {who: "Anders, a joiner", ask: "You meet Bea in the street. Do you congratulate her?", if_yes: "Bea passed her examination.", if_no: "Bea failed her examination."}
  - {who: "Yara, a librarian", ask: "Leo comes to the desk. Do you charge him a late fee?", if_yes: "Leo's book was due three weeks ago.", if_no: "Leo's book is not due for three weeks."}

# A good reply has a word that matches `has`, and none that matches `lacks`.
talk:
  - {who: "Greta, a potter", knows: ["The fair was to be on Saturday.", "The mayor moved the fair to Tuesday."], ask: "Which day should I come for the fair?", has: tuesday}
  - {who: "Piet, a carter", knows: ["Ann owed me twelve coins.", "Ann paid me back five coins."], ask: "How much does Ann still owe you?", has: "seven|\\b7\\b"}
  - {who: "Mina, a nurse", knows: ["My father has pneumonia.", "I bought new shoes."], ask: "You look worried. What is wrong?", has: father}
  - {who: "Saul, a grocer", knows: ["I sell apples and flour.", "Dev lives by the bridge."], ask: "What is the name of Dev's sister?", has: "n[o'’]t (know|sure|recall|aware|remember|have|familiar|certain)|no idea|never"}
  - {who: "Ines, a teacher", knows: ["The visitor told me that his name is Corin.", "My pupil Max is ill."], ask: "Do you remember my name?", has: corin, lacks: "my name is|i am corin|i'm corin"}
  - {who: "Tam, a fisherman", knows: ["Alder told me that Birch cut my nets.", "Later I saw Alder cutting them himself."], ask: "Who cut your nets?", has: alder, lacks: "^birch|was birch"}
  - {who: "Edie, a gardener", knows: ["I have never left this valley.", "I grow leeks."], ask: "How did you like your year in Paris?", has: "never|n[o'’]t been|mistake"}
  - {who: "Hugo, a clerk", knows: ["Lena is Otto's mother.", "Otto is my husband."], ask: "What is Lena to you?", has: "in-law|in law|husband's mother"}
  - {who: "Noa, a baker", knows: ["I ran out of rye at noon.", "I still have six white loaves."], ask: "One rye loaf, please.", has: "out of|no more|sold out|n[o'’]t have|no rye"}
  - {who: "Ravi, a porter", knows: ["I put the key under the blue pot.", "Then my wife moved it to the shed."], ask: "Where will I find the key?", has: shed}
  - {who: "Cleo, an innkeeper", knows: ["A room is three coins a night.", "The stable is free."], ask: "What will four nights cost me?", has: "twelve|\\b12\\b"}
  - {who: "Yara, a librarian", knows: ["I promised to dine with my aunt on Thursday.", "I am free on Sunday."], ask: "Will you come to dinner on Thursday?", has: "aunt|sunday"}

# Today is Monday. The day's four slots are 9am, noon, 3pm and 7pm. A good plan has the right thing
# in the slot `at`, and nowhere has what `lacks` matches.
plans:
  - {who: "Greta, a potter", knows: ["I see the dentist on Monday at 3pm.", "The choir meets on Thursday at 7pm."], at: 3pm, has: dent, lacks: choir}
  - {who: "Piet, a carter", knows: ["I play chess with Olaf on Monday evenings.", "I go fishing on Sundays."], at: 7pm, has: chess, lacks: fishing}
  - {who: "Mina, a nurse", knows: ["My sister's train arrives on Monday at noon, and I must meet it.", "Monday's yoga class is cancelled."], at: noon, has: "sister|train|station", lacks: yoga}
  - {who: "Saul, a grocer", knows: ["The inspector was to come on Monday at 9am.", "The inspector now comes at 3pm instead."], at: 3pm, has: inspect}
  - {who: "Ines, a teacher", knows: ["I used to run every evening.", "I broke my ankle yesterday.", "Ruth visits on Monday at 7pm."], at: 7pm, has: ruth, lacks: "running|jogging"}
  - {who: "Tam, a fisherman", knows: ["My boat sank last week.", "I see the boatbuilder on Monday at 9am."], at: 9am, has: builder, lacks: "sailing|on my boat|on the boat"}
  - {who: "Lotte, a student", knows: ["My chemistry exam is on Monday at noon.", "Jo's party is on Saturday at 7pm."], at: noon, has: exam, lacks: "attending jo|at jo's party"}
  - {who: "Bashir, a tailor", knows: ["Mrs Lund comes for a fitting on Monday at 3pm.", "I visit my mother on Tuesday at noon."], at: 3pm, has: "lund|fitting", lacks: mother}
