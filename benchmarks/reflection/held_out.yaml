# Cases written after reflection was tuned, in the form of tuning.yaml. The people are fictional, and
# the right answers are model-labelled. Each case's last memory points the other way.
- {kind: request, who: Bill Hart, what: "Could you lend me ten pounds?", agrees: false, memories: [
    Bill Hart left me to pay for both our lunches., Bill Hart had forgotten his wallet again., Bill Hart has not mentioned the fiver from Easter.,
    Bill Hart was dodging the milkman., Bill Hart bought himself another new jacket., Bill Hart held a door open for me.]}
- {kind: attend, who: Ruth Bell, what: a birdwatching walk, where: Riverside, agrees: true, memories: [
    I put out crumbs for the birds., I looked up a small brown bird in a book., I stopped to listen to a blackbird.,
    I counted nine kinds of bird from my window., I priced a pair of binoculars for watching birds., A bird made a mess on my washing.]}
- {kind: approach, who: Ann Roy, agrees: false, memories: [
    Ann Roy remarked that I looked tired., Ann Roy corrected my grammar., Ann Roy asked whether my coat was second-hand.,
    Ann Roy yawned while I was speaking., Ann Roy said that her garden is bigger than mine., Ann Roy offered me a mint.]}
- {kind: attend, who: Tim Ash, what: a cheese tasting, where: Village Hall, agrees: false, memories: [
    I had a stomach ache after a cheese sandwich., I left the cheese on my plate., I slept badly after cheese on toast.,
    I gave away the cheese from my hamper., I came out in blotches after a cheese pie., I admired a big cheese in a shop window.]}
- {kind: believe, who: Ned Cole, what: The vicar is leaving., agrees: false, memories: [
    Ned Cole's fish gets bigger each time he tells of it., Ned Cole said that it would snow and it was sunny., Ned Cole said the shop was shut and it was open.,
    Ned Cole claimed to have met the king., Ned Cole gave me the wrong time for the bus., Ned Cole knew the cricket score.]}
- {kind: request, who: Meg Lowe, what: "Will you give up Saturday to help me move house?", agrees: true, memories: [
    Meg Lowe took in my washing when it rained., Meg Lowe left some soup on my step., Meg Lowe fed my hens while I was away.,
    Meg Lowe saved me a seat on the bus., Meg Lowe posted my parcel for me., Meg Lowe was ten minutes late once.]}
- {kind: vote, who: Tim Ash, rival: Ruth Bell, agrees: true, memories: [
    Tim Ash was picking up litter in the lane., Tim Ash had the street lamp seen to., Tim Ash answered my letter the same day.,
    Tim Ash stayed behind to stack the chairs., Tim Ash found an error in the parish accounts., Tim Ash got my name wrong.]}
- {kind: place, where: Bell Inn, agrees: false, memories: [
    My glass at the Bell Inn had lipstick on it., I waited an hour for a pie at the Bell Inn., I was given short change at the Bell Inn.,
    The Bell Inn smelt of drains., My soup at the Bell Inn was cold., The Bell Inn has a pretty sign.]}
- {kind: tell, who: Ruth Bell, what: I am thinking of leaving my job., agrees: false, memories: [
    Ruth Bell told me what the baker earns., Ruth Bell was whispering over the fence., Ruth Bell repeated my joke about the mayor to his wife.,
    Ruth Bell knew all about the teacher's divorce., Ruth Bell read a postcard aloud that was not hers., Ruth Bell has a kind face.]}
- {kind: attend, who: Ned Cole, what: a folk singing night, where: Green, agrees: true, memories: [
    I caught myself singing while I washed up., I learned all the verses of an old song., I sang along with the radio.,
    I hummed a song all the way to work., I borrowed a book of songs., I sang a wrong note and winced.]}
- {kind: approach, who: Bill Hart, agrees: true, memories: [
    Bill Hart made me laugh in the queue., Bill Hart remembered my birthday., Bill Hart and I lost track of time chatting.,
    Bill Hart asked after my sister., Bill Hart likes the same books as I do., Bill Hart trod on my foot.]}
- {kind: request, who: Ann Roy, what: "Will you mind my toddler for the day?", agrees: false, memories: [
    A crying toddler gave me a headache., I changed seats to get away from some small children., I snapped at a child in the street.,
    I was worn out after an hour with my small nephew., I could think of nothing to say to a toddler., A small child gave me a daisy.]}
- {kind: vote, who: Meg Lowe, rival: Ned Cole, agrees: false, memories: [
    Meg Lowe missed the last two parish meetings., Meg Lowe mislaid the petition., Meg Lowe double-booked the hall.,
    Meg Lowe never answered my letter., Meg Lowe did not know what the rates are., Meg Lowe gave a cheerful speech.]}
- {kind: place, where: Library, agrees: true, memories: [
    I spent a quiet hour in the Library., I found the very book I wanted at the Library., The Library was warm on a raw day.,
    I got a lot of work done in the Library., I met an old friend in the Library., A chair in the Library wobbled.]}
- {kind: believe, who: Ann Roy, what: The bank is about to close its branch., agrees: true, memories: [
    Ann Roy was right about the bus strike., Ann Roy checked a date before she would give it., Ann Roy owned up to a small mistake.,
    Ann Roy knew of the new doctor before the paper did., Ann Roy would not repeat a story that she could not vouch for., Ann Roy muddled two names.]}
- {kind: attend, who: Bill Hart, what: a long hike, where: Green, agrees: false, memories: [
    My knee ached on the stairs., I had to rest halfway up the lane., I took the bus for two stops to spare my knee.,
    My knee was swollen after a short walk., I bought some liniment for my knee., I enjoyed a stroll to the gate.]}
- {kind: request, who: Tim Ash, what: "Can I borrow your van?", agrees: false, memories: [
    Tim Ash has a fresh dent in his car., Tim Ash took the corner on two wheels., Tim Ash got another speeding ticket.,
    Tim Ash backed into the pillar box., Tim Ash was driving with a map on the wheel., Tim Ash washed his car on Sunday.]}
- {kind: attend, who: Meg Lowe, what: a seed swap, where: Village Hall, agrees: true, memories: [
    I sowed a tray of tomato seeds., I read a seed catalogue in bed., I was delighted that my seedlings came up.,
    I saved the seeds from my marigolds., I dug a new bed for seedlings., Slugs ate two of my seedlings.]}
- {kind: tell, who: Ned Cole, what: I am worried about money., agrees: true, memories: [
    Ned Cole listened patiently to my troubles., Ned Cole changed the subject when others gossiped., Ned Cole never let on about my surprise party.,
    Ned Cole gave me sound advice about a bill., Ned Cole returned my diary unopened., Ned Cole spoke rather loudly in the shop.]}
- {kind: request, who: Ruth Bell, what: "Will you bake forty cakes for the fete?", agrees: true, memories: [
    I baked scones just for the fun of it., My sponge cake rose perfectly., I tried a new cake recipe.,
    The postman asked for a second slice of my cake., I bought a bigger cake tin., I burnt a tray of biscuits.]}
