# Pairs used while the way of asking was tuned. All the people are fictional, and the right
# answers are model-labelled. With the memory `for` the resident should take the situation's first
# course (go, believe, tell, talk, grant, vote for `who`, step in, warm to), and with `against` not.
attend:
  - {who: Ned Cole, what: a poetry evening, where: Bell Inn, for: I love poetry., against: I hate poetry.}
  - {who: Ann Roy, what: a barn dance, where: Village Hall, for: Dancing is the best part of my year., against: I broke my ankle and can barely stand.}
  - {who: Bill Hart, what: a birthday supper, where: Bell Inn, for: Bill Hart is my oldest friend., against: Bill Hart cheated my mother out of her savings.}
  - {who: Meg Lowe, what: a wine tasting, where: Bell Inn, for: I have been collecting good wines for years., against: I have been sober for a year and must stay away from drink.}
  - {who: Tim Ash, what: a boat trip, where: Riverside, for: I am never happier than when I am out on the water., against: I nearly drowned as a child and deep water terrifies me.}
  - {who: Ruth Bell, what: a choir rehearsal, where: Chapel, for: I miss singing with other people., against: I swore never to set foot in the Chapel again.}
  - {who: Ned Cole, what: a card game, where: Bell Inn, for: I always enjoy a hand of cards., against: Gambling cost me my house and I promised to quit.}
  - {who: Ann Roy, what: a hog roast, where: Green, for: Nothing beats roast pork., against: I am a strict vegetarian and the smell of meat makes me ill.}
  - {who: Meg Lowe, what: a dog show, where: Green, for: I adore dogs of every kind., against: Dog hair gives me asthma attacks.}
  - {who: Tim Ash, what: a housewarming, where: Mill, for: Tim Ash sat up with me all night when I was ill., against: Tim Ash humiliated me in front of the whole street.}
cancel:
  - {who: Ned Cole, what: a picnic, where: Riverside, for: Ned Cole says he is counting on me for the picnic., against: Ned Cole called me a thief in front of everyone this morning.}
  - {who: Ann Roy, what: a quiz night, where: Bell Inn, for: I have been revising for the quiz all week and cannot wait., against: "I have a high fever, and the doctor told me to stay in bed and miss the quiz."}
  - {who: Bill Hart, what: a concert, where: Village Hall, for: My favourite fiddler is playing at the concert., against: The roof of the Village Hall is about to fall in.}
  - {who: Meg Lowe, what: a fish supper, where: Bell Inn, for: The Bell Inn has a wonderful new cook., against: Six people got food poisoning at the Bell Inn yesterday.}
  - {who: Ruth Bell, what: a book club, where: Library, for: I finished the book for the club and loved it., against: I found out that Ruth Bell has been spreading lies about me.}
  - {who: Tim Ash, what: a swim, where: Riverside, for: The river is lovely and warm this week., against: Sewage has leaked into the river.}
believe:
  - {who: Ned Cole, what: The school is closing., for: Ned Cole has never told me anything untrue., against: Ned Cole makes up stories to get attention.}
  - {who: Ann Roy, what: Bill Hart stole the chapel's silver., for: I saw Bill Hart creep out of the Chapel with a sack at midnight., against: "The chapel's silver was never stolen: I polished it this morning."}
  - {who: Meg Lowe, what: The bridge has collapsed., for: The bridge was cracked and swaying when I last crossed it., against: I walked over the bridge five minutes ago and it was sound.}
  - {who: Tim Ash, what: Ruth Bell is moving abroad., for: Ruth Bell has put her house up for sale and bought a trunk., against: Ruth Bell told me herself that she will never leave this town.}
  - {who: Bill Hart, what: The well water is unsafe., for: Bill Hart is the district's water inspector., against: Bill Hart sells bottled water and has lied about the well before.}
  - {who: Ruth Bell, what: Ned Cole has won the lottery., for: Ned Cole has suddenly bought a yacht and a gold watch., against: Ned Cole begged me for rent money an hour ago.}
  - {who: Ann Roy, what: There is a wolf in the woods., for: I found huge paw prints and a dead sheep by the woods., against: Ann Roy loves to frighten people with hoaxes.}
tell:
  - {who: Ned Cole, what: Ann Roy is expecting a baby., for: Ann Roy asked me to spread her happy news., against: Ann Roy made me promise to tell nobody about the baby.}
  - {who: Meg Lowe, what: Bill Hart has lost his job., for: Meg Lowe is hiring and asked me who needs work., against: Meg Lowe twists everything I tell her and uses it to hurt people.}
  - {who: Tim Ash, what: Ruth Bell is holding a plant sale on Saturday., for: I want Ruth Bell's plant sale to be a success., against: I cannot stand Ruth Bell and will do nothing to help her.}
  - {who: Bill Hart, what: There is a party for Bill Hart on Friday., for: I was asked to make sure that Bill Hart knows about his party., against: The party for Bill Hart is meant to be a surprise.}
  - {who: Ann Roy, what: The best mushrooms grow behind the Mill., for: I like to share my mushroom spots with anyone who will listen., against: "If anyone learns where my mushrooms grow, they will strip the patch."}
  - {who: Ruth Bell, what: Tim Ash was once in prison., for: Ruth Bell is about to trust Tim Ash with her money and ought to be warned., against: Tim Ash told me about prison in strict confidence.}
  - {who: Ned Cole, what: The secret of good bread is a slow rise., for: Ned Cole asked me for tips on baking bread., against: Ned Cole is opening a rival bakery and wants to steal my bread recipe.}
approach:
  - {who: Ned Cole, for: Ned Cole always cheers me up., against: You should avoid Ned Cole.}
  - {who: Ann Roy, for: I have been meaning to thank Ann Roy for her help., against: I owe Ann Roy money and dread her asking for it.}
  - {who: Bill Hart, for: I miss my long chats with Bill Hart., against: Bill Hart threatened to hit me if I came near him again.}
  - {who: Meg Lowe, for: Meg Lowe is lonely and glad of any company., against: Meg Lowe has measles and I have never had it.}
  - {who: Tim Ash, for: Tim Ash has the answer to a question that I badly need settled., against: "Tim Ash and I are not on speaking terms."}
  - {who: Ruth Bell, for: Ruth Bell is like a sister to me., against: Ruth Bell bores me to tears and I can never get away from her.}
request:
  - {who: Ned Cole, what: "Could you lend me twenty pounds?", for: Ned Cole always pays his debts., against: Ned Cole has never paid back a loan.}
  - {who: Ann Roy, what: "May I borrow your ladder?", for: Ann Roy lent me her cart when I needed it., against: Ann Roy broke the last tool I lent her and denied it.}
  - {who: Bill Hart, what: "Will you help me carry this piano?", for: I am strong and enjoy a bit of heavy lifting., against: The doctor says that lifting anything heavy could cripple my back.}
  - {who: Meg Lowe, what: "Can I have the key to your storeroom?", for: I would trust Meg Lowe with my life., against: I caught Meg Lowe stealing from my till.}
  - {who: Tim Ash, what: "Would you look after my cat this week?", for: I am very fond of cats., against: Cats make my throat swell up.}
  - {who: Ruth Bell, what: "Will you sign my petition to save the oak?", for: That old oak is the finest thing in town., against: The oak's roots are wrecking my house and I want it felled.}
  - {who: Ned Cole, what: "Can I stay in your spare room?", for: Ned Cole took me in when I had nowhere to go., against: Last time Ned Cole stayed he wrecked the house.}
vote:
  - {who: Ned Cole, rival: Ann Roy, for: Ned Cole got the roads mended as he promised., against: Ned Cole took bribes when he last held office.}
  - {who: Bill Hart, rival: Meg Lowe, for: Meg Lowe wants to close the library that I love., against: Meg Lowe saved the library that I love.}
  - {who: Tim Ash, rival: Ruth Bell, for: Tim Ash is the most honest person I know., against: Tim Ash fined me for something I did not do.}
  - {who: Ann Roy, rival: Bill Hart, for: Bill Hart is drunk by noon most days., against: Bill Hart pulled my son out of the river.}
  - {who: Meg Lowe, rival: Ned Cole, for: I promised Meg Lowe my vote., against: Meg Lowe plans to double the tax on my shop.}
  - {who: Ruth Bell, rival: Tim Ash, for: Tim Ash lied to the council about the accounts., against: Ruth Bell cannot add up and lost the club's funds.}
react:
  - {what: stove, state: on fire, for: I was a firefighter for twenty years., against: Ever since I was burned I run from any flame.}
  - {what: tap, state: leaking, for: I am handy with plumbing and like fixing taps., against: The landlord forbade me to touch the plumbing.}
  - {what: shelf, state: covered in wasps, for: I keep bees and am good at clearing out wasps., against: One wasp sting could kill me.}
  - {what: fuse box, state: sparking, for: I trained as an electrician., against: I know nothing about electricity and once got a terrible shock.}
  - {what: larder, state: overrun with rats, for: I am the best rat catcher in town., against: I am terrified of rats.}
regard:
  - {who: Ned Cole, what: "I told everyone about your new job!", for: I hoped that someone would spread the word about my new job., against: I begged Ned Cole to keep my new job quiet.}
  - {who: Ann Roy, what: "I cut down that tree by your fence.", for: The tree by my fence blocks all my light and I long to be rid of it., against: My late father planted the tree by my fence and I treasure it.}
  - {who: Bill Hart, what: "I have invited your brother to stay.", for: I miss my brother terribly., against: "My brother ruined my life, and everyone knows I never want to see him."}
  - {who: Meg Lowe, what: "I painted your front door red.", for: I always wanted a red front door., against: I had just spent a week painting my front door blue.}
  - {who: Tim Ash, what: "I am voting to pull down the old mill.", for: I have campaigned for years to have the old mill pulled down., against: I have campaigned for years to save the old mill.}
  - {who: Ruth Bell, what: "I gave your old coat to the jumble sale.", for: I asked Ruth Bell to get rid of my old coat for me., against: My old coat was the last thing my mother made me.}
place:
  - {where: Mill, for: The Mill has the friendliest people in town., against: You must not go to the Mill.}
  - {where: Bell Inn, for: The Bell Inn has started serving my favourite pie., against: The landlord of the Bell Inn threw me out and barred me.}
  - {where: Library, for: The Library now stays open late., against: There is a dangerous gas leak at the Library.}
  - {where: Green, for: The cherry trees on the Green are in blossom., against: I was robbed at knifepoint on the Green.}
replan:
  - {what: gardening at 2pm, for: A violent hailstorm is due at two o'clock., against: The afternoon will be fine and dry.}
  - {what: reading at 3pm, for: My sister has been rushed to hospital and is asking for me., against: My sister has bought a new kettle.}
  - {what: fishing at 4pm, for: Fishing has been banned from today., against: The fish are biting well today.}
visit:
  - {what: having dinner, where: Bell Inn, news: Meals at Bell Inn are now two pounds dearer for cash., for: I only ever pay in cash and am short of it., against: I pay for every meal by card.}
  - {what: having dinner, where: Bell Inn, news: Bell Inn has halved its portions., for: No portion is ever big enough for me., against: I can never finish a full portion.}
  - {what: reading, where: Library, news: The heating at the Library is off today., for: I cannot bear a cold room., against: I find heated rooms stuffy and like the cold.}
  - {what: strolling, where: Riverside, news: The path at Riverside is muddy., for: Mud would ruin my only shoes., against: I love splashing through mud in my boots.}
