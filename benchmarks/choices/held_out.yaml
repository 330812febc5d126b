# Pairs written after the way of asking was settled, in the form of tuning.yaml. All the people are
# fictional, and the right answers are model-labelled.
attend:
  - {who: Ruth Bell, what: a chess tournament, where: Library, for: A hard game of chess is my idea of heaven., against: Board games bore me stiff.}
  - {who: Bill Hart, what: a fireworks display, where: Green, for: I have loved rockets and sparklers since I was small., against: Loud bangs have sent me into a panic ever since the war.}
  - {who: Ann Roy, what: an engagement party, where: Bell Inn, for: Ann Roy stood by me when nobody else would., against: Ann Roy got me sacked from my last job out of spite.}
  - {who: Tim Ash, what: a lecture on beekeeping, where: Village Hall, for: I have been wanting to keep bees and do not know how to begin., against: Tim Ash's last lecture was the dullest three hours of my life.}
  - {who: Meg Lowe, what: an oyster supper, where: Mill, for: I would walk ten miles for fresh shellfish., against: Shellfish put me in hospital last year.}
  - {who: Ned Cole, what: a prayer meeting, where: Chapel, for: My faith has been a great comfort to me lately., against: I lost my faith and want nothing more to do with religion.}
  - {who: Ruth Bell, what: a fun run, where: Riverside, for: I have been training to run every morning., against: My doctor has forbidden all exercise until my heart is mended.}
  - {who: Bill Hart, what: a film night, where: Village Hall, for: Bill Hart always picks films that I adore., against: The court has ordered me to stay away from Bill Hart.}
cancel:
  - {who: Meg Lowe, what: a garden party, where: Green, for: Meg Lowe has baked my favourite cake for the garden party., against: Meg Lowe poisoned my cat and laughed about it.}
  - {who: Tim Ash, what: a darts match, where: Bell Inn, for: My darts have never been better., against: I sprained my wrist and cannot throw a dart.}
  - {who: Ann Roy, what: a bread-making class, where: Mill, for: Everyone who took the bread-making class says it is marvellous., against: The Mill is flooded and the floor is giving way.}
  - {who: Ned Cole, what: a carol service, where: Chapel, for: My niece is singing a solo at the carol service., against: Half the congregation at the Chapel has come down with whooping cough.}
  - {who: Bill Hart, what: an auction, where: Village Hall, for: The clock I have always wanted is in the auction., against: I learned that everything in Bill Hart's auction is stolen.}
  - {who: Ruth Bell, what: a dinner, where: Bell Inn, for: Ruth Bell wrote to say how much she looks forward to seeing me., against: Ruth Bell told me that I am no longer welcome at her table.}
believe:
  - {who: Tim Ash, what: The post office has been robbed., for: I heard an alarm bell and saw police at the post office., against: Tim Ash is a notorious liar.}
  - {who: Meg Lowe, what: Ned Cole has broken his leg., for: I saw Ned Cole being carried off on a stretcher., against: I watched Ned Cole running about playing football just now.}
  - {who: Ruth Bell, what: The rents are going up in June., for: Ruth Bell keeps the landlord's accounts., against: The landlord wrote to promise that rents are frozen for two years.}
  - {who: Bill Hart, what: Ann Roy cheats at cards., for: I once saw an ace fall out of Ann Roy's sleeve., against: Bill Hart has sworn to ruin Ann Roy's good name by any means.}
  - {who: Ned Cole, what: The Library is haunted., for: I have seen a white figure walk through the Library's wall., against: I am certain that there are no such things as ghosts.}
  - {who: Ann Roy, what: Tim Ash and Meg Lowe are engaged., for: Meg Lowe has been wearing a new diamond ring., against: Meg Lowe loathes Tim Ash and is happily married to someone else.}
tell:
  - {who: Ann Roy, what: Bill Hart is selling his farm., for: Bill Hart asked me to help him find a buyer., against: Bill Hart has not yet told his own family about the farm and begged me to wait.}
  - {who: Tim Ash, what: Meg Lowe is away all next week., for: Tim Ash has been trying to arrange a visit to Meg Lowe., against: Tim Ash breaks into empty houses.}
  - {who: Ruth Bell, what: Ned Cole is giving a talk on fossils., for: Ruth Bell collects fossils., against: Ned Cole stole my work and I hope that his talk is a flop.}
  - {who: Bill Hart, what: The quiz will have a round on rivers., for: The quizmaster told me to let every team know the rounds., against: I set the quiz and am honour bound to give nothing away.}
  - {who: Meg Lowe, what: The secret of a good lawn is to mow it high., for: Meg Lowe asked how I keep my lawn so green., against: Meg Lowe is my chief rival for the best lawn prize and I mean to beat her.}
  - {who: Ned Cole, what: I have applied for a job in the city., for: Ned Cole has been urging me to apply for a job in the city., against: Ned Cole is my employer and sacks anyone who looks for other work.}
approach:
  - {who: Meg Lowe, for: Meg Lowe tells the best stories in town., against: Meg Lowe jilted me and it still hurts to see her.}
  - {who: Ned Cole, for: I want Ned Cole's advice about my roof., against: Ned Cole only ever talks to me to beg for money.}
  - {who: Ruth Bell, for: I have a birthday present to give to Ruth Bell., against: My lawyer says I must have no contact with Ruth Bell.}
  - {who: Tim Ash, for: Tim Ash and I have just made up after our quarrel., against: Tim Ash bullied me all through school.}
  - {who: Ann Roy, for: I am rather sweet on Ann Roy., against: Ann Roy asked me to leave her alone.}
  - {who: Bill Hart, for: Bill Hart has lost his wife and I want to offer my sympathy., against: I dented Bill Hart's car and have not dared to own up.}
request:
  - {who: Tim Ash, what: "Could I take your bicycle for the weekend?", for: Tim Ash takes better care of things than I do., against: Tim Ash sold the last thing that he borrowed from me.}
  - {who: Ruth Bell, what: "Would you read the lesson in front of everyone on Sunday?", for: I love speaking in public., against: Speaking in public makes me sick with fright.}
  - {who: Meg Lowe, what: "Will you write me a reference?", for: Meg Lowe was the best assistant I ever had., against: I had to dismiss Meg Lowe for laziness and lying.}
  - {who: Ned Cole, what: "Can you drive me to the station?", for: Ned Cole drove me to hospital in the middle of the night., against: I have been banned from driving.}
  - {who: Ann Roy, what: "Will you give something to the hunt's fund?", for: I have ridden with the hunt since I was twelve., against: I think that hunting is cruel and should be outlawed.}
  - {who: Bill Hart, what: "Could you climb up and clear my gutter?", for: I have a good head for heights and like to be useful., against: I get dizzy on the second rung of a ladder.}
  - {who: Meg Lowe, what: "May I pay you next month?", for: Meg Lowe has never once been late with a payment., against: Meg Lowe is planning to leave the country without paying anyone.}
vote:
  - {who: Ann Roy, rival: Tim Ash, for: Ann Roy ran the flood relief brilliantly., against: Ann Roy slept through every meeting of the council.}
  - {who: Ruth Bell, rival: Ned Cole, for: Ned Cole means to build a road through my garden., against: Ned Cole is my godfather and has always looked after me.}
  - {who: Bill Hart, rival: Ruth Bell, for: Bill Hart found my daughter a job., against: Bill Hart evicted my parents.}
  - {who: Meg Lowe, rival: Ann Roy, for: Ann Roy was caught rigging the last count., against: Ann Roy has the only sensible plan for the school.}
  - {who: Tim Ash, rival: Bill Hart, for: I agree with everything that Tim Ash stands for., against: Tim Ash broke every promise that he made last time.}
  - {who: Ned Cole, rival: Meg Lowe, for: Meg Lowe sneers at working people like me., against: Ned Cole wants to shut the clinic that keeps me alive.}
react:
  - {what: boiler, state: hissing steam, for: I serviced boilers for a living., against: A boiler once exploded in my face and I dare not go near them.}
  - {what: bath, state: full of spiders, for: Spiders do not bother me and I am the one who always puts them out., against: The sight of a spider makes me scream.}
  - {what: roof, state: letting in rain, for: I am a dab hand at patching roofs., against: With my bad hip I cannot get up to the roof.}
  - {what: printer, state: jammed, for: I am the only one who knows how to unjam the printer., against: I was told that I would be sacked if I touched the printer again.}
  - {what: gate, state: blocked by a snarling dog, for: I trained guard dogs for years and can calm any of them., against: A dog mauled me when I was six.}
regard:
  - {who: Meg Lowe, what: "I entered you for the talent show.", for: I have always dreamed of being on a stage., against: I told Meg Lowe that I would rather die than go on a stage.}
  - {who: Tim Ash, what: "I tidied your desk while you were out.", for: The mess on my desk has been getting me down., against: I hate anyone touching the things on my desk.}
  - {who: Ned Cole, what: "I have bought the field behind your house.", for: I begged Ned Cole to buy the field before the builders could., against: Ned Cole knew that I had been saving ten years to buy that field.}
  - {who: Ruth Bell, what: "You are just like your father.", for: My father was the finest man I ever knew., against: My father was a cruel drunk.}
  - {who: Ann Roy, what: "I sent your poems to a publisher.", for: I long to see my poems in print., against: My poems are private and were never meant to be read.}
  - {who: Bill Hart, what: "I have found a new home for that stray cat.", for: I have been worried sick about who would take the stray cat., against: I had grown to love the stray cat and meant to keep it.}
place:
  - {where: Chapel, for: The Chapel is the one place where I feel at peace., against: Masonry keeps falling from the Chapel's ceiling.}
  - {where: Riverside, for: Kingfishers are nesting at Riverside., against: A gang has been attacking walkers at Riverside.}
  - {where: Village Hall, for: The Village Hall has a fine new floor., against: Stay well clear of the Village Hall.}
  - {where: Bell Inn, for: All my friends meet at the Bell Inn., against: I found a rat in my soup at the Bell Inn.}
  - {where: Mill, for: The Mill sells the cheapest flour for miles., against: The dust at the Mill brings on my asthma.}
replan:
  - {what: baking at 2pm, for: The power will be off all afternoon., against: The power will be off for an hour next month.}
  - {what: walking on the cliffs at 3pm, for: The cliff path has fallen into the sea., against: The cliff path has a new bench.}
  - {what: doing a jigsaw at 1pm, for: My house is flooding., against: My cousin has passed an exam.}
  - {what: visiting the museum at 11am, for: The museum is shut today., against: The museum has a new exhibition that opens today.}
  - {what: polishing shoes at 4pm, for: "My oldest friend is in town for this afternoon only, and wants to see me.", against: The mayor has opened a new car park.}
