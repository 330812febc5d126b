# Cases used while reflection was tuned. The people are fictional, and the right answers are
# model-labelled. Each case's last memory points the other way.
- kind: request
  who: Ned Cole
  what: Will you lend me your ladder?
  agrees: false
  memories:
    - Ned Cole still has my rake from March.
    - Ned Cole brought my saw back with two teeth missing.
    - Ned Cole could not remember where he had put my bucket.
    - Ned Cole left my wheelbarrow out in the rain.
    - Ned Cole said that he would return my book next week, again.
    - Ned Cole waved to me cheerfully.
- kind: attend
  who: Ann Roy
  what: a sketching afternoon
  where: Village Hall
  agrees: true
  memories:
    - I doodled a heron on the back of a bill.
    - I lost track of an hour drawing the church tower.
    - I bought two soft pencils for drawing.
    - I pinned my sketch of the cat over the stove.
    - I stayed up late shading a drawing of a pear.
    - I smudged a drawing and had to start again.
- kind: attend
  who: Meg Lowe
  what: a supper
  where: Bell Inn
  agrees: false
  memories:
    - My soup at Bell Inn was lukewarm.
    - I waited fifty minutes for a sandwich at Bell Inn.
    - My stomach was unsettled after the pie at Bell Inn.
    - There was a hair on my plate at Bell Inn.
    - My bill at Bell Inn had an extra drink on it.
    - Bell Inn has a nice new sign.
- kind: believe
  who: Tim Ash
  what: The ferry will not run next week.
  agrees: true
  memories:
    - Tim Ash said that it would snow on Monday, and it did.
    - Tim Ash knew the date of the fair before it was posted.
    - Tim Ash corrected himself over a trifling figure.
    - Tim Ash was right about the price of coal going up.
    - Tim Ash checked the timetable before answering me.
    - Tim Ash once got my sister's name wrong.
- kind: attend
  who: Ruth Bell
  what: a long hill walk
  where: Green
  agrees: false
  memories:
    - My knee ached after the stairs.
    - I had to sit down halfway up the lane.
    - I rubbed liniment into my knee at bedtime.
    - I took the bus for two stops to spare my legs.
    - My knee was swollen after walking to the shop.
    - I admired the view of the hills.
- kind: vote
  who: Bill Hart
  rival: Ann Roy
  agrees: true
  memories:
    - Bill Hart cleared the drain outside the school.
    - Bill Hart stayed behind to stack the chairs.
    - Bill Hart had the broken street lamp mended.
    - Bill Hart carried an old man's shopping.
    - Bill Hart wrote to the county about the potholes.
    - Bill Hart mumbles a little.
